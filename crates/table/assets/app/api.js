// Calling the JSON routes.

import { toast } from "./ui.js";

/** @import { Address, Error as Refusal, Last, Method, Options, Reply, Route } from "api" */

const { campaign, role } = document.body.dataset;

/** The campaign that this page is in. */
export const here = { id: Number(campaign), path: `/campaigns/${campaign}`, isGm: role === "gm" };

export class ApiError extends Error {
  /**
   * @param {number} status 0 if the server could not be reached.
   * @param {Omit<Refusal, "code"> & {code: Refusal["code"] | "offline"}} error
   */
  constructor(status, { code, message, problems }) {
    super(message);
    this.status = status;
    this.code = code;
    this.problems = problems?.length ? problems : [message];
  }
}

/**
 * @param {string} route
 * @param {{path?: object, query?: object}} values
 */
function address(route, { path = {}, query = {} }) {
  const whole = route.startsWith("/") ? route : `/api/campaigns/{campaign}${route && "/"}${route}`;
  const filled = Object.entries({ campaign, ...path }).reduce(
    (text, [name, value]) => text.replace(`{${name}}`, encodeURIComponent(String(value))),
    whole,
  );
  const stated = Object.entries(query).filter(([, value]) => value !== undefined);
  return stated.length > 0 ? `${filled}?${new URLSearchParams(stated)}` : filled;
}

/**
 * The address of a route, for a link, a picture or a stream.
 * @template {Method} M
 * @template {Route<M>} R
 * @param {M} _method
 * @param {R} route
 * @param {Last<Address<M, R>>} values
 */
export function url(_method, route, ...values) {
  return address(route, values[0] ?? {});
}

/**
 * Calls a route. A body that is a file is sent as it is, and any other as JSON.
 * @template {Method} M
 * @template {Route<M>} R
 * @param {M} method
 * @param {R} route Under this page's campaign, unless it starts with a slash.
 * @param {Last<Options<M, R>>} options
 * @returns {Promise<Reply<M, R>>}
 */
export async function api(method, route, ...options) {
  /** @type {{path?: object, query?: object, body?: unknown, signal?: AbortSignal}} */
  const { body, signal, ...values } = options[0] ?? {};
  const raw = body instanceof Blob;
  let response, reply;
  try {
    response = await fetch(address(route, values), {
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
