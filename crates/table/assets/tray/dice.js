// Drawing dice as they fell.

import { h } from "../app/dom.js";
import { counted } from "../app/words.js";

/** @import { Faces } from "api" */

/**
 * One die, in the outline of its kind. A success is solid and a failure hollow.
 * @param {number | string} face
 * @param {number} sides
 * @param {string} [look] Any of passed, dropped and exploded.
 */
export function die(face, sides, look = "") {
  const label = [`d${sides} showing ${face}`, ...look.split(" ")].filter(Boolean).join(", ");
  const props = { class: `die d${sides} ${look}`, role: "img", "aria-label": label, title: label };
  return h("span", props, String(face));
}

/** @param {Faces} pool */
export function pool({ dice, sides, pass, faces, tally = [], pair, successes }) {
  /** @param {number} face */
  const passes = (face) =>
    "at-least" in pass ? face >= pass["at-least"] : face <= pass["at-most"];
  /** @param {number} face */
  const shown = (face) => die(face, sides, passes(face) ? "passed" : "");
  // Of a pair only the worse die counts.
  const [better, worse] = [...(pair ?? [])].sort((a, b) => ("at-least" in pass ? b - a : a - b));
  const unseen = dice > 0 && faces.length + tally.length === 0;
  return h(
    "span",
    { class: "dice" },
    faces.map(shown),
    tally.map((count, at) => h("span", { class: "tally" }, shown(at + 1), `×${count}`)),
    pair && [die(better, sides, "dropped"), shown(worse)],
    unseen && h("span", { class: "muted" }, `${dice}d${sides} by hand:`),
    h("b", {}, successes ? counted(successes, "success", "successes") : "no success"),
  );
}

/**
 * Reads faces as people type them: "3 5 1" or "3,5,1". Anything else is left for the server to
 * refuse.
 * @param {string} text
 */
export const typedFaces = (text) =>
  /** @type {number[]} */ (
    text
      .split(/[\s,;.]+/)
      .filter(Boolean)
      .map((face) => (/^[-+]?\d+$/.test(face) ? Number(face) : face))
  );
