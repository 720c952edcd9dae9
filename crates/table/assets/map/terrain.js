// Drawing the ground, and any picture of it.

import { UNIT, outline, svg } from "./svg.js";
import { texturesOf } from "./textures.js";

/** @typedef {import("./svg.js").Square} Square */
/** @typedef {import("api").Picture} Picture */

/** @type {Record<string, string>} */
export const TERRAIN_NAMES = { ".": "open", ",": "rough", "~": "water or pit", "#": "wall" };

let drawings = 0;

/**
 * @param {string[]} rows
 * @param {Picture} [picture]
 * @param {boolean} [isTiled] The picture is drawn under this, so the ground is left clear.
 * @param {import("api").Ground | null} [look] Without one, it is the game's usual ground.
 */
export function drawTerrain(rows, picture, isTiled, look) {
  const [columns, prefix] = [rows[0]?.length ?? 0, `map-${drawings++}`];
  const whole = { width: columns * UNIT, height: rows.length * UNIT };
  const patterns = Object.entries(texturesOf(look)).map(([name, [squares, d]]) => {
    const side = squares * UNIT;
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
    {
      class: picture || isTiled ? "map-terrain pictured" : "map-terrain",
      "data-ground": look ?? "",
    },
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
