// A form that is open while what it edits changes elsewhere.

import assert from "node:assert/strict";
import { test } from "node:test";

import { Fight, emptyCampaign, encounterOf, named } from "./fighting.js";
import { ACID, atTable } from "./harness.js";

const press = (page, name) => named(page, name).click();
const namesIn = (list) => list.map(({ name }) => name);

async function choose(page, menu, item) {
  await press(page, menu);
  await press(page.locator(".menu"), item);
}

async function save(page) {
  await press(page, "Save");
  await page.getByRole("dialog").waitFor({ state: "detached" });
}

test(
  "the GM's forms in a fight change only what was touched",
  atTable(async (table) => {
    const [gm, campaign] = [await table.gm(), await emptyCampaign(table, "pwc")];
    const body = { name: "Wren", items: ["bomb", "apple"] };
    const wren = await table.api("POST", `${campaign}/documents`, { kind: "character", body });
    const sheet = `${campaign}/documents/${wren.id}`;
    const fight = await Fight.start(table, campaign, { name: "Lane", foes: [{ name: "Rat" }] });
    await gm.goto(fight.path);

    await press(gm, "More about Wren");
    await press(gm, "Edit anything");
    await gm.getByLabel("Items left: Apple").fill("0");
    await choose(gm, "Add to items", "Healing Draught");
    await fight.overrule("edit", { fighter: 0, state: { "items-left": [0, 1] } });
    await table.api("PATCH", sheet, { body: { items: ["bomb", "apple", "fire-flask"] } });
    await fight.shownOn(gm);
    await save(gm);
    const left = (await fight.fighter("Wren")).supplies.filter(({ now }) => now > 0);
    assert.deepEqual(left.map(({ label }) => label).sort(), ["Fire Flask", "Healing Draught"]);

    const hearts = async () => {
      await press(gm, "More about Wren");
      await press(gm, "Edit anything");
      return gm.locator(".right-now").getByLabel("Hearts");
    };
    await (await hearts()).fill("2");
    await gm.keyboard.press("Escape");
    await fight.after(gm, () => fight.overrule("edit", { fighter: 0, state: { hearts: 1 } }));
    assert.equal(await (await hearts()).inputValue(), "1");
    await press(gm, "Close");

    await fight.overrule("terms", { keys: { rules: { "momentum-cap": 4 } } });
    await choose(gm, "GM's tools", "House rules for this fight");
    await gm.getByRole("combobox", { name: /^Damage/ }).selectOption("once");
    await fight.after(gm, () =>
      fight.overrule("terms", { keys: { rules: { "momentum-cap": 5 } } }),
    );
    await save(gm);
    const { rules } = await table.api("GET", `${fight.path}/setup`);
    assert.deepEqual([rules["momentum-cap"], rules.damage], [5, "once"]);
  }),
);

test(
  "the builder's dialogs and its Undo keep what was done since, and land on no other foe",
  atTable(async (table) => {
    const foes = ["Alf", "Bert", "Cob"].map((name) => ({ use: "gnoll", name }));
    const [gm, { id }] = [await table.gm(), await encounterOf(table, ACID, { name: "Pit", foes })];
    const path = `${ACID}/documents/${id}`;
    const stored = async () => {
      await gm.locator('.chance[aria-busy="false"]').waitFor();
      return (await table.api("GET", path)).body;
    };
    const elsewhere = async (body) => {
      const laidOut = gm.waitForResponse("**/layout");
      await table.api("PATCH", path, { body });
      await laidOut;
    };
    await gm.goto(`${ACID}/encounters/${id}`);
    await stored();

    await press(gm, "House rules");
    await gm.getByRole("switch", { name: /^Mob weapon dice/ }).check();
    await elsewhere({ rules: { morale: false } });
    await save(gm);
    assert.deepEqual((await stored()).rules, { morale: false, "mob-weapon-dice": true });

    await choose(gm, "More for Alf", "Edit");
    await gm.getByRole("spinbutton", { name: /^Health/ }).fill("20");
    await elsewhere({ foes: foes.slice(1) });
    await press(gm, "Save");
    await gm.getByText("Alf has just been taken out").waitFor();
    await press(gm, "Cancel");
    assert.deepEqual((await stored()).foes, foes.slice(1));

    await choose(gm, "More for Bert", "Edit");
    await choose(gm, "Add to weapons", "Bow");
    await elsewhere({ foes: [foes[2], { ...foes[1], weapons: ["sling"] }] });
    await save(gm);
    assert.deepEqual(namesIn((await stored()).foes[1].weapons), ["Sling", "Bow"]);
    await elsewhere({ foes: foes.slice(1) });
    // The rows change places, and a tap must not be on its way as they do.
    await gm.locator('li:has(h3:text("Bert")) + li:has(h3:text("Cob"))').waitFor();

    await choose(gm, "More for Bert", "Remove");
    await press(gm, "More: Number of Cob");
    await press(gm.locator("#toasts"), "Undo");
    const after = (await stored()).foes;
    assert.deepEqual([namesIn(after), after[1].count], [["Bert", "Cob"], 2]);
  }),
);

test(
  "a story is saved over a rename, and a form outlasts Escape and a reload after a wound",
  atTable(async (table) => {
    const body = { name: "Ula" };
    const { id } = await table.api("POST", `${ACID}/documents`, { kind: "character", body });
    const [gm, path] = [await table.gm(), `${ACID}/documents/${id}`];
    await gm.goto(`${ACID}/party/${id}`);

    await choose(gm, "More for Ula", "Name and story");
    await gm.getByRole("textbox", { name: "Story" }).fill("Raised by tar.");
    await table.api("PATCH", path, { body: { name: "Una" } });
    await gm.getByRole("heading", { name: "Una", includeHidden: true }).waitFor();
    await save(gm);
    assert.deepEqual((await table.api("GET", path)).body.description, "Raised by tar.");

    await gm.locator(".story").waitFor();
    await choose(gm, "More for Una", "Edit everything");
    await gm.getByRole("textbox", { name: "Description" }).first().fill("Raised by wolves.");
    await gm.keyboard.press("Escape");
    await table.api("PATCH", path, { body: { wounds: 1 } });
    await gm.reload();
    await choose(gm, "More for Una", "Edit everything");
    await save(gm);
    const { name, description, wounds } = (await table.api("GET", path)).body;
    assert.deepEqual([name, description, wounds], ["Una", "Raised by wolves.", 1]);
  }),
);
