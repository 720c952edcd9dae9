// Preparing, as a GM and a player do it, at desktop and at phone size.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";

import { ACID, DESKTOP, PHONE, PWC, atTable, checkAccessible } from "./harness.js";

const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
const open = (page, name) => page.getByRole("link", { name, exact: true }).click();
const see = (page, text) => page.getByText(text).locator("visible=true").first().waitFor();

/** Presses a button in the dialog, and waits for the dialog to go. */
async function submit(page, name) {
  await press(page.getByRole("dialog"), name);
  await page.getByRole("dialog").waitFor({ state: "detached" });
}

async function choose(page, menu, item) {
  await press(page, menu);
  await press(page.locator(".menu"), item);
}

async function upload(page, ask, name, buffer) {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), ask()]);
  await chooser.setFiles({ name, mimeType: "application/octet-stream", buffer });
}

async function stored(table, campaign, name) {
  const { documents } = await table.api("GET", `${campaign}/documents`);
  return documents.find((doc) => doc.name === name);
}

/** Waits until the builder has saved, laid out and weighed everything so far. */
const settled = (page) => page.locator('.chance[aria-busy="false"]').waitFor();

/** The middle of a square of the builder's map, on the screen. */
async function square(page, [x, y]) {
  await page.locator(".board-map").scrollIntoViewIfNeeded();
  const point = await page
    .locator(".board-map > svg > g")
    .evaluate(
      (scene, [x, y]) =>
        new DOMPoint(x * 100 + 50, y * 100 + 50).matrixTransform(scene.getScreenCTM()).toJSON(),
      [x, y],
    );
  return [point.x, point.y];
}

for (const [size, device] of Object.entries({ desktop: DESKTOP, phone: PHONE })) {
  const tap = async (page, at) => {
    const point = await square(page, at);
    await (device.hasTouch ? page.touchscreen.tap(...point) : page.mouse.click(...point));
  };

  test(
    `${size}: a player joins, makes a PWC hero and keeps the sheet, and the GM sees it live`,
    atTable(async (table) => {
      const gm = await table.gm(device);
      await gm.goto(PWC);
      await press(gm, "Invite players");
      await gm.waitForFunction(() => document.querySelector(".qr")?.naturalWidth > 0);
      await checkAccessible(gm);
      const ann = await table.player(PWC, "Ann", device);
      await see(gm.getByRole("dialog"), "Ann");

      await open(ann, "Make a character");
      await ann.getByRole("textbox", { name: "Name" }).fill("Ula");
      for (const name of [/^Zora/, /^Bow/, /^Healing Draught/]) {
        await ann.getByRole("button", { name }).click();
      }
      await press(ann, "Create character");
      // Five in eight, rounded as a fight's options round it.
      await ann
        .getByRole("button", { name: /Roll Wisdom d8/ })
        .getByText("62%")
        .waitFor();
      await press(ann, "Hearts: set to 1");
      await press(ann, "More: Healing Draught");
      await press(ann, "Add weapon");
      await ann
        .getByRole("dialog")
        .getByRole("button", { name: /^Sword/ })
        .click();
      await choose(ann, "More for Sword", "Take in hand");
      await ann.getByRole("heading", { name: "Sword In hand" }).waitFor();
      await checkAccessible(ann);
      const { body } = await stored(table, PWC, "Ula");
      assert.deepEqual([body.wounds, body.items[0].quantity], [2, 2]);

      await gm.goto(`${PWC}/party`);
      await see(gm, "Played by Ann");
      await press(gm, "Night’s rest");
      await see(ann, "Hearts 3 of 3");
      await press(gm, "Awards");
      await submit(gm, "Give");
      await see(ann, "Hearts 4 of 4");

      await ann.getByRole("button", { name: /Roll Wisdom/ }).click();
      await see(ann.locator("body > :not(main)"), /Ula.*Wisdom/);
    }),
  );

  test(
    `${size}: an Acid Age hero is held to 15 points, and spends an award`,
    atTable(async (table) => {
      const ann = await table.player(ACID, "Ann", device);
      await open(ann, "Make a character");
      await ann.getByRole("textbox", { name: "Name" }).fill("Ula");
      for (const name of ["Fierce 3", "Dark 2", "Primal 1"]) await press(ann, name);
      await ann.getByRole("button", { name: /^Blood Rot/ }).click();
      await ann.getByRole("button", { name: /^Waking Nightmares/ }).click();
      await see(ann, "3 points left");
      assert(await ann.getByRole("button", { name: /^Call Back the Dead/ }).isDisabled());
      await press(ann, "Create character");
      await see(ann, "Health 7 of 7");

      const gm = await table.gm(device);
      await gm.goto(`${ACID}/party`);
      await press(gm, "Awards");
      await press(gm, "More: Points each");
      await submit(gm, "Give");
      await see(ann, "7 points to spend");
      await ann.getByRole("button", { name: /^Presence 1/ }).click();
      await submit(ann, "Buy");
      await see(ann, "Willpower 3 of 3");

      await choose(gm, "More for the party", "Add a follower");
      await gm.getByRole("button", { name: /^Tribal Warrior/ }).click();
      await gm.getByRole("spinbutton", { name: /^Mob/ }).fill("5");
      await gm.getByRole("combobox", { name: /^Commander/ }).selectOption("Ula");
      await submit(gm, "Save");
      await open(ann, "Party");
      await see(ann, "Follows Ula");
    }),
  );

  test(
    `${size}: the GM builds an encounter on a map, watches the odds and starts it`,
    atTable(async (table) => {
      const [gm, ann] = [await table.gm(device), await table.player(PWC, "Ann")];
      await press(ann, "Play as Tarn");
      await gm.goto(PWC);
      await choose(gm, "New encounter", "Start from nothing");
      await gm.getByRole("textbox", { name: "Name" }).fill("Ford");
      await press(gm, "Add a foe");
      await gm.getByRole("searchbox").fill("brute");
      await gm.getByRole("button", { name: /^Brute/ }).click();
      const chance = async () => {
        await settled(gm);
        return Number((await gm.locator(".chance .big").innerText()).match(/\d+/));
      };
      const againstOne = await chance();
      for (let more = 0; more < 4; more++) await press(gm, "More: Number of Brute");
      assert((await chance()) < againstOne - 10);

      await press(gm, "Add a map");
      await press(gm, "Wall");
      await gm.mouse.move(...(await square(gm, [7, 1])));
      await gm.mouse.down();
      await gm.mouse.move(...(await square(gm, [7, 3])), { steps: 4 });
      await gm.mouse.up();
      await press(gm, "Move");
      await settled(gm);
      const { id, body } = await stored(table, PWC, "Ford");
      assert.deepEqual(
        body.map.split("\n", 5).map((row) => row[7]),
        [...".###."],
      );

      const tarn = async () =>
        (await table.api("GET", `${PWC}/encounters/${id}/layout`)).fighters[0].at;
      for (const to of [
        [6, 8],
        [7, 2],
      ]) {
        await tap(gm, await tarn());
        await tap(gm, to);
        await settled(gm);
      }
      await see(gm, "Tarn cannot stand there.");
      await settled(gm);
      assert.deepEqual(await tarn(), [6, 8]);

      const picture = await gm.screenshot();
      await upload(
        gm,
        () => choose(gm, "Map 16 × 10", "Put a picture under it"),
        "map.png",
        picture,
      );
      await gm.locator(".board-map image").waitFor();
      await press(gm, "Undo");
      await gm.locator(".board-map image").waitFor({ state: "detached" });

      await press(gm, "Start");
      await Promise.all([gm, ann].map((page) => page.waitForURL("**/fights/*")));
    }),
  );

  test(
    `${size}: creatures are made, pasted, deleted and restored, and fought in three taps`,
    atTable(async (table) => {
      const gm = await table.gm(device);
      await gm.goto(`${ACID}/bestiary`);
      await press(gm, "New creature");
      await gm.getByRole("textbox", { name: "Name" }).fill("Mud Toad");
      await gm.getByRole("spinbutton", { name: /^Fierce/ }).fill("4");
      await choose(gm, "Add to weapons", "Club");
      await choose(gm, "Add to weapons", "Something new…");
      await gm.getByRole("textbox", { name: "Name" }).last().fill("Tongue");
      await gm.reload();
      await press(gm, "New creature");
      await checkAccessible(gm);
      await submit(gm, "Save");
      const { body } = await stored(table, ACID, "Mud Toad");
      assert.deepEqual([body.fierce, ...body.weapons.map((it) => it.name)], [4, "Club", "Tongue"]);

      await press(gm, "Import");
      await gm.getByLabel("Or paste text").fill("Name;Fierce;Defence\nMud Eel;lots;7");
      await see(gm.getByRole("alert"), /row 2/i);
      await gm.getByLabel("Or paste text").fill("Name;Fierce;Defence\nMud Eel;OOO;7");
      await see(gm, "Found 1 creature.");
      await checkAccessible(gm);
      await submit(gm, "Import");
      await gm.getByRole("searchbox").fill("mud eel");
      await choose(gm, "More for Mud Eel", "Delete");
      await see(gm, "No creature matches");
      await press(gm, "Undo");
      await gm.getByRole("heading", { name: "Mud Eel" }).waitFor();

      await gm.goto(ACID);
      await open(gm, "Quick fight");
      await press(gm, "Add Mud Eel to the fight");
      await press(gm, "Fight");
      await gm.waitForURL("**/fights/*");
    }),
  );

  test(
    `${size}: a campaign takes a house rule, is exported, deleted and imported again`,
    atTable(async (table) => {
      const gm = await table.gm(device);
      await press(gm, "New campaign");
      await gm.getByRole("textbox", { name: "Name" }).fill("Long Winter");
      await gm.getByRole("radio", { name: "Acid Age" }).check();
      await checkAccessible(gm);
      await press(gm, "Create");
      await see(gm, "No encounters yet");
      await open(gm, "Settings");
      await gm.getByRole("switch", { name: "Morale" }).click();
      await gm.getByRole("heading", { name: "Morale House rule" }).waitFor();
      const [download] = await Promise.all([
        gm.waitForEvent("download"),
        press(gm, "Export as TOML"),
      ]);
      const file = await readFile(await download.path());
      assert.match(String(file), /morale = false/);

      await gm.goto("/");
      await choose(gm, "More for Long Winter", "Delete");
      await see(gm, "Deleted campaigns (1)");
      await upload(gm, () => press(gm, "Import"), download.suggestedFilename(), file);
      await gm.getByRole("heading", { name: "Long Winter", level: 1 }).waitFor();
    }),
  );
}

test(
  "every screen is accessible, in each game, size and scheme",
  atTable(async (table) => {
    const passes = [
      [PWC, DESKTOP, "light"],
      [PWC, PHONE, "dark"],
      [ACID, DESKTOP, "dark"],
      [ACID, { ...PHONE, viewport: { width: 340, height: 700 } }, "light"],
    ];
    for (const [campaign, device, colorScheme] of passes) {
      const gm = await table.gm({ ...device, colorScheme });
      const { documents } = await table.api("GET", `${campaign}/documents`);
      const first = (kind) => documents.find((doc) => doc.kind === kind).id;
      const paths = ["", "/party", "/party/new", `/party/${first("character")}`, "/bestiary"];
      paths.push("/rules", "/settings", `/encounters/${first("encounter")}`);
      for (const path of ["/", ...paths.map((path) => campaign + path)]) {
        await gm.goto(path);
        await gm.locator("main h1").waitFor();
        if (path.includes("encounters")) await settled(gm);
        await checkAccessible(gm);
      }
      await gm.close();
    }
  }),
);

test(
  "markup in every name is shown as text",
  atTable(async (table) => {
    const marked = (what) => `<b id="markup">${what}</b><img src=x>"'&amp;`;
    await table.api("PATCH", ACID, { name: marked("campaign") });
    const gear = { name: marked("gear"), description: marked("about gear") };
    const bodies = {
      gear: { ...gear, list: "weapons" },
      creature: { weapons: [gear] },
      character: { presence: 3, weapons: [gear] },
      follower: { mob: 2, commander: marked("character") },
      encounter: {
        map: `${".".repeat(9)}\n`.repeat(9),
        foes: [{ use: "gnoll", name: marked("foe") }],
      },
    };
    const ids = {};
    for (const [kind, keys] of Object.entries(bodies)) {
      const body = { name: marked(kind), description: marked(`about ${kind}`), ...keys };
      ids[kind] = (await table.api("POST", `${ACID}/documents`, { kind, body })).id;
    }
    const [gm, player] = [await table.gm(), await table.player(ACID, marked("player"))];
    const shows = async (page, names) => {
      for (const name of names) await see(page, marked(name));
      assert.equal(await page.locator('#markup, img[src="x"]').count(), 0);
    };
    await press(player, `Play as ${marked("character")}`);
    await shows(player, ["campaign", "player", "character"]);
    await checkAccessible(player);
    for (const [path, ...names] of [
      ["/", "campaign"],
      [ACID, "campaign", "encounter", "about encounter", "foe", "character", "follower", "player"],
      [`${ACID}/party`, "character", "follower", "player"],
      [`${ACID}/party/new`, "gear", "about gear"],
      [`${ACID}/party/${ids.character}`, "character", "about character", "gear"],
      [`${ACID}/bestiary`, "creature", "about creature", "gear"],
      [`${ACID}/encounters/${ids.encounter}`, "foe", "character", "follower"],
      [`${ACID}/settings`, "campaign", "player", "gear"],
    ]) {
      await gm.goto(path);
      await shows(gm, names);
    }
    const stranger = await table.visitor(PHONE);
    await stranger.goto((await table.api("GET", `${ACID}/links`)).invitation.link);
    await shows(stranger, ["campaign"]);
  }),
);

test(
  "a well-equipped sheet prints on one page",
  atTable(async (table) => {
    const gm = await table.gm();
    for (const [campaign, name] of [
      [PWC, "Tarn"],
      [ACID, "Oba"],
    ]) {
      const { id } = await stored(table, campaign, name);
      const { gear } = await table.api("GET", `${campaign}/vocabulary`);
      const lists = Object.entries(gear).filter(([, it]) => it.in_creation && !it.single);
      const body = Object.fromEntries(
        lists.map(([list, { known }]) => [list, known.slice(0, 6).map(({ id }) => id)]),
      );
      await table.api("PATCH", `${campaign}/documents/${id}`, { body });
      await gm.goto(`${campaign}/party/${id}`);
      await gm.getByRole("heading", { name, level: 1 }).waitFor();
      for (const format of ["A4", "Letter"]) {
        assert.equal(String(await gm.pdf({ format })).match(/\/Type \/Page\b/g).length, 1);
      }
    }
  }),
);

test(
  "the rulebook is searched, and a link opens at its rule",
  atTable(async (table) => {
    const page = await table.visitor(PHONE);
    await page.goto("/rules#acid.carry-over");
    const { y } = await page.locator(".rule:target").boundingBox();
    assert(y > 50 && y < 200);
    await page.getByRole("searchbox").fill("momentum");
    assert.equal(await page.locator("#found h3").first().innerText(), "Momentum");
    assert(await page.locator("#book").isHidden());
  }),
);

test(
  "an open sheet catches up after a restart, and is shut when its link is revoked",
  atTable(async (table) => {
    const ann = await table.player(PWC, "Ann");
    await press(ann, "Play as Tarn");
    await see(ann, "Your character");
    await open(ann, "Tarn");
    await see(ann, "Hearts 3 of 3");
    await table.kill();
    await table.start();
    const { id, player } = await stored(table, PWC, "Tarn");
    await table.api("PATCH", `${PWC}/documents/${id}`, { body: { wounds: 1 } });
    await see(ann, "Hearts 2 of 3");
    await table.api("DELETE", `${PWC}/players/${player}`);
    await see(ann, "You need a link");
    // The browser itself logs each request that was cut off or refused.
    table.errors = table.errors.filter((error) => !error.startsWith("Failed to load resource"));
  }),
);
