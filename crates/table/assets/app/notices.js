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
  if (listeners.push(listener) > 1) return;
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
    if (kind === "fight-started" && !here.isGm) location.assign(`${here.path}/fights/${fight}`);
    else for (const listener of listeners) listener(kind, { fight });
  };
  // The browser retries by itself unless it was refused, and then the page can say why.
  source.onerror = () => {
    if (source?.readyState === EventSource.CLOSED) setTimeout(() => location.reload(), 500);
  };
}
