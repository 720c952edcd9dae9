// A whole campaign in one file, and the backups in Settings.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";

import { PHONE, PWC, Table, atTable, checkAccessible } from "./harness.js";

const TYPED = `<img src=x onerror="window.ran=1"><b>Road</b>`;
const PIXEL =
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==";

const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
const see = (page, text) => page.getByText(text).locator("visible=true").first().waitFor();
const names = async (table) =>
  (await table.api("GET", "/campaigns")).campaigns.map((it) => it.name);

async function assertStaysText(page) {
  assert.equal(await page.locator("img[src=x]").count(), 0);
  assert.equal(await page.evaluate(() => window.ran), undefined);
}

async function importFile(page, name, buffer) {
  const chooser = page.waitForEvent("filechooser");
  await press(page, "Import");
  await (await chooser).setFiles({ name, mimeType: "application/octet-stream", buffer });
}

async function downloaded(page, name) {
  const saving = page.waitForEvent("download");
  await press(page, name);
  const download = await saving;
  return [download.suggestedFilename(), await readFile(await download.path())];
}

test(
  "a campaign is downloaded at one table and played on at another",
  atTable(async (table, context) => {
    const gm = await table.gm();
    await table.api("PATCH", PWC, { name: TYPED });
    const { secret: invitation } = (await table.api("GET", `${PWC}/links`)).invitation;
    await table.api("POST", "/join", { invitation, name: TYPED });
    const sent = await gm.request.post(`/api${PWC}/pictures`, {
      data: Buffer.from(PIXEL, "base64"),
    });
    const picture = { key: (await sent.json()).key, x: 0, y: 0, width: 8 };
    const body = { name: "Ford", map: "........\n".repeat(8), foes: [{ name: "Rat" }] };
    const { id } = await table.api("POST", `${PWC}/documents`, { kind: "encounter", body });
    await table.api("PATCH", `${PWC}/documents/${id}`, { staging: { picture } });
    await table.api("POST", `${PWC}/fights`, { encounter: id });
    await gm.goto(`${PWC}/settings`);
    const [name, file] = await downloaded(gm, "Download it all");
    assert.match(name, /^[a-z0-9-]+\.fracas$/);
    const [, toml] = await downloaded(gm, "Export as TOML");

    const other = await Table.open();
    context.after(() => other.close());
    const there = await other.gm(PHONE);
    await importFile(there, `${TYPED}.fracas`, file.subarray(0, -30));
    await see(there, "cut short or damaged");
    await assertStaysText(there);
    await checkAccessible(there);
    await press(there, "Close");

    // The first reply is lost, so the GM picks the file again. A picked file keeps its date.
    await there.evaluate(() => Object.defineProperty(File.prototype, "lastModified", { value: 1 }));
    const loseReply = async (route) => {
      await route.fetch({ postData: file });
      await route.abort();
    };
    await there.route("**/api/archives", loseReply, { times: 1 });
    await importFile(there, name, file);
    await see(there, "No answer came");
    assert.equal((await names(other)).length, 3);
    await press(there, "Close");
    await importFile(there, name, file);
    await there.waitForURL("**/campaigns/3");
    assert.deepEqual((await names(other)).slice(2), [TYPED]);

    await there.goto("/campaigns/3/settings");
    await there.getByRole("heading", { name: TYPED, level: 3 }).waitFor();
    await assertStaysText(there);
    const [fight] = (await other.api("GET", "/campaigns/3/fights")).fights;
    const shown = there.waitForResponse(`**/api/campaigns/3/pictures/${picture.key}`);
    await there.goto(`/campaigns/3/fights/${fight.id}`);
    assert.equal((await shown).status(), 200);

    await there.goto("/");
    await importFile(there, "road.toml", toml);
    await there.waitForURL("**/campaigns/4");
    // The browser logs the refusal and the lost reply.
    assert.deepEqual(
      other.errors.filter((it) => !/400|ERR_FAILED/.test(it)),
      [],
    );
  }),
);

test(
  "Settings restores the backup that a start made, once however it is tapped",
  atTable(async (table) => {
    await table.api("PATCH", PWC, { name: TYPED });
    await table.kill();
    await table.start();
    while ((await table.api("GET", `${PWC}/backups`)).backups.length === 0)
      await new Promise((resolve) => setTimeout(resolve, 100));
    const gm = await table.gm(PHONE);
    await gm.goto(`${PWC}/settings`);
    await press(gm, "Back up now");
    await see(gm, "Nothing has changed");

    await table.api("DELETE", `${PWC}/documents/1`);
    await table.api("DELETE", `${PWC}/bin`);
    await press(gm, "Back up now");
    const restores = gm.getByRole("button", { name: /^Restore the backup of/ });
    await restores.nth(1).waitFor();
    await checkAccessible(gm);
    await restores.nth(1).click();
    assert((await gm.getByLabel("Name").inputValue()).startsWith(`${TYPED} (`));
    await assertStaysText(gm);
    await gm.getByRole("dialog").getByRole("button", { name: "Restore" }).dblclick();
    await gm.waitForURL("**/campaigns/3");
    await see(gm, "Tarn");
    await assertStaysText(gm);
    assert.equal((await names(table)).length, 3);
    assert((await table.api("GET", PWC)).party.every(({ name }) => name !== "Tarn"));

    await table.api("DELETE", PWC);
    await gm.goto("/");
    await gm.getByText("Deleted campaigns").click();
    await press(gm, "Empty the bin");
    await see(gm, "and so will their backups");
    await press(gm, "Empty");
    await gm.getByText("Deleted campaigns").waitFor({ state: "detached" });
  }),
);
