// Editing any key of a creature, a character or a piece of gear.

import { api } from "../app/api.js";
import { form, without } from "../app/forms.js";
import { formDialog, replacing } from "./common.js";

/** @typedef {import("../app/forms.js").Vocabulary} Vocabulary */
/** @typedef {import("./types.js").Keys} Keys */
/** @typedef {import("./types.js").Doc} Doc */

/** Keys that belong to a fighter's place in one encounter. */
const STAGING = ["use", "count", "side", "at", "hidden", "origin"];
const WEAR = ["wounds", "willpower-spent", "points"];

/** @type {Record<string, string[]>} */
const LEFT_OUT = {
  character: [
    ...STAGING,
    "mob",
    "frontage",
    "commander",
    "morale",
    "nature",
    "fearless",
    "dreadful",
  ],
  follower: [...STAGING, "ancestry", "points"],
  creature: [...STAGING, ...WEAR, "ancestry", "commander"],
  entry: ["use", "count", "side", "at", "origin", "ancestry", "description", "points"],
};

/**
 * @param {Vocabulary} vocabulary
 * @param {string} kind A kind of document, or "entry" for a fighter in an encounter.
 * @param {Keys} body
 * @param {string[]} leaders The names that `commander` can be.
 * @returns {import("../app/forms.js").Field[]}
 */
export function fieldsFor(vocabulary, kind, body, leaders) {
  if (kind === "gear")
    return without(vocabulary.gear[body.list].fields, ["use", "origin", "spent", "level"]);
  const choices = [...new Set([...leaders, body.commander ?? []].flat())];
  return without(vocabulary.fighter, LEFT_OUT[kind]).map((field) =>
    field.key === "commander"
      ? { ...field, shape: { type: "choice", choices, blank: "Nobody" } }
      : field,
  );
}

/**
 * @param {string} title
 * @param {Vocabulary} vocabulary
 * @param {Pick<Doc, "kind" | "body"> & Partial<Doc>} doc With no id, it is added when saved.
 * @param {string[]} [leaders]
 */
export function edit(title, vocabulary, { id, kind, body, revision }, leaders = []) {
  const values = structuredClone(body);
  const fields = fieldsFor(vocabulary, kind, body, leaders);
  const save = () =>
    id
      ? api("PATCH", `documents/${id}`, { body: replacing(body, values), revision })
      : api("POST", "documents", { kind, body: values });
  formDialog(title, "Save", (redraw) => form(fields, values, redraw, vocabulary), save, {
    wide: true,
  });
}
