// Editing a sheet faster than the server answers. Each edit is of the sheet that was on the screen,
// with this page's own earlier edits; if anyone else has changed it since, it is refused.

import { api } from "../app/api.js";

/** @import { Body, CampaignDocument } from "api" */
/** @typedef {Pick<CampaignDocument, "id" | "revision" | "body">} Sheet */

/** @type {Map<number, Sheet>} What this page made of each revision that it edited. */
const edited = new Map();
/** @type {Promise<unknown>} */
let queue = Promise.resolve();

/** Resolves once no edit is on its way. */
export const editsSent = () => queue;

/**
 * Waits for the edits that are on their way.
 * @param {Sheet} seen
 */
export async function withOwnEdits(seen) {
  await queue;
  let sheet = seen;
  for (let next; (next = edited.get(sheet.revision));) sheet = next;
  return sheet;
}

/**
 * @param {Sheet} seen
 * @param {(body: import("../app/forms.js").Keys) => Body<"PATCH", "documents/{id}">} change
 */
export function editSheet(seen, change) {
  const editing = withOwnEdits(seen).then(async ({ id, revision, body }) => {
    const edit = { ...change(body), revision };
    const saved = await api("PATCH", "documents/{id}", { path: { id }, body: edit });
    if (saved.revision > revision) edited.set(revision, saved);
  });
  queue = Promise.allSettled([editing]);
  return editing;
}
