// Calling the JSON routes.

import { ApiError, request } from "./request.js";
import { holdDuring } from "./taps.js";
import { toast } from "./ui.js";

/** @import { Address, Extras, Last, Method, Options, Reply, Route } from "api" */

export { ApiError };

/**
 * The routes that calculate, and so may rightly keep a page waiting.
 * @type {(Route<"GET"> | Route<"POST">)[]}
 */
const SLOW = [
  "backups",
  "backups/{backup}/restore",
  "encounters/{id}/chance",
  "fights/{fight}/forecast",
  "fights/{fight}/hints",
];
/**
 * Those that are posted but change nothing, so that they need no id and hold no control.
 * @type {Route<"POST">[]}
 */
const QUESTIONS = ["gear/worth", "land/forecast", "fights/{fight}/pings"];

const { campaign, role } = document.body.dataset;

/** The campaign that this page is in. */
export const here = { id: Number(campaign), path: `/campaigns/${campaign}`, isGm: role === "gm" };

/** @type {Record<string, string>} The shared screen is nobody's, even in the GM's own browser. */
const READING = role === "screen" ? { "fracas-screen": "true" } : {};

/** A phone on plain HTTP has no `crypto.randomUUID`. */
export const freshId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

/** @type {{change: string, id: string} | undefined} The last change, if it got no answer. */
let unanswered;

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
 * Calls a route. A body that is a file is sent as it is, and any other as JSON. A change is done
 * once, however many times it has to be sent.
 * @template {Method} M
 * @template {Route<M>} R
 * @param {M} method
 * @param {R} route Under this page's campaign, unless it starts with a slash.
 * @param {Last<Options<M, R>>} options
 * @returns {Promise<Reply<M, R>>}
 */
export async function api(method, route, ...options) {
  /** @type {{path?: object, query?: object, body?: unknown} & Extras} */
  const { body, seen = [], signal, keepalive, id: given, ...values } = options[0] ?? {};
  const to = address(route, values);
  const isFile = body instanceof Blob;
  const pace = isFile || SLOW.some((slow) => slow === route) ? "slow" : "quick";
  if (method === "GET") return request(to, { method, signal, headers: READING }, pace);
  if (QUESTIONS.some((question) => question === route)) {
    const headers = { "content-type": "application/json" };
    return request(to, { method, headers, signal, body: JSON.stringify(body) }, "slow");
  }

  const revisions = seen.map(({ id, revision }) => `${id}=${revision}`).join(", ");
  // Whoever was told that it may not have been done, and tries again, still means it once.
  const change = JSON.stringify([method, to, revisions, isFile ? body.size : body]);
  const id = given ?? (unanswered?.change === change ? unanswered.id : freshId());
  unanswered = undefined;
  const headers = {
    "content-type": isFile ? "application/octet-stream" : "application/json",
    "idempotency-key": id,
    ...(revisions && { "fracas-revisions": revisions }),
  };
  const init = { method, headers, signal, keepalive, body: isFile ? body : JSON.stringify(body) };
  try {
    return await holdDuring(request(to, init, pace));
  } catch (error) {
    if (error instanceof ApiError && error.code === "offline") unanswered = { change, id };
    throw error;
  }
}

/**
 * Does something that the server may refuse, and tells the user if it does.
 * @template Result
 * @param {() => Promise<Result>} work
 * @returns {Promise<Result | undefined>}
 */
export async function attempt(work) {
  try {
    return await holdDuring(work());
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    toast(error.message, { bad: true });
    return undefined;
  }
}

/**
 * For a read that follows a notice. If it fails, the stream says that the table is away, and when
 * it is back.
 * @template Result
 * @param {Promise<Result>} read
 * @returns {Promise<Result | undefined>}
 */
export async function quietly(read) {
  try {
    return await read;
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    return undefined;
  }
}
