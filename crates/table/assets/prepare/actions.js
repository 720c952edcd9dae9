// What can be done from several screens: renaming, copying, deleting, files, and starting a fight.

import { ApiError, api, attempt, here, url } from "../app/api.js";
import { h } from "../app/dom.js";
import { pickFile, saveFile } from "../app/files.js";
import { formDialog, notices } from "../app/form-dialog.js";
import { button, dialog, toast } from "../app/ui.js";
import { empty, linkButton, nameField } from "./common.js";
import { conflict, newerThan } from "./conflicts.js";

/** @import { Keys } from "../app/forms.js" */
/** @import { Action } from "../app/ui.js" */
/**
 * The requests that a campaign and a document both have.
 * @typedef {object} Requests
 * @property {(name: string) => Promise<unknown>} rename
 * @property {() => Promise<{name: string}>} copy
 * @property {() => Promise<string[]>} losses What deleting it would mean for other things.
 * @property {() => Promise<unknown>} discard
 * @property {() => Promise<unknown>} restore
 * @property {string} file The address of its export.
 */

/** Milliseconds that a file may take to come. */
const DOWNLOAD_PATIENCE = 30_000;
const LONGEST_TOAST = 80;

/**
 * @param {{id: number, name: string}} campaign
 * @param {() => unknown} [changed]
 */
export function campaignActions({ id, name }, changed) {
  const path = { campaign: id };
  return usualActions(name, changed, {
    rename: (name) => api("PATCH", "", { path, body: { name } }),
    copy: () => api("POST", "copy", { path }),
    losses: async () => [],
    discard: () => api("DELETE", "", { path }),
    restore: () => api("POST", "restore", { path }),
    file: url("GET", "export", { path }),
  });
}

/** @param {{id: number, name: string, revision: number}} document As the page shows it. */
export function documentActions({ id, name, revision }) {
  const [path, seen] = [{ id }, [{ id, revision }]];
  /** @param {string} name */
  const rename = async (name) => {
    try {
      await api("PATCH", "documents/{id}", {
        path,
        body: { body: { name }, revision, copies: true },
      });
    } catch (error) {
      const now = await newerThan({ id, revision }, error);
      revision = now.revision;
      throw conflict(`${now.name} has just been changed elsewhere. Press Rename again to go on.`);
    }
  };
  return usualActions(name, undefined, {
    rename,
    copy: () => api("POST", "documents/{id}/copy", { path, seen }),
    losses: () => lossesFrom(id),
    discard: () => api("DELETE", "documents/{id}", { path, seen }),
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
  const askFirst = async () => {
    const losses = await requests.losses();
    if (losses.length === 0) return discard();
    const words = h("p", { class: "muted" }, "You can restore it from the bin, under Settings.");
    formDialog(`Delete ${name}?`, "Delete", () => [notices(losses, "warn"), words], discard);
  };
  return {
    rename: {
      label: "Rename",
      icon: "edit",
      run: () => formDialog("Rename", "Rename", () => nameField(name), rename),
    },
    copy: { label: "Make a copy", icon: "copy", run: () => attempt(copy) },
    export: { label: "Export as TOML", icon: "download", run: () => download(requests.file) },
    delete: { label: "Delete", icon: "bin", danger: true, run: () => attempt(askFirst) },
  };
}

/**
 * What a document's own page shows once it has been deleted.
 * @param {{id: number, name: string}} document
 */
export function inTheBin({ id, name }) {
  const restore = () => attempt(() => api("POST", "documents/{id}/restore", { path: { id } }));
  const actions = [
    linkButton("Back", here.path, "left"),
    button("Restore", restore, { icon: "undo", class: "primary" }),
  ];
  const text = "It cannot be changed or played until it is restored.";
  return empty("bin", `${name} is in the bin`, text, h("div", { class: "row" }, actions));
}

/**
 * @param {() => Promise<unknown>} erase
 * @param {{id: number, kind: string}[]} [documents] Those in it, which others may still name.
 */
export function emptyBin(erase, documents = []) {
  const ask = async () => {
    /** @type {string[]} */
    const losses = [];
    // Nothing but a land names an encounter.
    for (const { id, kind } of documents)
      if (kind !== "encounter" || "travel" in document.body.dataset)
        losses.push(...(await lossesFrom(id)));
    const words = h("p", {}, "What is in it will be gone for good.");
    formDialog(
      "Empty the bin?",
      "Empty",
      () => [words, notices(losses, "warn")],
      () => attempt(erase),
    );
  };
  return button("Empty the bin", () => attempt(ask), { class: "small danger" });
}

/** @param {number} id */
async function lossesFrom(id) {
  const { uses, land } = await api("GET", "documents/{id}/uses", { path: { id } });
  return [...uses.map(({ effect }) => effect), ...(land ? [land] : [])];
}

/** @param {string} href */
export async function download(href) {
  const problems = await saveFile(href, AbortSignal.timeout(DOWNLOAD_PATIENCE));
  if (problems) dialog("Nothing was exported", () => notices(problems), { wide: true });
}

/** @param {string} message What an import did, which may be too much to read in a toast. */
function report(message) {
  if (message.length <= LONGEST_TOAST) toast(message);
  else dialog("Imported", () => h("p", {}, message));
}

/**
 * Asks for a TOML file and sends it, and lists its faults if it has any.
 * @param {(upload: {query: {name: string}, body: File}) => Promise<unknown>} [send]
 */
export function importFile(
  send = async (upload) => report((await api("POST", "import", upload)).message),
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

/**
 * @param {number} encounter
 * @param {{campaign?: number, seen?: {id: number, revision: number}[]}} [options]
 */
export async function startFight(encounter, { campaign = here.id, seen } = {}) {
  const fight = await attempt(() =>
    api("POST", "fights", { path: { campaign }, body: { encounter }, seen }),
  );
  if (fight) location.assign(`/campaigns/${campaign}/fights/${fight.id}`);
  return fight !== undefined;
}
