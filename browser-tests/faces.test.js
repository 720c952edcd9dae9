// Portraits, emblems, mobs' colours, the ground, and how a hit shows.

import assert from "node:assert/strict";
import { test } from "node:test";

import { Fight, encounterOf, named, playerOf, swipe } from "./fighting.js";
import { ACID, DESKTOP, PWC, atTable, checkAccessible } from "./harness.js";
import { HUGE_HEADERS, coloursOf, fileOf, pngBomb, stripes, turned } from "./pictures.js";

const MARKUP = "<img src=x onerror=alert(1)>";
const FIELD = ["##........", ".......,,.", "..........", "~~........", "~~........"].join("\n");

async function choose(page, file, button = /^Choose/) {
  const chooser = page.waitForEvent("filechooser");
  await page.getByRole("dialog").getByRole("button", { name: button }).click();
  await (await chooser).setFiles(file);
}

async function save(page) {
  await named(page, "Save").click();
  await page.getByRole("dialog").waitFor({ state: "detached" });
}

test(
  "a player crops a photo on a phone, everyone sees it, and a hostile file is never opened",
  atTable(async (table) => {
    const { party } = await table.api("GET", PWC);
    const [mine, other] = party;
    const [phone, gm] = [await playerOf(table, PWC, "Ann", mine.name), await table.gm()];
    await gm.goto(`${PWC}/party`);
    await phone.goto(`${PWC}/party/${other.id}`);
    await phone.getByRole("heading", { name: other.name }).waitFor();
    assert.equal(await phone.locator(".portrait-button").count(), 0);

    await phone.goto(`${PWC}/party/${mine.id}`);
    await named(phone, `Picture of ${mine.name}`).click();
    const photo = await stripes(phone, ["red", "blue"], "image/jpeg");
    await phone.evaluate(() => {
      const decode = window.createImageBitmap;
      window.decoded = 0;
      window.createImageBitmap = (file) => (window.decoded++, decode(file));
    });
    const script = '<svg xmlns="http://www.w3.org/2000/svg" onload="alert(1)"/>';
    const refusals = [
      [fileOf("bomb.png", pngBomb(7200)), /7,200 by 7,200 pixels/],
      ...HUGE_HEADERS.flatMap((file) => [
        [file, /30,000 by 30,000 pixels/],
        [fileOf("script.png", Buffer.from(script)), /not a picture/],
      ]),
      [fileOf("cut.jpg", photo.subarray(0, 30)), /damaged/],
    ];
    for (const [file, words] of refusals) {
      await choose(phone, file);
      await phone.getByRole("alert").filter({ hasText: words }).waitFor();
    }
    assert.equal(await phone.evaluate(() => window.decoded), 0);

    await choose(phone, fileOf("photo.jpg", turned(photo)), "Take a photo");
    assert.equal(await phone.locator("dialog input[capture]").count(), 1);
    await phone.getByRole("slider", { name: "Zoom" }).waitFor();
    await checkAccessible(phone);
    await save(phone);
    const shown = gm.locator("img.face");
    assert.deepEqual(await coloursOf(shown, [0.9, 0.1], [0.1, 0.9]), ["384 by 384", "red", "blue"]);

    await named(phone, `Picture of ${mine.name}`).click();
    await choose(phone, fileOf("wide.png", await stripes(phone, ["red", "lime", "transparent"])));
    const { x, y, width } = await phone.locator(".crop-frame").boundingBox();
    const across = (share) => ({ x: x + width * share, y: y + 100 });
    await swipe(phone, [across(0.75), across(0.25)]);
    const before = await shown.getAttribute("src");
    await save(phone);
    const fresh = gm.locator(`img.face:not([src="${before}"])`);
    assert.deepEqual((await coloursOf(fresh, [0.4, 0.5], [0.6, 0.5])).slice(1), ["green", "clear"]);

    await named(phone, `Picture of ${mine.name}`).click();
    await named(phone, "Remove").click();
    await shown.waitFor({ state: "detached" });
  }),
);

test(
  "foes have emblems or pictures and are told apart, on the ground that the GM chose",
  atTable(async (table) => {
    const foes = [{ use: "raider", count: 2 }, { name: MARKUP }];
    const { id } = await encounterOf(table, PWC, { name: "Ossuary", map: FIELD, foes });
    const gm = await table.gm({ ...DESKTOP, reducedMotion: "no-preference" });
    await gm.goto(`${PWC}/encounters/${id}`);
    await named(gm, `Picture of ${MARKUP}`).click();
    await choose(gm, fileOf("wide.png", await stripes(gm, ["red", "lime", "blue"])));
    await gm.getByRole("slider", { name: "Zoom" }).fill("2");
    for (let press = 0; press < 20; press++) await gm.locator(".crop-frame").press("ArrowRight");
    await save(gm);
    assert.equal((await coloursOf(gm.locator(".builder img.face"), [0.2, 0.5]))[1], "red");
    await gm.locator(".token.foes image").waitFor();

    await gm.getByRole("button", { name: /^Map/ }).click();
    await named(gm, "Choose the ground").click();
    await checkGrounds(gm);
    await named(gm, "Stone").click();
    await gm.locator(".board [data-ground=stone]").waitFor();
    await gm.getByText("Saved", { exact: true }).waitFor();
    await gm.goto(PWC);
    await gm.locator("li", { hasText: "Ossuary" }).locator("[data-ground=stone]").first().waitFor();

    const fight = await Fight.start(table, PWC, "Ossuary");
    await gm.goto(fight.path);
    await gm.locator(".token.foes image").waitFor();
    assert.equal(await gm.locator(".map [data-ground=stone]").count(), 1);
    assert.equal(await gm.locator(".roster .crest.foes .face").count(), 3);
    assert.deepEqual(await gm.locator(".token:has(use) .token-tag").allTextContents(), ["1", "2"]);
    assert.equal(await gm.locator("img[src=x]").count(), 0);

    const buffer = await stripes(gm, ["blue"]);
    await gm.request.post(`/api${PWC}/portraits/creature:raider`, {
      data: buffer,
      headers: { "content-type": "application/octet-stream" },
    });
    await gm.locator(".token.foes image").nth(2).waitFor();

    for (const [campaign, game] of [
      [PWC, "pwc"],
      [ACID, "acid-age"],
    ]) {
      const { creatures } = await table.api("GET", `${campaign}/bestiary`);
      const emblems = await (await gm.request.get(`/assets/emblems/${game}.svg`)).text();
      const lacking = creatures.filter((it) => !it.document && !emblems.includes(`id="${it.use}"`));
      assert.deepEqual(
        lacking.map(({ name }) => name),
        [],
      );
    }
  }),
);

/** On each sample in the dialog, in light and dark, no terrain is lost against the floor. */
async function checkGrounds(page) {
  for (const colorScheme of ["dark", "light"]) {
    await page.emulateMedia({ colorScheme });
    const samples = await page.locator(".grounds .map-terrain").evaluateAll((all) =>
      all.map((sample) => {
        const paint = (selector, property) =>
          getComputedStyle(sample.querySelector(selector))[property];
        const light = (colour) => {
          const [red, green, blue] = colour
            .match(/\d+/g)
            .map((part) => ((part / 255 + 0.055) / 1.055) ** 2.4);
          return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05;
        };
        const floor = paint(".map-ground", "fill");
        const against = (colour) =>
          Math.max(light(colour) / light(floor), light(floor) / light(colour));
        const [rough, wall] = [
          paint(".map-texture.rough", "stroke"),
          paint(".wall .body", "fill"),
        ].map(against);
        return { name: sample.dataset.ground, floor, rough, wall };
      }),
    );
    assert.equal(new Set(samples.slice(1).map(({ floor }) => floor)).size, 9);
    assert.deepEqual(
      samples.slice(1).filter(({ rough, wall }) => rough < 3 || wall < 2),
      [],
    );
  }
  await checkAccessible(page);
}

test(
  "mobs keep their own colours, and a player who is denied numbers still sees a hit",
  atTable(async (table) => {
    const { party } = await table.api("GET", ACID);
    const hero = party.find(({ kind }) => kind === "character");
    const phone = await playerOf(table, ACID, "Ann", hero.name);
    await table.api("PATCH", ACID, { hides_numbers: true });
    const map = Array(10).fill(".".repeat(14)).join("\n");
    const bands = [..."ABCDEFGHI"].map((letter) => ({
      use: "gnoll",
      name: `Band ${letter}`,
      mob: 2,
    }));
    // Or it would go to the fight by itself, while it is being sent there.
    await phone.goto("about:blank");
    const mobs = await Fight.start(table, ACID, { name: "Mobs", map, foes: bands });
    await phone.goto(mobs.path);
    await phone.locator(".token.foes use").first().waitFor({ state: "attached" });
    const fills = await phone
      .locator(".token.foes .body")
      .evaluateAll((all) => all.map((it) => getComputedStyle(it).fill));
    assert.equal(new Set(fills).size, bands.length);

    await phone.goto("about:blank");
    const fight = await Fight.start(table, ACID, { name: "Bear", map: FIELD, foes: ["cave-bear"] });
    const bear = await fight.fighter("Cave Bear");
    await fight.overrule("give-turn", { fighter: (await fight.fighter(hero.name)).id });
    await phone.emulateMedia({ reducedMotion: "no-preference" });
    await phone.goto(fight.path);
    await named(phone, "Auto").waitFor();
    assert.equal(await named(phone, "Hint").count(), 0);
    assert.equal(await phone.locator(".token.foes .life").count(), 0);
    const card = phone.locator(`.roster [data-fighter="${bear.id}"]`);
    assert.match(await card.textContent(), /Health unknown/);
    await checkAccessible(phone);

    await phone.evaluate(() => {
      const animate = Element.prototype.animate;
      window.shaken = [];
      Element.prototype.animate = function (...how) {
        window.shaken.push(this.getAttribute("class"));
        return animate.apply(this, how);
      };
    });
    const life = async () => (await fight.fighter("Cave Bear")).life.now;
    const shakenByNextWound = async () => {
      const before = await life();
      while ((await life()) === before) await fight.send({ do: "auto" });
      await fight.shownOn(phone);
      return phone.evaluate(() => window.shaken.splice(0));
    };
    assert((await shakenByNextWound()).some((classes) => classes.includes("foes")));
    assert.equal(await card.locator(".hit").count(), 1);
    await phone.emulateMedia({ reducedMotion: "reduce" });
    assert.deepEqual(await shakenByNextWound(), []);
  }),
);
