// The ping and the ruler.

import assert from "node:assert/strict";
import { test } from "node:test";

import { Fight, named, playerOf, pointOf, swipe, tapSquare } from "./fighting.js";
import { PHONE, PWC, atTable, checkAccessible } from "./harness.js";

const MARKUP = "<b>Ann</b>";
const FIELD = Array(8).fill(".".repeat(12)).join("\n");

/** Waits for a ping on a square, and gives what it says and where it is. */
async function pingOn(page, [x, y]) {
  const ping = page.locator(`.map-ping[transform^="translate(${x * 100 + 50} ${y * 100 + 50})"]`);
  return ping.textContent();
}

test(
  "everyone sees a ping, a ruler counts squares, and neither makes a move",
  atTable(async (table) => {
    const [{ name }] = (await table.api("GET", PWC)).party;
    const phone = await playerOf(table, PWC, MARKUP, name, { ...PHONE, doubleTaps: true });
    const gm = await table.gm();
    // Or it would go to the fight by itself, while it is being sent there.
    await phone.goto("about:blank");
    const fight = await Fight.start(table, PWC, { name: "Field", map: FIELD, foes: ["raider"] });
    const { id } = await fight.fighter(name);
    await fight.overrule("place", { fighter: id, square: [4, 4] });
    await fight.overrule("give-turn", { fighter: id });
    for (const page of [gm, phone]) await page.goto(fight.path);
    const { version } = await fight.shownOn(gm, phone);
    await named(phone, "Show the whole map").click();

    // With the hero picked up, a plain tap on any of these squares would move it.
    await tapSquare(phone, [4, 4]);
    await phone.locator(".token.selected").waitFor();
    const finger = await phone.context().newCDPSession(phone);
    const touchPoints = [await pointOf(phone, [5, 4])];
    await finger.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints });
    assert.equal(await pingOn(gm, [5, 4]), MARKUP);
    await finger.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });

    await named(phone, "Ping").tap();
    const { x, y } = await pointOf(phone, [5, 5]);
    await phone.mouse.dblclick(x, y);
    assert.equal(await pingOn(gm, [5, 5]), MARKUP);
    assert.equal(await named(phone, "Ping").getAttribute("aria-pressed"), "false");

    const advice = (page, text) => page.locator(".map-advice").getByText(text).waitFor();
    await named(phone, "Ruler").tap();
    await swipe(phone, [await pointOf(phone, [4, 4]), await pointOf(phone, [7, 4])]);
    await advice(phone, "3 squares");
    await checkAccessible(phone);
    await tapSquare(phone, [5, 4]);
    await tapSquare(phone, [5, 2]);
    await advice(phone, "2 squares");
    assert.equal(await phone.locator(".map-ruler").textContent(), "2");
    await named(phone, "Done").tap();
    await phone.locator(".map-ruler").waitFor({ state: "detached" });

    const map = phone.getByRole("application");
    for (let press = 0; press < 6; press++) await map.press("+");
    const isInView = async (square) => {
      const [{ x, y }, box] = [await pointOf(phone, square), await map.boundingBox()];
      return x > box.x && x < box.x + box.width && y > box.y && y < box.y + box.height;
    };
    assert(!(await isInView([10, 6])));
    const far = await pointOf(gm, [10, 6]);
    await gm.keyboard.down("Alt");
    await gm.mouse.click(far.x, far.y);
    await gm.keyboard.up("Alt");
    assert.equal(await pingOn(phone, [10, 6]), "GM");
    assert(await isInView([10, 6]));

    for (const key of ["ArrowLeft", "p"]) await gm.keyboard.press(key);
    assert.equal(await pingOn(phone, [9, 6]), "GM");
    for (const key of ["r", "Enter", "ArrowUp", "Enter"]) await gm.keyboard.press(key);
    await advice(gm, "1 square");
    await gm.keyboard.press("Escape");
    await gm.locator(".map-ruler").waitFor({ state: "detached" });

    assert.equal((await fight.state()).version, version);
  }),
);
