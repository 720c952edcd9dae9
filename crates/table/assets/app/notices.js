// Following a campaign's changes, over one connection however many parts of the page listen.

import { here, url } from "./api.js";
import { h } from "./dom.js";

/** @import { Notice } from "api" */

/** @type {((notice: Notice) => void)[]} */
const listeners = [];
/** @type {EventSource | undefined} */
let source;
const lost = h("p", { class: "connection-lost", role: "status" }, "Reconnecting to the table…");

/**
 * Calls `listener` with each notice. After any gap, its kind is "everything".
 * @param {(notice: Notice) => void} listener
 */
export function follow(listener) {
  const isFirst = listeners.push(listener) === 1;
  // One that comes late has missed the stream's opening notice.
  if (source?.readyState === EventSource.OPEN)
    queueMicrotask(() => listener({ kind: "everything" }));
  if (!isFirst) return;
  // A browser allows six connections to a host, so a tab that is out of sight gives its own up.
  document.addEventListener("visibilitychange", connect);
  addEventListener("pagehide", () => source?.close());
  addEventListener("pageshow", (event) => event.persisted && connect());
  connect();
}

function connect() {
  source?.close();
  if (document.hidden) return;
  source = new EventSource(url("GET", "notices"));
  source.onmessage = ({ data }) => {
    /** @type {Notice} */
    const notice = JSON.parse(data);
    // Someone who is making a character would lose it.
    const free = !here.isGm && !location.pathname.endsWith("/new");
    if (notice.kind === "fight-started" && free)
      location.assign(`${here.path}/fights/${notice.fight}`);
    else for (const listener of listeners) listener(notice);
  };
  source.onopen = () => lost.remove();
  source.onerror = () => {
    document.body.append(lost);
    if (source?.readyState === EventSource.CLOSED) setTimeout(recover, 1000);
  };
}

/** For when the browser has given up. If the link no longer works, the page itself says why. */
async function recover() {
  const status = await fetch(url("GET", "")).then(
    ({ status }) => status,
    () => 0,
  );
  if (status === 401 || status === 404) location.reload();
  else connect();
}
