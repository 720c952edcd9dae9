// What must stay readable on a small screen, in the dark theme and over a picture.

import assert from "node:assert/strict";
import { test } from "node:test";

import { Fight } from "./fighting.js";
import { ACID, PHONE, PWC, atTable } from "./harness.js";

const LAPTOP = { viewport: { width: 1280, height: 800 } };
const FIELD = ["......,,", "......,,", "........"].join("\n");

/** The text of each match that the screen, or anything around it, cuts off. */
function cutOff(page, selector, frame) {
  return page.locator(selector).evaluateAll((all, frame) => {
    const isCut = (it) => {
      const [inner, outer] = [it, it.closest(frame)].map((box) => box.getBoundingClientRect());
      return inner.left < outer.left || inner.right > outer.right || inner.bottom > outer.bottom;
    };
    return all.length > 0 ? all.filter(isCut).map((it) => it.textContent) : ["nothing matched"];
  }, frame);
}

/** WCAG's ratio between two of an element's colours, each given as a selector and a property. */
function contrast(page, ...paints) {
  return page.evaluate((paints) => {
    const [dim, bright] = paints
      .map(([selector, property]) => getComputedStyle(document.querySelector(selector))[property])
      .map((colour) => colour.match(/\d+/g).map((part) => ((part / 255 + 0.055) / 1.055) ** 2.4))
      .map(([red, green, blue]) => 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05)
      .sort();
    return bright / dim;
  }, paints);
}

async function checkGround(page) {
  for (const colorScheme of ["light", "dark"]) {
    await page.emulateMedia({ colorScheme });
    const rough = await contrast(page, [".map-texture.rough", "stroke"], [".map-ground", "fill"]);
    assert(rough >= 3, `rough ground has a contrast of ${rough} in the ${colorScheme}`);
    // With an outline this far from the fill, one or the other stands out from any picture.
    assert((await contrast(page, [".map-numbers", "fill"], [".map-numbers", "stroke"])) >= 9);
  }
}

test(
  "nothing in a fight is cut off, lost in the dark or mistaken for another",
  atTable(async (table) => {
    const fight = await Fight.start(table, PWC, {
      name: "Pedlar",
      map: FIELD,
      surprised: "heroes",
      challenges: [
        { name: "Work the great rusted winch of the outer gate", virtue: "power", successes: 3 },
      ],
      foes: [
        {
          name: "Pedlar of the long road",
          weapons: ["sword", "bow", "maul"],
          items: ["apple", "healing-draught", "bomb", "fire-flask", "throwing-darts"],
          spells: ["fire-bolt", "stone-grip", "lullaby", "frost-needle", "thunderclap"],
          hearts: 20,
        },
      ],
    });
    const [laptop, phone] = [await table.gm(LAPTOP), await table.gm(PHONE)];
    for (const page of [laptop, phone]) await page.goto(fight.path);
    await fight.shownOn(laptop, phone);

    const tops = await laptop.locator(".chip").evaluateAll((all) => all.map((it) => it.offsetTop));
    assert(new Set(tops).size >= 3, "there are too few actions to tell");
    assert.deepEqual(await cutOff(laptop, ".chip", ".chips"), []);
    assert.deepEqual(await cutOff(phone, ".track :is(b, button)", ".fight"), []);

    const momentum = phone.getByText(/^Momentum \d on Pedlar/);
    const hasMomentum = ({ conditions }) => conditions.some(({ text }) => /on Pedlar/.test(text));
    while (!(await fight.state()).fighters.some(hasMomentum)) await fight.send({ do: "auto" });
    await momentum.first().waitFor();
    assert.deepEqual(await cutOff(phone, ".roster .tags .badge", ".fighter-face"), []);

    await checkGround(laptop);

    const foes = ["Slings", "Spears", "Clubs"].map((name) => ({ name, mob: 2 }));
    const mobs = await Fight.start(table, ACID, { name: "Mobs", map: FIELD, foes });
    await laptop.goto(mobs.path);
    await mobs.shownOn(laptop);
    await checkGround(laptop);
    const colours = (selector, property) =>
      laptop
        .locator(selector)
        .evaluateAll((all, property) => all.map((it) => getComputedStyle(it)[property]), property);
    const onMap = new Set(await colours(".token.foes .body", "fill"));
    assert.equal(onMap.size, 3);
    assert.deepEqual(new Set(await colours(".roster .crest.foes", "backgroundColor")), onMap);
  }),
);
