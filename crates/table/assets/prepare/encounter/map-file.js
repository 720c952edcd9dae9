// Taking a map, with its walls, doors and picture, from a Universal VTT file.

import { ApiError, url } from "../../app/api.js";
import { pickFile } from "../../app/files.js";
import { notices } from "../../app/form-dialog.js";
import { dialog } from "../../app/ui.js";
import { upload } from "../../app/upload.js";

/** @import { ImportedMap } from "api" */

const ENDINGS = [".dd2vtt", ".df2vtt", ".uvtt"];

/** @param {File} file */
export const isMapFile = ({ name }) =>
  ENDINGS.some((ending) => name.toLowerCase().endsWith(ending));

/** @param {(file: File) => unknown} chosen */
export function pickMapFile(chosen) {
  // A phone greys out every file whose ending it has never heard of.
  pickFile(matchMedia("(pointer: coarse)").matches ? "" : ENDINGS.join(), chosen);
}

/**
 * Shows how far it has got, and why if it fails. Closing the dialog calls it off.
 * @param {File} file
 * @returns {Promise<ImportedMap | undefined>}
 */
export async function readMapFile(file) {
  try {
    return await upload(url("POST", "maps", { query: { name: file.name } }), file, {
      title: "Importing a map",
      working: "Reading the map",
      megabytes: 150,
      mend: "export it with fewer pixels to a square",
    });
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    return void dialog("Nothing was imported", () => notices(error.problems));
  }
}

/**
 * Calls back with a file that is dropped anywhere on the page.
 * @param {HTMLElement} target Has the class `dropping` while one is held over the page.
 * @param {(file: File) => unknown} dropped
 */
export function acceptDrops(target, dropped) {
  addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    target.classList.add("dropping");
  });
  addEventListener(
    "dragleave",
    (event) => event.relatedTarget || target.classList.remove("dropping"),
  );
  addEventListener("drop", (event) => {
    target.classList.remove("dropping");
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    if (target.isConnected && !document.querySelector("dialog[open]")) dropped(file);
  });
}
