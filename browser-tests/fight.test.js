import assert from "node:assert/strict";
import { test } from "node:test";

import {
  Fight,
  emptyCampaign,
  encounterOf,
  named,
  playerOf,
  pointOf,
  swipe,
  tapSquare,
} from "./fighting.js";
import { ACID, PWC, atTable, checkAccessible } from "./harness.js";

const MARKUP = `<img src=x onerror="window.ran=1"><b>&amp;</b>'`;
const FIELD = "........\n........\n........\n........\n........";

/** A player makes a character on a phone, and the GM starts a fight, which the phone joins. */
async function sitDown(table, game, encounter, name = "Wren") {
  const campaign = await emptyCampaign(table, game);
  const phone = await table.player(campaign, name === "Wren" ? "Pat" : MARKUP);
  await phone.goto(`${campaign}/party/new`);
  await phone.getByLabel("Name", { exact: true }).last().fill(name);
  await named(phone, "Create character").tap();
  await phone.waitForURL(/party\/\d+$/);
  await phone.getByRole("heading", { name }).first().waitFor();

  await encounterOf(table, campaign, encounter);
  const gm = await table.gm();
  await gm.goto(campaign);
  await gm.getByRole("button", { name: `Start ${encounter.name}` }).click();
  await Promise.all([gm, phone].map((page) => page.waitForURL(/fights\/\d+$/)));
  return { gm, phone, fight: new Fight(table, campaign, gm.url().split("/").at(-1)) };
}

/** The player's move, by touch alone: a blow if a foe is in reach, and otherwise tactics. */
async function playOnPhone(phone, { prompt, offers, fighters, map }) {
  const foes = fighters.filter(({ side }) => side === "foes");
  const blow = offers.find(
    ({ refused, action, target }) =>
      !refused && action === "Attack" && foes.some(({ id }) => id === target),
  );
  if (prompt.kind === "turn" && !blow) return named(phone, "Auto").tap();
  if (prompt.kind === "turn") {
    const foe = foes.find(({ id }) => id === blow.target);
    if (map) await tapSquare(phone, foe.squares[0]);
    else await phone.locator(".fighter-face", { hasText: foe.name }).tap();
  }
  await phone.locator("button.way").first().tap();
  return prompt.kind;
}

async function playToTheEnd({ gm, phone, fight }) {
  const checked = new Set();
  for (let steps = 0; steps < 300; steps++) {
    const state = await fight.shownOn(gm, phone);
    const { kind, fighter } = state.prompt;
    const players = fighter in state.gm.players;
    if (!checked.has(`${kind} ${players}`))
      for (const page of [gm, phone]) await checkAccessible(page);
    checked.add(`${kind} ${players}`);
    if (kind === "over") return checked;
    if (!players) await fight.after(gm, () => named(gm, "Auto").click());
    else {
      const seen = await (await phone.request.get(`/api${fight.path}`)).json();
      await fight.after(phone, () => playOnPhone(phone, seen));
    }
  }
  assert.fail("The fight did not end.");
}

async function finish({ gm, phone }) {
  await phone.getByRole("heading", { name: /^The (heroes|foes) win$/ }).waitFor();
  await named(gm, "Finish and update the sheets").click();
  await phone.getByRole("link", { name: "See the party" }).tap();
  await phone.getByText("Wren").first().waitFor();
}

test(
  "a whole fight of Power Wisdom Courage, on a map",
  atTable(async (table) => {
    const foes = [{ name: "Raider", hearts: 2, tactics: "basic", at: [3, 2] }];
    const encounter = { name: "Lane", map: FIELD, first: "foes", surprised: "nobody", foes };
    const seats = await sitDown(table, "pwc", encounter);
    const prompts = await playToTheEnd(seats);
    assert(prompts.has("turn true") && prompts.has("answer true"), [...prompts].join());
    assert((await seats.gm.locator(".log .die").count()) >= 2);
    await finish(seats);
  }),
);

test(
  "a whole fight of Acid Age, without a map",
  atTable(async (table) => {
    const heroes = [{ use: "tribal-warrior", name: "Spears", mob: 8 }];
    const encounter = { name: "Ford", first: "heroes", heroes, foes: [{ use: "gnoll", mob: 3 }] };
    const seats = await sitDown(table, "acid-age", encounter);
    assert((await playToTheEnd(seats)).has("turn true"));
    await finish(seats);
  }),
);

/** Tarn's turn, on a phone and on the GM's desk, far from any foe. */
async function tarnsTurn(table) {
  const [gm, phone] = [await table.gm(), await playerOf(table, PWC, "Pat", "Tarn")];
  const foes = [{ name: "Raider", at: [7, 4] }];
  const fight = await Fight.start(table, PWC, { name: "Field", map: FIELD, foes });
  const { id, fighters } = { ...(await fight.fighter("Tarn")), ...(await fight.state()) };
  for (const other of fighters.filter((one) => one.side === "heroes" && one.id !== id)) {
    await fight.overrule("remove", { fighter: other.id });
  }
  await fight.overrule("place", { fighter: id, square: [0, 0] });
  await Promise.all([gm.goto(fight.path), phone.waitForURL(`**${fight.path}`)]);
  await fight.shownOn(gm, phone);
  return { gm, phone, fight, id, at: async () => (await fight.fighter("Tarn")).squares[0] };
}

test(
  "a token moves by drag, by tap then tap and by keyboard, and two fingers zoom",
  atTable(async (table) => {
    const { gm, phone, fight, at } = await tarnsTurn(table);
    const path = [await pointOf(phone, [0, 0]), await pointOf(phone, [2, 1])];
    await fight.after(phone, () => swipe(phone, path));
    assert.deepEqual(await at(), [2, 1]);
    await fight.after(gm, () => named(gm, "Undo").click());

    await fight.after(phone, async () => {
      await tapSquare(phone, [0, 0]);
      await tapSquare(phone, [1, 2]);
    });
    assert.deepEqual(await at(), [1, 2]);
    await fight.after(gm, () => gm.keyboard.press("Control+z"));

    await gm.getByRole("application").focus();
    await fight.after(gm, async () => {
      for (const key of ["Enter", "ArrowRight", "ArrowRight", "Enter"])
        await gm.keyboard.press(key);
    });
    assert.deepEqual(await at(), [2, 0]);

    const width = async () => (await pointOf(phone, [1, 0])).x - (await pointOf(phone, [0, 0])).x;
    const [before, { x, y }] = [await width(), await pointOf(phone, [4, 2])];
    const apart = (by) => [
      { x: x + by, y },
      { x: x + 2 * by, y },
    ];
    await swipe(phone, apart(-30), apart(30));
    assert(Math.abs((await width()) / before - 2) < 0.05);
  }),
);

test(
  "a mob moves with one drag",
  atTable(async (table) => {
    const phone = await playerOf(table, ACID, "Pat", "Oba");
    const heroes = [
      { use: "tribal-warrior", name: "Spears", mob: 4, commander: "Oba", at: [2, 2] },
    ];
    const body = { name: "Plain", map: FIELD, heroes, foes: [{ use: "gnoll", at: [7, 4] }] };
    const fight = await Fight.start(table, ACID, body);
    const { id, squares } = await fight.fighter("Spears");
    await fight.overrule("give-turn", { fighter: id });
    await phone.waitForURL(`**${fight.path}`);
    await fight.shownOn(phone);
    const path = [await pointOf(phone, squares[0]), await pointOf(phone, [5, 0])];
    await fight.after(phone, () => swipe(phone, path));
    const moved = (await fight.fighter("Spears")).squares;
    assert.equal(moved.length, 4);
    assert(
      moved.every(([x, y]) => x >= 4 && y <= 2),
      JSON.stringify(moved),
    );
  }),
);

test(
  "a phone shows a mob its enemy, attacks in two taps with every figure, and ends the turn in one",
  atTable(async (table) => {
    const phone = await playerOf(table, ACID, "Pat", "Oba");
    const map = `${".".repeat(20)}\n`.repeat(7);
    const heroes = [
      { use: "tribal-warrior", name: "Spears", mob: 7, commander: "Oba", at: [2, 3] },
    ];
    const foes = [{ name: "Ogre", health: 50, at: [17, 3] }];
    const fight = await Fight.start(table, ACID, {
      name: "Plain",
      map,
      first: "heroes",
      heroes,
      foes,
    });
    const [spears, ogre] = [await fight.fighter("Spears"), await fight.fighter("Ogre")];
    await fight.overrule("give-turn", { fighter: spears.id });
    await phone.waitForURL(`**${fight.path}`);
    await phone.reload();
    await fight.shownOn(phone);
    const { width } = phone.viewportSize();
    assert((await pointOf(phone, [17, 3])).x < width);
    assert((await named(phone, "End turn").boundingBox()).x < width - 50);
    const { turn } = await fight.after(phone, () => named(phone, "End turn").tap());
    assert.notEqual(turn, spears.id);

    const beside = [Math.max(...spears.squares.map(([x]) => x)) + 1, 3];
    await fight.overrule("place", { fighter: ogre.id, square: beside });
    await fight.overrule("give-turn", { fighter: spears.id });
    const { offers } = await fight.shownOn(phone);
    assert(offers.some(({ action, refused }) => action === "Attack" && !refused));
    assert.equal(await phone.locator(".chip[aria-pressed=true]").innerText(), "Close in");
    await checkAccessible(phone);
    await tapSquare(phone, beside);
    const { log } = await fight.after(phone, () => phone.locator("button.way").first().tap());
    assert(
      log.some(({ text }) => text.includes("with 7 figures")),
      JSON.stringify(log),
    );
  }),
);

test(
  "an update leaves a drag and a half-typed roll alone, and a reload keeps the prompt",
  atTable(async (table) => {
    const { gm, phone, fight, id, at } = await tarnsTurn(table);
    const [from, to] = [await pointOf(gm, [0, 0]), await pointOf(gm, [3, 3])];
    await gm.mouse.move(from.x, from.y);
    await gm.mouse.down();
    await gm.mouse.move(to.x, to.y, { steps: 3 });
    await fight.overrule("place", { fighter: (await fight.fighter("Raider")).id, square: [4, 3] });
    await fight.after(gm, () => gm.mouse.up());
    assert.deepEqual(await at(), [3, 3]);

    await fight.overrule("give-turn", { fighter: id });
    await named(phone, "Standing orders").tap();
    await phone.getByLabel("Roll real dice").tap();
    await checkAccessible(phone);
    await named(phone, "Close").tap();
    await fight.after(phone, () => phone.locator("button.way").first().tap());
    await phone.reload();
    const faces = phone.getByLabel("Or the faces");
    await faces.fill("5");
    await checkAccessible(phone);
    await fight.send({ do: "orders", fighter: id, auto: "answers" });
    await phone.waitForResponse(`**/api${fight.path}?since=*`);
    assert.equal(await faces.inputValue(), "5");
    await phone.reload();
    assert.equal(await faces.inputValue(), "5");
    const { log } = await fight.after(phone, () => faces.press("Enter"));
    assert(log.some(({ dice }) => String(dice?.faces) === "5"));
  }),
);

test(
  "a player takes a hint; the GM brings in a hidden foe, reveals it, edits it, paints a wall and calls an end",
  atTable(async (table) => {
    const { gm, phone, fight } = await tarnsTurn(table);
    await named(phone, "Hint").tap();
    await phone.locator(".way.best", { hasText: "wins" }).first().waitFor();
    await checkAccessible(phone);
    const tool = async (name) => {
      await named(gm, "GM's tools").click();
      await named(gm, name).click();
    };
    await gm.getByText("Heroes win").waitFor();
    await tool("Bring in reinforcements");
    await gm.getByLabel("Hidden").check();
    await checkAccessible(gm);
    await fight.after(gm, () => named(gm, "Add Brute").click());
    await fight.shownOn(phone);
    assert(!(await phone.content()).includes("Brute"));

    await named(gm, "More about Brute").click();
    await checkAccessible(gm);
    await fight.after(gm, () => named(gm, "Reveal").click());
    await named(gm, "More about Brute").click();
    await named(gm, "Edit anything").click();
    await gm.getByLabel("Name").first().fill("Gruff");
    await checkAccessible(gm);
    await fight.after(gm, () => named(gm, "Save").click());
    await named(phone, "More about Gruff").waitFor();

    await tool("Paint the map");
    const { x, y } = await pointOf(gm, [2, 0]);
    const { map } = await fight.after(gm, () => gm.mouse.click(x, y));
    assert.equal(map[0], "..#.....");
    await named(gm, "Done").click();

    await gm.locator(".log .rule").last().click();
    await gm.getByRole("dialog").getByText("ruling").first().waitFor();
    await named(gm, "Close").click();
    await tool("End the fight");
    await named(gm, "Stalemate").click();
    await phone.getByRole("heading", { name: "Stalemate" }).waitFor();
  }),
);

test(
  "markup in every name is shown as text",
  atTable(async (table) => {
    const foe = {
      name: `${MARKUP} foe`,
      description: MARKUP,
      at: [3, 2],
      weapons: [{ name: MARKUP }],
      spells: [{ name: MARKUP, effect: "damage", range: 20 }],
    };
    const challenges = [{ name: MARKUP, virtue: "power" }];
    const terms = { map: FIELD, first: "foes", surprised: "nobody", challenges };
    const { gm, phone, fight } = await sitDown(
      table,
      "pwc",
      { name: MARKUP, ...terms, foes: [foe] },
      MARKUP,
    );
    const characters = [(await table.api("GET", `${fight.campaign}/documents`)).documents[0].id];
    await gm
      .getByRole("button", { name: `Cast ${MARKUP}` })
      .first()
      .click();
    await fight.after(gm, () => gm.locator("button.way").first().click());
    await phone.locator(".dock-head p", { hasText: MARKUP }).waitFor();
    await fight.after(phone, () => phone.locator("button.way").first().tap());
    await table.api("POST", `${fight.campaign}/calls`, {
      characters,
      stat: "power",
      successes: 1,
      text: MARKUP,
    });
    await named(phone, `Roll for ${MARKUP}`).tap();
    await gm.locator("#toasts").getByText(MARKUP).waitFor();
    await named(gm, `More about ${foe.name}`).click();

    // A token's name shows only while it is pointed at.
    await gm.locator(".token-words", { hasText: MARKUP }).first().waitFor({ state: "attached" });
    const places = [
      [gm, ["h1", ".roster", ".dock", ".log", ".track", "dialog"]],
      [phone, ["h1", ".roster", ".call h3", ".roll"]],
    ];
    for (const [page, parts] of places) {
      for (const part of parts) await page.locator(part, { hasText: MARKUP }).first().waitFor();
      assert.equal(await page.locator("img[src=x]").count(), 0);
      assert.equal(await page.evaluate(() => window.ran), undefined);
    }
  }),
);

test(
  "the tray rolls, charts the odds, keeps the GM's secrets and carries a call for a check",
  atTable(async (table) => {
    const [gm, phone] = [await table.gm(), await playerOf(table, ACID, "Pat", "Oba")];
    await gm.goto(ACID);
    await named(gm, "Dice").click();
    for (const die of ["d6", "d6"]) await named(gm, `Add a ${die}`).click();
    await gm.getByText("Exactly 7: 16.7%").waitFor();
    await gm.getByLabel("GM only").check();
    await named(gm, "Roll").click();
    await gm.locator(".roll", { hasText: "GM only" }).waitFor();
    await checkAccessible(gm);

    await gm.getByLabel("Dice to roll").fill("3d10>7");
    await gm.locator(".notice .example").first().waitFor();

    await named(gm, "Call for a check").click();
    await gm.getByLabel("What has to be done").fill("Cross the tar");
    await checkAccessible(gm);
    await named(gm, "Ask them").click();
    await named(phone, "Roll for Oba").tap();
    await gm.locator(".roll", { hasText: "Oba" }).waitFor();
    await phone.locator(".roll").first().waitFor();
    assert.equal(await phone.locator(".roll").count(), 1);
    await checkAccessible(phone);
  }),
);

test(
  "a weapon's real dice are typed in apart, as faces or as counts, and its wear shows on the card",
  atTable(async (table) => {
    const campaign = await emptyCampaign(table, "acid-age");
    const fight = await Fight.start(table, campaign, {
      name: "Bear",
      first: "heroes",
      rules: { wear: true },
      heroes: [{ name: "Oba", fierce: 1, weapons: [{ name: "Pike", dice: 3 }] }],
      foes: [{ name: "Bear", health: 9 }],
    });
    const gm = await table.gm();
    await gm.goto(fight.path);
    await fight.send({ do: "orders", fighter: (await fight.fighter("Oba")).id, by_hand: true });
    const press = (name) => fight.after(gm, () => named(gm, name).click());
    const attack = () => fight.after(gm, () => gm.locator("button.way").first().click());
    const card = gm.locator(".fighter", { hasText: "Oba" }).first();

    await attack();
    await press("0");
    await gm.getByText("Oba rolls for Pike (+3)").waitFor();
    await gm.getByLabel("Or the faces").fill("1 2 3");
    await press("Enter");
    await card.getByText("Pike (+2 of +3)").waitFor();

    await press("Skip");
    await attack();
    await press("0");
    await press("0");
    await gm.getByText("How many of the dice for Oba's Pike show 1?").waitFor();
    await checkAccessible(gm);
    await press("2");
    await card.getByText("Pike (+0 of +3)").waitFor();
  }),
);
