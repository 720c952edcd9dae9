// Changing what other things depend on, and keeping the builder's work.

import assert from "node:assert/strict";
import { test } from "node:test";

import { named } from "./fighting.js";
import { ACID, atTable, checkAccessible } from "./harness.js";

const press = (page, name) => named(page, name).click();
const see = (page, text) => page.getByText(text).locator("visible=true").first().waitFor();
const settled = (page) => page.locator('.chance[aria-busy="false"]').waitFor();

async function choose(page, menu, item) {
  await press(page, menu);
  await press(page.locator(".menu"), item);
}

/** Presses a button in the dialog with this title, and waits for that dialog to go. */
async function submit(page, title, name) {
  const dialog = page.getByRole("dialog", { name: title });
  await press(dialog, name);
  await dialog.waitFor({ state: "detached" });
}

/** The campaign's documents, behind the page's back. */
function documentsOf(table) {
  const path = `${ACID}/documents`;
  return {
    add: (kind, body) => table.api("POST", path, { kind, body }),
    read: ({ id }) => table.api("GET", `${path}/${id}`),
    edit: ({ id }, body) => table.api("PATCH", `${path}/${id}`, { body }),
    discard: ({ id }) => table.api("DELETE", `${path}/${id}`),
  };
}

/** Chromium logs each refusal, and these are meant. */
function expectRefusals(table) {
  table.errors = table.errors.filter((error) => !error.startsWith("Failed to load resource"));
}

test(
  "the GM hears what a name, an edit or a deletion reaches, and why an export failed",
  atTable(async (table) => {
    const [gm, documents] = [await table.gm(), documentsOf(table)];
    const axe = await documents.add("gear", { list: "weapons", name: "My Axe", dice: 3 });
    const thing = await documents.add("creature", { name: "Tar Thing", weapons: ["my-axe"] });
    await documents.add("encounter", { name: "Pit", foes: ["tar-thing"] });

    await gm.goto(`${ACID}/settings`);
    await choose(gm, "More for My Axe", "Edit");
    await see(gm, "Tar Thing has a copy of it.");
    await gm.getByRole("spinbutton", { name: /^Dice/ }).fill("5");
    await documents.edit(axe, { range: 2 });
    await press(gm, "Save");
    await see(gm, "My Axe has just been changed elsewhere.");
    assert.equal(await gm.getByRole("spinbutton", { name: /^Range/ }).inputValue(), "2");
    await checkAccessible(gm);
    await submit(gm, "Edit My Axe", "Save");
    const { dice, range } = (await documents.read(axe)).body;
    assert.deepEqual([dice, range, (await documents.read(thing)).body.weapons[0].dice], [5, 2, 5]);

    const error = { code: "internal", message: "The disk is on fire.", problems: [] };
    await gm.route("**/export", (route) => route.fulfill({ status: 500, json: { error } }));
    await press(gm, "Export as TOML");
    await see(gm.getByRole("dialog", { name: "Nothing was exported" }), error.message);

    await gm.goto(`${ACID}/bestiary`);
    await press(gm, "New creature");
    await gm.getByRole("textbox", { name: "Name" }).fill("Raptor");
    await press(gm, "Save");
    await see(gm, "and so in Raptors in the long grass.");
    await submit(gm, "Replace the game’s Raptor?", "Cancel");
    await see(gm, "give yours another name");
    await press(gm, "Save");
    await submit(gm, "Replace the game’s Raptor?", "Replace");
    await see(gm, "Replaces the game’s");

    await choose(gm, "More for Tar Thing", "Delete");
    await see(gm, "Pit cannot start without Tar Thing.");
    assert.equal((await documents.read(thing)).deleted, false);
    await submit(gm, "Delete Tar Thing?", "Delete");
    assert.equal((await documents.read(thing)).deleted, true);
    await gm.goto(`${ACID}/settings`);
    await press(gm, "Empty the bin");
    await see(gm, "Pit cannot start without Tar Thing.");

    const kin = await documents.discard(await documents.add("follower", { name: "Kin" }));
    await gm.goto(`${ACID}/party/${kin.id}`);
    await see(gm, "Kin is in the bin");
    expectRefusals(table);
  }),
);

test(
  "the builder loses nothing to a reload, to Back or to another window",
  atTable(async (table) => {
    const [gm, documents] = [await table.gm(), documentsOf(table)];
    const mob = { use: "gnoll", mob: 2, commander: "Gnoll Packlord" };
    const pit = await documents.add("encounter", { name: "Pit", foes: ["gnoll-packlord", mob] });
    const stored = async () => (await documents.read(pit)).body;
    const [description, status] = [gm.getByLabel("Description"), gm.locator(".saved")];
    await gm.route("**/chance", (route) =>
      route.fulfill({
        json: { heroes: 1, fights: 1, margin: 0, rounds: 1, difficulty: "easy", decided_by: [] },
      }),
    );
    await gm.goto(ACID);
    await gm.goto(`${ACID}/encounters/${pit.id}`);
    await settled(gm);

    await description.fill("Deep");
    await gm.reload();
    await settled(gm);
    assert.deepEqual(
      [await description.inputValue(), (await stored()).description],
      ["Deep", "Deep"],
    );
    await gm.getByRole("textbox", { name: "Name" }).fill("Tar pit");
    assert.equal(await status.innerText(), "Typing…");
    await gm.goBack();
    await see(gm, "Tar pit");
    await gm.goForward();
    await settled(gm);

    await gm.getByRole("spinbutton", { name: "Number of Gnoll Packlord" }).fill("");
    await choose(gm, "More for Gnoll Packlord", "Edit");
    await gm.getByRole("dialog").getByRole("textbox", { name: "Name" }).fill("Grim");
    await submit(gm, "Edit Gnoll Packlord", "Save");
    await see(gm, "Mob under Grim");
    assert.equal((await stored()).foes.length, 2);

    // Another window gets in just before this one's change.
    const interfere = (route) =>
      documents.edit(pit, { description: "Theirs", first: "foes" }).then(() => route.continue());
    await settled(gm);
    await gm.route(`**/documents/${pit.id}`, interfere, { times: 1 });
    await description.fill("Mine");
    await see(gm, "Changed in two places");
    assert.deepEqual(
      [await status.innerText(), (await stored()).description],
      ["Not saved", "Theirs"],
    );
    await checkAccessible(gm);
    await press(gm, "Keep mine");
    await settled(gm);
    assert.deepEqual([(await stored()).description, (await stored()).first], ["Mine", "foes"]);

    await documents.discard(pit);
    await see(gm, "Tar pit is in the bin");
    await gm.reload();
    await press(gm, "Restore");
    await see(gm, "Mob under Grim");
    expectRefusals(table);
  }),
);
