// The little picture on each look of terrain.

import { svg } from "../app/dom.js";
import { middle, shapes } from "./hexes.js";

/** @import { Cell } from "./hexes.js" */
/** @typedef {import("api").TerrainView["look"] | "lost"} Look "lost" is a terrain that is deleted. */

/** @type {Record<Look, [string, ...number[][]]>} A relative path, and the spots it is drawn at. */
// prettier-ignore
const GLYPHS = {
  grass: ["m-6 5l-4-9m10 9v-13m6 13l4-9", [-24, -6], [16, -20], [8, 22]],
  trees: ["m0-19l10 15h-5l9 13h-28l9-13h-5zm0 28v7", [-23, -4], [15, -17], [9, 22]],
  jungle: [
    "m0-8q-11-9-20 5q10-5 20-5q11-9 20 5q-10-5-20-5q-3-15-16-13q10 4 16 13q3-15 16-13q-10 4-16 13l-3 28",
    [-18, 12], [18, -9],
  ],
  hills: ["m-22 9q22-38 44 0", [12, -15], [-12, 17]],
  peaks: ["m-39 25l25-54l15 29l13-19l25 44zm17-37l5 6l4-7l6 4m8 9l-9 15", [0, 0]],
  reeds: ["m-14 9h28m-20 0l-4-15m10 15v-22m6 22l4-15", [-19, 0], [17, -15], [12, 23]],
  water: ["m-18 0q6-8 12 0t12 0t12 0", [-8, -21], [12, 1], [-8, 23]],
  sand: ["m-18 4q12-16 22-7q6 6 14 7m-24 7h.1m12 2h.1", [-13, -15], [13, 15]],
  tar: ["m-16 4a16 7 0 1 0 32 0a16 7 0 1 0-32 0zm19-16a2.5 2.5 0 1 0 .1 0z", [-14, -10], [14, 20]],
  snow: ["m0-9v18m-8-13.5l16 9m0-9l-16 9", [-22, -6], [16, -19], [8, 21]],
  lost: ["m-10-10a10 10 0 1 1 14 9q-4 2-4 9m0 10v.1", [0, 0]],
};

/**
 * @param {Look} look
 * @param {Cell[]} cells
 * @param {Cell[]} [pictured] Those that have nothing else on them.
 */
export function ground(look, cells, pictured = cells) {
  const [glyph, ...spots] = GLYPHS[look];
  const glyphs = pictured.flatMap((cell) => {
    const { x, y } = middle(cell);
    // Some are mirrored, so that a wide stretch does not look like wallpaper.
    const side = (cell.column * 5 + cell.row * 7) % 3 ? 1 : -1;
    return spots.map(([dx, dy]) => `M${x + dx * side} ${y + dy}${glyph}`);
  });
  return svg(
    "g",
    { key: look, class: `hex-ground ${look}` },
    svg("path", { class: "soil", d: shapes(cells) }),
    svg("path", { class: "glyphs", d: glyphs.join("") }),
  );
}

/** @param {Look} look One hex of it, to stand among words. */
export const swatch = (look) =>
  svg(
    "svg",
    { class: "hex-swatch", viewBox: "-62 -54 124 108", "aria-hidden": true },
    ground(look, [{ column: 0, row: 0 }]),
  );

/**
 * @param {import("api").TerrainView[]} terrains
 * @param {string} name
 * @returns {Look}
 */
export const lookOf = (terrains, name) => terrains.find((it) => it.name === name)?.look ?? "lost";
