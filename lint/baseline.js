// The oldest browsers that the table works in, and what MDN's data says that they lack.

import { createRequire } from "node:module";

export const data = createRequire(import.meta.url)("@mdn/browser-compat-data");

const BASELINE = { safari: 16, safari_ios: 16, firefox: 140 };

/** A browser that lacks one of these ignores it, and loses nothing that matters. */
export const HARMLESS = new Set([
  // Only a mouse, or only a finger, has a use for these.
  ...["cursor", "resize", "contextmenu", "wheel", "autofocus"],
  ...["touchmove", "-webkit-tap-highlight-color"],
  // These only tidy a screen or a printed page.
  ...["scrollbar-width", "field-sizing", "break-after: avoid", "@page"],
]);

/** Whether one of MDN's statements of support holds for every version from this one on. */
function holds({ version_added, version_removed, flags, alternative_name }, version) {
  const since = parseFloat(String(version_added).replace("≤", ""));
  return since <= version && !version_removed && !flags && !alternative_name;
}

/**
 * Says which browsers lack a feature, or nothing if none does or MDN does not know it.
 * `prefixes` are those that it is also written with, such as `-webkit-`.
 */
export function lacking(feature, prefixes = []) {
  const support = feature?.__compat?.support;
  if (!support) return undefined;
  const names = Object.entries(BASELINE)
    .filter(([browser, version]) => {
      const usable = [support[browser] ?? []]
        .flat()
        .filter(({ prefix }) => !prefix || prefixes.includes(prefix));
      // Where support was once partial, one statement ends as the next begins.
      const continued = (it) => usable.some((next) => next.version_added === it.version_removed);
      const unbroken = usable.map((it) => (continued(it) ? { ...it, version_removed: null } : it));
      return !unbroken.some((statement) => holds(statement, version));
    })
    .map(([browser, version]) => `${data.browsers[browser].name} ${version}`);
  return names.join(", ") || undefined;
}

/** Reports `name` at a place of a linted file, if the baseline lacks its feature. */
export function check(context, loc, name, feature, prefixes) {
  const browsers = !HARMLESS.has(name) && lacking(feature, prefixes);
  if (browsers) context.report({ loc, message: `${name} is missing from ${browsers}.` });
}

/** The pseudo-classes and pseudo-elements in a selector, each with its feature. */
export function pseudos(selector) {
  const found = selector.replace(/\[.*?\]/g, "").matchAll(/::?([a-z][a-z-]*)/g);
  return [...found].map(([written, name]) => [written, data.css.selectors[name]]);
}
