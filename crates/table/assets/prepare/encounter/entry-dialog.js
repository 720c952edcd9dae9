// Editing one entry of an encounter's lists, which may be changed elsewhere meanwhile.

import { formDialog } from "../../app/form-dialog.js";
import { knownAs, merge, same } from "../../app/merge.js";
import { button } from "../../app/ui.js";
import { h } from "../../app/dom.js";
import { conflict } from "../conflicts.js";

/** @import { Keys } from "../../app/forms.js" */

/**
 * Where an entry is now, in a list that may have been changed elsewhere, or else -1.
 * @param {Keys[]} before
 * @param {number} at
 * @param {Keys[]} now
 */
export function placeOf(before, at, now) {
  /** @param {Keys} entry */
  const isNamesake = (entry) => knownAs(entry) === knownAs(before[at]);
  const [was, is] = [before, now].map((list) => list.filter(isNamesake));
  if (was.length === is.length) return now.indexOf(is[was.indexOf(before[at])]);
  return now.findIndex((entry) => same(entry, before[at]));
}

/**
 * @typedef {object} EntryForm
 * @property {string} title
 * @property {(values: Keys, redraw: () => void) => import("../../app/dom.js").Child} draw
 * @property {(entry: Keys, was: Keys | undefined) => void} [prepare] Is given the entry that is
 *   about to be saved. It may refuse by throwing, and else may change it and the rest of the body.
 * @property {(at: number) => void} [remove]
 */

/**
 * @param {import("./draft.js").Draft} draft
 * @param {string} list
 * @param {number | Keys} subject Its place in the list, or the keys that a new one starts with.
 * @param {EntryForm} form
 */
export function entryDialog(draft, list, subject, { title, draw, prepare, remove }) {
  const isNew = typeof subject !== "number";
  const listed = structuredClone(draft.body[list] ?? []);
  const before = isNew ? subject : listed[subject];
  const values = structuredClone(before);
  const find = () => (isNew ? -1 : placeOf(listed, subject, draft.body[list] ?? []));
  let isWarned = false;
  const save = () =>
    draft.submit(() => {
      const at = find();
      if (!isNew && at < 0) throw conflict("That has just been taken out elsewhere.");
      const was = isNew ? undefined : draft.body[list][at];
      const { merged, clashes } = merge(before, values, was ?? before);
      if (clashes && !isWarned) {
        isWarned = true;
        throw conflict("That has just been changed elsewhere. Save again to replace it.");
      }
      prepare?.(merged, was);
      if (isNew) (draft.body[list] ??= []).push(merged);
      else draft.body[list][at] = merged;
    });
  const takeOut = () => {
    close();
    if (find() >= 0) remove?.(find());
  };
  const removal = () =>
    h("div", { key: "remove" }, button("Remove", takeOut, { icon: "bin", class: "small danger" }));
  const { close } = formDialog(
    title,
    isNew ? "Add" : "Save",
    (redraw) => [draw(values, redraw), !isNew && remove && removal()],
    save,
    { tables: [values], about: before },
  );
}
