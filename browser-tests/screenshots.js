// Takes the pictures in docs/images from the sample campaigns. `scripts/screenshots` runs it.

import { fileURLToPath } from "node:url";

import { Fight, encounterOf, named, playerOf } from "./fighting.js";
import { ACID, DESKTOP, PHONE, PWC, Table } from "./harness.js";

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

/** Plays by tactics until the fight is as wanted. */
async function playUntil(fight, wanted) {
  for (;;) {
    const state = await fight.state();
    const asked = state.fighters.find(({ id }) => id === state.prompt.fighter);
    if (wanted({ ...state, who: asked })) return state;
    await fight.send({ do: "auto" });
  }
}

const canAttack = (name, fromRound) => (state) =>
  state.round >= fromRound &&
  state.prompt.kind === "turn" &&
  state.who.name === name &&
  state.offers.some(({ action, refused }) => action === "Attack" && !refused);

async function open(fight, page) {
  await page.goto(fight.path);
  await fight.shownOn(page);
  if ((await page.locator("body").getAttribute("data-role")) === "gm") {
    await page.locator(".forecast").waitFor();
  }
  return page;
}

try {
  const [light, dark] = [await table.gm(), await table.gm({ ...DESKTOP, ...DARK })];
  await light.goto(PWC);
  await shoot(light, "campaign");
  await dark.goto(`${ACID}/encounters/${(await encounterOf(table, ACID, "Mammoth hunt")).id}`);
  await dark.waitForLoadState("load");
  await shoot(dark, "builder");

  const ambush = await Fight.start(table, PWC, "Bridge ambush");
  const phone = await playerOf(table, PWC, "Pat", "Tarn", { ...PHONE, ...SHARP });
  await playUntil(ambush, canAttack("Tarn", 2));
  await shoot(await open(ambush, light), "fight");
  await shoot(await open(ambush, phone), "phone-turn");
  await playUntil(ambush, ({ prompt, who }) => prompt.kind === "answer" && who.name === "Tarn");
  await shoot(phone, "phone-answer");

  const hunt = await Fight.start(table, ACID, "Mammoth hunt");
  await playUntil(hunt, canAttack("Spears", 2));
  await shoot(await open(hunt, dark), "mobs");

  const pass = await Fight.start(table, ACID, "Hold the pass");
  await playUntil(pass, canAttack("Oba", 2));
  await shoot(await open(pass, light), "no-map");

  await phone.goto(`${PWC}/party`);
  await named(phone, "Dice").tap();
  await phone.getByLabel("Dice to roll").fill("4d6kh3");
  await named(phone, "Roll").tap();
  await phone.locator(".odds-chart").waitFor();
  await shoot(phone, "phone-dice");
} finally {
  await table.close();
}
