// The shared screen.

import assert from "node:assert/strict";
import { test } from "node:test";

import { Fight, named } from "./fighting.js";
import { ACID, PWC, atTable, checkAccessible } from "./harness.js";

const TV = { viewport: { width: 1920, height: 1080 } };
const CONTROLS = ":is(a, button, input, select, textarea):visible";

test(
  "a TV follows the table with no controls and no secrets, even in the GM's own browser",
  atTable(async (table) => {
    const gm = await table.gm();
    await gm.goto(PWC);
    await named(gm, "Invite players").click();
    await named(gm, "A link for a TV").click();
    const link = await gm
      .getByRole("dialog", { name: "A shared screen" })
      .getByLabel("Link", { exact: true })
      .inputValue();
    const opening = gm.context().waitForEvent("page");
    await gm.getByRole("link", { name: "Open it here" }).click();
    const [cast, tv] = [await opening, await table.visitor(TV)];
    await tv.goto(link);
    await tv.getByText("Tarn").waitFor();

    const fight = await Fight.start(table, PWC, "The witch's crypt");
    await table.api("PATCH", PWC, { hides_numbers: true });
    await table.api("POST", `${PWC}/messages`, { text: "/gmr d6 # Secret" });
    await table.api("POST", `${PWC}/rolls`, { dice: "d6 # Secret", secret: true });
    await table.api("POST", `${PWC}/rolls`, { dice: "d6 # in the open" });
    await table.api("POST", `${PWC}/messages`, { text: "<b>Hello</b>" });
    const { fighters } = await fight.state();
    const seen = fighters.filter(({ status }) => status === "standing");
    assert(fighters.some(({ name, status }) => name.includes("Wisp") && status === "hidden"));
    for (const page of [tv, cast]) {
      for (const words of ["<b>Hello</b>", "in the open", "Hearts unknown"])
        await page.getByText(words).first().waitFor();
      assert.equal(await page.locator(".token").count(), seen.length);
      assert.doesNotMatch(await page.locator("body").textContent(), /Secret|Wisp/);
      assert.equal(await page.locator(CONTROLS).count(), 0);
    }
    await checkAccessible(tv);
    await table.api("POST", `${fight.path}/pings`, { square: [2, 2] });
    await tv.locator(".map-ping").waitFor();

    const { id } = await table.api("POST", `${PWC}/handouts`, {
      title: "<i>A letter</i>",
      text: "Come alone.\n".repeat(40),
    });
    await table.api("POST", `${PWC}/handouts/${id}/show`, { everyone: true });
    await tv.getByRole("heading", { name: "<i>A letter</i>" }).waitFor();
    assert(
      await tv
        .locator(".screen-handout > div")
        .evaluate((it) => it.scrollHeight <= it.clientHeight),
    );
    await table.api("POST", `${PWC}/handouts/${id}/show`, {});
    await tv.locator(".screen-handout").waitFor({ state: "detached" });
    await table.api("DELETE", fight.path);
    await tv.getByRole("heading", { name: "The party" }).waitFor();

    await named(gm, "Revoke the link").click();
    await tv.getByText("You need a link").waitFor();
    table.errors = table.errors.filter((error) => !/status of 40[14]/.test(error));

    await cast.goto(`${ACID}/screen`);
    await cast.getByRole("heading", { name: /^Day 1/ }).waitFor();
    const known = await cast.locator(".hex-ground").count();
    await gm.goto(`${ACID}/land`);
    await gm.locator(".hex-ground").first().waitFor();
    assert(known > 0 && known < (await gm.locator(".hex-ground").count()));
    const hunt = await Fight.start(table, ACID, "Mammoth hunt");
    await cast.locator(".map .token").first().waitFor();
    const before = (it) => getComputedStyle(it, "::before").content;
    assert.equal(await cast.locator(".screen-row .meter").first().evaluate(before), "none");
    await table.api("DELETE", hunt.path);
    await cast.locator(".hex-ground").first().waitFor();
  }),
);

test(
  "a small TV lists a dozen fighters beside the map",
  atTable(async (table) => {
    const tv = await table.visitor({ viewport: { width: 1280, height: 720 } });
    await tv.goto((await table.api("POST", `${PWC}/screen`)).link);
    const fight = await Fight.start(table, PWC, {
      name: "A crowd",
      map: "............\n".repeat(10),
      foes: [{ use: "raider", count: 8 }],
    });
    const { fighters } = await fight.state();
    assert(fighters.length >= 12);
    await tv.locator(".screen-list > li").nth(11).waitFor();
    assert(await tv.locator(".screen-list").evaluate((it) => it.scrollHeight <= it.clientHeight));
  }),
);

test(
  "a handout gives way to a fight that moves on, and a TV says when its campaign is deleted",
  atTable(async (table) => {
    const tv = await table.visitor(TV);
    await tv.clock.install();
    await table.api("POST", `${PWC}/rolls`, { dice: "d6 # before the fight" });
    await tv.goto((await table.api("POST", `${PWC}/screen`)).link);
    await tv.getByText("before the fight").waitFor();
    const fight = await Fight.start(table, PWC, "Bridge ambush");
    await tv.locator(".token").first().waitFor();
    assert.equal(await tv.getByText("before the fight").count(), 0);

    const { id } = await table.api("POST", `${PWC}/handouts`, { title: "A letter" });
    await table.api("POST", `${PWC}/handouts/${id}/show`, { everyone: true });
    await tv.locator(".screen-handout").waitFor();
    await tv.clock.runFor(11_000);
    assert.equal(await tv.locator(".screen-handout").count(), 1);
    await fight.send({ do: "skip" });
    await tv.locator(".screen-handout").waitFor({ state: "detached" });

    await table.api("DELETE", PWC);
    await tv.getByText("This campaign is deleted").waitFor();
    await table.api("POST", `${PWC}/restore`);
    await tv.locator(".connection-lost").waitFor({ state: "detached" });
    table.errors = table.errors.filter((error) => !/status of 404/.test(error));
  }),
);
