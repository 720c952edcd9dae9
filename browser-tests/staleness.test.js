// A page shows the present state or says that it cannot, and loses nothing that was typed.

import assert from "node:assert/strict";
import { test } from "node:test";

import { Fight, named, playerOf } from "./fighting.js";
import { ACID, PWC, atTable, checkAccessible } from "./harness.js";
import { relay } from "./network.js";

const setHidden = (page, hidden) =>
  page.evaluate((value) => {
    Object.defineProperty(document, "hidden", { value, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
  }, hidden);

/** Waits until all of it is inside the part of the tray that shows. */
const inView = (page, selector) =>
  page.waitForFunction((selector) => {
    const [part, frame] = [selector, ".tray-body"].map((it) =>
      document.querySelector(it)?.getBoundingClientRect(),
    );
    return part?.height > 0 && part.top >= frame.top - 1 && part.bottom <= frame.bottom + 1;
  }, selector);

test(
  "a phone catches up after sleep or a silent stream, seven windows stay live, and a failed load says so",
  atTable(async (table, context) => {
    const phone = await playerOf(table, PWC, "Pat", "Tarn");
    const hurt = (wounds) => table.api("PATCH", `${PWC}/documents/1`, { body: { wounds } });
    await phone.getByText("You are ready").waitFor();
    const first = await Fight.start(table, PWC, "Crossroads duel");
    await phone.waitForURL(`**${first.path}`);
    await first.send({ do: "play-out" });
    await first.shownOn(phone);
    await setHidden(phone, true);
    const second = await Fight.start(table, PWC, "Cellar swarm");
    await setHidden(phone, false);
    await phone.waitForURL(`**${second.path}`);
    await phone.goto("about:blank");
    for (const { path } of [first, second]) await table.api("DELETE", path);

    const { origin, silence } = await relay(table, context);
    await phone.clock.install();
    await phone.goto(`${origin}${PWC}/party/1`);
    await hurt(1);
    await phone.getByText("Hearts 2 of 3").waitFor();
    silence();
    await hurt(2);
    await phone.clock.runFor(13_000);
    await phone.getByText("Hearts 1 of 3").waitFor();

    const windows = [];
    for (let count = 0; count < 7; count++) {
      windows.push(await phone.context().newPage());
      await windows[count].goto(`${PWC}/party/1`);
      await windows[count].getByText("Hearts 1 of 3").waitFor();
    }
    await windows.pop().goto("about:blank");
    await hurt(0);
    for (const page of windows) await page.getByText("Hearts 3 of 3").waitFor();

    const [page] = windows;
    for (const [part, reason] of [
      ["**/vocabulary", "cannot be reached"],
      ["**/sheet-parts.js", "could not be fetched"],
    ]) {
      await page.route(part, (route) => route.abort());
      await page.reload();
      await page.getByRole("alert").getByText(reason).waitFor();
      await page.unroute(part);
      await named(page, "Try again").tap();
      await page.getByText("Hearts 3 of 3").waitFor();
    }
  }),
);

test(
  "what was typed outlasts a reload, a bad number is refused, and the tray brings news into view",
  atTable(async (table) => {
    const phone = await table.player(ACID, "Ann");
    await phone.goto(`${ACID}/party/new`);
    const name = phone.getByRole("textbox", { name: "Name" });
    const chosen = phone.getByRole("button", { name: /^Blood Rot/, pressed: true });
    await name.fill("Ula");
    await phone.getByRole("button", { name: /^Blood Rot/ }).tap();
    await chosen.waitFor();
    await phone.reload();
    await chosen.waitFor();
    await phone.goBack();
    await phone.goForward();
    assert.equal(await name.inputValue(), "Ula");
    await named(phone, "Create character").tap();
    await phone.waitForURL(/party\/\d+$/);
    const id = Number(phone.url().split("/").at(-1));

    const story = async () => {
      await named(phone, "More for Ula").tap();
      await named(phone, "Name and story").tap();
      return phone.getByRole("textbox", { name: "Story" });
    };
    await (await story()).fill("Raised by tar.");
    await phone.reload();
    assert.equal(await (await story()).inputValue(), "Raised by tar.");
    await named(phone, "Save").tap();
    await phone.locator(".story", { hasText: "Raised by tar." }).waitFor();

    const points = async () => (await table.api("GET", `${ACID}/documents/${id}`)).sheet.points;
    const [gm, before] = [await table.gm(), await points()];
    await gm.goto(`${ACID}/party`);
    await named(gm, "Awards").click();
    const award = gm.getByRole("spinbutton", { name: "Points each" });
    for (const typed of ["-5", "", "2.5", "101", "2"]) {
      await award.fill(typed);
      await award.blur();
      assert.equal(await award.inputValue(), typed);
      await named(gm, "Give").click();
    }
    await phone.locator("#toasts").getByText("Ula earns 2 points").waitFor();
    assert.equal(await points(), before + 2);

    await named(phone, "Dice").tap();
    await phone.getByLabel("GM only").check();
    await phone.getByLabel("Dice to roll").fill("3d6");
    await phone.goto(ACID);
    await phone.setViewportSize({ width: 390, height: 480 });
    await named(phone, "Dice").tap();
    await phone.locator(".odds-chart").waitFor();
    await named(phone, "Roll").tap();
    await inView(phone, ".roll");
    await table.api("POST", `${ACID}/calls`, { characters: [id], stat: "dark", successes: 1 });
    await inView(phone, ".call");
    await named(phone, "Roll for Ula, GM only").tap();
    await inView(phone, ".call .dice");
    await checkAccessible(phone);
    const { rolls } = await table.api("GET", `${ACID}/rolls`);
    const kept = rolls.map(({ label, secret }) => `${label} ${secret}`);
    assert.deepEqual(kept, ["Dark true", "3d6 true"]);
  }),
);
