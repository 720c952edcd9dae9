import assert from "node:assert/strict";
import { test } from "node:test";

import { Fight, named, playerOf, tapSquare } from "./fighting.js";
import { PWC, Table, checkAccessible } from "./harness.js";

/** The drowned shrine, with Tarn and Mira on phones and the others left to the GM. */
class Delve {
  static async begin(table) {
    const [tarn, mira] = [
      await playerOf(table, PWC, "Pat", "Tarn"),
      await playerOf(table, PWC, "Sam", "Mira"),
    ];
    const [gm, fight] = [await table.gm(), await Fight.start(table, PWC, "The drowned shrine")];
    const { fighters, gm: seats } = await fight.state();
    await fight.send({ do: "orders", side: "foes", auto: "everything" });
    for (const { id: fighter } of fighters.filter(({ side }) => side === "heroes")) {
      // It is the way through that is being tested, and not the party's luck.
      await fight.overrule("edit", { fighter, sheet: { hearts: 30 }, state: { hearts: 30 } });
      const auto = fighter in seats.players ? "answers" : "everything";
      await fight.send({ do: "orders", fighter, auto });
    }
    for (const page of [gm, tarn, mira]) await page.goto(fight.path);
    return Object.assign(new Delve(), { fight, gm, tarn, mira, turns: 0 });
  }

  /** Plays any fight to its end, with each phone taking its own turns. */
  async fightItOut() {
    const { fight, tarn, mira } = this;
    for (let state = await fight.state(); state.prompt.kind === "turn"; this.turns++) {
      const phone = { Pat: tarn, Sam: mira }[state.gm.players[state.prompt.fighter]];
      state = await fight.after(phone, () => named(phone, "Auto").tap());
    }
  }

  /** Taps the map, and goes on through any fight that comes of it. */
  async tap(phone, square) {
    await this.fight.shownOn(phone);
    await named(phone, "Show the whole map").tap();
    await tapSquare(phone, square);
    await phone.locator('.fight[aria-busy="false"]').waitFor();
    await this.fightItOut();
  }

  /** A fight or a trap may stop whoever is on their way, so it can take more than one tap. */
  async tapUntil(phone, square, isDone) {
    for (let taps = 0; !isDone(await this.fight.state()); taps++) {
      assert(taps < 6, `Taps on ${square} lead nowhere.`);
      await this.tap(phone, square);
    }
  }

  async open(phone, name) {
    const door = ({ scene }) => scene.doors.find((door) => door.name === name);
    const { from, to } = door(await this.fight.state());
    const middle = [0, 1].map((axis) => (from[axis] + to[axis] - 1) / 2);
    await this.tapUntil(phone, middle, (state) => door(state).state === "open");
  }

  async thing(name) {
    const { scene } = await this.fight.state();
    return scene.objects.find((thing) => new RegExp(name, "i").test(thing.name));
  }

  /** Takes the option that has these words in its row. */
  async take(phone, words) {
    const option = phone.locator(".option", { hasText: words }).locator("button.way").first();
    await this.fight.after(phone, () => option.tap());
  }

  /** Taps a pile, and picks this out of it unless it is all that there is. */
  async pickUp(phone, name) {
    await this.tap(phone, (await this.thing(name)).at);
    if (await this.thing(name)) await this.take(phone, name);
  }
}

const carries = ({ supplies }, name) =>
  supplies.some(({ label, now }) => label === name && now > 0);

test("a GM and two phones play a dungeon from the first door to the boss, through a restart", async (context) => {
  const table = await Table.open();
  context.after(() => table.close());
  const delve = await Delve.begin(table);
  const { fight, gm, tarn, mira } = delve;
  const pages = [gm, tarn, mira];
  await fight.shownOn(...pages);
  for (const page of pages) {
    await page.getByRole("region", { name: "Objectives" }).getByText("Hollow Oak").waitFor();
  }
  assert.equal(await tarn.locator(".token.foes").count(), 0);
  assert.equal(await gm.locator(".token.foes:not(.unaware)").count(), 0);
  for (const page of [gm, tarn]) await checkAccessible(page);

  await Promise.all([tapSquare(tarn, [4, 9]), tapSquare(mira, [3, 7])]);
  await mira.getByRole("dialog").getByText("What drank the lake").waitFor();
  await named(mira, "Close").tap();
  await fight.shownOn(tarn);
  assert.deepEqual((await fight.fighter("Tarn")).squares, [[4, 9]]);

  await fight.shownOn(gm);
  await named(gm, "Gather").click();
  await gm.locator(".log").getByText("Ilse moves").waitFor();
  await gm.getByRole("heading", { name: "Tarn explores" }).waitFor();
  const [[x, y]] = (await fight.fighter("Dorg")).squares;
  assert(Math.max(Math.abs(x - 4), Math.abs(y - 9)) === 1, `Dorg is at ${x}, ${y}.`);

  await delve.open(tarn, "Porch door");
  const isDown = (name) => (state) =>
    ["down", "dead"].includes(state.fighters.find((one) => one.name === name).status);
  await delve.tapUntil(tarn, [12, 10], isDown("Bone Warden"));
  await delve.pickUp(tarn, "Small Key");
  await delve.open(tarn, "Store door");
  assert(!carries(await fight.fighter("Tarn"), "Small Key"));

  await table.kill();
  await table.start();

  const chest = (state) => state.scene.objects.find(({ kind }) => kind === "chest");
  await delve.tapUntil(mira, [18, 10], ({ fighters }) =>
    fighters.some(({ name, squares }) => name === "Mira" && squares[0][0] > 16),
  );
  await delve.tapUntil(mira, chest(await fight.state()).at, (state) => chest(state).used);
  await delve.tap(
    tarn,
    (await fight.fighter("Mira")).squares[0].map((at, axis) => at - 1 + axis),
  );
  await fight.shownOn(mira);
  await named(mira, "Give").tap();
  await checkAccessible(mira);
  await fight.after(mira, () => named(mira, "Give 1 × Great Key to Tarn").tap());

  await delve.open(tarn, "Gallery door");
  assert.equal(await mira.locator(".map-thing.trap").count(), 0);
  await delve.tap(mira, [9, 4]);
  await tarn.locator(".map-thing.trap.sprung").waitFor();

  await delve.tap(mira, (await delve.thing("tide wheels")).at);
  while (!(await delve.thing("tide wheels")).used) await delve.take(mira, "tide wheels");
  await delve.fightItOut();
  while ((await fight.state()).prompt.kind === "exploring") {
    await fight.after(gm, () => named(gm, "Auto").click());
    await delve.fightItOut();
  }

  for (const page of pages) {
    await page.getByRole("heading", { name: "The heroes win" }).waitFor();
    await page.locator(".dock").getByText("Hollow Oak").waitFor();
    await page.locator(".objective.met").waitFor();
  }
  assert(delve.turns > 4, `The phones took ${delve.turns} turns.`);
  await named(gm, "Finish and update the sheets").click();
  await mira.getByRole("link", { name: "See the party" }).waitFor();
  const { documents } = await table.api("GET", `${PWC}/documents`);
  const { items } = documents.find(({ name }) => name === "Mira").body;
  assert.equal(items.find(({ name }) => name === "Coins").quantity, 40);
  // A browser logs each connection that fails while the server is away.
  assert.deepEqual(
    table.errors.filter((error) => !error.includes("net::ERR_")),
    [],
  );
});
