// Calling the JSON routes.

import { toast } from "./ui.js";

const { campaign, game, role } = document.body.dataset;

/** The campaign that this page is in. */
export const here = { path: `/campaigns/${campaign}`, game: game ?? "", isGm: role === "gm" };

export class ApiError extends Error {
  /**
   * @param {number} status 0 if the server could not be reached.
   * @param {{code: string, message: string, problems?: string[]}} error
   */
  constructor(status, { code, message, problems }) {
    super(message);
    this.status = status;
    this.code = code;
    this.problems = problems?.length ? problems : [message];
  }
}

/** @param {string} path Under this page's campaign, unless it starts with a slash. */
export function url(path) {
  return path.startsWith("/") ? path : `/api${here.path}${path && "/"}${path}`;
}

/**
 * @param {"GET" | "POST" | "PUT" | "PATCH" | "DELETE"} method
 * @param {string} path As for `url`.
 * @param {unknown} [body] A file is sent as it is, and anything else as JSON.
 * @param {AbortSignal} [signal]
 * @returns {Promise<any>}
 */
export async function api(method, path, body, signal) {
  const raw = body instanceof Blob;
  let response, reply;
  try {
    response = await fetch(url(path), {
      method,
      signal,
      headers: { "content-type": raw ? "application/octet-stream" : "application/json" },
      body: raw ? body : JSON.stringify(body),
    });
    reply = await response.json();
  } catch (error) {
    if (signal?.aborted) throw error;
    throw new ApiError(0, { code: "offline", message: "The table cannot be reached." });
  }
  if (!response.ok) throw new ApiError(response.status, reply.error);
  return reply;
}

/**
 * Does something that the server may refuse, and tells the user if it does.
 * @template Result
 * @param {() => Promise<Result>} work
 * @returns {Promise<Result | undefined>}
 */
export async function attempt(work) {
  try {
    return await work();
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    toast(error.message, { bad: true });
    return undefined;
  }
}
