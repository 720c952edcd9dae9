// What is on the screen: the fight as the server last told it, and what the user has picked.

import { byId } from "../app/dom.js";
import { watchers } from "../app/watchers.js";
import { hitBetween } from "../map/blows.js";

/** @import { FightForecast, FightState, Hints, OfferWithOdds, Square } from "api" */

/**
 * How far the user has narrowed the offers down.
 * @typedef {{action?: string, target?: number, square?: Square, object?: string,
 *   using?: string}} Pick
 */

/**
 * What a tap on the map does while the GM is rearranging it.
 * @typedef {{kind: "place", fighter: number, from?: Square} | {kind: "paint", mark: string}
 *   | import("./fog-brush.js").FogBrush} Tool
 */

export const root = byId("fight");

export const screen = {
  /** @type {FightState} */
  state: JSON.parse(root.dataset.state ?? ""),
  /** @type {Pick} */
  pick: {},
  /** @type {{fighter: number, from?: Square, offers: OfferWithOdds[]} | null} */
  selected: null,
  /** @type {Tool | null} */
  tool: null,
  /** @type {number | undefined} The hero to explore with, where there is a choice. */
  explorer: undefined,
  /** @type {string | null} The door or object that the GM is looking at. */
  thing: null,
  /** The GM is looking through the players' eyes. */
  asPlayers: false,
  /** @type {(FightForecast & {version: number}) | null} */
  forecast: null,
  /** @type {Hints | "thinking" | null} */
  hints: null,
  /** @type {Map<number, number>} What each fighter gained or lost in the last change. */
  swings: new Map(),
  /** @type {Set<number>} Who was hit in it. */
  hit: new Set(),
  /** Whether each option lists all its outcomes. */
  detailed: false,
  /** On a narrow screen, whether the log covers the map. */
  logOpen: false,
  /** A command is on its way. */
  busy: false,
  offline: false,
};

const { watch, redraw } = watchers();
export { watch };

/** @param {Partial<typeof screen>} changes */
export function update(changes = {}) {
  const { state = screen.state } = changes;
  if (state.version !== screen.state.version) screen.hit = hitBetween(screen.state, state);
  Object.assign(screen, changes);
  redraw();
}

/** @param {number | null | undefined} id */
export const fighter = (id) => screen.state.fighters.find((one) => one.id === id);

export const isExploring = () => screen.state.prompt.kind === "exploring";

/** Also while one explorer's roll or answer holds up the rest, which is on nobody's turn. */
export function isAmidExploring() {
  const { prompt, scene, turn, round, fighters } = screen.state;
  if (!scene || !["roll", "answer"].includes(prompt.kind)) return isExploring();
  return round > 0 && !fighter(turn) && !fighters.some(isStandingFoe);
}

/** @param {import("api").FighterView} one */
export const isStandingFoe = ({ side, status }) => side === "foes" && status === "standing";

/** The fighter who is being asked something, or while exploring, the hero in hand. */
export function askedFighter() {
  const { prompt, explorer } = screen.state;
  return fighter("fighter" in prompt ? prompt.fighter : explorer);
}

/** It changes when the offers mean something new, which is not at another explorer's every step. */
export function subject() {
  const { version, explorer } = screen.state;
  return isExploring() ? `explorer ${explorer} at ${askedFighter()?.squares[0]}` : version;
}

/** Whether this screen is kept from knowing the whole map. */
export const isFogged = () =>
  Boolean(screen.state.scene?.fog) && (!screen.state.gm || screen.asPlayers);

/** Whether this screen is kept from knowing foes' numbers, and all that would tell them. */
export const isDeniedNumbers = () =>
  Boolean(screen.state.hides_numbers) && (!screen.state.gm || screen.asPlayers);

/** Everyone in the fight: those with turns in their order, and then the rest. */
export function inOrder() {
  const { fighters, order, scene } = screen.state;
  const place = new Map(order.map((id, at) => [id, at]));
  // In a dungeon, the dead of earlier rooms would push this one's foes out of sight.
  for (const { id, side, status } of scene?.fog ? fighters : []) {
    if (side === "foes" && ["dead", "fled"].includes(status)) place.delete(id);
  }
  return fighters
    .filter(({ status }) => status !== "absent")
    .sort((a, b) => (place.get(a.id) ?? order.length) - (place.get(b.id) ?? order.length));
}
