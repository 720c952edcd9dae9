// Sending a large file. Only `XMLHttpRequest` tells how much of it has gone.

import { ApiError } from "./request.js";

/**
 * It is sent just once, so it is for routes that are harmless to repeat by hand.
 * @param {string} address
 * @param {File} file
 * @param {{signal: AbortSignal, onprogress: (share: number) => void}} watch
 * @returns {Promise<any>} The reply's JSON.
 */
export function upload(address, file, { signal, onprogress }) {
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    request.open("POST", address);
    request.setRequestHeader("content-type", "application/octet-stream");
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
