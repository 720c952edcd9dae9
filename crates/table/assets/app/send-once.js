// Sending something that must happen once, over a link that may drop.

import { ApiError } from "./api.js";

/** Milliseconds to wait before each further try. */
const PATIENCE = [300, 700, 1500, 2500, 4000];

/**
 * Each try has the same id, so the server ignores a repeat.
 * @template Result
 * @param {(id: string) => Promise<Result>} send
 */
export async function sendOnce(send) {
  // A phone on plain HTTP has no `crypto.randomUUID`.
  const id = crypto.getRandomValues(new Uint32Array(4)).join("-");
  for (let tries = 0; ; tries++) {
    try {
      return await send(id);
    } catch (error) {
      const dropped = error instanceof ApiError && error.status === 0;
      if (!dropped || tries === PATIENCE.length) throw error;
      await new Promise((resolve) => setTimeout(resolve, PATIENCE[tries]));
    }
  }
}
