// The builder's geometry of walls. It needs no browser.

import assert from "node:assert/strict";
import { test } from "node:test";

import {
  clipped,
  cut,
  joined,
  snapped,
  stretchAt,
} from "../crates/table/assets/prepare/encounter/lines.js";

/** "0,0 4,0 | 1,1 2,2" is two lines. */
const lines = (text) =>
  text
    .split(" | ")
    .filter(Boolean)
    .map((line) => line.split(" ").map((spot) => spot.split(",").map(Number)));

test("a gap is cut only from a line that it lies along", () => {
  for (const [before, gap, after] of [
    ["0,0 4,0 4,3", "1,0 2,0", "0,0 1,0 | 2,0 4,0 4,3"],
    ["0,0 4,0 4,3", "4,1 4,0", "0,0 4,0 | 4,1 4,3"],
    ["0,0 4,0", "2,0 2,1", "0,0 4,0"],
    ["0,0 4,0", "4,0 5,0", "0,0 4,0"],
    ["0.5,0.25 4.5,2.25", "1,0.5 2,1", "0.5,0.25 1,0.5 | 2,1 4.5,2.25"],
    ["1,1 2,1", "0,1 9,1", ""],
  ])
    assert.deepEqual(cut(lines(before), lines(gap)[0]), lines(after));
});

test("a new line joins those that it continues, and doubles none", () => {
  assert.deepEqual(
    joined(lines("0,0 1,0 | 2,0 5,0 | 1,0 1,1"), lines("1,0 3,0")[0]),
    lines("1,0 1,1 | 0,0 5,0"),
  );
});

test("the pointer finds a square's worth of a slanting line, and the loose end of one", () => {
  const slant = lines("0.5,0.25 4.5,2.25");
  assert.deepEqual(stretchAt(slant, [1.5, 0.8]), lines("1,0.5 2,1")[0]);
  assert.deepEqual(stretchAt(slant, [0.6, 0.3]), lines("0.5,0.25 1,0.5")[0]);
  assert.equal(stretchAt(slant, [1.5, 2]), undefined);
  assert.deepEqual(snapped([4.4, 2.2], slant, [9, 9]), [4.5, 2.25]);
  assert.deepEqual(snapped([9.8, 2.2], slant, [9, 9]), [9, 2]);
});

test("a smaller map keeps the parts of each line that are on it", () => {
  const before = lines("0,0 8,4 8,5 0,5 | 7,1 9,1 | 4,0 4,9");
  assert.deepEqual(clipped(before, [4, 6]), lines("0,0 4,2 | 4,5 0,5 | 4,0 4,6"));
});
