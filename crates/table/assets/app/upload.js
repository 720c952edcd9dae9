// Sending a large file. Only `XMLHttpRequest` tells how much of it has gone.

import { ApiError } from "./request.js";

/**
 * It is sent just once. Unless its route is harmless to repeat by hand, give it an `id`.
 * @param {string} address
 * @param {File} file
 * @param {{id?: string, signal: AbortSignal, onprogress: (share: number) => void}} watch
 * @returns {Promise<any>} The reply's JSON.
 */
export function upload(address, file, { id, signal, onprogress }) {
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
      if (signal.aborted) reject(signal.reason);
      else if (status === 200 && response) resolve(response);
      else reject(new ApiError(status, response?.error ?? lost));
    };
    signal.addEventListener("abort", () => request.abort());
    request.send(file);
  });
}
