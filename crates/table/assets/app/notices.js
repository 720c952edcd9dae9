// Following a campaign's changes. A browser allows six connections to a host, so all its windows on
// a campaign share one stream: the last to come into view holds it, and passes on what it hears.

import { ApiError, api, here, url } from "./api.js";
import { h } from "./dom.js";
import { network } from "./request.js";

/** @import { Notice } from "api" */
/** @typedef {Notice | {kind: "heartbeat"} | {kind: "lost"}} News What the stream brings. */
/** @typedef {News | {kind: "taken", at: number} | {kind: "given-up"}} Message Between windows. */

/** Seconds. A stream that misses two heartbeats is dead, whatever the browser believes. */
const HEARTBEAT = 5;
const SILENCE = HEARTBEAT * 2.5;

/** @type {((notice: Notice) => void)[]} */
const listeners = [];
/** @type {{source: EventSource, at: number} | undefined} */
let stream;
/** @type {BroadcastChannel | undefined} */
let windows;
let isLive = false;
let isKeptAwake = false;
let watchdog = 0;
const RECONNECTING = "Reconnecting to the table…";
const lost = h("p", { class: "connection-lost", role: "status" }, RECONNECTING);

/**
 * Calls `listener` with each notice. After any gap, its kind is "everything".
 * @param {(notice: Notice) => void} listener
 */
export function follow(listener) {
  listeners.push(listener);
  // One that comes late has missed the stream's opening notice.
  if (isLive) queueMicrotask(() => listener({ kind: "everything" }));
  if (windows) return;
  windows = new BroadcastChannel(`notices ${here.id}`);
  windows.onmessage = ({ data }) => isAsleep() || hearWindow(data);
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden) connect();
    else if (isAsleep()) giveUp();
  });
  addEventListener("pagehide", giveUp);
  addEventListener("pageshow", (event) => event.persisted && connect());
  addEventListener("online", connect);
  addEventListener("offline", reconnect);
  // Whatever could not be fetched is fetched again on the new stream's opening notice.
  network.addEventListener("unreachable", reconnect);
  connect();
}

/** Goes on following while the page is out of view, for one that must then call its user back. */
export function keepAwake() {
  isKeptAwake = true;
}

const isAsleep = () => document.hidden && !isKeptAwake;

function connect() {
  disconnect();
  if (isAsleep()) return;
  const source = new EventSource(
    url("GET", "notices", { query: { heartbeat: HEARTBEAT, land: true, talk: true } }),
  );
  stream = { source, at: Date.now() + Math.random() };
  tell({ kind: "taken", at: stream.at });
  source.onmessage = ({ data }) => share(JSON.parse(data));
  source.addEventListener("heartbeat", () => share({ kind: "heartbeat" }));
  source.onerror = () => {
    share({ kind: "lost" });
    if (source.readyState === EventSource.CLOSED) setTimeout(recover, 1000);
  };
  expectNews();
}

function disconnect() {
  stream?.source.close();
  stream = undefined;
}

function reconnect() {
  hear({ kind: "lost" });
  connect();
}

function giveUp() {
  if (stream) tell({ kind: "given-up" });
  disconnect();
  clearTimeout(watchdog);
}

function expectNews() {
  clearTimeout(watchdog);
  watchdog = setTimeout(reconnect, SILENCE * 1000);
}

/** @param {Message} message */
const tell = (message) => windows?.postMessage(message);

/** @param {News} news */
function share(news) {
  tell(news);
  hear(news);
}

/** @param {Message} message */
function hearWindow(message) {
  if (message.kind === "taken") {
    if (stream && message.at > stream.at) disconnect();
  } else if (message.kind === "given-up") {
    if (!stream) connect();
  } else hear(message);
}

/** @param {News} news */
function hear(news) {
  isLive = news.kind !== "lost";
  if (news.kind === "lost") return document.body.append(lost);
  lost.remove();
  lost.textContent = RECONNECTING;
  expectNews();
  if (news.kind !== "heartbeat") for (const listener of listeners) listener(news);
}

/** For when the browser has given up. If the link no longer works, the page itself says why. */
async function recover() {
  try {
    await api("GET", "");
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    // Nobody would reload a TV if its campaign were restored.
    if (error.status === 404 && document.body.dataset.role === "screen")
      lost.textContent = error.message;
    else if (error.status === 401 || error.status === 404) return location.reload();
  }
  connect();
}
