// Sending a large file. Only `XMLHttpRequest` tells how much of it has gone.

import { h } from "./dom.js";
import { ApiError } from "./request.js";
import { dialog } from "./ui.js";

const MEGABYTE = 1 << 20;

/**
 * @typedef {object} Terms
 * @property {string} title
 * @property {string} working What is said once it has all gone.
 * @property {number} megabytes The server's limit. A browser that is still sending would take its
 *   refusal for a broken link.
 * @property {string} [mend] For a file that is over it.
 * @property {string} [id] It is sent just once. Give one unless it is harmless to repeat by hand.
 */

/**
 * Shows how far it has got, in a dialog. Closing that calls it off.
 * @param {string} address
 * @param {File} file
 * @param {Terms} terms
 * @returns {Promise<any>} The reply's JSON, or nothing if it was called off.
 */
export async function upload(address, file, { title, working, megabytes, mend, id }) {
  if (file.size > megabytes * MEGABYTE) {
    const size = `${file.name} is ${Math.ceil(file.size / MEGABYTE)} MB`;
    const message = `${size}, and the limit is ${megabytes} MB${mend ? `: ${mend}` : ""}.`;
    throw new ApiError(413, { code: "too-large", message });
  }
  const sending = new AbortController();
  let share = 0;
  const draw = () => [
    h("p", { role: "status" }, share < 1 ? `Sending ${file.name}…` : `${working}…`),
    // One with no value shows that it is busy.
    share < 1
      ? h("progress", { key: "sent", "aria-label": "Sent", value: share })
      : h("progress", { key: "busy", "aria-label": working }),
  ];
  // Once it has all gone it may be acted on, and the user must hear if that matters.
  const onclose = () => (share < 1 || !id) && sending.abort();
  const { close, redraw } = dialog(title, draw, { onclose });
  /** @param {number} sent */
  const onprogress = (sent) => {
    share = sent;
    redraw();
  };
  return send(address, file, { id, signal: sending.signal, onprogress }).finally(close);
}

/**
 * @param {string} address
 * @param {File} file
 * @param {{id?: string, signal: AbortSignal, onprogress: (share: number) => void}} watch
 */
function send(address, file, { id, signal, onprogress }) {
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    request.open("POST", address);
    request.setRequestHeader("content-type", "application/octet-stream");
    if (id) request.setRequestHeader("idempotency-key", id);
    request.responseType = "json";
    request.upload.onprogress = ({ loaded, total }) => onprogress(total ? loaded / total : 0);
    request.onloadend = () => {
      const { status, response } = request;
      const lost = { code: "offline", message: "The table cannot be reached." };
      if (signal.aborted) resolve(undefined);
      else if (status === 200 && response) resolve(response);
      else reject(new ApiError(status, response?.error ?? lost));
    };
    signal.addEventListener("abort", () => request.abort());
    request.send(file);
  });
}
