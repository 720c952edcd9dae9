// Exploring: there are no turns, so each screen has a hero in hand, who goes where it is tapped.

import { toast } from "../app/ui.js";
import { choose, isMove, legal, moveTo } from "./choice.js";
import { askedFighter, isExploring, screen, update } from "./screen.js";
import { lookAgain } from "./server.js";

/** @import { Square } from "api" */

/** The heroes that this screen may move now. */
export function explorers() {
  const { fighters, yours } = screen.state;
  const mine = fighters.filter(({ id, side }) => side === "heroes" && id in yours);
  return isExploring() ? mine.filter(({ status }) => status === "standing") : [];
}

/** @param {number} id */
function takeInHand(id) {
  update({ explorer: id, pick: {}, selected: null, thing: null });
  return lookAgain();
}

/**
 * Takes a hero in hand, and says whether it was another of this screen's.
 * @param {number} id
 */
export function switchTo(id) {
  const isOther = id !== screen.state.explorer && explorers().some((one) => one.id === id);
  if (isOther) void takeInHand(id);
  return isOther;
}

/**
 * @param {Square[]} squares
 * @param {number[]} to
 * @returns {Square | undefined}
 */
function nearest(squares, [x, y]) {
  /** @param {Square} square */
  const away = (square) => Math.hypot(square[0] - x, square[1] - y);
  return squares.toSorted((a, b) => away(a) - away(b))[0];
}

/**
 * Walks the hero in hand to the nearest that it can get to of some squares.
 * @param {Square[]} squares
 * @param {number[]} [to] What to end near, if not where it started. It is in squares' numbers.
 */
export async function walkTo(squares, to) {
  const me = askedFighter();
  if (!me) return false;
  const square = nearest(squares.filter(moveTo), to ?? me.squares[0]);
  const move = square && moveTo(square);
  if (move) return choose(move, square);
  toast(`${me.name} cannot get there.`, { bad: true });
  return false;
}

/**
 * A tap in the dark goes as near to it as is known.
 * @param {Square} square
 */
export function walkTowards(square) {
  const { offers, scene } = screen.state;
  const [move, here] = [legal(offers).find(isMove), askedFighter()?.squares ?? []];
  const isDark = scene?.fog?.[square[1]][square[0]] === "?";
  const near = isDark && move ? nearest([...here, ...move.squares], square) : undefined;
  return walkTo([near ?? square]);
}

/** Brings this screen's other heroes up to the one in hand, until something wakes. */
export async function gather() {
  const leader = askedFighter();
  if (!leader) return;
  const [goal] = leader.squares;
  for (const { id, squares } of explorers().filter(({ id }) => id !== leader.id)) {
    await takeInHand(id);
    if (screen.state.explorer !== id) break;
    const move = legal(screen.state.offers).find(isMove);
    const square = move && nearest([squares[0], ...move.squares], goal);
    if (move && square !== squares[0]) await choose(move, square);
  }
  await takeInHand(leader.id);
}
