// Drawing the ground, and any picture of it.

import { UNIT, outline, svg } from "./svg.js";

/** @typedef {import("./svg.js").Square} Square */
/** @typedef {import("api").Picture} Picture */

/** @type {Record<string, string>} */
export const TERRAIN_NAMES = { ".": "open", ",": "rough", "~": "water or pit", "#": "wall" };

/** Each terrain has a texture of its own, so that none is told by colour alone. */
const TEXTURES = {
  ground: [
    5,
    "M62 78l-5-13m11 13l4-15M338 44l-4-12m10 12l6-12M214 262l-6-12m12 12l3-15" +
      "M442 356l-5-13m11 13l5-13M128 428l-4-13m10 13l5-12M160 140h1M380 230h1M40 330h1M280 450h1",
  ],
  rough: [1, "M16 36l9-14 13 3 5 11zM56 76l7-12 15 1 6 11zM68 30l-5-11m11 11l4-13M24 74h1M38 82h1"],
  water: [1, "M14 32q9-9 18 0t18 0M50 74q9-9 18 0t18 0"],
  wall: [1, "M0 0H100M0 50H100M25 0V50M75 50V100M0 100H100"],
  grid: [1, "M0 0H100V100H0Z"],
};

let drawings = 0;

/**
 * @param {string[]} rows
 * @param {Picture} [picture]
 * @param {boolean} [isTiled] The picture is drawn under this, so the ground is left clear.
 */
export function drawTerrain(rows, picture, isTiled) {
  const [columns, prefix] = [rows[0]?.length ?? 0, `map-${drawings++}`];
  const whole = { width: columns * UNIT, height: rows.length * UNIT };
  const patterns = Object.entries(TEXTURES).map(([name, [squares, d]]) => {
    const side = Number(squares) * UNIT;
    return svg(
      "pattern",
      { id: `${prefix}-${name}`, width: side, height: side, patternUnits: "userSpaceOnUse" },
      svg("path", { d, class: `map-texture ${name}` }),
    );
  });
  /** @param {string} name */
  const texture = (name) => `url(#${prefix}-${name})`;
  /** @type {(name: string, mark: string, radius: number) => SVGElement} */
  const region = (name, mark, radius) => {
    const d = outline(squaresOf(rows, mark), radius);
    return svg(
      "g",
      { class: `map-region ${name}` },
      svg("path", { d, class: "shadow" }),
      svg("path", { d, class: "body" }),
      svg("path", { d, fill: texture(name) }),
    );
  };
  // The inner drawing crops the picture to the grid.
  const ground = picture
    ? svg(
        "svg",
        whole,
        svg("image", {
          href: picture.url,
          x: picture.x * UNIT,
          y: picture.y * UNIT,
          width: picture.width * UNIT,
        }),
      )
    : svg("rect", { ...whole, fill: texture("ground") });
  return svg(
    "g",
    { class: picture || isTiled ? "map-terrain pictured" : "map-terrain" },
    svg("defs", {}, ...patterns),
    ...(isTiled ? [] : [svg("rect", { ...whole, rx: 12, class: "map-ground" }), ground]),
    region("rough", ",", 30),
    region("water", "~", 40),
    svg("rect", { ...whole, fill: texture("grid") }),
    region("wall", "#", 10),
  );
}

/**
 * Numbers along two edges, by which to find a square that the log names.
 * @param {string[]} rows
 */
export function drawNumbers(rows) {
  /** @type {(x: number, y: number) => SVGElement} */
  const number = (x, y) => svg("text", { x: x * UNIT + 7, y: y * UNIT + 24 }, String(x || y));
  const across = [...(rows[0] ?? "")].map((_, x) => number(x, 0));
  const down = rows.map((_, y) => number(0, y)).slice(1);
  return svg("g", { class: "map-numbers", "aria-hidden": "true" }, ...across, ...down);
}

/**
 * @param {string[]} rows
 * @param {string} mark
 */
function squaresOf(rows, mark) {
  return rows.flatMap((row, y) =>
    [...row].flatMap((here, x) => (here === mark ? [/** @type {Square} */ ([x, y])] : [])),
  );
}
