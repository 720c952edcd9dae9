// The land's page: preparing it, what players are kept from, overruling, and the forecast.

import assert from "node:assert/strict";
import { test } from "node:test";

import { emptyCampaign, encounterOf, named, playerOf } from "./fighting.js";
import { ACID, DESKTOP, PHONE, atTable, checkAccessible } from "./harness.js";
import { Lag } from "./network.js";
import {
  dragOver,
  journalOf,
  offer,
  pointOfHex,
  see,
  tapHex,
  typeDice,
  work,
} from "./travelling.js";

const MARKUP = `<img src=x onerror="window.ran=1">`;
const DARK = { colorScheme: "dark" };

const press = (page, name) => named(page, name).click();

/** Does something on a page, and gives the land once the page has had the reply. */
async function after(page, act) {
  const replied = page.waitForResponse((it) => it.request().method() === "POST");
  await act();
  await replied;
  const land = new URL(page.url()).pathname;
  return (await page.request.get(`/api${land}`)).json();
}

async function submit(page, name) {
  const dialog = page.getByRole("dialog");
  await press(dialog, name);
  await dialog.waitFor({ state: "detached" });
}

const hexesThat = ({ land }, holds) => land.hexes.filter(holds).map(({ at }) => at);

/** Chromium logs each refusal and each lost reply, and these are meant. */
function expectFailures(table) {
  table.errors = table.errors.filter((error) => !error.startsWith("Failed to load resource"));
}

test(
  "a GM turns the rules on, lays out a land, and paints, keys, resizes and removes it",
  atTable(async (table) => {
    const campaign = await emptyCampaign(table, "acid-age");
    const view = () => table.api("GET", `${campaign}/land`);
    await table.api("PATCH", campaign, { rules: { wear: null, scuffles: null } });
    const lair = await encounterOf(table, campaign, { name: "Lair", foes: [{ use: "cave-bear" }] });
    const gm = await table.gm();
    await gm.goto(`${campaign}/land`);
    await see(gm, "This campaign plays without wear and scuffles.");
    await checkAccessible(gm);
    await press(gm, "Turn them on");
    await named(gm, "Turn them on").waitFor({ state: "detached" });
    const { rules } = (await table.api("GET", campaign)).campaign;
    assert.deepEqual([rules.wear, rules.scuffles], [true, true]);

    await gm.getByRole("button", { name: "A blank land" }).click();
    await gm.getByLabel("Terrain").selectOption("Plains");
    await gm.getByLabel("Columns").fill("41");
    await gm.getByLabel("Rows").fill("5");
    await press(gm, "Lay it out");
    await see(gm, "A land is 1 to 40 hexes each way.");
    await gm.getByLabel("Columns").fill("6");
    await submit(gm, "Lay it out");

    await press(gm, "Forest");
    const painted = await after(gm, () => dragOver(gm, "A1", "A4"));
    assert.deepEqual(
      hexesThat(painted, (it) => it.terrain === "Forest"),
      ["A1", "A2", "A3", "A4"],
    );
    await gm.locator(".hexes .trees").waitFor();
    await checkAccessible(gm);
    // The whole stroke is one step.
    const undone = await after(gm, () => press(gm, "Undo"));
    assert.deepEqual(
      hexesThat(undone, (it) => it.terrain !== "Plains"),
      [],
    );

    await press(gm, "Reveal");
    await after(gm, () => dragOver(gm, "B1", "B3"));
    await press(gm, "Hide");
    await after(gm, () => tapHex(gm, "B2"));
    await press(gm, "Add influence");
    const spread = await after(gm, () => tapHex(gm, "D2"));
    assert.deepEqual(
      hexesThat(spread, (it) => it.known),
      ["B1", "D2", "B3", "D3"],
    );
    assert.deepEqual(
      hexesThat(spread, (it) => it.influence),
      ["D2", "D3"],
    );
    await press(gm, "Move camp");
    assert.equal((await after(gm, () => tapHex(gm, "C3"))).land.camp, "C3");

    // By keyboard, two columns to the right of the party.
    await press(gm, "Key a hex");
    for (const key of ["ArrowRight", "ArrowRight", "Enter"])
      await gm.getByRole("application").press(key);
    const key = gm.getByRole("dialog", { name: "Key E3" });
    await key.getByLabel("Name").fill(MARKUP);
    await key.getByLabel("Note").fill("It sleeps.");
    await key.getByLabel("Encounter").selectOption("Lair");
    await key.getByLabel("The party has won it").check();
    await table.api("POST", `${campaign}/land/edits`, { do: "rename", name: "Far Vale" });
    await see(gm, "Far Vale");
    await checkAccessible(gm);
    await submit(gm, "Save");
    const keyed = (await view()).land.hexes.find(({ at }) => at === "E3");
    assert.deepEqual([keyed.name, keyed.key.note, keyed.key.cleared], [MARKUP, "It sleeps.", true]);

    // What another window changes while the form is open is kept.
    await tapHex(gm, "E3");
    await key.getByLabel("Name").fill(`${MARKUP} Den`);
    const elsewhere = { at: "E3", name: MARKUP, note: "It wakes.", encounter: lair.id };
    await table.api("POST", `${campaign}/land/edits`, { do: "key", key: elsewhere });
    await submit(gm, "Save");
    const both = (await view()).land.hexes.find(({ at }) => at === "E3");
    assert.deepEqual(
      [both.name, both.key.note, both.key.cleared],
      [`${MARKUP} Den`, "It wakes.", true],
    );

    await press(gm, "Move party");
    await tapHex(gm, "E3");
    await see(gm.getByRole("region", { name: "The hex" }), MARKUP);
    await table.api("DELETE", `${campaign}/documents/${lair.id}`);
    await see(gm, "In the bin");
    assert.equal(await gm.evaluate(() => window.ran), undefined);

    await press(gm, "Set the time");
    await gm.getByLabel("Day", { exact: true }).fill("7");
    await gm.getByRole("dialog").getByLabel("Watches gone").fill("2");
    await submit(gm, "Set");
    await see(gm.locator(".land-bar"), "Day 7, third watch");
    await press(gm, "Resize");
    await gm.getByLabel("Columns").fill("40");
    await gm.getByLabel("Rows").fill("40");
    await submit(gm, "Resize");
    assert.equal((await view()).land.hexes.length, 1600);
    // A hex has no element of its own, which is what keeps a large land quick.
    assert((await gm.locator(".hexes *").count()) < 800);

    await gm.getByText("Replace or remove the land").click();
    await press(gm, "Remove");
    await submit(gm, "Remove");
    await gm.getByRole("button", { name: "Generate a land" }).click();
    await gm.getByLabel("Seed").fill("5");
    await submit(gm, "Generate");
    assert.deepEqual((await view()).land.size, [14, 10]);
    await gm.locator(".hexes .hex-ground").nth(2).waitFor();

    // A land of the same size as the one that was removed is framed too.
    await table.api("POST", `${campaign}/land/edits`, { do: "remove" });
    await gm.getByRole("button", { name: "The sample valley" }).click();
    const { width } = await gm.locator(".hexes").boundingBox();
    assert(width > 400, `The map is ${width} pixels wide.`);
    expectFailures(table);
  }),
);

test(
  "a player sees only what the party knows, and their checks find them on any page",
  atTable(async (table) => {
    const gm = await table.gm({ ...DESKTOP, ...DARK });
    const phone = await playerOf(table, ACID, "Pat", "Krag");
    await Promise.all([gm, phone].map((page) => page.goto(`${ACID}/land`)));
    await gm.getByLabel("Real die").fill("10");
    await tapHex(gm, "C5");
    await see(journalOf(gm), "Nothing wanders by.");
    await gm.getByLabel("A note for the journal").fill("The gnolls are watching.");
    await press(gm, "Keep the note secret");
    await press(gm, "Write");
    await see(journalOf(gm), "The gnolls are watching.");
    await offer(gm, "Travel to B4").click();
    await see(gm, "Someone else has been knapping here");
    await see(phone.locator(".hex-map"), "Flint Face");
    await see(journalOf(phone), "The party crosses hills to Flint Face (B4).");

    const seen = await phone.locator("main").textContent();
    for (const secret of ["knapping", "gnolls", "wanders", "Bone Cave", "Travel to", "Undo"])
      assert(!seen.includes(secret), secret);
    const drawn = await phone
      .locator(".hexes .soil")
      .evaluateAll((all) => all.map((it) => it.getAttribute("d")));
    assert.equal(drawn.join("").split("M").length - 1, 3);
    assert.equal(await phone.locator(".traveller summary").count(), 1);
    await checkAccessible(phone);

    await phone.goto(`${ACID}/rules`);
    await work(gm, "Oba", "Forage for Food");
    await work(gm, "Krag", "Forage for Stone");
    const summons = phone.getByRole("complementary", { name: "Your checks" });
    await see(summons, "Krag rolls to forage for Stone");
    assert.equal(await summons.locator(".check").count(), 1);
    await checkAccessible(gm);
    await press(summons, "Later");
    await press(summons, "1 check to roll");
    await typeDice(phone, { "Primal dice": "7 11" });
    await see(phone, "Those dice cannot be right");
    await summons.getByLabel("Primal dice").fill("7 10");
    await press(gm, "Roll for Oba");
    await phone.reload();
    await summons.getByText("Type real dice").tap();
    assert.equal(await summons.getByLabel("Primal dice").inputValue(), "7 10");
    await checkAccessible(phone);
    await press(summons, "Enter the dice");
    // Two successes, at half the yield beyond the tribe's influence.
    await see(summons, "Krag finds 2 Stone.");
    assert.equal(await summons.locator(".die.passed").count(), 2);
    await see(journalOf(gm), "Krag finds 2 Stone.");
    await press(summons, "Done");
    await summons.waitFor({ state: "hidden" });
    expectFailures(table);
  }),
);

test(
  "a GM on a phone overrules a check, undoes it, settles a meeting, presses on and spreads influence",
  atTable(async (table) => {
    const gm = await table.gm(PHONE);
    await gm.goto(`${ACID}/land`);
    const oba = gm.getByRole("listitem", { name: "Oba", exact: true });
    await work(gm, "Oba", "Forage for Food");
    await gm.getByText("Type real dice, or overrule").tap();
    await gm.getByLabel("Or say how many successes").fill("3");
    await press(gm, "Overrule");
    await see(journalOf(gm), "3 successes, as the GM rules");
    await see(oba, "12 food");
    await press(gm, "Undo");
    await see(oba, "0 food");
    assert.equal(await gm.locator(".check-result").count(), 0);
    await press(gm, "Roll for Oba");

    await gm.getByLabel("Real die").fill("1");
    await tapHex(gm, "E5");
    const meeting = gm.getByRole("region", { name: "Meeting" });
    await meeting.getByText("Meet something else").tap();
    const other = meeting.locator("details button").first();
    const name = await other.textContent();
    await other.tap();
    await meeting.getByRole("heading", { name }).waitFor();
    await checkAccessible(gm);
    await press(gm, "Fight");
    await gm.waitForURL(/fights\/\d+$/);
    const fight = new URL(gm.url()).pathname;
    await gm.goto(`${ACID}/land`);
    assert.equal(await meeting.getByRole("link").getAttribute("href"), fight);
    assert.equal(await meeting.getByText(/Pass by|Meet something else/).count(), 0);
    await table.api("DELETE", fight);
    await press(gm, "Pass by");
    for (const time of ["fourth watch", "dusk"]) {
      await offer(gm, "Next watch").tap();
      await see(gm.locator(".land-bar"), time);
    }
    await offer(gm, "Press on").tap();
    await press(gm, "Roll all");
    await gm.locator(".check-result .dice").nth(3).waitFor();
    await see(gm.locator(".land-bar"), "on a forced march");

    // Spreading influence takes a whole day, from the camp.
    await table.api("POST", `${ACID}/land/edits`, { do: "place", at: "D5" });
    await table.api("POST", `${ACID}/land/edits`, { do: "set-time", day: 2, watches: 0 });
    await see(gm.locator(".land-bar"), "Day 2");
    await gm.getByText("Spread the tribe’s influence").tap();
    await offer(gm, "Spread influence to E5").tap();
    await see(gm, "rolls to spread the tribe's influence to E5");

    await press(gm, "Prepare");
    await press(gm, "Leave at the camp: Vesh");
    await see(gm.locator(".land-bar"), "3 eaten a day");
    await press(gm, "Take along: Vesh");
    await see(gm.locator(".land-bar"), "4 eaten a day");
    await checkAccessible(gm);
  }),
);

test(
  "a double tap and a lost reply are one step, and the journal keeps its earlier days",
  atTable(async (table) => {
    const gm = await table.gm({ ...DESKTOP, doubleTaps: true });
    const line = (day, text) => `\n[[journal]]\nday = ${day}\ntext = "${text}"\n`;
    const file = await (await gm.request.get(`/api${ACID}/export`)).text();
    const data = `${file}${line(1, "It began here.")}${line(2, "It rained.").repeat(300)}`;
    const imported = await gm.request.post("/api/campaigns/import", { data });
    const land = `/campaigns/${(await imported.json()).id}/land`;
    const edit = (body) => table.api("POST", `${land}/edits`, body);
    await edit({ do: "set-time", day: 2, watches: 0 });
    await gm.goto(land);
    await gm.getByLabel("Real die").fill("10");
    const lag = await Lag.on(gm, 50);
    lag.drops = 1;
    const { x, y } = await pointOfHex(gm, "E5");
    await gm.mouse.dblclick(x, y);
    await see(gm, "The party is in E5");
    await lag.quiet();
    assert.equal((await table.api("GET", land)).trek.watches, 1);
    assert.equal(await gm.locator(".toast.bad").count(), 0);

    assert.equal(await journalOf(gm).getByText("It began here.").count(), 0);
    await press(gm, "Show earlier days");
    await see(journalOf(gm), "It began here.");
    await edit({ do: "note", text: "From another window." });
    await see(journalOf(gm), "From another window.");
    assert.deepEqual(await journalOf(gm).locator("h3").allTextContents(), ["Day 2", "Day 1"]);
    assert.equal(await journalOf(gm).locator("li").first().textContent(), "From another window.");
    await press(gm, "Clear the journal");
    await submit(gm, "Clear it");
    await see(journalOf(gm), "Nothing has happened yet.");
    expectFailures(table);
  }),
);

test(
  "a forecast draws the way, and follows the latest route",
  atTable(async (table) => {
    // Nothing wanders into a keyed hex, so this route has no fights and its figures are certain.
    for (const at of ["D4", "D3", "D2"])
      await table.api("POST", `${ACID}/land/edits`, { do: "key", key: { at, note: "Quiet." } });
    const gm = await table.gm();
    await gm.goto(`${ACID}/land`);
    await press(gm, "Forecast");
    await tapHex(gm, "A1");
    await see(gm, "A1 is Peaks, and impassable.");
    await press(gm, "Start again");
    for (const stop of ["D2", "D5"]) await tapHex(gm, stop);
    await gm.getByLabel("Forage and butcher").uncheck();
    await gm.getByRole("spinbutton", { name: "Extra food" }).fill("8");
    await gm.keyboard.press("Tab");
    const figure = (name) => gm.locator(".route-figures > div", { hasText: name }).locator("dd");
    await figure("Food carried").filter({ hasText: "8enough" }).waitFor();
    // Six hexes at four a day, for four who eat one food a day.
    assert.match(await figure("Days").textContent(), /^2\.0/);
    assert.match(await figure("Food needed").textContent(), /^8\.0/);
    assert.match(await figure("Fights").textContent(), /^0\.0.*6 hexes/);
    // A slow machine has time for fewer treks, and then they are counted.
    assert.match(
      await gm.locator(".route-verdict").textContent(),
      /^(>99%|(\d+) of \2) .*% to 100%/,
    );
    const way = await gm.locator(".hexes .way").last().getAttribute("d");
    assert.equal(way.split(" ").length, 7);
    await checkAccessible(gm);
    expectFailures(table);
  }),
);

test(
  "a keyed encounter that the party has passed by can be met again",
  atTable(async (table) => {
    const gm = await table.gm(DESKTOP);
    await gm.goto(`${ACID}/land`);
    for (const hex of ["E5", "F4", "G4"]) {
      await gm.getByLabel("Real die").fill("10");
      await after(gm, () => offer(gm, `Travel to ${hex}`).click());
      await see(journalOf(gm), new RegExp(`crosses plains to .*${hex}`));
    }
    const meeting = gm.getByRole("region", { name: "Meeting" });
    await press(gm, "Pass by");
    await meeting.waitFor({ state: "hidden" });
    await offer(gm, "Meet what is keyed here").click();
    await see(meeting, "Mammoth hunt");
  }),
);
