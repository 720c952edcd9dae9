// Building mechanics from choices, conditions and areas in a fight, and the book.

import assert from "node:assert/strict";
import { test } from "node:test";

import { Fight, named, playerOf, tapSquare } from "./fighting.js";
import { ACID, DESKTOP, PHONE, PWC, atTable, checkAccessible } from "./harness.js";

const FIELD = "........\n........\n........\n........\n........";

const pick = (within, label, option) =>
  within.getByLabel(label, { exact: true }).selectOption({ label: option });

async function stored(table, campaign, name) {
  const { documents } = await table.api("GET", `${campaign}/documents`);
  return documents.find((document) => document.name === name);
}

async function begin(page, campaign, kind, name) {
  await page.goto(`${campaign}/bestiary`);
  await page.getByRole("link", { name: "Gear and traits" }).click();
  await named(page, "New gear").click();
  await named(page, kind).click();
  await page.getByLabel("Name", { exact: true }).fill(name);
}

/** Waits until the worth is that of a piece which does this, and gives its points. */
async function worth(page, does) {
  const panel = page.locator('.worth[aria-busy="false"]', { hasText: does });
  return parseFloat(await panel.locator(".badge").innerText({ timeout: 60_000 }));
}

for (const [size, device] of Object.entries({ desktop: DESKTOP, phone: PHONE })) {
  test(
    `a trait is built from choices on a ${size}, and its worth follows each one`,
    atTable(async (table) => {
      const page = await table.gm(device);
      await begin(page, PWC, "Trait", "Barbs");
      await named(page, "Add an effect").click();
      const effect = page.getByRole("group", { name: "Effect 1" });
      await pick(effect, "When", "when its attack hurts");
      assert((await worth(page, "When its attack hurts, it takes 1 damage.")) < -5);

      await pick(effect, "Whom", "the target or attacker");
      await pick(effect, "Does", "becomes");
      await pick(effect, "Inflict", "Poisoned");
      await effect.getByLabel("Severity").fill("3");
      await worth(page, "Poisoned 3");
      await named(effect, "But only…").click();
      await named(page, "if the attack is melee").click();
      assert((await worth(page, "the target becomes Poisoned 3, if the attack is melee.")) > 5);
      await checkAccessible(page);

      await page.reload();
      await named(page, "New gear").click();
      await named(page, "Trait").click();
      await named(page, "Save").click();
      await page.getByRole("heading", { name: "Barbs" }).waitFor();
      const [{ inflict, ...rest }] = (await stored(table, PWC, "Barbs")).body.effects;
      assert.equal(inflict.name ?? inflict, "Poisoned");
      assert.deepEqual(rest, { when: "hurts", on: "other", severity: 3, if: { melee: true } });
    }),
  );
}

test(
  "a power reads as a sentence, and a mistake in it is explained before it is saved",
  atTable(async (table) => {
    const page = await table.gm();
    await begin(page, ACID, "Power", "Spit");
    await pick(page, "Effect", "have the effects below");
    await page.getByLabel("Range", { exact: true }).fill("6");
    await pick(page, "What damage counts", "the successes");
    await worth(page, "the target takes 1 damage for each success");
    await checkAccessible(page);

    await pick(page, "When", "as its turn starts");
    await page.locator(".worth", { hasText: "turn has no other party" }).waitFor();
    table.errors = table.errors.filter((error) => !error.includes("status of 400"));
  }),
);

test(
  "a shield is only carried, and a condition that spreads follows its own name",
  atTable(async (table) => {
    const page = await table.gm();
    await begin(page, PWC, "Item", "Buckler");
    await named(page, "Add an effect").click();
    await pick(page, "When", "all the time");
    await pick(page, "Change", "defence dice");
    await pick(page, "Whom", "it");
    assert((await worth(page, "Carried. It has +1 defence dice")) > 2);

    await begin(page, PWC, "Condition", "Rot");
    await named(page, "Add an effect").click();
    await pick(page, "When", "as its turn ends");
    await pick(page, "Whom", "each ally");
    await pick(page, "Does", "becomes");
    await pick(page, "Inflict", "Rot");
    await page.getByLabel("Name", { exact: true }).fill("Rotting");
    await named(page, "Save").click();
    await page.getByRole("heading", { name: "Rotting condition" }).waitFor();
    assert.equal((await stored(table, PWC, "Rotting")).body.effects[0].inflict, "Rotting");
  }),
);

test(
  "the GM gives conditions and labels, which show on tokens, cards and sheets",
  atTable(async (table) => {
    const foes = [{ name: "Brute", at: [7, 4] }];
    const fight = await Fight.start(table, PWC, { name: "Pit", map: FIELD, foes });
    const [gm, phone] = [await table.gm(), await playerOf(table, PWC, "Pat", "Tarn")];
    await Promise.all([gm, phone].map((page) => page.goto(fight.path)));

    await named(gm, "More about Tarn").click();
    await named(gm, "Condition").click();
    await fight.after(gm, () => gm.getByRole("button", { name: /^Cursed/ }).click());
    await fight.after(gm, () => named(gm, "More Cursed").click());
    await named(gm, "Condition").click();
    await gm.getByRole("searchbox").fill("<b>Wet");
    await checkAccessible(gm);
    await fight.after(gm, () => gm.getByRole("button", { name: /A new label/ }).click());
    await checkAccessible(gm);
    await fight.shownOn(phone);
    assert.deepEqual(await phone.locator(".condition-plate").allTextContents(), [
      "<b>Wet",
      "Cursed 2",
    ]);
    await gm.locator(".roster .fighter", { hasText: "Tarn" }).getByText("Cursed 2").waitFor();
    await fight.after(gm, () => named(gm, "End <b>Wet").click());

    await fight.overrule("end", { ending: "heroes" });
    await fight.send({ do: "finish" });
    const sheet = `${PWC}/party/${(await stored(table, PWC, "Tarn")).id}`;
    await Promise.all([gm, phone].map((page) => page.goto(sheet)));
    await phone.getByText("Severity 2").waitFor();
    assert.equal(await named(phone, "Add condition").count(), 0);
    await named(gm, "Fewer: Cursed").click();
    await phone.getByText("Severity 1").waitFor();
    await named(gm, "Add trait").click();
    await gm.getByRole("button", { name: /^Flying/ }).click();
    await phone.getByText("It flies.").waitFor();
    for (const page of [gm, phone]) await checkAccessible(page);
  }),
);

test(
  "an area shows its squares and whom it catches before the player commits",
  atTable(async (table) => {
    const foes = [
      {
        name: "Rat",
        count: 2,
        hearts: 9,
        at: [
          [5, 1],
          [5, 3],
        ],
      },
    ];
    const fight = await Fight.start(table, PWC, { name: "Pit", map: FIELD, foes });
    const { id: fighter } = await fight.fighter("Tarn");
    await fight.overrule("edit", { fighter, sheet: { items: ["blast-bomb"] } });
    await fight.overrule("place", { fighter, square: [3, 2] });
    await fight.overrule("give-turn", { fighter });
    const phone = await playerOf(table, PWC, "Pat", "Tarn");
    await phone.goto(fight.path);
    const { version } = await fight.shownOn(phone);

    await named(phone, "Use Blast Bomb").tap();
    await phone.getByText("Catches Rat 1 and Rat 2.").waitFor();
    await tapSquare(phone, [4, 1]);
    await phone.getByText("Catches Tarn and Rat 1.").waitFor();
    assert.equal(await phone.locator(".token.aimed").count(), 2);
    const { width, height } = await phone.evaluate(() => {
      const { width, height } = document.querySelector(".map-mark.area").getBBox();
      return { width, height };
    });
    assert.deepEqual([width, height], [300, 300]);
    await checkAccessible(phone);
    assert.equal((await fight.state()).version, version);

    const { log } = await fight.after(phone, () => phone.locator("button.way").first().tap());
    assert(log.some(({ text }) => text.includes("aims at 4,1")));
  }),
);

test(
  "one button gives the campaign's own book, with a switch of several choices in it",
  atTable(async (table) => {
    const page = await table.gm(PHONE);
    await page.goto(`${PWC}/settings`);
    await page.getByRole("checkbox", { name: "Flurry rush" }).check();
    await page.getByText("House rule", { exact: true }).waitFor();
    await checkAccessible(page);
    await page.getByRole("link", { name: "Read the rule" }).first().click();
    await page.getByRole("link", { name: "Your own book" }).click();
    await page.locator("#changes").getByText("Without is set to flurry rush").waitFor();
    await page
      .locator("article", { hasText: "Not used in this book" })
      .getByText("Flurry rush")
      .first()
      .waitFor();
    await checkAccessible(page);
    assert(String(await page.pdf()).match(/\/Type \/Page\b/g).length > 5);
  }),
);
