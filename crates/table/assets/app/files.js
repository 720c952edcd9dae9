// Files to and from the user's device.

import { ApiError } from "./api.js";
import { h } from "./dom.js";

/** Milliseconds that a browser is given to save a file that it has fetched. */
const SAVING_TIME = 120_000;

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
 * Fetches a file before it is saved, since a link would not say why it failed.
 * @param {string} href
 * @param {AbortSignal} signal
 * @returns {Promise<string[] | undefined>} Why it was not saved.
 */
export async function saveFile(href, signal) {
  try {
    const response = await fetch(href, { signal });
    if (!response.ok) return new ApiError(response.status, (await response.json()).error).problems;
    const name = response.headers.get("content-disposition")?.match(/filename="(.*)"/)?.[1];
    const file = URL.createObjectURL(await response.blob());
    h("a", { href: file, download: name ?? "" }).click();
    setTimeout(() => URL.revokeObjectURL(file), SAVING_TIME);
    return undefined;
  } catch {
    // No answer came, or only part of one.
    return ["The table cannot be reached."];
  }
}
