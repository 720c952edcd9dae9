// Preparing a scenario in the builder, with a mouse and with a finger.

import assert from "node:assert/strict";
import { test } from "node:test";

import { ACID, DESKTOP, PHONE, PWC, atTable, checkAccessible } from "./harness.js";

const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
const see = (page, text) => page.getByText(text).locator("visible=true").first().waitFor();
const settled = (page) => page.locator('.chance[aria-busy="false"]').waitFor();
const dialog = (page) => page.getByRole("dialog").last();
const field = (page, name) => dialog(page).locator(`[name="${name}"]`);
const MAP = "..........\n".repeat(6);

async function submit(page, name) {
  await press(dialog(page), name);
  await page.getByRole("dialog").waitFor({ state: "detached" });
}

async function choose(page, menu, item) {
  await page.getByRole("button", { name: menu }).click();
  await press(page.locator(".menu"), item);
}

/** Picks from a long list, or types a new name. */
async function pick(page, button, name) {
  await press(dialog(page).or(page.locator("main")).last(), button);
  await page.getByRole("searchbox").fill(name);
  await dialog(page).locator(".choice").first().click();
  await page.getByRole("searchbox").waitFor({ state: "detached" });
}

/** The builder, open on a new encounter. Spots are in squares. */
async function builder(table, campaign, body, device = DESKTOP) {
  const { id } = await table.api("POST", `${campaign}/encounters`, { body });
  return reopen(table, campaign, id, device);
}

async function reopen(table, campaign, id, device = DESKTOP) {
  const page = await table.gm(device);
  await page.goto(`${campaign}/encounters/${id}`);
  await settled(page);
  const onScreen = async (...spots) => {
    await page.locator(".board").evaluate((board) => board.scrollIntoView({ block: "end" }));
    return page
      .locator(".board-map > svg > g")
      .evaluate(
        (scene, spots) =>
          spots
            .map(([x, y]) => new DOMPoint(x * 100, y * 100).matrixTransform(scene.getScreenCTM()))
            .map(({ x, y }) => ({ x, y })),
        spots,
      );
  };
  const touch = await page.context().newCDPSession(page);
  const finger = (type, ...touchPoints) =>
    touch.send("Input.dispatchTouchEvent", { type, touchPoints });
  return {
    page,
    id,
    async tap(spot) {
      const [{ x, y }] = await onScreen(spot);
      await (device.hasTouch ? page.touchscreen.tap(x, y) : page.mouse.click(x, y));
    },
    async drag(...spots) {
      const [first, ...rest] = await onScreen(...spots);
      if (device.hasTouch) {
        await finger("touchStart", first);
        for (const point of rest) await finger("touchMove", point);
        // A finger that lifts while moving flings, and the next tap only stops that.
        await page.waitForTimeout(150);
        return finger("touchEnd");
      }
      await page.mouse.move(first.x, first.y);
      await page.mouse.down();
      for (const { x, y } of rest) await page.mouse.move(x, y, { steps: 3 });
      await page.mouse.up();
    },
    async saved() {
      await settled(page);
      return table.api("GET", `${campaign}/documents/${id}`);
    },
  };
}

/** "0,0 4,0 | 1,1 2,2" is two lines. */
const lines = (text) =>
  text.split(" | ").map((line) => line.split(" ").map((spot) => spot.split(",").map(Number)));

for (const [size, device] of Object.entries({ mouse: DESKTOP, finger: PHONE })) {
  test(
    `${size}: a dungeon is drawn and furnished, keeps its names whole, and starts`,
    atTable(async (table) => {
      const foes = [
        { use: "brute", at: [8, 1] },
        { use: "raider", at: [8, 4] },
      ];
      const { page, tap, drag, saved } = await builder(table, PWC, { map: MAP, foes }, device);
      assert.equal(await page.getByRole("button", { name: "Thin wall" }).count(), 0);
      await press(page, "Scenario");

      await press(page, "Thin wall");
      await drag([5.1, 0.1], [5.2, 3], [4.9, 5.9]);
      await tap([2.5, 5.05]);
      await press(page, "Window");
      await tap([5.05, 0.5]);
      await press(page, "Door");
      await tap([4.95, 2.5]);
      await press(page, "Erase");
      await drag([5.05, 4.1], [5.05, 4.9]);
      assert.deepEqual((await saved()).body.walls, lines("5,1 5,2 | 5,3 5,4 | 5,5 5,6 | 2,5 3,5"));
      await press(page, "Undo");
      await press(page, "Zone");
      await drag([9.5, 0.5], [9.5, 2.5]);
      await tap([9.5, 2.5]);

      await choose(page, "Place", "Chest");
      await tap([3.5, 0.5]);
      await pick(page, "Add item", "Coins");
      await press(page, "More: Number of Coins");
      await pick(page, "Add item", "Rusty key");
      await checkAccessible(page);
      await submit(page, "Add");
      await drag([3.5, 0.5], [3.5, 1], [3.5, 1.5]);

      await choose(page, "Place", "Lever");
      await tap([7.5, 5.5]);
      await dialog(page).getByLabel("Door at 5, 2").check();
      await submit(page, "Add");
      await choose(page, "Place", "Trap");
      await tap([6.5, 2.5]);
      await press(page, "Add an effect");
      await dialog(page).getByLabel("Does").selectOption("inflict");
      await dialog(page).getByLabel("Inflict").selectOption("Stunned");
      await checkAccessible(page);
      await submit(page, "Add");
      await choose(page, "Place", "Sign");
      await tap([4.5, 4.5]);
      await field(page, "text").fill("<b>Keep out</b>");
      await submit(page, "Add");
      await press(page, "Add a challenge");
      await field(page, "name").fill("Runes");
      await field(page, "virtue").selectOption("wisdom");
      await press(page, "Add to price of an attempt");
      await field(page, "item").selectOption("Coins");
      await submit(page, "Add");

      await choose(page, "More for Raider", "Arrival and posture");
      await field(page, "arrives").selectOption({ label: "When Door 1 opens" });
      await submit(page, "Save");
      await choose(page, "More for Brute", "Arrival and posture");
      await field(page, "guards").selectOption("Zone 1");
      await dialog(page).getByRole("switch").check();
      await submit(page, "Save");
      await press(page, "Add an objective");
      await dialog(page).getByLabel("Brute").check();
      await checkAccessible(page);
      await submit(page, "Add");
      await page.getByRole("switch", { name: /^Fog/ }).check();

      await tap([5.05, 2.5]);
      await field(page, "name").fill("Gate");
      await field(page, "key").selectOption("Rusty key");
      await field(page, "challenge").selectOption("Runes");
      await submit(page, "Save");
      await press(page, "Edit Zone 1");
      await field(page, "name").fill("gate");
      await press(dialog(page), "Save");
      await see(page, "The name Gate is taken");
      await field(page, "name").fill("Altar");
      await submit(page, "Save");
      await choose(page, "More for Brute", "Edit");
      await field(page, "name").first().fill("Warden");
      await submit(page, "Save");

      const { body } = await saved();
      assert.deepEqual(body, {
        name: "New encounter",
        map: MAP,
        fog: true,
        walls: lines("5,1 5,2 | 5,3 5,6 | 2,5 3,5"),
        windows: lines("5,0 5,1"),
        doors: [{ name: "Gate", from: [5, 2], to: [5, 3], key: "Rusty key", challenge: "Runes" }],
        zones: [{ name: "Altar", squares: lines("9,0 9,1")[0] }],
        chests: [{ at: [3, 1], items: [{ use: "coins", quantity: 2 }, { name: "Rusty key" }] }],
        levers: [{ at: [7, 5], doors: ["Gate"] }],
        traps: [{ at: [6, 2], effects: [{ inflict: "Stunned" }] }],
        signs: [{ at: [4, 4], text: "<b>Keep out</b>" }],
        challenges: [{ name: "Runes", virtue: "wisdom", takes: [{ item: "Coins" }] }],
        objectives: [{ defeat: ["Warden"] }],
        foes: [
          { ...foes[0], name: "Warden", guards: "Altar", unaware: true },
          { ...foes[1], arrives: "Gate" },
        ],
      });
      await see(page, "chance that the party gets through");
      await checkAccessible(page);

      await choose(page, "More for Gate", "Remove");
      await see(page, /Lever at 7, 5 no longer works it. Raider is now there from the start/);
      assert.equal((await saved()).body.foes[1].arrives, undefined);
      await press(page.locator(".toast"), "Undo");
      await choose(page, "More for Warden", "Remove");
      await see(page, "The objective “Defeat Warden” is gone too");
      await press(page.locator(".toast"), "Undo");
      assert.deepEqual((await saved()).body, body);

      await press(page, "Start");
      await page.waitForURL("**/fights/*");
    }),
  );

  test(
    `${size}: a typed item is given and dropped from an Acid Age sheet`,
    atTable(async (table) => {
      const { party } = await table.api("GET", ACID);
      const page = await table.player(ACID, "Ann", device);
      await press(page, `Play as ${party[0].name}`);
      await see(page, "Your character");
      await page.goto(`${ACID}/party/${party[0].id}`);
      await pick(page, "Add item", "Amber bead");
      await page.getByRole("spinbutton", { name: "Amber bead" }).fill("30");
      await page.keyboard.press("Tab");
      await page.waitForResponse((it) => it.url().endsWith("/fights"));
      await choose(page, "More for Amber bead", "Give to…");
      await field(page, "to").selectOption({ label: party[2].name });
      await field(page, "How many").fill("12");
      await checkAccessible(page);
      await submit(page, "Give");
      await see(page, `gives 12 × Amber bead to ${party[2].name}`);
      await choose(page, "More for Amber bead", "Drop some…");
      await submit(page, "Drop");
      const after = (await table.api("GET", ACID)).party;
      const beads = ({ body }) => body.items?.find(({ name }) => name === "Amber bead")?.quantity;
      assert.deepEqual(after.slice(0, 3).map(beads), [17, undefined, 12]);
    }),
  );
}

test(
  "an Acid Age scene with no foes has a reaction check, a card and a start",
  atTable(async (table) => {
    const zones = [
      {
        name: "Far bank",
        squares: [
          [9, 2],
          [9, 3],
        ],
      },
    ];
    const { page, tap, saved } = await builder(table, ACID, { name: "Ford", map: MAP, zones });
    await choose(page, "Place", "Trap");
    await tap([5.5, 2.5]);
    await press(page, "Add to reaction");
    await field(page, "stat").selectOption("primal");
    await field(page, "difficulty").fill("2");
    await field(page, "increment").fill("1");
    await submit(page, "Add");
    await press(page, "Add an objective");
    await field(page, "goal").selectOption("hold");
    await field(page, "hold").selectOption("Far bank");
    await submit(page, "Add");
    const { traps, objectives } = (await saved()).body;
    assert.deepEqual(traps, [
      { at: [5, 2], reaction: { stat: "primal", difficulty: 2, increment: 1 } },
    ]);
    assert.deepEqual(objectives, [{ hold: "Far bank", rounds: 3 }]);
    await see(page, "chance that the party gets through");

    await page.goto(ACID);
    const card = page.getByRole("listitem").filter({ hasText: "Hold Far bank for 3 rounds" });
    await see(card, "No foes");
    await press(card, "Start Ford");
    await page.waitForURL("**/fights/*");
  }),
);

test(
  "a wave and a guard follow their door and zone through a renaming, and are freed by a removal",
  atTable(async (table) => {
    const foes = ["brute", "raider"].map((use, row) => ({ use, at: [8, row] }));
    const { page, saved } = await builder(table, PWC, {
      map: MAP,
      doors: [{ name: "Gate", from: [5, 2], to: [5, 3] }],
      zones: [{ name: "Altar", squares: lines("9,0 9,1")[0] }],
      foes,
    });
    const roles = async () => (await saved()).body.foes.map((it) => [it.arrives, it.guards]);
    await choose(page, "More for Brute", "Arrival and posture");
    await field(page, "arrives").selectOption({ label: "In a later round" });
    await field(page, "round").fill("4");
    await field(page, "guards").selectOption("Altar");
    await submit(page, "Save");
    await choose(page, "More for Raider", "Arrival and posture");
    await field(page, "arrives").selectOption({ label: "When Gate opens" });
    await submit(page, "Save");
    assert.deepEqual(await roles(), [
      [4, "Altar"],
      ["Gate", undefined],
    ]);

    for (const [from, to] of Object.entries({ Gate: "Hatch", Altar: "Well" })) {
      await press(page, `Edit ${from}`);
      await field(page, "name").fill(to);
      await submit(page, "Save");
    }
    assert.deepEqual(await roles(), [
      [4, "Well"],
      ["Hatch", undefined],
    ]);
    await see(page, "Guards Well");

    await choose(page, "More for Hatch", "Remove");
    await saved();
    await press(page, "Edit Well");
    await submit(page, "Remove");
    const { body } = await saved();
    assert.deepEqual([body.doors, body.zones], [undefined, undefined]);
    assert.deepEqual(body.foes, [{ ...foes[0], arrives: 4 }, foes[1]]);
  }),
);

test(
  "the forecast gives the likeliest reason for a stalemate, and every warning can be read",
  atTable(async (table) => {
    const { page } = await builder(table, PWC, { map: MAP, foes: [{ use: "brute" }] });
    const amend = (route, more) =>
      page.route(route, async (it) =>
        it.fulfill({ json: { ...(await (await it.fetch()).json()), ...more } }),
      );
    await amend("**/chance", {
      decided_by: [
        { text: "Defeat Brute", ending: "heroes", chance: 0.7 },
        { text: "Could not reach the Well", ending: "stalemate", chance: 0.1 },
        { text: "Could not reach Brute", ending: "stalemate", chance: 0.2 },
      ],
    });
    await amend("**/layout", { warnings: ["one", "two", "three", "the fourth warning"] });
    await page.reload();
    await see(page, "The likeliest stalemate: Could not reach Brute.");
    await page.getByText("1 more warning").click();
    await see(page, "The fourth warning");
  }),
);

/** Six squares by four, from an origin that is not zero, with a slanting wall. */
function mapFile() {
  const point = ([x, y]) => ({ x: x + 2, y: y + 1 });
  const blank =
    "iVBORw0KGgoAAAANSUhEUgAAADwAAAAoAQAAAACKwKRSAAAAGUlEQVR42mP8z8DAwMDA8JGJAQpGGbRgAADqvwJAlp4rAgAAAABJRU5ErkJggg==";
  return JSON.stringify({
    resolution: { map_origin: point([0, 0]), map_size: { x: 6, y: 4 }, pixels_per_grid: 10 },
    line_of_sight: lines("3,0 3,1 | 3,2 3.25,4").map((line) => line.map(point)),
    portals: [{ bounds: lines("3,1 3,2")[0].map(point), closed: true }],
    image: blank,
  });
}

async function drop(page, name, content) {
  const dataTransfer = await page.evaluateHandle(
    ([name, content]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([content.bytes ? new Uint8Array(content.bytes) : content], name));
      return transfer;
    },
    [name, content],
  );
  for (const type of ["dragover", "drop"])
    await page.dispatchEvent(".board", type, { dataTransfer });
}

test(
  "a dropped Universal VTT file replaces the map, which can then be cut, resized and undone",
  atTable(async (table) => {
    const foes = [
      { use: "brute", at: [4, 1] },
      { use: "raider", at: [9, 0] },
    ];
    const { page, tap, saved } = await builder(table, PWC, {
      map: MAP,
      foes,
      signs: [{ at: [9, 5] }],
    });
    const before = await saved();
    const uploads = [];
    page.on("request", (request) => request.url().includes("/maps") && uploads.push(request));
    await drop(page, "huge.dd2vtt", { bytes: (150 << 20) + 1 });
    await see(page, "the limit is 150 MB");
    assert.equal(uploads.length, 0);
    await submit(page, "Close");

    await drop(page, "cellar.dd2vtt", mapFile());
    await see(page, "Took out 1 sign.");
    await submit(page, "Close");
    const { body, staging } = await saved();
    assert.deepEqual(body.walls, lines("3,0 3,1 | 3,2 3.25,4"));
    assert.deepEqual(
      [body.map, body.doors[0].from, staging.picture.width],
      ["......\n".repeat(4), [3, 1], 6],
    );
    const layout = await table.api("GET", `${PWC}/encounters/${before.id}/layout`);
    assert.deepEqual(
      layout.fighters.slice(-2).map(({ at }) => at),
      lines("4,1 5,0")[0],
    );

    await press(page, "Erase");
    await tap([3.05, 2.5]);
    assert.deepEqual((await saved()).body.walls, lines("3,0 3,1 | 3.125,3 3.25,4"));
    await press(page, "Undo");
    await choose(page, /^Map/, "Change the size");
    await field(page, "Rows").fill("3");
    await submit(page, "Resize");
    assert.deepEqual((await saved()).body.walls, lines("3,0 3,1 | 3,2 3.125,3"));
    for (let step = 0; step < 2; step++) await press(page, "Undo");
    const undone = await saved();
    assert.deepEqual([undone.body, undone.staging.picture], [before.body, undefined]);
  }),
);

test(
  "a phone imports a map by a button, and is told why a file that is no map is refused",
  atTable(async (table) => {
    const { page, saved } = await builder(table, ACID, {}, PHONE);
    const send = async (name, text) => {
      const [chooser] = await Promise.all([
        page.waitForEvent("filechooser"),
        press(page, "Import a map"),
      ]);
      await chooser.setFiles({
        name,
        mimeType: "application/octet-stream",
        buffer: Buffer.from(text),
      });
    };
    await send("notes.uvtt", "Not a map");
    await page.getByRole("dialog", { name: "Nothing was imported" }).waitFor();
    assert.match(table.errors.pop(), /400/);
    await submit(page, "Close");
    await send("cellar.uvtt", mapFile());
    await page.locator(".board-map [data-kind=door]").waitFor();
    assert.equal((await saved()).body.doors.length, 1);
    assert(await page.locator(".board-map [data-kind=door]").isVisible());
    await checkAccessible(page);
  }),
);

test(
  "walls and doors that are drawn out of reach outlast a reload, on top of another tab's",
  atTable(async (table) => {
    const one = await builder(table, PWC, { map: MAP, walls: lines("0.5,5.25 9.5,5.75") });
    const other = await reopen(table, PWC, one.id);
    const draw = async ({ page, drag, tap }, x) => {
      await press(page, "Thin wall");
      await drag([x, 0], [x, 2]);
      await press(page, "Door");
      await tap([x, 1.5]);
    };
    await one.page.route("**/documents/*", (route) => route.abort());
    await draw(one, 4);
    await draw(other, 7);
    await other.saved();
    await one.page.goto("about:blank");
    await one.page.unroute("**/documents/*");
    await one.page.goBack();
    const { walls, doors } = (await one.saved()).body;
    assert.deepEqual(walls, lines("0.5,5.25 9.5,5.75 | 7,0 7,1 | 4,0 4,1"));
    assert.deepEqual(
      doors.map(({ from }) => from),
      lines("7,1 4,1")[0],
    );
    table.errors = table.errors.filter((error) => !error.includes("ERR_FAILED"));
  }),
);

test(
  "a map's file makes a new encounter, whose card shows its walls",
  atTable(async (table) => {
    const page = await table.gm();
    await page.goto(PWC);
    const [chooser] = await Promise.all([
      page.waitForEvent("filechooser"),
      choose(page, "New encounter", "Import a Universal VTT map"),
    ]);
    const buffer = Buffer.from(mapFile());
    await chooser.setFiles({ name: "cellar.df2vtt", mimeType: "application/octet-stream", buffer });
    await page.waitForURL("**/encounters/*");
    await page.goto(PWC);
    const card = page.locator(".tile").last();
    await see(card, "Cellar");
    assert.equal(await card.locator("image, [data-kind=door]").count(), 2);
  }),
);

test(
  "a map with nothing on it is given no chance until it has a foe",
  atTable(async (table) => {
    const body = { name: "Bare", map: "......\n".repeat(6) };
    const { id } = await table.api("POST", `${PWC}/encounters`, { body });
    const gm = await table.gm();
    await gm.goto(`${PWC}/encounters/${id}`);
    await settled(gm);
    await see(gm, "Nothing stands in the party’s way yet.");
    await table.api("PATCH", `${PWC}/documents/${id}`, { body: { foes: ["raider"] } });
    await gm.reload();
    await see(gm, "chance that the heroes win");
  }),
);
