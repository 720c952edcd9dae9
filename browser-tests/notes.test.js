// What the GM keeps from players: notes, and foes' numbers.

import assert from "node:assert/strict";
import { test } from "node:test";

import { Fight, encounterOf, named, playerOf } from "./fighting.js";
import { PWC, atTable, checkAccessible } from "./harness.js";

const MARKUP = "</textarea><img src=x onerror=alert(1)>\nSecond line";
const CRYPT = {
  name: "Crypt",
  map: "........\n........\n........\n........",
  first: "heroes",
  surprised: "nobody",
  zones: [
    { name: "Vault", squares: [[7, 3]] },
    {
      name: "<b>Hall</b>",
      squares: [0, 1, 2, 3].flatMap((y) => [
        [0, y],
        [1, y],
      ]),
    },
  ],
  foes: [{ use: "brute", count: 2 }],
};

const saved = (page) => page.locator("dialog [aria-busy=true]").waitFor({ state: "detached" });

async function write(page, label, text) {
  await page.getByRole("dialog").getByLabel(label).fill(text);
  await saved(page);
}

test(
  "notes on a creature, an encounter and a room are written beforehand and read in the fight",
  atTable(async (table) => {
    const { id } = await encounterOf(table, PWC, CRYPT);
    const gm = await table.gm();
    await gm.goto(`${PWC}/bestiary`);
    await named(gm, "More for Brute").click();
    await named(gm, "Notes").click();
    await write(gm, "Note", "Afraid of mice");

    await gm.goto(`${PWC}/encounters/${id}`);
    await named(gm, "Notes").click();
    assert.equal(await gm.getByRole("dialog").getByLabel("Brute").inputValue(), "Afraid of mice");
    await write(gm, "<b>Hall</b>", MARKUP);
    await gm.getByLabel("A room’s name").fill("Well");
    await gm.keyboard.press("Enter");
    await gm.keyboard.type("Deep");
    await saved(gm);
    // This one is cut off by a reload.
    await gm.route("**/notes", (route) => route.request().method() === "GET" && route.continue());
    await gm.getByLabel("The encounter").fill("Play it slow");
    await checkAccessible(gm);
    await gm.reload();
    await gm.unrouteAll({ behavior: "ignoreErrors" });

    const ann = await playerOf(table, PWC, "Ann", "Tarn");
    const sent = [];
    ann.on(
      "response",
      (reply) => reply.url().includes("notices") || sent.push(reply.text().catch(String)),
    );
    const fight = await Fight.start(table, PWC, "Crypt");
    await gm.goto(fight.path);
    await named(gm, "GM's tools").click();
    await named(gm, "Notes").click();
    await gm.getByRole("dialog").getByLabel("Brute").waitFor();
    await saved(gm);
    const texts = await gm
      .locator("dialog textarea")
      .evaluateAll((all) => all.map((it) => it.value));
    assert.deepEqual(texts, [MARKUP, "Play it slow", "", "Deep", "Afraid of mice"]);
    assert.match(await gm.locator("dialog label").first().textContent(), /The party is here/);
    await named(gm, "Close").click();
    await named(gm, "More about Brute 2").click();
    assert.equal(await gm.getByLabel("Your note on Brute").inputValue(), "Afraid of mice");

    await ann.waitForURL(`**${fight.path}`);
    await named(ann, "More about Brute 2").click();
    assert.equal(await ann.locator("textarea").count(), 0);
    assert.doesNotMatch(
      (await Promise.all(sent)).join(),
      /Afraid of mice|Play it slow|Second line/,
    );

    // Another window changes the note that is being typed in.
    await gm.getByLabel("Your note on Brute").focus();
    const heard = gm.waitForResponse("**/notes");
    await table.api("POST", `${PWC}/notes`, { subject: "creature:brute", text: "Loves cats" });
    await heard;
    await gm.keyboard.press("End");
    await gm.keyboard.type("!");
    await named(gm, "Keep both").click();
    await saved(gm);
    const { notes } = await table.api("GET", `${PWC}/notes`);
    assert.equal(notes.at(-1).text, "Loves cats\n\nAfraid of mice!");
    table.errors = table.errors.filter((error) => !error.includes("status of 409"));
  }),
);

test(
  "the GM keeps foes' numbers and the odds from a player, and gives them back",
  atTable(async (table) => {
    const ann = await playerOf(table, PWC, "Ann", "Tarn");
    const foes = [{ name: "Ogre", hearts: 17, power: "d12" }];
    const fight = await Fight.start(table, PWC, { surprised: "nobody", foes });
    await fight.overrule("give-turn", { fighter: (await fight.fighter("Tarn")).id });
    const gm = await table.gm();
    await gm.goto(fight.path);
    await ann.waitForURL(`**${fight.path}`);
    const ogre = (page) => page.locator(".fighter.foes");
    const life = (page) => ogre(page).getByRole("img", { name: "17 of 17 hearts" });
    await life(ann).waitFor();
    assert.match(await ann.locator(".fight").textContent(), /\d%/);

    await named(gm, "GM's tools").click();
    await named(gm, "Keep foes’ numbers from players").click();
    await life(ann).waitFor({ state: "detached" });
    assert.doesNotMatch(await ogre(ann).textContent(), /17|d12/);
    await ogre(ann).getByRole("button").first().click();
    assert.doesNotMatch(await ann.locator(".fight").textContent(), /\d%/);
    assert.equal(await named(ann, "Hint").count(), 0);
    assert.equal(await life(gm).count(), 1);
    await checkAccessible(ann);
    await fight.after(ann, () => ann.locator("button.way").first().click());

    await gm.goto(`${PWC}/settings`);
    await gm.getByRole("switch", { name: "Keep foes’ numbers secret" }).uncheck();
    await ogre(ann)
      .getByRole("img", { name: /of 17 hearts/ })
      .waitFor();
  }),
);
