// Following a campaign's changes, over one connection however many parts of the page listen.

import { here, url } from "./api.js";

/** @type {((kind: string, notice: {fight?: number}) => void)[]} */
const listeners = [];
/** @type {EventSource | undefined} */
let source;

/**
 * Calls `listener` with the kind of each notice. After any gap, the kind is "everything".
 * @param {(kind: string, notice: {fight?: number}) => void} listener
 */
export function follow(listener) {
  const isFirst = listeners.push(listener) === 1;
  // One that comes late has missed the stream's opening notice.
  if (source?.readyState === EventSource.OPEN) queueMicrotask(() => listener("everything", {}));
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
  source = new EventSource(url("notices"));
  source.onmessage = ({ data }) => {
    const { kind, fight } = JSON.parse(data);
    // Someone who is making a character would lose it.
    const free = !here.isGm && !location.pathname.endsWith("/new");
    if (kind === "fight-started" && free) location.assign(`${here.path}/fights/${fight}`);
    else for (const listener of listeners) listener(kind, { fight });
  };
  // The browser retries by itself unless it was refused, and then the page can say why.
  source.onerror = () => {
    if (source?.readyState === EventSource.CLOSED) setTimeout(() => location.reload(), 500);
  };
}
