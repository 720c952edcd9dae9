// The Design page, and the builder's Balance button.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";

import { ACID, DESKTOP, PHONE, PWC, atTable, checkAccessible } from "./harness.js";

const press = (page, name) => page.getByRole("button", { name, exact: true }).first().click();
const pick = (page, label, option) => page.getByLabel(label, { exact: true }).selectOption(option);

/** An encounter of the sample campaign, set to the tactics that are quickest to play. */
async function encounter(table, campaign, name) {
  const { documents } = await table.api("GET", `${campaign}/documents`);
  const { id, revision } = documents.find((document) => document.name === name);
  await table.api("PATCH", `${campaign}/documents/${id}`, { revision, body: { tactics: "basic" } });
  return id;
}

async function run(page, expected) {
  await press(page, "Run");
  await page.locator(".exhibit").getByText(expected).first().waitFor({ timeout: 120_000 });
  await checkAccessible(page);
}

for (const [size, device] of Object.entries({ desktop: DESKTOP, phone: PHONE })) {
  test(
    `each tool answers on a ${size}`,
    atTable(async (table) => {
      const page = await table.gm(device);
      await page.goto(`${ACID}/design?encounter=${await encounter(table, ACID, "Hold the pass")}`);
      await pick(page, "Fights per result", "1000");
      await run(page, /Figures in Needleteeth set to \d+/);

      await press(page, "Compare");
      await pick(page, "Change", "Krag.health");
      await page.getByLabel("To", { exact: true }).fill("1");
      await run(page, "Krag's health set to 1: the heroes win less often");

      await press(page, "Sweep");
      await pick(page, "Vary", "Krag.fierce");
      await pick(page, "And also", "morale");
      await run(page, "Krag's fierce (down) and Morale (across)");
      assert.equal(await page.locator(".heat tbody td").count(), 12);

      await press(page, "Builds");
      await run(page, "Best: Fierce 3");

      await press(page, "Audit");
      await pick(page, "Weigh", "weapons");
      await run(page, "A dot of Fierce is the best growth");

      await press(page, "Report");
      await run(page, "Who falls, and when");
      const [saved] = await Promise.all([
        page.waitForEvent("download"),
        press(page, "Save as a page"),
      ]);
      assert.match(await readFile(await saved.path(), "utf8"), /^<!DOCTYPE html>.*Hold the pass/);
      await page.getByText("The heroes' worst").click();
      await press(page, "Replay on the table");
      await page.waitForURL("**/fights/*");
    }),
  );
}

test(
  "a long study can be cancelled, and a bad one says why",
  atTable(async (table) => {
    const page = await table.gm();
    await page.goto(`${PWC}/design?encounter=${await encounter(table, PWC, "Cellar swarm")}`);
    await pick(page, "Fights per result", "100000");
    await press(page, "Run");
    await page.waitForFunction(() => document.querySelector("progress")?.value > 0);
    await press(page, "Cancel");
    await pick(page, "Vary", "Tarn.hearts");
    await page.getByLabel("Values").fill("9..2");
    await press(page, "Run");
    await page.getByRole("alert").getByText("runs backwards").waitFor();
  }),
);

test(
  "one button balances an encounter, and another fills an empty one",
  atTable(async (table) => {
    const page = await table.gm();
    const foes = async (id) => (await table.api("GET", `${PWC}/documents/${id}`)).body.foes;
    const adopt = async (id, ask, use) => {
      await page.goto(`${PWC}/encounters/${id}`);
      await press(page, ask);
      await page.locator(".exhibit").waitFor({ timeout: 120_000 });
      await checkAccessible(page);
      const finding = await page.locator(".finding").textContent();
      const saved = page.waitForResponse((response) => response.request().method() === "PATCH");
      await press(page.getByRole("dialog"), use);
      await saved;
      return finding;
    };
    const swarm = await encounter(table, PWC, "Cellar swarm");
    const [, rats] = (await adopt(swarm, "Balance", "Use this")).match(/Cellar Rat set to (\d+)/);
    assert.equal((await foes(swarm))[0].count, Number(rats));

    const { id } = await table.api("POST", `${PWC}/encounters`, { body: { tactics: "basic" } });
    const finding = await adopt(id, "Suggest foes", "Use");
    assert(
      finding
        .toLowerCase()
        .replaceAll(" ", "-")
        .includes((await foes(id))[0].use),
      finding,
    );
  }),
);

test(
  "a study outlives a reload, and is not taken for an encounter that has changed",
  atTable(async (table) => {
    const page = await table.gm();
    const read = (id) => table.api("GET", `${PWC}/documents/${id}`);
    const edit = async (id, body) =>
      table.api("PATCH", `${PWC}/documents/${id}`, { revision: (await read(id)).revision, body });
    const add = (kind, body) => table.api("POST", `${PWC}/documents`, { kind, body });
    const rat = await add("creature", { name: "Mud Rat", hearts: 1 });
    const foes = [{ use: "mud-rat", count: 2 }];
    const { id } = await add("encounter", { name: "Mud", tactics: "basic", foes });
    const outdated = page.getByText("has changed since");

    await page.goto(`${PWC}/design?tool=report&encounter=${id}`);
    await run(page, "Who falls, and when");
    const report = await page.locator(".exhibit").textContent();
    await page.goto(PWC);
    await page.goBack();
    assert.equal(await page.locator(".exhibit").textContent(), report);

    await press(page, "Balance");
    await pick(page, "Vary", { label: "Number of Mud Rat (now 2)" });
    await page.getByLabel("Values").fill("4..6");
    await page.getByLabel("Seed").fill("77");
    await run(page, "Number of Mud Rat set to");
    await page.reload();
    await page.getByRole("button", { name: "Use this" }).waitFor();
    assert.equal(await page.getByLabel("Values").inputValue(), "4..6");
    assert.equal(await page.getByLabel("Seed").inputValue(), "77");

    // The page is not told of this edit until it is too late to hide the button.
    await page.route("**/api/campaigns/*/notices*", () => {});
    await page.reload();
    await page.getByRole("button", { name: "Use this" }).waitFor();
    await edit(id, { foes: [...foes, { use: "raider" }] });
    await page
      .getByRole("button", { name: "Use this", includeHidden: true })
      .dispatchEvent("click");
    await outdated.waitFor();
    assert.equal((await read(id)).body.foes.length, 2);
    await page.unroute("**/api/campaigns/*/notices*");
    await press(page, "Run again");
    await press(page, "Use this");
    await page.waitForURL(`**/encounters/${id}`);
    assert.equal((await read(id)).body.foes.length, 2);

    const chance = page.getByRole("region", { name: "Chance of winning" });
    await edit(id, { foes });
    await chance.getByText("Easy").waitFor();
    await edit(rat.id, { hearts: 90, power: "d12" });
    await chance.getByText("Hopeless").waitFor();
    await edit(id, { map: ".....#.....\n".repeat(4) });
    await chance.getByText("Stalemate", { exact: true }).waitFor();
    await chance.getByText("cannot reach each other").waitFor();
    assert.doesNotMatch(await chance.textContent(), /±|Hopeless/);
  }),
);
