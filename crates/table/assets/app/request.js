// One request, over a link that may be slow, drop it or lose its reply.

/** @import { Error as Refusal } from "api" */

/** Milliseconds to wait before each further try. */
const PAUSES = [300, 700, 1500, 2500, 4000];
/** A page that cannot read fetches all again once it can, so a read need not insist. */
const READ_PAUSES = PAUSES.slice(0, 2);
/** Milliseconds that a reply is waited for: at the first try, and at the one after a time-out. */
const PATIENCE = { quick: [8000, 20_000], slow: [180_000] };
/** @type {Refusal} */
const TOO_LARGE = { code: "too-large", message: "That is too large for the table's proxy." };

export class ApiError extends Error {
  /**
   * @param {number} status 0 if the server could not be reached.
   * @param {Omit<Refusal, "code"> & {code: Refusal["code"] | "offline"}} error
   */
  constructor(status, { code, message, problems, reason }) {
    super(message);
    this.status = status;
    this.code = code;
    this.reason = reason;
    this.problems = problems?.length ? problems : [message];
  }
}

/** Has an "unreachable" event each time that a request is given up. */
export const network = new EventTarget();

/**
 * Sends it until it is answered, so a change must have an id.
 * @param {string} address
 * @param {RequestInit} init
 * @param {keyof PATIENCE} pace
 * @returns {Promise<any>} The reply's JSON.
 */
export async function request(address, init, pace) {
  const isRead = init.method === "GET";
  const [pauses, patience] = [[...(isRead ? READ_PAUSES : PAUSES)], [...PATIENCE[pace]]];
  for (;;) {
    const { response, reply, timedOut } = await tryOnce(address, init, patience[0]);
    if (timedOut) patience.shift();
    const pause = patience.length > 0 && pauses.shift();
    if (response?.ok) return reply;
    if (response && (response.status !== 429 || !pause))
      throw new ApiError(response.status, reply.error);
    if (!pause) break;
    await new Promise((resolve) => setTimeout(resolve, pause));
  }
  network.dispatchEvent(new Event("unreachable"));
  const doubt = isRead ? "" : ", so that may not have been done";
  throw new ApiError(0, { code: "offline", message: `The table cannot be reached${doubt}.` });
}

/**
 * @param {string} address
 * @param {RequestInit} init
 * @param {number} patience
 */
async function tryOnce(address, { signal, ...init }, patience) {
  signal?.throwIfAborted();
  // Safari 16 has no `AbortSignal.any`.
  const either = new AbortController();
  const abort = () => either.abort();
  const timer = setTimeout(abort, patience);
  signal?.addEventListener("abort", abort);
  try {
    const response = await fetch(address, { ...init, signal: either.signal });
    return { response, reply: await replyOf(response) };
  } catch {
    signal?.throwIfAborted();
    return { timedOut: either.signal.aborted };
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", abort);
  }
}

/**
 * Throws if it is not the table that answered, as when a proxy says that the table is away.
 * @param {Response} response
 */
async function replyOf(response) {
  if (response.ok) return response.json();
  const reply = await response.json().catch(() => undefined);
  if (typeof reply?.error?.code === "string") return reply;
  if (response.status === 413) return { error: TOO_LARGE };
  throw new Error(`Something other than the table answered ${response.status}.`);
}
