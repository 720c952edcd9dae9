// The strikes and wounds between two states of a fight.

import { centre } from "./svg.js";

/** @import { FightState, FighterView } from "api" */

/** After a long gap, only so many of the last lines are acted out. */
const MAX_LINES = 24;

/**
 * The middle of a fighter, or of a mob.
 * @param {FighterView | undefined} one
 */
export function middleOf(one) {
  const squares = one?.squares.length ? one.squares : (one?.lying ?? []);
  if (squares.length === 0) return undefined;
  /** @param {0 | 1} axis */
  const mean = (axis) => squares.reduce((sum, square) => sum + square[axis], 0) / squares.length;
  return centre([mean(0), mean(1)], one?.size);
}

/**
 * @param {FightState} before
 * @param {FightState} after
 */
function newLines(before, after) {
  const seen = before.log.at(-1)?.record ?? -1;
  return after.log.slice(-MAX_LINES).filter(({ record }) => record > seen);
}

/**
 * Life gained or lost; for a mob, figures if it has any more or fewer.
 * @param {FightState} before
 * @param {FightState} after
 * @returns {Map<number, number>}
 */
export function swingsBetween(before, after) {
  /** @param {FighterView} one */
  const strength = ({ figures, life }) =>
    figures.length > 0 ? figures.reduce((sum, { now }) => sum + now, 0) : life.now;
  const old = new Map(before.fighters.map((one) => [one.id, one]));
  const swings = new Map();
  for (const now of after.fighters) {
    const was = old.get(now.id);
    const swing = was && was.withheld === now.withheld && strength(now) - strength(was);
    if (swing) swings.set(now.id, swing);
  }
  return swings;
}

/**
 * Those who were hit. It goes by the log, since players may not be told a foe's life.
 * @param {FightState} before
 * @param {FightState} after
 */
export function hitBetween(before, after) {
  const hurts = newLines(before, after).filter(({ kind }) => kind === "harm" || kind === "fall");
  const hit = new Set(hurts.flatMap(({ about = [] }) => about.slice(-1)));
  // Getting away is logged as a fall.
  for (const { id, status } of after.fighters) if (status === "fled") hit.delete(id);
  return hit;
}

/**
 * Call it once the map has the tokens of `after`.
 * @param {import("./map.js").BattleMap} map
 * @param {FightState | null | undefined} before
 * @param {FightState} after
 */
export function playBlows(map, before, after) {
  if (!before || before.version === after.version) return;
  const fighters = new Map(after.fighters.map((one) => [one.id, one]));
  for (const { kind, dice, about = [] } of newLines(before, after)) {
    const [by, on] = about.map((id) => fighters.get(id));
    // The dice of one whose numbers are withheld are not in the log.
    const isStrike = dice || (kind === "step" && by?.withheld && on?.side !== by.side);
    const [from, to] = isStrike ? [middleOf(by), middleOf(on)] : [];
    if (from && to) map.effects.strike([from, to]);
  }
  for (const id of hitBetween(before, after)) map.hit(id);
  for (const [id, swing] of swingsBetween(before, after)) {
    const point = middleOf(fighters.get(id));
    const [text, kind] = swing > 0 ? [`+${swing}`, "heal"] : [`−${-swing}`, "harm"];
    if (point) map.effects.float(point, text, kind);
  }
}
