// Pointing at the map: a ping that everyone sees, and a ruler of one's own.

import { api, attempt } from "../app/api.js";
import { h, render } from "../app/dom.js";
import { follow } from "../app/notices.js";
import { button } from "../app/ui.js";
import { mapButton } from "../map/buttons.js";
import { Ruler } from "./ruler.js";
import { screen, watch } from "./screen.js";
import { path } from "./server.js";

/** @import { Square } from "api" */
/** @import { BattleMap, Pen } from "../map/map.js" */
/** @typedef {"ping" | "ruler" | null} Mode */

const PING_ICON =
  "M12 11a1 1 0 1 0 .01 0M8.5 8.5a5 5 0 0 0 0 7M15.5 8.5a5 5 0 0 1 0 7M5.5 5.5a9.2 9.2 0 0 0 0 13M18.5 5.5a9.2 9.2 0 0 1 0 13";
const RULER_ICON = "M3 16 16 3l5 5L8 21zM7 12l2 2M10 9l2 2M13 6l2 2";

/** @param {Square} square It is shown when its notice comes, here as everywhere. */
export const sendPing = (square) =>
  void attempt(() => api("POST", "fights/{fight}/pings", { path, body: { square } }));

/**
 * The nearest square that is on the map.
 * @param {import("../map/svg.js").Spot} spot
 * @returns {Square}
 */
function squareNear([x, y]) {
  const rows = screen.state.map ?? [""];
  /** @type {(at: number, length: number) => number} */
  const within = (at, length) => Math.max(0, Math.min(length - 1, Math.floor(at)));
  return [within(x, rows[0].length), within(y, rows.length)];
}

/**
 * Gives a map its two buttons. While either is down it has the map's pen, so no tap or drag can
 * reach a token.
 * @param {BattleMap} map
 * @param {HTMLElement} host
 */
export function addPointing(map, host) {
  /** @type {Mode} */
  let mode = null;
  const element = host.appendChild(h("div"));
  const ruler = new Ruler(map, squareNear, draw);
  /** @type {Pen} */
  const pinger = {
    tap(spot) {
      sendPing(squareNear(spot));
      choose(null);
    },
    begin: () => null,
  };

  /** @param {Mode} next */
  function choose(next) {
    mode = next;
    map.pen = mode && { ping: pinger, ruler }[mode];
    // The second of a double tap would otherwise be taken as a move.
    if (!mode) map.ignoreNextTap();
    ruler.clear();
    draw();
  }

  /** @type {(which: Mode, label: string, d: string, title: string) => HTMLElement} */
  const toggle = (which, label, d, title) =>
    mapButton(label, d, {
      title,
      "aria-pressed": mode === which,
      onclick(/** @type {MouseEvent} */ { detail }) {
        choose(mode === which ? null : which);
        const isByKey = detail === 0;
        if (mode && isByKey) map.focus();
      },
    });

  function draw() {
    const words = mode === "ping" ? "Tap a square to show everyone." : mode && ruler.words;
    host.classList.toggle("pointing", mode !== null);
    render(
      element,
      h(
        "div",
        { class: "map-buttons map-tools" },
        toggle("ping", "Ping", PING_ICON, "Ping a square: or hold it, Alt-click it, or press P"),
        toggle("ruler", "Ruler", RULER_ICON, "Measure a distance (R)"),
      ),
      h(
        "div",
        { class: mode ? "map-advice" : "unseen" },
        h("span", { "aria-live": "polite" }, words),
        mode && button(mode === "ping" ? "Cancel" : "Done", () => choose(null), { class: "small" }),
      ),
    );
  }

  host.addEventListener("keydown", ({ key, ctrlKey, metaKey, altKey, repeat }) => {
    if (key.toLowerCase() !== "r" || ctrlKey || metaKey || altKey || repeat) return;
    choose(mode === "ruler" ? null : "ruler");
  });
  document.addEventListener("keydown", ({ key }) => key === "Escape" && mode && choose(null));
  let { tool } = screen;
  watch(() => {
    if (mode && screen.tool && screen.tool !== tool) choose(null);
    tool = screen.tool;
  });
  follow((notice) => {
    if (notice.kind === "ping" && notice.fight === path.fight) map.ping(notice.square, notice.name);
  });
  draw();
}
