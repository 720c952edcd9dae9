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
