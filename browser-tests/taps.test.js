// One intention acts once, on a phone with a quarter of a second of lag.

import assert from "node:assert/strict";
import { test } from "node:test";

import { Fight, emptyCampaign, named, playerOf, pointOf } from "./fighting.js";
import { ACID, PHONE, PWC, atTable } from "./harness.js";
import { Lag } from "./network.js";

const DEVICE = { ...PHONE, doubleTaps: true };

async function laggingPhone(table, opening = table.gm(DEVICE)) {
  const page = await opening;
  await page.clock.install();
  const lag = await Lag.on(page, 250);

  /** The page's clock stands still meanwhile, so a busy machine cannot space the taps out. */
  const tapping = async (control, taps) => {
    await control.waitFor();
    await lag.quiet();
    await control.tap({ trial: true });
    await page.clock.pauseAt((await page.evaluate(() => Date.now())) + 3000);
    const { x, y, width, height } = await control.boundingBox();
    await taps((point = [x + width / 2, y + height / 2]) => page.touchscreen.tap(...point));
    await page.clock.resume();
    await lag.quiet();
  };
  const taps = (control, count) =>
    tapping(control, async (tap) => {
      for (let made = 0; made < count; made++) await tap();
    });
  /** The second tap comes both ways: before the reply, and on whatever the reply puts there. */
  const doubleTap = (control) =>
    tapping(control, async (tap) => {
      await tap();
      await tap();
      await lag.quiet();
      await tap();
    });
  return { page, lag, tapping, taps, doubleTap };
}

const boxes = (controls) =>
  controls.evaluateAll((all) => all.map((it) => it.getBoundingClientRect().toJSON()));

/** The middle of what two boxes share, if they share anything. */
function overlap(one, other) {
  const [left, top] = ["left", "top"].map((edge) => Math.max(one[edge], other[edge]));
  const [right, bottom] = ["right", "bottom"].map((edge) => Math.min(one[edge], other[edge]));
  return left < right && top < bottom ? [[(left + right) / 2, (top + bottom) / 2]] : [];
}

const add = (table, campaign, body) =>
  table.api("POST", `${campaign}/documents`, { kind: "character", body });

test(
  "a double tap on each kind of button acts once, and quick taps on a stepper all count",
  atTable(async (table) => {
    const { page, lag, tapping, taps, doubleTap } = await laggingPhone(table);
    const read = (path) => table.api("GET", PWC + path);
    const { id } = await add(table, PWC, { name: "Ula", items: ["apple"] });
    const sheet = async () => (await read(`/documents/${id}`)).body;

    await page.goto(`${PWC}/party/${id}`);
    await doubleTap(named(page, "Heart container"));
    await doubleTap(named(page, "Hearts: set to 2"));
    await taps(named(page, "More: Apple"), 3);
    await doubleTap(named(page, "Add spell"));
    await doubleTap(page.getByRole("dialog").getByRole("button", { name: /^Lullaby/ }));
    const { hearts, wounds, items, spells } = await sheet();
    assert.deepEqual([hearts, wounds, items[0].quantity, spells.length], [4, 2, 4, 1]);

    await named(page, "More for Ula").tap();
    await doubleTap(named(page, "Make a copy"));
    assert.equal((await read("")).party.filter(({ name }) => name.startsWith("Ula")).length, 2);

    await doubleTap(page.getByRole("button", { name: /^Roll Power/ }));
    const secret = page.getByLabel("GM only");
    await taps(page.locator("label", { has: secret }), 2);
    assert(await secret.isChecked());
    await taps(secret, 2);
    assert(!(await secret.isChecked()));
    await named(page, "Set a challenge").tap();
    await page.getByLabel("Successes").fill("9");
    await doubleTap(named(page, "Ask them"));
    await doubleTap(named(page, "Roll for Tarn"));
    // A tap that comes long after the first, from someone who is tired of waiting.
    await tapping(named(page, "Roll for Ula"), async (tap) => {
      let answer;
      lag.gate = new Promise((resolve) => (answer = resolve));
      await tap();
      await page.clock.runFor(2000);
      await tap();
      answer();
    });
    const { rolls, calls } = await read("/rolls");
    assert.deepEqual([rolls.length, calls.length, calls[0].challenge.made], [3, 1, 2]);

    await page.goto(`${PWC}/party/new`);
    await page.getByRole("textbox", { name: "Name" }).fill("Vex");
    await doubleTap(page.getByRole("button", { name: /^Lullaby/ }));
    await taps(named(page, "Create character"), 2);
    await page.waitForURL(/party\/\d+$/);
    const made = (await read("")).party.filter(({ name }) => name.startsWith("Vex"));
    assert.deepEqual([made.length, made[0].body.spells.length], [1, 1]);

    const { encounters } = await read("/encounters");
    await page.goto(`${PWC}/bestiary`);
    await named(page, "Add Raider to the fight").tap();
    await taps(named(page, "Fight"), 2);
    await page.waitForURL(/fights\/\d+$/);
    assert.equal((await read("/encounters")).encounters.length, encounters.length + 1);
    assert.equal((await read("/fights")).fights.length, 1);
  }),
);

test(
  "a double tap in a fight does not answer the next prompt, and nor does a tap as it changes",
  atTable(async (table) => {
    const { page, lag, tapping, doubleTap } = await laggingPhone(table);
    const campaign = await emptyCampaign(table, "acid-age");
    await add(table, campaign, { name: "Oba", fierce: 3 });
    const foes = ["Ants", "Bees", "Cats"].map((name) => ({ name, fierce: 1, mob: 3 }));
    const fight = await Fight.start(table, campaign, { name: "Trial", first: "foes", foes });
    await fight.send({ do: "orders", side: "foes", auto: "nothing", by_hand: true });
    const turn = async () => {
      const { fighters, turn } = await fight.state();
      return fighters.find(({ id }) => id === turn).name;
    };
    await page.goto(fight.path);

    await doubleTap(named(page, "End turn"));
    assert.equal(await turn(), "Bees");

    await tapping(named(page, "End turn"), async (tap) => {
      await fight.send({ do: "skip" });
      await fight.shownOn(page);
      await tap();
    });
    assert.equal(await turn(), "Cats");

    // A first go finds where a count of successes will come up over an attack.
    const attacks = page.locator("button.way");
    const before = await boxes(attacks);
    await fight.after(page, () => attacks.first().tap());
    const after = await boxes(page.locator(".by-hand fieldset button"));
    await fight.after(page, () => fight.send({ do: "undo" }));
    const [point] = before.flatMap((one) => after.flatMap((other) => overlap(one, other)));
    assert(point, "no count comes up over an attack");
    await tapping(attacks.first(), async (tap) => {
      await tap(point);
      await tap(point);
      await named(page, "1").waitFor();
      await lag.quiet();
      await tap(point);
    });
    assert.equal((await fight.state()).prompt.kind, "roll");
    await fight.after(page, () => named(page, "1").tap());
  }),
);

test(
  "a player's square, turn and roll, and the GM's tools, each act once",
  atTable(async (table) => {
    const campaign = await emptyCampaign(table, "acid-age");
    await add(table, campaign, { name: "Oba", fierce: 3 });
    const player = await laggingPhone(table, playerOf(table, campaign, "Ann", "Oba", DEVICE));
    const foes = ["Ants", "Bees"].map((name, y) => ({ name, fierce: 1, at: [7, y] }));
    const trial = { name: "Trial", first: "heroes", map: "........\n".repeat(3), foes };
    const fight = await Fight.start(table, campaign, trial);
    const turn = async () => {
      const { fighters, turn } = await fight.state();
      return fighters.find(({ id }) => id === turn).name;
    };
    await player.page.waitForURL(`**${fight.path}`);
    await fight.shownOn(player.page);

    const { squares } = await fight.fighter("Oba");
    const beside = [squares[0][0] + 1, squares[0][1]];
    const tapsBeside = (count) =>
      player.tapping(player.page.getByRole("application"), async (tap) => {
        const { x, y } = await pointOf(player.page, beside);
        for (let made = 0; made < count; made++) await tap([x, y]);
      });
    await tapsBeside(2);
    assert.deepEqual((await fight.fighter("Oba")).squares, squares);
    await tapsBeside(2);
    assert.deepEqual((await fight.fighter("Oba")).squares, [beside]);

    const { version } = await fight.state();
    player.lag.drops = 1;
    await player.taps(named(player.page, "End turn"), 2);
    await fight.shownOn(player.page);
    assert.deepEqual([player.lag.drops, await turn()], [0, "Ants"]);

    await named(player.page, "Dice").tap();
    await player.page.getByLabel("Dice to roll").fill("3d6");
    player.lag.drops = 1;
    await player.taps(named(player.page, "Roll"), 2);
    await player.page.locator("[data-roll]").waitFor();
    await player.page.locator("[data-held]").waitFor({ state: "detached" });
    assert.equal((await table.api("GET", `${campaign}/rolls`)).rolls.length, 1);

    const { page, taps, doubleTap } = await laggingPhone(table);
    await page.goto(fight.path);
    await doubleTap(named(page, "Auto"));
    assert.equal(await turn(), "Bees");
    const played = (await fight.state()).version;
    assert(played > version);
    await doubleTap(named(page, "Undo"));
    assert.equal((await fight.state()).version, played + 1);

    const { map } = await fight.state();
    await named(page, "GM's tools").tap();
    await taps(named(page, "Paint the map"), 2);
    await named(page, "Done").tap();
    assert.deepEqual((await fight.state()).map, map);

    const { life } = await fight.fighter("Oba");
    await named(page, "More about Oba").tap();
    const unwounded = (await fight.state()).version;
    await taps(named(page, "Wound"), 3);
    await page.locator(`.fight[data-version="${unwounded + 3}"]`).waitFor();
    assert.equal((await fight.fighter("Oba")).life.now, life.now - 3);
    await named(page, "Close").tap();

    await fight.overrule("end", { ending: "heroes" });
    await doubleTap(named(page, "Finish and update the sheets"));
    assert((await fight.state()).finished);
    table.errors = table.errors.filter((error) => !error.includes("ERR_CONNECTION_RESET"));
  }),
);

test(
  "a purchase whose reply is lost, or never comes, is made once at the price that was shown",
  atTable(async (table) => {
    const { page, lag } = await laggingPhone(table);
    const { id } = await add(table, ACID, { name: "Ula", points: 100 });
    const dark = async () => (await table.api("GET", `${ACID}/documents/${id}`)).body.dark;
    const dialog = page.getByRole("dialog");
    const buy = async (dots) => {
      await page.getByRole("button", { name: new RegExp(`^Dark ${dots}`) }).tap();
      await named(dialog, "Buy").tap();
    };
    await page.goto(`${ACID}/party/${id}`);

    lag.drops = 1;
    await buy(1);
    await dialog.waitFor({ state: "detached" });
    assert.deepEqual([lag.drops, await dark()], [0, 1]);

    lag.drops = Infinity;
    await buy(2);
    while (!(await dialog.getByText("may not have been done").isVisible())) {
      await lag.quiet();
      await page.clock.runFor(2000);
    }
    lag.drops = 0;
    await named(dialog, "Buy").tap();
    await dialog.waitFor({ state: "detached" });
    assert.equal(await dark(), 2);

    lag.gate = new Promise(() => {});
    await buy(3);
    await page.getByRole("button", { name: /^Dark 4/, includeHidden: true }).waitFor();
    lag.gate = Promise.resolve();
    await page.clock.runFor(9000);
    await dialog.waitFor({ state: "detached" });
    assert.equal(await dark(), 3);
    table.errors = table.errors.filter((error) => !error.includes("ERR_CONNECTION_RESET"));
  }),
);
