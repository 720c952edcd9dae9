import assert from "node:assert/strict";
import { test } from "node:test";

import { Fight } from "./fighting.js";
import { inFirefox, press } from "./firefox.js";
import { ACID, PWC } from "./harness.js";

const FIELD = "......\n......\n......\n......";
const GROUND = { light: "rgb(221, 232, 191)", dark: "rgb(43, 58, 45)" };

const fillOf = (page, selector) => page.$eval(selector, (it) => getComputedStyle(it).fill);
const focused = (page) => page.evaluate(() => document.activeElement.textContent);

async function clickSquare(page, square) {
  const { x, y } = await page.$eval(
    ".map-terrain",
    (terrain, [x, y]) =>
      new DOMPoint(x * 100 + 50, y * 100 + 50).matrixTransform(terrain.getScreenCTM()).toJSON(),
    square,
  );
  await page.mouse.click(x, y);
}

/** Does something, and waits until the page shows what it led to. */
async function after(page, fight, act) {
  const { version } = await fight.state();
  await act();
  await page.waitForSelector(`.fight:not([data-version="${version}"])[aria-busy="false"]`);
  return fight.state();
}

async function checkGround(page) {
  for (const [theme, ground] of Object.entries(GROUND)) {
    assert.equal(await fillOf(page, ".map-ground"), ground, theme);
    assert.equal(await fillOf(page, ".token.foes .body"), "rgb(185, 50, 41)", theme);
    await press(page, "Switch between light and dark");
  }
}

async function playAFight(table, page) {
  const foes = [{ name: "Raider", hearts: 2, tactics: "basic", at: [2, 1] }];
  const encounter = { name: "Lane", map: FIELD, first: "heroes", surprised: "nobody", foes };
  const fight = await Fight.start(table, PWC, encounter);
  const { fighters } = await fight.state();
  const [hero, ...others] = fighters.filter(({ side }) => side === "heroes");
  for (const { id } of others) await fight.overrule("remove", { fighter: id });
  await fight.overrule("place", { fighter: hero.id, square: [0, 0] });
  await page.goto(table.origin + fight.path);
  await page.waitForSelector(".token.foes");
  await checkGround(page);

  await after(page, fight, async () => {
    await clickSquare(page, [0, 0]);
    await clickSquare(page, [1, 1]);
  });
  assert.deepEqual((await fight.fighter(hero.name)).squares, [[1, 1]]);

  // The raider attacks the hero, who answers.
  const firstWay = () => page.locator("button.way").click();
  await clickSquare(page, [1, 1]);
  assert.equal((await after(page, fight, firstWay)).prompt.kind, "answer");
  await after(page, fight, firstWay);
  await page.waitForSelector(".log .die");

  await press(page, "GM's tools");
  const state = await after(page, fight, () => press(page, "Play to the end"));
  assert.equal(state.prompt.kind, "over");
  await press(page, "Finish and update the sheets");
  await page.waitForSelector("::-p-text(Rest and awards)");
}

async function useAMenuInADialog(table, page) {
  await page.goto(`${table.origin}${ACID}/bestiary#terrains`);
  await press(page, "More for Plains");
  await press(page, "Edit for this campaign");

  await press(page, "Add to materials");
  assert.equal(await focused(page), "Wood");
  await page.keyboard.press("Escape");
  assert.equal(await page.$(".menu"), null);
  assert(await page.$("dialog[open]"), "Escape closes only the menu");

  await page.keyboard.press("Enter");
  await page.waitForSelector(".menu");
  await page.click("dialog h2");
  assert.equal(await page.$(".menu"), null);

  await press(page, "Add to materials");
  await page.keyboard.press("ArrowDown");
  const second = await page.$eval(".menu button:nth-child(2)", (it) => it.textContent);
  assert.equal(await focused(page), second);
  const materials = () => page.$$eval("dialog :is(input, select)", (all) => all.length);
  const before = await materials();
  await page.keyboard.press("Enter");
  assert.equal(await page.$(".menu"), null);
  assert((await materials()) > before);
}

test(
  "Firefox plays a fight on a map, and works a menu in a dialog",
  inFirefox(async (table, page) => {
    await playAFight(table, page);
    await useAMenuInADialog(table, page);
  }),
);
