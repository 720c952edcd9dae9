// The geometry of drawing: snapping to the grid, and adding to and cutting lines through points.

import { distanceTo } from "../../map/scene.js";

/** @typedef {import("../../map/svg.js").Spot} Spot */
/** @typedef {Spot[]} Line Through two points or more. */
/** @typedef {[number, number]} Size A map's columns and rows. */

/** How far apart two lines may be, in squares, and still be one. */
const HAIR = 0.02;
/** How near the pointer must come to a line, or to the end of one. */
const REACH = 0.3;
/** What is left of a line counts only if it is longer than this. */
const SLIVER = 0.002;

/** @type {(value: number, least: number, most: number) => number} */
const clamped = (value, least, most) => Math.min(most, Math.max(least, value));

/** @type {(a: Spot, b: Spot) => number} */
export const apart = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

/** @type {(segment: Line, share: number) => Spot} In the thousandths that an encounter keeps. */
export const along = ([a, b], share) => [
  Math.round((a[0] + (b[0] - a[0]) * share) * 1000) / 1000,
  Math.round((a[1] + (b[1] - a[1]) * share) * 1000) / 1000,
];

/** @type {(segment: Line, spot: Spot) => number} */
const shareOf = ([a, b], [x, y]) =>
  ((x - a[0]) * (b[0] - a[0]) + (y - a[1]) * (b[1] - a[1])) / (apart(a, b) ** 2 || 1);

/** @type {(line: Line) => Line[]} */
const segmentsOf = (line) => line.slice(1).map((spot, at) => [line[at], spot]);

/**
 * The nearest corner of the grid, or a point of an imported line, so that a gap in it can be shut.
 * @param {Spot} spot
 * @param {Line[]} lines
 * @param {Size} size
 * @returns {Spot}
 */
export function snapped(spot, lines, [columns, rows]) {
  /** @type {Spot} */
  const corner = [clamped(Math.round(spot[0]), 0, columns), clamped(Math.round(spot[1]), 0, rows)];
  const near = lines.flatMap((line) => line.filter((point) => apart(point, spot) < REACH));
  return [corner, ...near].sort((a, b) => apart(a, spot) - apart(b, spot))[0];
}

/**
 * The nearest side of a square.
 * @param {Spot} spot
 * @param {Size} size
 * @returns {Line}
 */
export function nearestEdge(spot, size) {
  const [x, y] = spot.map((value, axis) => clamped(Math.floor(value), 0, size[axis] - 1));
  /** @type {Line} */
  const outline = [
    [x, y],
    [x + 1, y],
    [x + 1, y + 1],
    [x, y + 1],
    [x, y],
  ];
  const sides = segmentsOf(outline).sort((a, b) => distanceTo(spot, a) - distanceTo(spot, b));
  return sides[0].toSorted((a, b) => a[0] - b[0] || a[1] - b[1]);
}

/**
 * The stretch of a line that is under the pointer, as far as the grid lines to either side.
 * @param {Line[]} lines
 * @param {Spot} spot
 * @returns {Line | undefined}
 */
export function stretchAt(lines, spot) {
  const near = lines.filter((line) => distanceTo(spot, line) <= REACH).flatMap(segmentsOf);
  const real = near.filter(([a, b]) => apart(a, b) > 0);
  const [segment] = real.sort((a, b) => distanceTo(spot, a) - distanceTo(spot, b));
  if (!segment) return undefined;
  const [a, b] = segment;
  const axis = Math.abs(b[0] - a[0]) >= Math.abs(b[1] - a[1]) ? 0 : 1;
  const [least, most] = [Math.min(a[axis], b[axis]), Math.max(a[axis], b[axis])];
  const foot = a[axis] + (b[axis] - a[axis]) * shareOf(segment, spot);
  const first = clamped(Math.floor(foot), Math.floor(least), Math.ceil(most) - 1);
  return [first, first + 1].map((value) =>
    along(segment, clamped((value - a[axis]) / (b[axis] - a[axis]), 0, 1)),
  );
}

/**
 * Whether a spot is clear of a stretch's ends, where a stroke along one wall passes others.
 * @param {Line} stretch
 * @param {Spot} spot
 */
export function isAmid(stretch, spot) {
  const length = apart(stretch[0], stretch[1]);
  return (
    length <= 2 * REACH || Math.abs(shareOf(stretch, spot) - 0.5) * length <= length / 2 - REACH
  );
}

/**
 * The shares of a segment between which another lies on it.
 * @param {Line} segment
 * @param {Line} other
 */
export function overlap(segment, other) {
  const [from, to] = other.map((spot) => shareOf(segment, spot)).sort((a, b) => a - b);
  const length = apart(segment[0], segment[1]);
  const isParallel = (to - from) * length > 0.99 * apart(other[0], other[1]);
  const shares = [Math.max(0, from), Math.min(1, to)];
  const isOnIt = () => shares.every((share) => distanceTo(along(segment, share), other) <= HAIR);
  return isParallel && (shares[1] - shares[0]) * length > 1e-6 && isOnIt() ? shares : undefined;
}

/**
 * Lines with only some parts of each segment. A line that loses nothing comes back as it was.
 * @param {Line[]} lines
 * @param {(segment: Line) => number[][] | undefined} kept Pairs of shares, unless it is all kept.
 */
function keeping(lines, kept) {
  return lines.flatMap((line) => {
    /** @type {Line[]} */
    const runs = [];
    for (const segment of segmentsOf(line)) {
      const parts = kept(segment)?.map((shares) => shares.map((share) => along(segment, share)));
      for (const [from, to] of parts?.filter(([a, b]) => apart(a, b) > SLIVER) ?? [segment]) {
        const run = runs.at(-1);
        if (run && apart(run[run.length - 1], from) < SLIVER) run.push(to);
        else runs.push([from, to]);
      }
    }
    return runs;
  });
}

/**
 * @param {Line[]} lines
 * @param {Line} gap A segment.
 */
export function cut(lines, gap) {
  return keeping(lines, (segment) => {
    const shares = overlap(segment, gap);
    return (
      shares && [
        [0, shares[0]],
        [shares[1], 1],
      ]
    );
  });
}

/**
 * With a segment added, which takes in any straight line that it continues.
 * @param {Line[]} lines
 * @param {Line} segment
 */
export function joined(lines, segment) {
  let whole = segment;
  const others = cut(lines, segment).filter((line) => {
    const ends = [...line, ...whole].sort((a, b) => shareOf(whole, a) - shareOf(whole, b));
    const longer = [ends[0], ends[3]];
    const continues =
      line.length === 2 &&
      line.some((end) => whole.some((it) => apart(it, end) === 0)) &&
      ends.every((end) => distanceTo(end, longer) < 1e-9);
    if (continues) whole = longer;
    return !continues;
  });
  return [...others, whole];
}

/**
 * The parts of some lines that are on a map.
 * @param {Line[]} lines
 * @param {Size} size
 */
export function clipped(lines, size) {
  return keeping(lines, ([a, b]) => {
    let [from, to] = [0, 1];
    size.forEach((most, axis) => {
      const share = (most - a[axis]) / (b[axis] - a[axis]);
      if (a[axis] > most) from = Math.max(from, b[axis] > most ? 1 : share);
      else if (b[axis] > most) to = Math.min(to, share);
    });
    return from === 0 && to === 1 ? undefined : from < to ? [[from, to]] : [];
  });
}
