// A change that is refused because of another that was made elsewhere in the meantime.

import { ApiError, api } from "../app/api.js";

/** @import { CampaignDocument } from "api" */

/**
 * The document as it now is, if a change was refused for being made to an older revision.
 * Any other error is thrown again.
 * @param {{id: number, revision: number}} seen
 * @param {unknown} error
 * @returns {Promise<CampaignDocument>}
 */
export async function newerThan({ id, revision }, error) {
  if (!(error instanceof ApiError) || error.code !== "conflict") throw error;
  const now = await api("GET", "documents/{id}", { path: { id } });
  if (now.revision === revision || now.deleted) throw error;
  return now;
}

/**
 * Keeps a dialog open, with this said in it.
 * @param {string} message
 */
export const conflict = (message) => new ApiError(409, { code: "conflict", message, problems: [] });
