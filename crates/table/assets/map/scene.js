// Drawing what stands on the map: walls, doors, objects and zones.

import { UNIT, centre, covers, outline, svg } from "./svg.js";

/** @typedef {import("./svg.js").Square} Square */
/** @typedef {import("./svg.js").Spot} Spot */

/**
 * @typedef {object} Door
 * @property {number} id
 * @property {Spot} from
 * @property {Spot} to
 * @property {string} state
 * @property {string} [name]
 * @property {boolean} [secret]
 */

/**
 * @typedef {object} Thing
 * @property {string} kind
 * @property {number} id
 * @property {Square | null} [at]
 * @property {string} [name]
 * @property {number} [size]
 * @property {boolean} [used]
 * @property {string | null} [trap]
 */

/**
 * As much of the API's `Scene` as is drawn.
 * @typedef {object} Drawn
 * @property {Spot[][]} [walls] Each is a line through its points.
 * @property {Spot[][]} [windows]
 * @property {Door[]} [doors]
 * @property {Thing[]} [objects]
 * @property {{name: string, squares: Square[]}[]} [zones]
 */

/** @type {Record<string, [string, string]>} A filled shape, and lines over it, about the origin. */
const EMBLEMS = {
  chest: ["M-31 24V-6q0-17 17-17h28q17 0 17 17v30z", "M-31-2h62M0-7V8M-18-22v46M18-22v46"],
  "used chest": ["M-31 26V2h62v24zM-31 2l7-27h48l7 27z", "M-18 2v24M18 2v24M-15-12h30"],
  pile: ["M-9-13l-7-14h32L9-13q21 14 19 29-1 11-28 11t-28-11q-2-15 19-29z", "M-12-13h24M0 1v14"],
  lever: ["M-24 27q0-21 24-21t24 21zM-27-21a9 9 0 1 0 18 0 9 9 0 1 0-18 0", "M0 14l-14-27"],
  "used lever": ["M-24 27q0-21 24-21t24 21zM9-21a9 9 0 1 0 18 0 9 9 0 1 0-18 0", "M0 14l14-27"],
  sign: ["M-30-27h60v37H5v21H-5V10h-25z", "M-18-15h36M-18-3H8"],
  trap: ["M-33 24l11-38 11 24L0-28 11 10l11-24 11 38z", "M-33 24h66"],
  challenge: ["M0-36L36 0 0 36-36 0z", "M-9-8q0-10 9-10t9 9q0 6-9 9v5M0 16v1"],
};
/** How near a door, in squares, counts as on it. */
const DOOR_REACH = 0.3;

/**
 * Each part has `data-kind` and `data-id`, its place in its own list.
 * @param {Drawn} scene
 */
export function drawScene({ walls = [], windows = [], doors = [], objects = [], zones = [] }) {
  return svg(
    "g",
    { class: "map-scene" },
    ...zones.map(drawZone),
    ...objects.flatMap((thing) => (thing.at ? [drawThing(thing, thing.at)] : [])),
    drawLines("window", windows),
    drawLines("wall", walls),
    ...doors.map(drawDoor),
  );
}

/**
 * An object's emblem, in a box 100 wide about the origin.
 * @param {string} kind
 * @param {boolean} [used]
 */
export function emblem(kind, used = false) {
  const [body, lines] = (used && EMBLEMS[`used ${kind}`]) || EMBLEMS[kind];
  return svg(
    "g",
    { class: `map-emblem ${kind}` },
    svg("path", { class: "rim", d: body + lines }),
    svg("path", { class: "body", d: body }),
    svg("path", { class: "lines", d: lines }),
  );
}

/**
 * One path for all, since an imported map has thousands.
 * @param {string} kind
 * @param {Spot[][]} lines
 */
function drawLines(kind, lines) {
  const d = lines.map((spots) => `M${spots.map(scaled).join("L")}`).join("");
  const strokes = ["rim", "body"].map((part) => svg("path", { class: part, d }));
  return svg("g", { class: `map-lines ${kind}`, "data-kind": kind }, ...strokes);
}

/** @param {Spot} spot */
const scaled = (spot) => spot.map((along) => Math.round(along * UNIT * 10) / 10).join(" ");

/** @param {Door} door */
function drawDoor({ id, from, to, state, secret }) {
  const [dx, dy] = [to[0] - from[0], to[1] - from[1]];
  const [length, angle] = [Math.hypot(dx, dy) * UNIT, (Math.atan2(dy, dx) * 180) / Math.PI];
  const leaf = { class: "leaf", y: -10, height: 20, rx: 4 };
  const swung = { ...leaf, width: Math.min(length, UNIT) * 0.55, transform: "rotate(-65)" };
  const frame = svg(
    "g",
    { transform: `translate(${scaled(from)}) rotate(${angle})` },
    svg("path", { class: "sill", d: `M0 0H${length}` }),
    svg("rect", state === "open" ? swung : { ...leaf, width: length }),
    ...[0, length].map((x) =>
      svg("rect", { class: "post", x: x - 9, y: -13, width: 18, height: 26 }),
    ),
  );
  const middle = scaled([from[0] + dx / 2, from[1] + dy / 2]);
  const badge = svg(
    "g",
    { class: "badge", transform: `translate(${middle})` },
    svg("circle", { r: 20 }),
    state === "locked"
      ? svg("path", { d: "M-8-1h16v11H-8zM-5-1v-5a5 5 0 0 1 10 0v5" })
      : svg("text", {}, "S"),
  );
  const classes = `map-door ${state}${secret ? " secret" : ""}`;
  const parts = state === "locked" || secret ? [frame, badge] : [frame];
  return svg("g", { class: classes, "data-kind": "door", "data-id": id }, ...parts);
}

/**
 * @param {Thing} thing
 * @param {Square} at
 */
function drawThing({ kind, id, size = 1, used, trap }, at) {
  const [{ x, y }, side] = [centre(at, size), size * UNIT - 12];
  const extent = { class: "extent", x: -side / 2, y: -side / 2, width: side, height: side, rx: 10 };
  return svg(
    "g",
    {
      class: ["map-thing", kind, used && "used", trap].filter(Boolean).join(" "),
      transform: `translate(${x} ${y})`,
      "data-kind": kind,
      "data-id": id,
    },
    ...(kind === "trap" ? [svg("rect", extent)] : []),
    emblem(kind, used),
  );
}

/**
 * @param {{name: string, squares: Square[]}} zone
 * @param {number} id
 */
function drawZone({ name, squares }, id) {
  const [first] = squares.toSorted((a, b) => b[1] - a[1] || a[0] - b[0]);
  return svg(
    "g",
    { class: "map-zone", "data-kind": "zone", "data-id": id },
    svg("path", { d: outline(squares, 14) }),
    ...(first ? [svg("text", { x: first[0] * UNIT + 10, y: first[1] * UNIT + 88 }, name)] : []),
  );
}

/**
 * How far a spot is from a line through some others, in squares.
 * @param {Spot} spot
 * @param {Spot[]} line
 */
export function distanceTo([x, y], line) {
  return line.slice(1).reduce((least, [toX, toY], index) => {
    const [fromX, fromY] = line[index];
    const [dx, dy] = [toX - fromX, toY - fromY];
    const along = ((x - fromX) * dx + (y - fromY) * dy) / (dx * dx + dy * dy || 1);
    const kept = Math.min(1, Math.max(0, along));
    return Math.min(least, Math.hypot(fromX + kept * dx - x, fromY + kept * dy - y));
  }, Infinity);
}

/**
 * @template {Door} D
 * @param {D[]} doors
 * @param {Spot} spot
 * @param {number} [reach] In squares.
 * @returns {D | undefined} The nearest within reach.
 */
export function doorAt(doors, spot, reach = DOOR_REACH) {
  /** @param {D} door */
  const away = ({ from, to }) => distanceTo(spot, [from, to]);
  return doors.filter((door) => away(door) <= reach).sort((a, b) => away(a) - away(b))[0];
}

/**
 * @template {Thing} T
 * @param {T[]} objects
 * @param {Square} square
 */
export function objectsAt(objects, square) {
  return objects.filter(({ at, size = 1 }) => at && covers(at, size, square));
}
