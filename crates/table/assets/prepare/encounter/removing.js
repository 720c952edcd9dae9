// Edits that take something out, which say what else they have changed and can be taken back.

import { merge } from "../../app/merge.js";
import { replaceKeys } from "../../app/objects.js";
import { all, labelOf, remove } from "./scenario.js";

/** @import { Keys } from "../../app/forms.js" */
/** @typedef {import("./draft.js").Draft} Draft */

/** More sentences than this do not fit in a toast. */
const MOST_SAID = 4;

/** @param {string[]} sentences */
export const briefly = (sentences) =>
  [...new Set(sentences)].slice(0, MOST_SAID).join(" ") +
  (new Set(sentences).size > MOST_SAID ? " And more." : "");

/**
 * Works out a change to the body, so that it can be made and later unmade on top of others.
 * @param {Draft} draft
 * @param {(body: Keys) => string[]} change Gives what there is to say of it.
 */
export function planned(draft, change) {
  const [before, after] = [structuredClone(draft.body), structuredClone(draft.body)];
  return {
    said: change(after),
    make: () => replaceKeys(draft.body, structuredClone(after)),
    unmake: () => replaceKeys(draft.body, merge(after, before, draft.body).merged),
  };
}

/**
 * @param {Draft} draft
 * @param {(body: Keys) => string[]} change Gives what there is to say of it, if anything.
 */
export function editAndTell(draft, change) {
  const { said, make, unmake } = planned(draft, change);
  if (said.length > 0) draft.editAndSay(briefly(said), make, unmake);
  else void draft.edit(make);
}

/**
 * @param {Keys} body
 * @param {import("./scenario.js").Kind} kind
 * @param {number} index
 */
export const takeOut = (body, kind, index) => [
  `Took ${labelOf(kind, all(body, kind)[index])} out.`,
  ...remove(body, kind, (_, at) => at === index),
];
