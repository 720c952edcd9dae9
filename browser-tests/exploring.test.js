// Between fights: looting, giving, real dice, and the GM's hand on sleepers.

import assert from "node:assert/strict";
import { test } from "node:test";

import { Fight, emptyCampaign, named, playerOf, tapSquare } from "./fighting.js";
import { PWC, atTable, checkAccessible } from "./harness.js";

/** A room for the party, and behind its door a guard who sleeps. */
const CELLAR = {
  name: "Cellar",
  map: "....#...\n........\n....#...\n....#...\n",
  doors: [{ from: [4, 1], to: [4, 2] }],
  foes: [{ name: "Guard", hearts: 9, unaware: true, at: [7, 3] }],
};

/** Tarn, who has a full pack, stands between Mira and Dorg. */
async function cellar(table, more) {
  const campaign = await emptyCampaign(table, "pwc");
  const items = [{ name: "Coins", quantity: 135 }, { name: "Rope" }, { name: "Chalk" }];
  const party = [{ name: "Mira" }, { name: "Tarn", items }, { name: "Dorg" }];
  const places = {};
  for (const [row, body] of party.entries()) {
    const { id } = await table.api("POST", `${campaign}/documents`, { kind: "character", body });
    places[id] = [1, row];
  }
  const { id } = await table.api("POST", `${campaign}/encounters`, {
    body: { ...CELLAR, ...more },
  });
  await table.api("PATCH", `${campaign}/documents/${id}`, { staging: { places } });
  const tarn = await playerOf(table, campaign, "Pat", "Tarn");
  const [gm, fight] = [await table.gm(), await Fight.start(table, campaign, "Cellar")];
  for (const page of [gm, tarn]) await page.goto(fight.path);
  return { fight, gm, tarn };
}

const coinsOf = async (fight, name) =>
  (await fight.fighter(name)).supplies.find(({ label }) => label === "Coins")?.now;

test(
  "when the last foe falls the GM is told of the loot, and the party keeps exploring",
  atTable(async (table) => {
    const { fight, gm, tarn } = await cellar(table, {
      objectives: [{ defeat: ["Guard"] }],
      chests: [{ at: [3, 3], items: [{ name: "Coins", quantity: 5 }] }],
      piles: [{ at: [0, 3], items: [{ name: "Lamp" }] }],
    });
    const fighter = (await fight.fighter("Guard")).id;
    await fight.overrule("edit", { fighter, state: { status: "dead", hearts: 0 } });
    await gm.getByText("A chest is still unopened, and something lies on the ground.").waitFor();
    assert.equal(await named(gm, "Fight on").count(), 0);
    await checkAccessible(gm);
    await fight.after(tarn, () => named(gm, "Keep exploring").click());
    await tapSquare(tarn, [3, 3]);
    await tarn.locator(".map-thing.chest.used").waitFor();
    assert.equal(await coinsOf(fight, "Tarn"), 140);
    await fight.overrule("end", { ending: "heroes" });
    await gm.getByText("Something lies on the ground.", { exact: true }).waitFor();
  }),
);

test(
  "a phone shows all there is to give at once, and says how many",
  atTable(async (table) => {
    const { fight, tarn } = await cellar(table);
    await named(tarn, "Give").tap();
    const rows = await tarn.locator(".handed").all();
    assert.equal(rows.length, 3);
    for (const row of rows) {
      const { y, height } = await row.boundingBox();
      assert(y + height <= tarn.viewportSize().height);
    }
    await checkAccessible(tarn);
    await fight.after(tarn, () => named(tarn, "Give 1 × Coins to Mira").tap());
    await named(tarn, "Give").tap();
    await named(tarn, "Dorg").tap();
    await fight.after(tarn, () => named(tarn, "Give 100 × Coins to Dorg").tap());
    await named(tarn, "Drop").tap();
    await fight.after(tarn, () => named(tarn, "All 34 × Coins").tap());
    assert.deepEqual([await coinsOf(fight, "Mira"), await coinsOf(fight, "Dorg")], [1, 100]);

    const [guard, giver] = [await fight.fighter("Guard"), await fight.fighter("Tarn")];
    await fight.overrule("edit", { fighter: guard.id, state: { status: "standing" } });
    await fight.overrule("give-turn", { fighter: giver.id });
    await fight.shownOn(tarn);
    await named(tarn, "Give").tap();
    await checkAccessible(tarn);
    await fight.after(tarn, () => named(tarn, "Give 1 × Rope to Mira").tap());
    assert((await fight.fighter("Mira")).supplies.some(({ label }) => label === "Rope"));
  }),
);

test(
  "the GM wakes and lulls a foe, and brings in another that is unaware",
  atTable(async (table) => {
    const { fight, gm } = await cellar(table);
    for (const [action, status, prompt] of [
      ["Wake", "standing", "turn"],
      ["Lull", "unaware", "exploring"],
    ]) {
      await named(gm, "More about Guard").click();
      const state = await fight.after(gm, () => named(gm, action).click());
      assert.deepEqual(
        [(await fight.fighter("Guard")).status, state.prompt.kind],
        [status, prompt],
      );
    }
    await named(gm, "GM's tools").click();
    await named(gm, "Bring in reinforcements").click();
    await gm.getByRole("dialog").getByLabel("Unaware").check();
    await fight.after(gm, () => named(gm, "Add Brute").click());
    assert.equal((await fight.fighter("Brute")).status, "unaware");
  }),
);

test(
  "while one explorer rolls real dice, the others are still exploring",
  atTable(async (table) => {
    const tarn = await playerOf(table, PWC, "Pat", "Tarn");
    const mira = await playerOf(table, PWC, "Sam", "Mira");
    const fight = await Fight.start(table, PWC, "The drowned shrine");
    for (const page of [tarn, mira]) await page.goto(fight.path);
    await named(tarn, "Standing orders").tap();
    await tarn.getByLabel("Roll real dice").tap();
    await named(tarn, "Close").tap();
    await named(tarn, "Search").tap();
    await tarn.locator("button.way").first().tap();
    await mira.getByRole("heading", { name: "Waiting for Tarn to roll" }).waitFor();
    await named(tarn, "Roll for me").waitFor();
    for (const page of [tarn, mira])
      assert.equal(await page.locator(".fight-title .badge").textContent(), "Exploring");
    assert.doesNotMatch(await mira.locator(".dock").textContent(), /acts after|is next/);
    await named(tarn, "Roll for me").tap();
    await mira.getByRole("heading", { name: "Mira explores" }).waitFor();
  }),
);

test(
  "objectives say how far they have got, and with challenges leave a phone its map",
  atTable(async (table) => {
    const { fight, tarn } = await cellar(table, {
      zones: [{ name: "the Stairs", squares: [0, 1, 2].map((y) => [7, y]) }],
      objectives: [{ reach: "the Stairs" }, { side: "foes", hold: "the Stairs", rounds: 2 }],
      challenges: ["Pick the lock", "Read the runes", "Bail the water"].map((name) => ({
        name,
        virtue: "wisdom",
        successes: 3,
      })),
    });
    await fight.shownOn(tarn);
    assert.deepEqual(await tarn.locator(".objective .gauge").allTextContents(), [
      "0 of 3 arrived",
      "2 to go",
    ]);
    assert.equal(await tarn.locator(".track").count(), 3);
    const { height } = await tarn.locator("#board").boundingBox();
    assert(height > 0.44 * tarn.viewportSize().height, `The map is ${height} pixels high.`);
    await checkAccessible(tarn);
  }),
);
