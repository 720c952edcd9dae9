// Squares and points, and the shapes that are drawn from them.

/** @typedef {import("api").Square} Square */
/** @typedef {{x: number, y: number}} Point */
/** @typedef {number[]} Spot A place in squares, across and down, which may be between grid lines. */

/** Drawing units in one square. */
export const UNIT = 100;

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number>} [attributes]
 * @param {...(Node | string)} children
 * @returns {SVGElementTagNameMap[Tag]}
 */
export function svg(tag, attributes = {}, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/**
 * @param {Square | null | undefined} a
 * @param {Square | null | undefined} b
 */
export const sameSquare = (a, b) => a?.[0] === b?.[0] && a?.[1] === b?.[1];

/**
 * @param {Square} at The top left square of a block.
 * @param {number} [size]
 * @returns {Point}
 */
export const centre = ([x, y], size = 1) => ({
  x: (x + size / 2) * UNIT,
  y: (y + size / 2) * UNIT,
});

/**
 * Whether a square is in the block of this size that starts at another.
 * @param {Square} at
 * @param {number} size
 * @param {Square} square
 */
export const covers = ([left, top], size, [x, y]) =>
  x >= left && x < left + size && y >= top && y < top + size;

/**
 * @param {[Point, Point]} ends
 * @param {string} kind
 */
export const line = ([from, to], kind) =>
  svg("line", { x1: from.x, y1: from.y, x2: to.x, y2: to.y, class: kind });

/**
 * The path round a set of squares, as one shape with rounded corners.
 * @param {Square[]} squares
 * @param {number} radius
 */
export function outline(squares, radius) {
  const inside = new Set(squares.map(String));
  /** @type {Square[]} */
  const headings = [
    [1, 0],
    [0, 1],
    [-1, 0],
    [0, -1],
  ];
  /** @type {Square[]} The corner of a square from which each of its clockwise edges starts. */
  const starts = [
    [0, 0],
    [1, 0],
    [1, 1],
    [0, 1],
  ];
  /** @type {Map<string, [number, number, number]>} */
  const edges = new Map();
  for (const [x, y] of squares) {
    headings.forEach(([dx, dy], heading) => {
      if (inside.has(String([x + dy, y - dx]))) return;
      /** @type {[number, number, number]} */
      const edge = [x + starts[heading][0], y + starts[heading][1], heading];
      edges.set(String(edge), edge);
    });
  }
  const drawn = new Set();
  let path = "";
  for (let [x, y, heading] of edges.values()) {
    let pen = "M";
    while (!drawn.has(String([x, y, heading]))) {
      drawn.add(String([x, y, heading]));
      const [dx, dy] = headings[heading];
      [x, y] = [x + dx, y + dy];
      // Turning right first keeps apart two squares that touch only at a corner.
      const turns = [1, 0, 3].map((turn) => (heading + turn) % 4);
      const next = turns.find((turned) => edges.has(String([x, y, turned]))) ?? heading;
      if (next !== heading) {
        const [cx, cy, [nx, ny]] = [x * UNIT, y * UNIT, headings[next]];
        path += `${pen}${cx - dx * radius} ${cy - dy * radius}`;
        path += `Q${cx} ${cy} ${cx + nx * radius} ${cy + ny * radius}`;
        pen = "L";
      }
      heading = next;
    }
    if (pen === "L") path += "Z";
  }
  return path;
}
