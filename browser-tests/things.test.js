// Things on a sheet: the load, giving, the camp's store, crafting, and a thing's dice.

import assert from "node:assert/strict";
import { test } from "node:test";

import { named } from "./fighting.js";
import { ACID, atTable, checkAccessible } from "./harness.js";

/** Drags with a finger, since a mouse would not show whether the page scrolls instead. */
async function drag(page, handle, whom) {
  const touch = await page.context().newCDPSession(page);
  const send = (type, ...touchPoints) =>
    touch.send("Input.dispatchTouchEvent", { type, touchPoints });
  const middle = async (locator) => {
    const { x, y, width, height } = await locator.boundingBox();
    return { x: x + width / 2, y: y + height / 2 };
  };
  await handle.evaluate((it) => it.scrollIntoView({ block: "center" }));
  const from = await middle(handle);
  await send("touchStart", from);
  await send("touchMove", { x: from.x, y: from.y + 30 });
  await send("touchMove", await middle(page.locator(".drop-target", { hasText: whom })));
  await send("touchEnd");
}

test(
  "a player gives by drag and by tap, uses the store, crafts and mends, and the GM sets a terrain",
  atTable(async (table) => {
    const party = async () => (await table.api("GET", ACID)).party;
    const [oba] = await party();
    const items = [{ use: "food", quantity: 14 }, "talisman", "stone"];
    await table.api("PATCH", `${ACID}/documents/${oba.id}`, { body: { items } });
    const ann = await table.player(ACID, "Ann");
    await named(ann, "Play as Oba").click();
    await ann.getByText("Yours").first().waitFor();
    await ann.goto(`${ACID}/party/${oba.id}`);
    const region = (name) => ann.getByRole("region", { name });
    // Two dots of Fierce carry 14 slots, and a spear takes two.
    await region("Load").getByText("17¼ of 14 slots").waitFor();
    await region("Load").getByText("Speed −1").waitFor();
    await checkAccessible(ann);

    await named(ann, "Give Food").click();
    await ann.getByRole("dialog").getByRole("combobox").selectOption("The camp’s store");
    await ann.getByRole("spinbutton", { name: "How many" }).fill("10");
    await named(ann, "Give").click();
    await region("The camp’s store").getByText("Food × 10").waitFor();
    await drag(ann, named(ann, "Give Spear"), "Vesh");
    await region("Load").getByText("5¼ of 14 slots").waitFor();
    assert.equal((await party())[3].body.weapons.at(-1).name, "Spear");

    const gm = await table.gm();
    await gm.goto(`${ACID}/party#store`);
    await region("Crafting").getByText("more things would take").click();
    await region("Crafting").getByRole("heading", { name: "Spear Lacks 1 Wood" }).waitFor();
    await gm.getByRole("button", { name: "Add to the store" }).click();
    await gm.getByRole("button", { name: /^Wood/ }).click();
    await gm.getByRole("dialog").getByRole("button", { name: "Add" }).click();
    await named(ann, "Take Wood").click();
    await ann.getByRole("list", { name: "Materials" }).getByText("Wood").waitFor();
    await named(ann, "Make: Spear").click();
    await named(ann, "More for Spear").click();
    await named(ann, "Set its wear…").click();
    await named(ann, "+1").click();
    await ann.getByText("Worn: +1 of +2").waitFor();
    await table.api("POST", `${ACID}/land/actions`, { action: { do: "wait" } });
    await named(ann, "Mend: Spear").click();
    await ann.getByText("Worn: +1 of +2").waitFor({ state: "detached" });

    await table.api("POST", `${ACID}/calls`, { characters: [oba.id], stat: "dark", successes: 1 });
    await named(ann, "Type in Oba’s dice").click();
    await ann.getByLabel("Faces without Talisman").fill("8 9");
    await ann.getByLabel("Faces for Talisman").fill("1");
    await named(ann, "Enter").click();
    await ann.locator(".roll .item-dice").getByRole("img", { name: "d10 showing 1" }).waitFor();
    await ann.locator(".roll").getByText("Talisman wears down to +0").waitFor();
    await checkAccessible(ann);

    await gm.goto(`${ACID}/bestiary#terrains`);
    await named(gm, "More for Plains").click();
    await named(gm, "Edit for this campaign").click();
    await gm.getByLabel("Frequency").fill("10");
    await gm.locator("select[name=creature]").first().selectOption("Cave Bear");
    await gm.getByRole("status", { name: "Summary" }).getByText("2 × Cave Bear").waitFor();
    await named(gm, "Add to materials").click();
    const first = gm.locator(".menu button").first();
    assert.equal(await first.textContent(), "Wood");
    await first.click();
    await named(gm, "Add to encounters").click();
    assert.notEqual(await gm.locator("select[name=creature]").last().inputValue(), "");
    await checkAccessible(gm);
    await named(gm, "Save").click();
    await gm.getByText("Replaces the game’s").waitFor();
    const { terrains } = await table.api("GET", `${ACID}/land`);
    const { frequency, encounters } = terrains.find(({ name }) => name === "Plains");
    assert.deepEqual([frequency, encounters[0]], [10, "2 × Cave Bear"]);
  }),
);
