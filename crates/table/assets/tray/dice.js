// Drawing dice as they fell.

import { h } from "../app/dom.js";
import { counted } from "../app/words.js";

/** @import { DiceMarks, Faces } from "api" */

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

/**
 * @param {Faces} pool
 * @param {DiceMarks | null} [marks]
 */
export const pool = (pool, marks) =>
  h("span", { class: "dice" }, drawn(pool, marks), total(pool.successes));

/** @param {number} successes */
const total = (successes) =>
  h("b", {}, successes ? counted(successes, "success", "successes") : "no success");

/**
 * @param {Faces} pool
 * @param {DiceMarks | null} [marks]
 */
function drawn({ dice, sides, faces, tally = [] }, marks) {
  const { passing = [], pair } = marks ?? {};
  /** @param {number} face */
  const shown = (face) => die(face, sides, passing.includes(face) ? "passed" : "");
  const unseen = dice > 0 && faces.length + tally.length === 0;
  return [
    faces.map(shown),
    tally.map((count, at) => h("span", { class: "tally" }, shown(at + 1), `×${count}`)),
    pair && [die(pair[0], sides, "dropped"), shown(pair[1])],
    unseen && h("span", { class: "muted" }, `${dice}d${sides} by hand:`),
  ];
}

/**
 * A roll with the dice of any thing that helped apart, under its name.
 * @param {{dice: Faces, marks?: DiceMarks | null, item?: {name: string, dice: Faces, marks?: DiceMarks | null} | null}} roll
 */
export function thrown({ dice, marks, item }) {
  if (!item) return pool(dice, marks);
  const successes = dice.successes + item.dice.successes;
  return h(
    "span",
    { class: "dice" },
    drawn(dice, marks),
    h("span", { class: "dice item-dice" }, h("span", {}, item.name), drawn(item.dice, item.marks)),
    total(successes),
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
