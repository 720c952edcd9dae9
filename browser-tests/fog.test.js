import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { Fight, emptyCampaign, named, playerOf, pointOf, swipe, tapSquare } from "./fighting.js";
import { PHONE, atTable, checkAccessible } from "./harness.js";

const SHUT_IN = [
  [
    [6, 0],
    [6, 1],
  ],
  [
    [6, 2],
    [6, 6],
    [0, 6],
  ],
];
const DOOR = { from: [6, 1], to: [6, 2], state: "locked" };
const GUARD = { name: "Guard", hearts: 9, unaware: true, at: [5, 5] };
const TARN = {
  name: "Tarn",
  hearts: 9,
  weapons: [{ name: "Stick" }],
  items: ["bomb", { name: "Coins", quantity: 3 }],
};

/** Both have one room of six by six, in which a guard sleeps behind a screen. */
const screen = [
  [4, 6],
  [4, 4],
  [5, 4],
];
const common = { name: "Cells", fog: true, surprised: "nobody", first: "heroes" };
const PLAIN = {
  ...common,
  map: "............\n".repeat(9),
  walls: [...SHUT_IN, screen],
  doors: [DOOR],
  foes: [GUARD],
};
const FULL = {
  ...common,
  description: "The crown is under the altar",
  map: "........##..\n".repeat(3) + ".......~~,,.\n".repeat(3) + "##...~~....#\n".repeat(3),
  walls: [
    SHUT_IN[0],
    [
      [6, 2],
      [6, 3],
    ],
    [
      [6, 4],
      [6, 6],
      [0, 6],
    ],
    screen,
    [
      [6, 6],
      [12, 6],
    ],
  ],
  doors: [
    { name: "Behind the arras", from: [6, 3], to: [6, 4], secret: true },
    DOOR,
    { name: "Vault", from: [10, 3], to: [11, 3], key: "Great key" },
    { name: "Cell", from: [7, 4], to: [7, 5] },
    { name: "Hatch", from: [3, 6], to: [3, 7] },
  ],
  zones: [{ name: "Altar", squares: [[11, 0]] }],
  traps: [
    { name: "Darts", at: [0, 5], effects: [{ damage: 1 }] },
    { name: "Pit", at: [7, 1], effects: [{ damage: 2 }] },
  ],
  chests: [{ at: [6, 0], items: ["great-key"] }],
  piles: [{ at: [6, 4], items: ["coins"] }],
  levers: [{ at: [6, 5], doors: ["Vault"] }],
  signs: [{ at: [7, 0], text: "Speak, friend" }],
  challenges: [{ name: "Riddle", virtue: "wisdom", at: [11, 1], successes: 3 }],
  foes: [
    { name: "Ogre", unaware: true, at: [6, 2] },
    { ...GUARD, description: "It fears fire" },
    { name: "Wraith", arrives: "Vault", at: [2, 4] },
  ],
};

/** A picture whose first room is always the same. */
async function picture(page, elsewhere) {
  const base64 = await page.evaluate((elsewhere) => {
    const canvas = Object.assign(document.createElement("canvas"), { width: 600, height: 450 });
    const pen = canvas.getContext("2d");
    pen.fillStyle = elsewhere;
    pen.fillRect(0, 0, 600, 450);
    pen.fillStyle = "tan";
    pen.fillRect(0, 0, 300, 300);
    return canvas.toDataURL().split(",")[1];
  }, elsewhere);
  return Buffer.from(base64, "base64");
}

async function dungeon(table, gm, encounter, colour) {
  const campaign = await emptyCampaign(table, "pwc");
  const hero = await table.api("POST", `${campaign}/documents`, { kind: "character", body: TARN });
  const { id } = await table.api("POST", `${campaign}/encounters`, { body: encounter });
  const data = await picture(gm, colour);
  const { key } = await (await gm.request.post(`/api${campaign}/pictures`, { data })).json();
  const staging = { places: { [hero.id]: [1, 1] }, picture: { key, x: 0, y: 0, width: 12 } };
  await table.api("PATCH", `${campaign}/documents/${id}`, { staging });
  const phone = await playerOf(table, campaign, "Pat", "Tarn");
  const fight = await Fight.start(table, campaign, encounter.name, 3);
  return { campaign, fight, phone, key, encounter: id };
}

const FIGHTER_KEYS = [
  "order",
  "turn",
  "fighter",
  "commander",
  "about",
  "target",
  "caught",
  "explorer",
];

/** JSON with names in place of fighters' ids, and no others. */
function withoutIds(text, names) {
  const clean = (key, value) => {
    if (typeof value === "number" && FIGHTER_KEYS.includes(key)) return names.get(value) ?? value;
    if (Array.isArray(value)) return value.map((item) => clean(key, item));
    if (
      ["id", "player", "you", "campaign", "characters"].includes(key) &&
      !(value instanceof Object)
    )
      return "id";
    if (key === "object" || key === "url") return value.replace(/s?\/\d+(?=\/[ft]|$)|&of=.*/g, "");
    if (!(value instanceof Object)) return value;
    return Object.fromEntries(Object.entries(value).map(([key, it]) => [key, clean(key, it)]));
  };
  return clean("", JSON.parse(text));
}

/** The answer to every route that can be read, and to a few commands that are refused. */
async function allThatIsSent({ campaign, fight, phone, key, encounter }, ogre) {
  const { paths } = JSON.parse(readFileSync(new URL("../docs/openapi.json", import.meta.url)));
  const state = await (await phone.request.get(`/api${fight.path}`)).json();
  const names = new Map((await fight.state()).fighters.map(({ id, name }) => [id, name]));
  const sent = [];
  const note = async (what, reply) => {
    const isJson = reply.headers()["content-type"] === "application/json";
    const body = isJson
      ? withoutIds(await reply.text(), names)
      : (await reply.body()).toString("hex");
    sent.push([what, reply.status(), body]);
    // The table takes 100 requests a second from one address.
    await sleep(15);
  };
  const get = async (what, path) => note(what, await phone.request.get(path));

  const values = { campaign: campaign.split("/")[2], fight: fight.path.split("/")[4], key };
  Object.assign(values, { id: encounter, fighter: ogre, column: 0, row: 0 });
  for (const [route, methods] of Object.entries(paths)) {
    if (!methods.get || !route.includes("{campaign}") || route.endsWith("/notices")) continue;
    const path = route.replace(/{(\w+)}/g, (_, name) => values[name]);
    await get(route, route.includes("tiles") ? `${path}?squares=ffffffffffffffff` : path);
  }
  const api = `/api${fight.path}`;
  await get("news", `${api}?since=${Math.max(0, state.version - 1)}&lines=1000`);
  for (const { id, name } of state.fighters) await get(name, `${api}/fighters/${id}/reach`);
  for (const { url } of state.tiles) await get("tile", url);
  for (const { id, action, area, squares } of state.offers.filter((it) => it.squares.length > 0)) {
    for (const square of area ? [...squares, [7, 1]] : ["0,5", "6,3", "6,2", "8,0"]) {
      await get(`${action} ${square}`, `${api}/odds?offer=${id}&square=${square}`);
    }
  }
  for (const square of ["6,2", "6,3", "8,0", "10,0"].map((it) => it.split(",").map(Number))) {
    const command = { do: "explore", fighter: 0, offer: "go", square };
    const data = { id: `${square} ${state.version}`, version: state.version, command };
    await note(`go ${square}`, await phone.request.post(`${api}/commands`, { data }));
  }
  const page = await (await phone.request.get(fight.path)).text();
  assert.doesNotMatch(page, new RegExp(`Ogre|Wraith|Darts|Vault|arras|crown|fears|Riddle|${key}`));
  return sent;
}

test(
  "two dungeons that differ only in what is unseen send a player the same bytes, ids aside",
  atTable(async (table) => {
    const gm = await table.gm();
    const pair = [await dungeon(table, gm, PLAIN, "navy"), await dungeon(table, gm, FULL, "red")];
    const full = pair[1].fight;
    const ogre = (await full.fighter("Ogre")).id;
    for (const { phone, fight, campaign } of pair) {
      await phone.goto(fight.path);
      await phone.evaluate(async (notices) => {
        const stream = new EventSource(notices);
        window.heard = [];
        stream.onmessage = ({ data }) => window.heard.push(JSON.parse(data).kind);
        await new Promise((resolve) => (stream.onopen = resolve));
      }, `/api${campaign}/notices`);
    }
    const compare = async () => {
      // No fighter has this id in the plain one.
      assert.deepEqual(await allThatIsSent(pair[1], ogre), await allThatIsSent(pair[0], 99));
      const drawn = ({ phone }) =>
        phone
          .locator(".map-scene, .map-fog")
          .evaluateAll((all) =>
            all.map((it) =>
              new XMLSerializer().serializeToString(it).replace(/data-id="\d+"/g, ""),
            ),
          );
      assert.deepEqual(await drawn(pair[1]), await drawn(pair[0]));
    };
    const inBoth = async (act) => {
      for (const { fight, phone } of pair) await fight.after(phone, () => act(phone, fight));
      await compare();
    };
    await compare();
    await inBoth((phone) => tapSquare(phone, [2, 3]));

    await full.overrule("door", { door: 2, state: "closed" });
    await full.overrule("trap", { trap: 1, state: "sprung" });
    await full.overrule("place", { fighter: ogre, square: [6, 3] });
    await full.overrule("edit", { fighter: ogre, sheet: { speed: 9 } });
    await compare();

    // From here the guard is in sight, and the secret door is at hand.
    await inBoth((phone) => tapSquare(phone, [5, 3]));
    assert.equal((await full.fighter("Guard")).status, "standing");
    for (let turns = 0; turns < 4; turns++) await inBoth((_, fight) => fight.send({ do: "skip" }));
    const [plain, secret] = await Promise.all(
      pair.map((it) => it.phone.evaluate(() => window.heard)),
    );
    assert(plain.length > 6);
    assert.deepEqual(secret, plain);
  }),
);

test(
  "the GM uncovers by finger, looks through the players' eyes, and works what is hidden",
  atTable(async (table) => {
    const gm = await table.gm(PHONE);
    const { fight, phone } = await dungeon(table, gm, FULL, "red");
    for (const page of [gm, phone]) await page.goto(fight.path);
    const tokens = (page) => page.locator(".token").count();
    const known = async () => (await fight.state()).scene.fog[0];
    const tool = async (name) => {
      await named(gm, "GM's tools").tap();
      await named(gm, name).tap();
    };
    await fight.shownOn(gm, phone);
    assert.deepEqual([await tokens(gm), await tokens(phone)], [4, 1]);
    assert.equal(await gm.locator(".token.unaware, .token.awaited").count(), 3);

    await named(gm, "Show the whole map").tap();
    await tool("Uncover or cover the map");
    await named(gm, "1×1").tap();
    const stroke = async () => swipe(gm, [await pointOf(gm, [7, 0]), await pointOf(gm, [10, 0])]);
    await fight.after(gm, stroke);
    assert.equal(await known(), "......?----?");
    await phone.locator(".map-thing.sign").waitFor();
    await checkAccessible(gm);
    await named(gm, "Cover").tap();
    await fight.after(gm, stroke);
    assert.equal(await known(), "......??????");
    await named(gm, "Done").tap();

    await named(gm, "See what the players see").tap();
    await gm.locator(".map-fog:not(.veiled)").waitFor();
    await gm.locator(".token.foes").first().waitFor({ state: "detached" });
    await named(gm, "See what the players see").tap();
    await gm.locator(".token.awaited").waitFor();

    await tapSquare(gm, [0, 5]);
    await fight.after(phone, () => named(gm, "Found").tap());
    assert.equal(await phone.locator(".map-thing.trap").count(), 1);
    await tapSquare(gm, [5.5, 3]);
    await checkAccessible(gm);
    await fight.after(phone, () => named(gm, "Reveal").tap());
    assert.equal(await phone.locator(".map-door").count(), 2);

    await named(gm, "More about Wraith").tap();
    await fight.after(phone, () => named(gm, "Bring in now").tap());
    await phone.locator(".fighter", { hasText: "Wraith" }).waitFor();
  }),
);
