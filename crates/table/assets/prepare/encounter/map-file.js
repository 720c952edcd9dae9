// Taking a map, with its walls, doors and picture, from a Universal VTT file.

import { ApiError, url } from "../../app/api.js";
import { h } from "../../app/dom.js";
import { dialog } from "../../app/ui.js";
import { upload } from "../../app/upload.js";
import { pickFile } from "../actions.js";
import { notices } from "../common.js";

/** @import { ImportedMap } from "api" */

const ENDINGS = [".dd2vtt", ".df2vtt", ".uvtt"];
const MEGABYTE = 1 << 20;
/** The server's limit. A browser that is still sending would take its refusal for a broken link. */
const MOST_MEGABYTES = 150;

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
  /** @param {string[]} problems */
  const refuse = (problems) => void dialog("Nothing was imported", () => notices(problems));
  if (file.size > MOST_MEGABYTES * MEGABYTE) {
    const size = `${file.name} is ${Math.ceil(file.size / MEGABYTE)} MB`;
    return refuse([
      `${size}, and the limit is ${MOST_MEGABYTES} MB: export it with fewer pixels to a square.`,
    ]);
  }
  const sending = new AbortController();
  let share = 0;
  const draw = () => [
    h("p", { role: "status" }, share < 1 ? `Sending ${file.name}…` : "Reading the map…"),
    // One with no value shows that it is busy.
    share < 1
      ? h("progress", { key: "sent", "aria-label": "Sent", value: share })
      : h("progress", { key: "busy", "aria-label": "Reading" }),
  ];
  const { close, redraw } = dialog("Importing a map", draw, { onclose: () => sending.abort() });
  /** @param {number} sent */
  const onprogress = (sent) => {
    share = sent;
    redraw();
  };
  try {
    const address = url("POST", "maps", { query: { name: file.name } });
    return await upload(address, file, { signal: sending.signal, onprogress }).finally(close);
  } catch (error) {
    if (error === sending.signal.reason) return undefined;
    if (!(error instanceof ApiError)) throw error;
    return refuse(error.problems);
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
