// Putting together what was changed here and what was changed elsewhere in the meantime.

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

/**
 * Whether two pieces of JSON are alike, in whatever order their keys are.
 * @param {any} one
 * @param {any} other
 * @returns {boolean}
 */
export function same(one, other) {
  if (!one || !other || typeof one !== "object" || typeof other !== "object") return one === other;
  const keys = Object.keys({ ...one, ...other });
  return (
    Array.isArray(one) === Array.isArray(other) && keys.every((it) => same(one[it], other[it]))
  );
}

/**
 * Both sides' changes to `base`. Where they changed the same thing, it is a clash and mine stands.
 * @template Value
 * @param {Value} base
 * @param {Value} mine
 * @param {Value} theirs
 * @returns {{merged: Value, clashes: boolean}}
 */
export function merge(base, mine, theirs) {
  let clashes = false;
  /** @param {unknown} value */
  const isTable = (value) => !!value && typeof value === "object" && !Array.isArray(value);
  /** @type {(base: any, mine: any, theirs: any) => any} */
  const both = (base, mine, theirs) => {
    if (same(base, mine)) return theirs;
    if (same(base, theirs) || same(mine, theirs)) return mine;
    const all = [base, mine, theirs];
    /** @param {string | number} key */
    const at = (key) => both(base[key], mine[key], theirs[key]);
    if (all.every(isTable))
      return Object.fromEntries(Object.keys({ ...mine, ...theirs }).map((key) => [key, at(key)]));
    if (all.every((it) => Array.isArray(it) && it.length === base.length && it.every(isTable)))
      return Array.from(base, (_, index) => at(index));
    clashes = true;
    return mine;
  };
  return { merged: structuredClone(both(base, mine, theirs)), clashes };
}
