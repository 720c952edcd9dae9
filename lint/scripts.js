// An ESLint rule: a script uses only the built-ins and Web APIs that the baseline has.
// It asks TypeScript where each name is declared, since `menu.showPopover()` names no interface.

import ts from "typescript";

import { check, data, lacking, pseudos } from "./baseline.js";
import { programWith } from "./program.js";

const { api, html, css } = data;
const { builtins } = data.javascript;

/** Where to look for a member of something whose type is not known. */
const LIKELY = ["HTMLElement", "Element", "Document", "Array", "String"];
const TAKE_SELECTORS = ["matches", "closest", "querySelector", "querySelectorAll"];

/** MDN's entry for an interface, by TypeScript's name for it. */
function entryFor(name) {
  const plain = name.replace(/^Readonly(?=Array|Set|Map)|Constructor$/, "");
  const known = plain.replace(/^IteratorObject$/, "Iterator");
  return own(builtins, known) ?? own(api, known) ?? own(builtins.Intl, known);
}

const own = (entry, key) => (entry && Object.hasOwn(entry, key) ? entry[key] : undefined);

function memberOf(owner, name) {
  if (owner === "CSSStyleDeclaration") {
    const property = name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
    if (own(css.properties, property)) return css.properties[property];
  }
  const keys = [name, `${name}_static`, name.replace(/^on(.*)/, "$1_event")];
  return keys.map((key) => own(entryFor(owner), key)).find(Boolean);
}

const globalNamed = (name) => entryFor(name) ?? memberOf("Window", name) ?? own(api, name);

/** The names of a type and all that it extends, since MDN files a mixin's members under those. */
function lineage(checker, type) {
  if (type.isUnionOrIntersection()) return type.types.flatMap((it) => lineage(checker, it));
  const declared = checker.getApparentType(type).target ?? checker.getApparentType(type);
  const bases = declared.getBaseTypes() ?? [];
  return [declared.symbol?.name ?? "", ...bases.flatMap((it) => lineage(checker, it))];
}

function finder(program) {
  const checker = program.getTypeChecker();
  const standard = (symbol) =>
    symbol?.declarations?.find((it) => program.isSourceFileDefaultLibrary(it.getSourceFile()));
  const among = (owners, name) => owners.map((owner) => memberOf(owner, name)).find(Boolean);

  function member(object, name) {
    const type = checker.getNonNullableType(checker.getTypeAtLocation(object));
    if (type.flags & ts.TypeFlags.Any) return among(LIKELY, name);
    const declaration = standard(checker.getApparentType(type).getProperty(name));
    if (!declaration) return undefined;
    if (ts.isSourceFile(declaration.parent.parent?.parent ?? declaration.parent)) {
      if (!ts.isInterfaceDeclaration(declaration.parent)) return globalNamed(name);
    }
    // A static member is declared on the variable that holds its class.
    const owner = ts.findAncestor(declaration.parent, (it) => it.name)?.name.text ?? "";
    return among([owner, ...lineage(checker, type)], name);
  }

  /** The features in `h("div", { popover: "auto" })`. */
  function* element([tag, props]) {
    const entry = ts.isStringLiteral(tag) ? own(html.elements, tag.text) : undefined;
    yield [tag, `<${tag.text}>`, entry];
    for (const key of keysOf(props)) {
      const attribute = own(entry, key.text) ?? own(html.global_attributes, key.text);
      const event = key.text.startsWith("on") ? among(LIKELY, key.text) : undefined;
      yield [key, key.text, attribute ?? event];
    }
  }

  function* method({ expression: object, name: { text: name } }, args) {
    const feature = member(object, name);
    for (const key of args.flatMap(keysOf)) {
      yield [key, `${name}'s ${key.text}`, own(feature, `options_${key.text}_parameter`)];
    }
    const [first] = args;
    if (!first || !ts.isStringLiteralLike(first)) return;
    if (name === "addEventListener") yield [first, first.text, member(object, `on${first.text}`)];
    if (name === "createElement") yield* element([first]);
    if (TAKE_SELECTORS.includes(name)) yield* pseudos(first.text).map((it) => [first, ...it]);
  }

  return function* featuresOf(node) {
    if (ts.isPropertyAccessExpression(node)) {
      yield [node.name, node.name.text, member(node.expression, node.name.text)];
    } else if (ts.isBindingElement(node) && ts.isObjectBindingPattern(node.parent)) {
      const { text } = node.propertyName ?? node.name;
      if (text) yield [node, text, member(node.parent, text)];
    } else if (ts.isIdentifier(node) && node.parent.name !== node && !node.parent.propertyName) {
      const isMissing = lacking(globalNamed(node.text));
      if (isMissing && standard(checker.getSymbolAtLocation(node))) {
        yield [node, node.text, globalNamed(node.text)];
      }
    } else if (ts.isCallExpression(node)) {
      const { expression: called, arguments: args } = node;
      if (called.getText() === "h") yield* element(args);
      if (ts.isPropertyAccessExpression(called)) yield* method(called, args);
    }
  };
}

function keysOf(node) {
  const properties = node && ts.isObjectLiteralExpression(node) ? node.properties : [];
  return properties.map((it) => it.name).filter((name) => name?.text);
}

export const scripts = {
  create: (context) => ({
    Program() {
      const { program, file } = programWith(context.filename, context.sourceCode.text);
      const featuresOf = finder(program);
      const visit = (node) => {
        for (const [place, name, feature] of featuresOf(node)) {
          check(context, context.sourceCode.getLocFromIndex(place.getStart()), name, feature);
        }
        ts.forEachChild(node, visit);
      };
      visit(file);
    },
  }),
};
