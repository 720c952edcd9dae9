// An ESLint rule: a stylesheet uses only what the baseline has, except inside an `@supports` for it.

import { HARMLESS, check, data, pseudos } from "./baseline.js";

const { properties, selectors, types, "at-rules": atRules } = data.css;

/** MDN files each function under the type that it gives. */
const FUNCTIONS = {
  ...types.image,
  ...types.gradient,
  ...types["basic-shape"],
  ...types["easing-function"],
  ...types["transform-function"],
  ...types.color,
  ...types,
};

/** The features in a declaration's value. It is read as text, as a custom property's has to be. */
function* featuresOf(property, value) {
  const plain = value.replace(/url\(.*?\)|".*?"|\/\*.*?\*\/|--[\w-]+|#\w+/gs, "");
  for (const [, name, relative] of plain.matchAll(/([a-z][\w-]*)\((\s*from\b)?/g)) {
    yield [`${name}()`, FUNCTIONS[name] ?? properties[property]?.[name]];
    if (relative) yield [`${name}(from`, FUNCTIONS[name]?.relative_syntax];
  }
  for (const [, unit] of plain.matchAll(/\d([a-z]+)\b/g)) yield [unit, types.length[unit]];
  for (const [word] of plain.matchAll(/(?<![\w-])[a-z][a-z-]*(?![\w(-])/g)) {
    yield [`${property}: ${word}`, properties[property]?.[word] ?? types.global_keywords[word]];
  }
}

export const styles = {
  create(context) {
    const source = context.sourceCode;
    const use = (node, name, feature, prefixes) => {
      const guards = source.getAncestors(node).filter((it) => it.name === "supports");
      const tested = (guard) => source.getText(guard.prelude).includes(name.replace("()", "("));
      if (!guards.some(tested)) check(context, node.loc, name, feature, prefixes);
    };
    const nested = (node) => use(node, "Nesting", selectors.nesting);
    return {
      "Rule Rule, Rule Atrule": nested,
      "Rule > SelectorList"(node) {
        for (const [name, feature] of pseudos(source.getText(node))) use(node, name, feature);
      },
      Atrule(node) {
        use(node, `@${node.name}`, atRules[node.name]);
        if (node.name !== "media") return;
        const query = source.getText(node.prelude);
        if (/[<>=]/.test(query)) use(node, "A range in @media", atRules.media.range_syntax);
        for (const [, name] of query.matchAll(/\(([a-z-]+)/g)) use(node, name, atRules.media[name]);
      },
      "Rule > Block > Declaration"(node) {
        const { property, value } = node;
        const siblings = source.getParent(node).children;
        const prefixes = ["-webkit-", "-moz-"].filter((prefix) =>
          siblings.some((it) => it.property === prefix + property),
        );
        use(node, property, properties[property], prefixes);
        if (HARMLESS.has(property)) return;
        for (const [name, feature] of featuresOf(property, source.getText(value))) {
          use(node, name, feature, prefixes);
        }
      },
    };
  },
};
