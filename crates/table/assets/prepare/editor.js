// Editing any key of a creature, a character or a piece of gear.

import { api } from "../app/api.js";
import { form, only } from "../app/forms.js";
import { replacing } from "./actions.js";
import { formDialog } from "./common.js";

/** @import { CampaignDocument, Vocabulary } from "api" */
/** @import { Keys } from "../app/forms.js" */

/**
 * @param {Vocabulary} vocabulary
 * @param {Exclude<CampaignDocument["kind"], "encounter"> | "entry"} kind A kind of document, or "entry" for a fighter in an encounter.
 * @param {Keys} body
 * @param {string[]} leaders The names that `commander` can be.
 * @returns {import("../app/forms.js").Field[]}
 */
export function fieldsFor(vocabulary, kind, body, leaders) {
  if (kind === "gear") {
    const { fields, form } = vocabulary.gear[body.list];
    return only(fields, form);
  }
  const choices = [...new Set([...leaders, body.commander ?? []].flat())];
  return only(vocabulary.fighter, vocabulary.forms[kind]).map((field) =>
    field.key === "commander"
      ? { ...field, shape: { type: "choice", choices }, blank: "Nobody" }
      : field,
  );
}

/**
 * @param {string} title
 * @param {Vocabulary} vocabulary
 * @param {Pick<CampaignDocument, "kind" | "body"> & Partial<CampaignDocument>} doc With no id, it is added when saved.
 * @param {string[]} [leaders]
 */
export function edit(title, vocabulary, { id, kind, body, revision }, leaders = []) {
  if (kind === "encounter") throw new Error("An encounter is edited in the builder.");
  const values = structuredClone(body);
  const fields = fieldsFor(vocabulary, kind, body, leaders);
  const save = () =>
    id
      ? api("PATCH", "documents/{id}", {
          path: { id },
          body: { body: replacing(body, values), revision },
        })
      : api("POST", "documents", { body: { kind, body: values } });
  formDialog(title, "Save", (redraw) => form(fields, values, redraw, vocabulary), save, {
    wide: true,
  });
}
