// Takes the pictures in docs/images from the sample campaigns. `scripts/screenshots` runs it.

import assert from "node:assert/strict";
import { fileURLToPath } from "node:url";

import { Fight, encounterOf, named, playerOf } from "./fighting.js";
import { ACID, PHONE, PWC, Table } from "./harness.js";

const WIDE = { viewport: { width: 1520, height: 900 } };
const DARK = { colorScheme: "dark" };
const SHARP = { deviceScaleFactor: 2 };

const table = await Table.open();

async function shoot(page, name) {
  await page.mouse.move(0, 0);
  // Long enough for the last blow's flourish to fade.
  await page.waitForTimeout(1800);
  const path = fileURLToPath(new URL(`../docs/images/${name}.png`, import.meta.url));
  await page.screenshot({ path });
  console.log(path);
}

/** A fight of this encounter, played by tactics until it is as wanted. */
async function fightAt(campaign, encounter, wanted) {
  for (let seed = 1; seed <= 50; seed++) {
    const fight = await Fight.start(table, campaign, encounter, seed);
    for (let state = await fight.state(); state.round < 10; state = await fight.state()) {
      const who = state.fighters.find(({ id }) => id === state.prompt.fighter);
      if (!who) break;
      if (wanted({ ...state, who })) return fight;
      await fight.send({ do: "auto" });
    }
  }
  throw new Error(`No fight of ${encounter} came out as wanted.`);
}

const canAttack = (fromRound, name) => (state) =>
  state.round >= fromRound &&
  state.prompt.kind === "turn" &&
  (name ? state.who.name === name : state.who.side === "heroes") &&
  state.offers.some(({ action, refused }) => ["Attack", "Close in"].includes(action) && !refused);

async function open(fight, page) {
  await page.goto(fight.path);
  await fight.shownOn(page);
  if ((await page.locator("body").getAttribute("data-role")) === "gm") {
    await page.locator(".forecast").waitFor();
  }
  return page;
}

try {
  const [light, dark] = [await table.gm(WIDE), await table.gm({ ...WIDE, ...DARK })];
  await light.goto(PWC);
  await shoot(light, "campaign");
  await dark.goto(`${ACID}/encounters/${(await encounterOf(table, ACID, "Mammoth hunt")).id}`);
  await dark.getByText(/\d%/).first().waitFor();
  await shoot(dark, "builder");

  await dark.goto(`${ACID}/party`);
  await dark.getByRole("link", { name: "Oba" }).first().click();
  await shoot(dark, "sheet");

  const trek = (action) => table.api("POST", `${ACID}/land/actions`, { action });
  const { yours } = await table.api("GET", `${ACID}/land`);
  await trek({ do: "forage", who: yours[1] });
  const [{ id: check }] = (await table.api("GET", `${ACID}/land`)).trek.checks;
  await trek({ do: "roll", check, faces: [9, 7] });
  for (const to of ["E5", "F5", "G5"]) await trek({ do: "travel", to, die: 6 });
  await trek({ do: "camp" });
  await trek({ do: "travel", to: "H5", die: 8 });
  await light.goto(`${ACID}/land`);
  await light.locator(".traveller summary").nth(1).click();
  await shoot(light, "land");

  await light.goto(`${PWC}/settings`);
  await named(light, "New gear").click();
  await named(light, "Trait").click();
  await light.getByLabel("Name", { exact: true }).fill("Barbed");
  await named(light, "Add an effect").click();
  const choices = { When: "hurts", Whom: "other", Does: "inflict", Inflict: "Poisoned" };
  for (const [label, choice] of Object.entries(choices))
    await light.getByLabel(label, { exact: true }).selectOption(choice);
  await named(light, "But only…").click();
  await named(light, "unless a roll avoids it").click();
  await light.locator('.worth[aria-busy="false"]', { hasText: "avoids that" }).waitFor();
  await shoot(light, "trait");

  const ambush = await fightAt(PWC, "Bridge ambush", canAttack(3, "Tarn"));
  const attacked = await fightAt(
    PWC,
    "Bridge ambush",
    ({ prompt, who }) => prompt.kind === "answer" && who.name === "Tarn",
  );
  const phone = await playerOf(table, PWC, "Pat", "Tarn", { ...PHONE, ...SHARP });
  await shoot(await open(ambush, light), "fight");
  await shoot(await open(ambush, phone), "phone");
  await shoot(await open(attacked, phone), "phone-answer");
  await shoot(
    await open(await fightAt(ACID, "Mammoth hunt", canAttack(2, "Spears")), dark),
    "mobs",
  );
  await shoot(await open(await fightAt(PWC, "Cellar swarm", canAttack(2)), light), "no-map");

  const shrine = await Fight.start(table, PWC, "The drowned shrine");
  const isInTheStore = ({ scene, prompt, offers, fighters }) =>
    scene.doors[1].state === "open" &&
    prompt.kind === "turn" &&
    fighters[prompt.fighter].side === "heroes" &&
    offers.some(({ action, refused }) => ["Attack", "Charge"].includes(action) && !refused);
  while (!isInTheStore(await shrine.state())) await shrine.send({ do: "auto" });
  await shoot(await open(shrine, light), "dungeon");

  await phone.goto(`${PWC}/party`);
  await named(phone, "Dice").tap();
  await phone.getByLabel("Dice to roll").fill("4d6kh3");
  await named(phone, "Roll").tap();
  await phone.locator(".odds-chart").waitFor();
  await shoot(phone, "phone-dice");
  assert.deepEqual(table.errors, []);
} finally {
  await table.close();
}
