// Lighting squares up: where someone can go, and what they aim at.

import { centre, line, outline, svg } from "./svg.js";

/** @import { Point, Square } from "./svg.js" */

/**
 * @typedef {object} Marks
 * @property {Square[]} [reach] Squares that can be picked.
 * @property {Square[]} [further] Squares that take more effort to get to.
 * @property {Square[]} [among] Occupied squares, which should not make holes in those.
 * @property {Square[]} [area] Squares that something is about to strike.
 * @property {Square[]} [chosen]
 * @property {[Point, Point]} [arrow]
 */

/** @param {Marks} marks */
export function drawMarks({ reach = [], further = [], among = [], area = [], chosen = [], arrow }) {
  const regions = Object.entries({ further, reach, area, chosen }).map(([name, squares]) => {
    const isExact = name === "area" || name === "chosen";
    const whole = isExact ? squares : [...squares, ...touching(among, squares)];
    return svg("path", { class: `map-mark ${name}`, d: outline(whole, 18) });
  });
  const dots = reach.map((square) => centre(square)).map(({ x, y }) => `M${x} ${y}h0`);
  const dotted = svg("path", { class: "map-dots", d: dots.join("") });
  return [...regions, dotted, ...(arrow ? [line(arrow, "map-arrow")] : [])];
}

/**
 * Those of some squares that are joined to a region, directly or through each other.
 * @param {Square[]} squares
 * @param {Square[]} region
 */
function touching(squares, region) {
  const waiting = new Map(squares.map((square) => [String(square), square]));
  const joined = [...region];
  for (const [x, y] of joined) {
    for (const key of [`${x - 1},${y}`, `${x + 1},${y}`, `${x},${y - 1}`, `${x},${y + 1}`]) {
      const next = waiting.get(key);
      if (next && waiting.delete(key)) joined.push(next);
    }
  }
  return joined.slice(region.length);
}
