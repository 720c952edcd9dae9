// Sending something that must happen once, over a link that may drop.

import { ApiError, api } from "../app/api.js";

/** Milliseconds to wait before each further try. */
const PATIENCE = [300, 700, 1500, 2500, 4000];

/**
 * The body is given an id, so the server ignores a repeat and it is safe to try again.
 * @param {string} path
 * @param {Record<string, unknown>} body
 */
export async function sendOnce(path, body) {
  // A phone on plain HTTP has no `crypto.randomUUID`.
  const id = crypto.getRandomValues(new Uint32Array(4)).join("-");
  for (let tries = 0; ; tries++) {
    try {
      return await api("POST", path, { id, ...body });
    } catch (error) {
      const dropped = error instanceof ApiError && error.status === 0;
      if (!dropped || tries === PATIENCE.length) throw error;
      await new Promise((resolve) => setTimeout(resolve, PATIENCE[tries]));
    }
  }
}
