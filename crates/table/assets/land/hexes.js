// Where hexes lie in a drawing. They have flat tops, and odd columns are half a hex lower.

/** @typedef {{column: number, row: number}} Cell */
/** @typedef {import("../map/svg.js").Point} Point */

/** Drawing units from the middle of a hex to a corner, and to an edge. */
export const [RADIUS, APOTHEM] = [60, 52];
const ACROSS = RADIUS * 1.5;

/** Clockwise from the top left, so that each begins the edge that faces the same neighbour. */
const CORNERS = [
  [-RADIUS / 2, -APOTHEM],
  [RADIUS / 2, -APOTHEM],
  [RADIUS, 0],
  [RADIUS / 2, APOTHEM],
  [-RADIUS / 2, APOTHEM],
  [-RADIUS, 0],
];

/** @param {Cell} cell */
export const keyOf = ({ column, row }) => `${column} ${row}`;

/**
 * @param {Cell} cell
 * @returns {Point}
 */
export const middle = ({ column, row }) => ({
  x: column * ACROSS,
  y: (2 * row + (column & 1)) * APOTHEM,
});

/**
 * Clockwise from the one above.
 * @param {Cell} cell
 * @returns {Cell[]}
 */
export function around({ column, row }) {
  const lower = column & 1;
  return [
    [0, -1],
    [1, lower - 1],
    [1, lower],
    [0, 1],
    [-1, lower],
    [-1, lower - 1],
  ].map(([right, down]) => ({ column: column + right, row: row + down }));
}

/**
 * @param {Point} point
 * @returns {Cell}
 */
export function cellAt({ x, y }) {
  const column = Math.round(x / ACROSS);
  const guess = { column, row: Math.round((y / APOTHEM - (column & 1)) / 2) };
  /** @param {Cell} cell */
  const away = (cell) => Math.hypot(middle(cell).x - x, middle(cell).y - y);
  return around(guess).reduce((best, cell) => (away(cell) < away(best) ? cell : best), guess);
}

/**
 * The cells that touch these, and are not among them.
 * @param {Cell[]} cells
 */
export function fringe(cells) {
  const found = new Map(cells.flatMap(around).map((cell) => [keyOf(cell), cell]));
  for (const cell of cells) found.delete(keyOf(cell));
  return [...found.values()];
}

/**
 * One path for them all, which keeps a large land quick to draw.
 * @param {Cell[]} cells
 */
export const shapes = (cells, scale = 1) =>
  cells
    .map(middle)
    .map(({ x, y }) => `M${CORNERS.map(([dx, dy]) => [x + dx * scale, y + dy * scale]).join(" ")}z`)
    .join("");

/**
 * The path of every edge that has one of these on only one side.
 * @param {Cell[]} cells
 */
export function border(cells) {
  const inside = new Set(cells.map(keyOf));
  const edges = cells.flatMap((cell) => {
    const { x, y } = middle(cell);
    /** @param {number} nth */
    const corner = (nth) => [x + CORNERS[nth % 6][0], y + CORNERS[nth % 6][1]];
    return around(cell).map((next, nth) =>
      inside.has(keyOf(next)) ? "" : `M${corner(nth)} ${corner(nth + 1)}`,
    );
  });
  return edges.join("");
}
