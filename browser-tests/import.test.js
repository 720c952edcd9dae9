// Files that need explaining, and files that will not do.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";

import { ACID, PHONE, atTable, checkAccessible } from "./harness.js";

const WORKBOOK = new URL("../crates/files/tests/files/samples/lookup-sheet.xlsx", import.meta.url);

const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
const see = (page, text) => page.getByText(text).locator("visible=true").first().waitFor();
const file = (name, buffer) => ({ name, mimeType: "application/octet-stream", buffer });

/** The start and the end of a PNG of this size, with nothing between them. */
function hollowPng(side) {
  const size = side.toString(16).padStart(8, "0");
  const header = `89504e470d0a1a0a0000000d49484452${size}${size}010300000000000000`;
  return Buffer.from(`${header}0000000049454e44ae426082`, "hex");
}

test(
  "a sheet and a column's meaning are chosen, and a picture that cannot be shown is refused",
  atTable(async (table) => {
    const gm = await table.gm(PHONE);
    await gm.goto(`${ACID}/bestiary`);
    await press(gm, "Import");
    const dialog = gm.getByRole("dialog");
    const picker = (name) => dialog.getByRole("combobox", { name, exact: true });

    await dialog.getByLabel("Or paste text").fill("Nom;Force\nGoule;2");
    await picker("Nom").selectOption("Name");
    await picker("Force").selectOption("Fierce");
    await dialog.getByRole("cell", { name: "Goule" }).waitFor();

    await dialog.locator("[type=file]").setInputFiles(file("a.xlsx", await readFile(WORKBOOK)));
    await picker("Sheet").selectOption("Search");
    await dialog.getByRole("columnheader", { name: "Fierce" }).waitFor({ state: "detached" });
    await dialog.getByText("Choose what each column means").click();
    await picker("Health").selectOption("Dark");
    await dialog.getByRole("columnheader", { name: "Dark" }).waitFor();
    await checkAccessible(gm);
    await press(dialog, "Import");
    await dialog.waitFor({ state: "detached" });
    const { creatures } = await table.api("GET", `${ACID}/bestiary`);
    const { body } = creatures.find(({ name }) => name === "Hag");
    assert.deepEqual([body.dark, body.fierce ?? 0], [4, 0]);

    const encounter = { kind: "encounter", body: { name: "Ford" } };
    const { id } = await table.api("POST", `${ACID}/documents`, encounter);
    await gm.goto(`${ACID}/encounters/${id}`);
    for (const [side, refusal] of [
      [38400, "The limit is 16384 each way"],
      [10, "cannot show that picture"],
    ]) {
      const chooser = gm.waitForEvent("filechooser");
      await press(gm, "Use a picture");
      await (await chooser).setFiles(file("map.png", hollowPng(side)));
      await see(gm, refusal);
    }
    await see(gm, "No map");
    // The browser logs the server's refusal.
    assert.match(table.errors.pop(), /400/);
  }),
);
