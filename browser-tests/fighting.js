// Setting up fights and playing them, for the tests and the screenshots.

import { randomUUID } from "node:crypto";

/** A fight as its GM reaches it without a browser. */
export class Fight {
  constructor(table, campaign, id) {
    Object.assign(this, { table, campaign, path: `${campaign}/fights/${id}` });
  }

  /** Starts an encounter of the campaign's, by its name, or a new one with this body. */
  static async start(table, campaign, encounter, seed = 1) {
    const { id } = await encounterOf(table, campaign, encounter);
    const started = await table.api("POST", `${campaign}/fights`, { encounter: id, seed });
    return new Fight(table, campaign, started.id);
  }

  state() {
    return this.table.api("GET", this.path);
  }

  async send(command) {
    const { version } = await this.state();
    return this.table.api("POST", `${this.path}/commands`, { id: randomUUID(), version, command });
  }

  overrule(change, details) {
    return this.send({ do: "gm", change, ...details });
  }

  async fighter(name) {
    return (await this.state()).fighters.find((one) => one.name === name);
  }

  /** Waits until each page shows the fight as it now is, and returns that. */
  async shownOn(...pages) {
    for (const page of pages) {
      const version = await this.versionFor(page);
      await page.locator(`.fight[data-version="${version}"][aria-busy="false"]`).waitFor();
    }
    return this.state();
  }

  /** A player's falls behind the GM's with each secret. */
  async versionFor(page) {
    const reply = await page.request.get(new URL(`/api${this.path}?lines=0`, page.url()).href);
    return (await reply.json()).version;
  }

  /** Does something on a page, and waits for the fight to move on. */
  async after(page, act) {
    await this.shownOn(page);
    const version = await this.versionFor(page);
    await act();
    await page.locator(`.fight:not([data-version="${version}"])`).waitFor();
    return this.shownOn(page);
  }
}

export async function encounterOf(table, campaign, encounter) {
  if (typeof encounter !== "string") {
    return table.api("POST", `${campaign}/encounters`, { body: encounter });
  }
  const { encounters } = await table.api("GET", `${campaign}/encounters`);
  return encounters.find(({ name }) => name === encounter);
}

export async function emptyCampaign(table, game) {
  return `/campaigns/${(await table.api("POST", "/campaigns", { game, name: "Test" })).id}`;
}

/** A player on a phone who plays one of the party. */
export async function playerOf(table, campaign, name, character, device) {
  const page = await table.player(campaign, name, device);
  const { documents } = await table.api("GET", `${campaign}/documents`);
  const { id } = documents.find((document) => document.name === character);
  await page.request.post(`/api${campaign}/documents/${id}/claim`, { data: {} });
  return page;
}

/** Where the middle of a square is on the screen. */
export async function pointOf(page, [x, y]) {
  const point = await page
    .locator(".map-terrain")
    .evaluate(
      (terrain, [x, y]) =>
        new DOMPoint(x * 100 + 50, y * 100 + 50).matrixTransform(terrain.getScreenCTM()).toJSON(),
      [x, y],
    );
  return { x: point.x, y: point.y };
}

export async function tapSquare(page, square) {
  const { x, y } = await pointOf(page, square);
  await page.touchscreen.tap(x, y);
}

/** Moves real fingers, each in a straight line from one point to another. */
export async function swipe(page, ...fingers) {
  const session = await page.context().newCDPSession(page);
  const touch = (type, share) => {
    const touchPoints = fingers.map(([from, to], id) => ({
      id,
      x: from.x + (to.x - from.x) * share,
      y: from.y + (to.y - from.y) * share,
    }));
    return session.send("Input.dispatchTouchEvent", { type, touchPoints });
  };
  await touch("touchStart", 0);
  for (const share of [0.25, 0.5, 0.75, 1]) await touch("touchMove", share);
  await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await session.detach();
}

export const named = (page, name) => page.getByRole("button", { name, exact: true });
