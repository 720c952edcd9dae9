// What can be done from several screens: renaming, copying, deleting, files, and starting a fight.

import { ApiError, api, attempt, here, url } from "../app/api.js";
import { h } from "../app/dom.js";
import { button, dialog, toast } from "../app/ui.js";
import { confirmThen, formDialog, nameField, notices } from "./common.js";

/** @import { Keys } from "../app/forms.js" */
/** @import { Action } from "../app/ui.js" */
/**
 * The requests that a campaign and a document both have.
 * @typedef {object} Requests
 * @property {(name: string) => Promise<unknown>} rename
 * @property {() => Promise<{name: string}>} copy
 * @property {() => Promise<unknown>} discard
 * @property {() => Promise<unknown>} restore
 * @property {string} file The address of its export.
 */

/**
 * @param {{id: number, name: string}} campaign
 * @param {() => unknown} [changed]
 */
export function campaignActions({ id, name }, changed) {
  const path = { campaign: id };
  return usualActions(name, changed, {
    rename: (name) => api("PATCH", "", { path, body: { name } }),
    copy: () => api("POST", "copy", { path }),
    discard: () => api("DELETE", "", { path }),
    restore: () => api("POST", "restore", { path }),
    file: url("GET", "export", { path }),
  });
}

/** @param {{id: number, name: string}} document */
export function documentActions({ id, name }) {
  const path = { id };
  return usualActions(name, undefined, {
    rename: (name) => api("PATCH", "documents/{id}", { path, body: { body: { name } } }),
    copy: () => api("POST", "documents/{id}/copy", { path }),
    discard: () => api("DELETE", "documents/{id}", { path }),
    restore: () => api("POST", "documents/{id}/restore", { path }),
    file: url("GET", "documents/{id}/export", { path }),
  });
}

/**
 * @param {string} name
 * @param {(() => unknown) | undefined} changed
 * @param {Requests} requests
 * @returns {Record<"rename" | "copy" | "export" | "delete", Action>}
 */
function usualActions(name, changed, requests) {
  /** @param {FormData} entered */
  const rename = (entered) => requests.rename(String(entered.get("name"))).then(changed);
  const restore = () => attempt(() => requests.restore().then(changed));
  const copy = async () => {
    toast(`Copied as ${(await requests.copy()).name}.`);
    changed?.();
  };
  const discard = async () => {
    await requests.discard();
    toast(`Deleted ${name}.`, { action: { label: "Undo", run: restore } });
    changed?.();
  };
  return {
    rename: {
      label: "Rename",
      icon: "edit",
      run: () => formDialog("Rename", "Rename", () => nameField(name), rename),
    },
    copy: { label: "Make a copy", icon: "copy", run: () => attempt(copy) },
    export: { label: "Export as TOML", icon: "download", run: () => download(requests.file) },
    delete: { label: "Delete", icon: "bin", danger: true, run: () => attempt(discard) },
  };
}

/** @param {() => Promise<unknown>} empty */
export function emptyBin(empty) {
  const ask = () =>
    confirmThen("Empty the bin?", "What is in it will be gone for good.", "Empty", empty);
  return button("Empty the bin", ask, { class: "small danger" });
}

/**
 * The change that makes one body into another, with null for each key that has gone.
 * @param {Keys} before
 * @param {Keys} after
 */
export function replacing(before, after) {
  const keys = Object.keys({ ...before, ...after });
  return Object.fromEntries(keys.map((key) => [key, after[key] ?? null]));
}

/** @param {string} href */
export function download(href) {
  h("a", { href, download: "" }).click();
}

/**
 * @param {string} accept
 * @param {(file: File) => unknown} chosen
 */
export function pickFile(accept, chosen) {
  const input = h("input", { type: "file", accept });
  input.onchange = () => input.files?.[0] && chosen(input.files[0]);
  input.click();
}

/**
 * Asks for a TOML file and sends it, and lists its faults if it has any.
 * @param {(upload: {query: {name: string}, body: File}) => Promise<unknown>} [send]
 */
export function importFile(
  send = async (upload) => toast((await api("POST", "import", upload)).message),
) {
  pickFile(".toml,.txt", async (file) => {
    try {
      await send({ query: { name: file.name }, body: file });
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      dialog("Nothing was imported", () => notices(error.problems), { wide: true });
    }
  });
}

let starting = false;

/**
 * @param {number} encounter
 * @param {number} [campaign]
 */
export async function startFight(encounter, campaign = here.id) {
  if (starting) return;
  starting = true;
  const fight = await attempt(() =>
    api("POST", "fights", { path: { campaign }, body: { encounter } }),
  );
  if (fight) location.assign(`/campaigns/${campaign}/fights/${fight.id}`);
  // Long enough that a double click starts one fight.
  setTimeout(() => (starting = false), 1000);
}
