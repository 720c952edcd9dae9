// A whole evening of Acid Age, with a GM at a desk and a player on a phone, who roll real dice.

import assert from "node:assert/strict";
import { test } from "node:test";

import { Fight, emptyCampaign, named, playerOf } from "./fighting.js";
import { atTable, checkAccessible } from "./harness.js";
import { journalOf, offer, see, tapHex, typeDice, work } from "./travelling.js";

const WREN = { name: "Wren", fierce: 3, primal: 2, weapons: ["axe"] };

/** The die is the one for a wandering encounter. */
async function travel(gm, to, die = "10") {
  await gm.getByLabel("Real die").fill(die);
  await tapHex(gm, to);
  await see(gm, `The party is in ${to}`);
}

async function toil({ gm, phone }, label, dice, outcome) {
  await work(phone, "Wren", label);
  await typeDice(phone, dice);
  await see(phone.locator(".check-result"), outcome);
  await see(journalOf(gm), outcome);
}

async function camp({ gm, phone }, nextDay) {
  await offer(gm, "Make camp").click();
  for (const page of [gm, phone])
    await see(page.locator(".land-bar"), `Day ${nextDay}, first watch`);
}

/** Whichever of the forest's creatures the die has brought, the GM wants the viper. */
async function meetTheViper(gm) {
  const meeting = gm.getByRole("region", { name: "Meeting" });
  if ((await meeting.getByRole("heading").textContent()) === "Pit Viper") return;
  await meeting.getByText("Meet something else").click();
  await named(meeting, "Pit Viper").click();
  await meeting.getByRole("heading", { name: "Pit Viper" }).waitFor();
}

/** The map and the surprise are left to chance, so the viper is put by Wren, on her turn. */
async function closeIn(fight) {
  const [wren, viper] = [await fight.fighter("Wren"), await fight.fighter("Pit Viper")];
  const [{ map }, [[x, y]]] = [await fight.state(), wren.squares];
  const sides = [
    [x + 1, y],
    [x - 1, y],
    [x, y + 1],
    [x, y - 1],
  ];
  const square = sides.find(([x, y]) => (map[y]?.[x] ?? "#") !== "#");
  await fight.overrule("place", { fighter: viper.id, square });
  await fight.send({ do: "orders", fighter: viper.id, by_hand: true });
  await fight.overrule("give-turn", { fighter: wren.id });
}

test(
  "three days' trek: foraging, a spear made and worn down, an ambush, a kill butchered, and home",
  atTable(async (table) => {
    const campaign = await emptyCampaign(table, "acid-age");
    await table.api("POST", `${campaign}/documents`, { kind: "character", body: WREN });
    const [gm, phone] = [await table.gm(), await playerOf(table, campaign, "Pat", "Wren")];
    const seats = { gm, phone };
    await Promise.all([gm, phone].map((page) => page.goto(`${campaign}/land`)));
    await see(phone, "No land yet");
    await gm.getByRole("button", { name: "The sample valley" }).click();

    // Day 1. A success is four food at the camp, and one of a material beyond its influence.
    await toil(seats, "Forage for Food", { "Primal dice": "8 2" }, "Wren finds 4 Food.");
    await travel(gm, "C5");
    const chopping = { "Primal dice": "3 4", "Axe dice, rolled apart": "9" };
    await toil(seats, "Forage for Wood", chopping, "Wren finds 1 Wood.");
    assert.equal(await phone.locator(".check-result .item-dice").textContent(), "Axe9");
    await checkAccessible(phone);
    await camp(seats, 2);

    // Day 2.
    await travel(gm, "B5");
    await toil(seats, "Forage for Stone", { "Primal dice": "7 6" }, "Wren finds 1 Stone.");
    await offer(gm, "Next watch").click();
    await see(phone.locator(".land-bar"), "third watch");
    await phone.getByRole("link", { name: "Things and crafting" }).tap();
    await named(phone, "Make: Spear").tap();
    await see(journalOf(gm), "Wren makes 1 Spear from 1 Wood and 1 Stone.");
    await phone.getByRole("link", { name: "Land", exact: true }).tap();
    await camp(seats, 3);

    // Day 3.
    await travel(gm, "C5", "1");
    await meetTheViper(gm);
    await named(gm, "Fight").click();
    await Promise.all([gm, phone].map((page) => page.waitForURL(/fights\/\d+$/)));
    const fight = new Fight(table, campaign, gm.url().split("/").at(-1));
    await see(gm.locator(".log"), /Pit Viper sneaks/);
    await closeIn(fight);
    await named(phone, "Standing orders").tap();
    await phone.getByLabel("Roll real dice").tap();
    await named(phone, "Close").tap();
    for (const action of ["Draw", "Attack"]) {
      await phone.locator(".chip", { hasText: action }).first().tap();
      await fight.after(phone, () => phone.locator("button.way").first().tap());
    }
    for (const faces of ["10 9 8", "1 1"]) {
      await phone.getByLabel("Or the faces").fill(faces);
      await fight.after(phone, () => named(phone, "Enter").tap());
    }
    await fight.after(gm, () => named(gm, "0").click());
    await named(gm, "Finish and update the sheets").click();
    for (const page of [gm, phone])
      await page.getByRole("link", { name: "Back to the land" }).click();

    // A viper has 2 Health, and is of size 1.
    await toil(
      seats,
      "Butcher Pit Viper",
      { "Primal dice": "10 5" },
      "for 2 Food, 1 Hide and 1 Bone.",
    );
    await travel(gm, "D5");
    await camp(seats, 4);

    await see(journalOf(phone), "The party spends the night at home, and eats 1 food.");
    assert.deepEqual(await journalOf(phone).locator("h3").allTextContents(), [
      "Day 3",
      "Day 2",
      "Day 1",
    ]);
    // Four found and two butchered, less three eaten.
    await see(phone.locator(".land-bar"), "3 food");
    await phone.getByRole("link", { name: "Things and crafting" }).tap();
    await see(phone, "Worn: Spear");
    await see(phone, "+0 of +2");
  }),
);
