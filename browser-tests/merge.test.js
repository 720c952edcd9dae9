// Putting two people's changes to one thing together. It needs no browser.

import assert from "node:assert/strict";
import { test } from "node:test";

import { merge } from "../crates/table/assets/app/merge.js";

const [sword, sling, bomb] = ["Sword", "Sling", "Bomb"].map((name) => ({ name, range: 1 }));
const gnoll = (health) => ({ use: "gnoll", health });

test("an edit follows its entry, and what the other added or removed stays so", () => {
  const far = { ...sword, range: 3 };
  for (const [base, mine, theirs, merged] of [
    [
      [sword, sling],
      [far, sling],
      [sling, sword],
      [sling, far],
    ],
    [[sword], undefined, [sword, bomb], [bomb]],
    [undefined, [sling], [bomb], [bomb, sling]],
    [[sword, sling], [sling], [sword], undefined],
    [[sword], [far], [{ ...sword, name: "Edge" }], [{ ...far, name: "Edge" }]],
    [undefined, { morale: false }, { frontage: 2 }, { morale: false, frontage: 2 }],
  ]) {
    assert.deepEqual(merge(base, mine, theirs), { merged, clashes: false });
  }
});

test("an edit to what the other changed or removed is a clash, and lands on nothing else", () => {
  for (const [base, mine, theirs] of [
    [[sword], [{ ...sword, range: 3 }], [{ ...sword, range: 5 }]],
    [[sword, sling], [{ ...sword, range: 3 }, sling], [sling]],
    [[gnoll(1), gnoll(2)], [gnoll(9), gnoll(2)], [gnoll(2)]],
  ]) {
    const { merged, clashes } = merge(base, mine, theirs);
    assert.deepEqual([new Set(merged), clashes], [new Set(mine), true]);
  }
});

test("lines, squares, doors and objectives that two people add or remove are all kept so", () => {
  const line = (x) => [
    [x, 0],
    [x, 2.5],
  ];
  const door = (x, more) => ({ from: [x, 0], to: [x, 1], ...more });
  const zone = (...squares) => [{ name: "Altar", squares }];
  for (const [key, base, mine, theirs, merged] of [
    [
      "walls",
      [line(1), line(2)],
      [line(2), line(3)],
      [line(1), line(2), line(4)],
      [line(2), line(4), line(3)],
    ],
    [
      "zones",
      zone([0, 0], [1, 0]),
      zone([1, 0], [2, 0]),
      zone([1, 0], [3, 0]),
      zone([1, 0], [3, 0], [2, 0]),
    ],
    [
      "doors",
      [door(1), door(2)],
      [door(2), door(3)],
      [door(1), door(2, { secret: true })],
      [door(2, { secret: true }), door(3)],
    ],
    [
      "signs",
      [{ at: [0, 0] }],
      [{ at: [4, 4] }],
      [{ at: [0, 0], text: "Run" }],
      [{ at: [4, 4], text: "Run" }],
    ],
    [
      "objectives",
      undefined,
      [{ survive: 3 }],
      [{ reach: "Exit" }],
      [{ reach: "Exit" }, { survive: 3 }],
    ],
  ]) {
    const result = merge({ [key]: base }, { [key]: mine }, { [key]: theirs });
    assert.deepEqual(result, { merged: { [key]: merged }, clashes: false });
  }
});

test("a wall that both have cut is a clash, since either's rest would fill the other's gap", () => {
  const [whole, left, right] = [
    [0, 4],
    [0, 3],
    [1, 4],
  ].map((ends) => ({ walls: [ends.map((x) => [x, 0])] }));
  assert.deepEqual(merge(whole, left, right), { merged: left, clashes: true });
});
