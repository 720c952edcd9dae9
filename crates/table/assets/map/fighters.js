// A fight's fighters as plain tokens, the same for whoever looks.

import { facesOf } from "./faces.js";
import { covers, sameSquare } from "./svg.js";
import { tintOf } from "./tints.js";

/** @import { Cast, FightState, FighterView, Square } from "api" */
/** @import { Token } from "./tokens.js" */

/** @param {FighterView} one */
export const isOffBoard = ({ status }) => status === "hidden" || status === "awaited";

/**
 * A mob's colour. The hidden come last, so that the GM and the players see the same ones.
 * @param {FighterView} one
 * @param {FighterView[]} fighters
 */
export function tintAmong(one, fighters) {
  if (one.figures.length === 0) return undefined;
  const mobs = fighters.filter(({ figures }) => figures.length > 0);
  mobs.sort((a, b) => Number(isOffBoard(a)) - Number(isOffBoard(b)));
  return tintOf(one, mobs);
}

/**
 * @param {FightState} state
 * @param {Pick<Cast, "portraits">} cast
 * @param {Token[]} [before] What this last gave, so that a mob's figures keep their tokens.
 * @returns {Token[]}
 */
export function fightTokens(state, { portraits }, before = []) {
  const { fighters } = state;
  const looks = facesOf(fighters.map(({ id, name }) => ({ name, portrait: portraits[id] })));
  return fighters.flatMap((one, at) => {
    const { id: owner, name, side, size } = one;
    const shared = { owner, name, side, size, tint: tintAmong(one, fighters) };
    /** @type {(isFirst: boolean) => Omit<Token, "key" | "at">} */
    const base = (isFirst) => ({ ...shared, ...looks[at](isFirst) });
    return [...standing(one, state, base, before), ...lying(one, fighters, base)];
  });
}

/**
 * @param {FighterView} one
 * @param {FightState} state
 * @param {(isFirst: boolean) => Omit<Token, "key" | "at">} base
 * @param {Token[]} before
 * @returns {Token[]}
 */
function standing(one, state, base, before) {
  const { id, side, life, withheld } = one;
  const isMob = one.figures.length > 0;
  const isUnaware = one.status === "unaware";
  const conditions = one.conditions.filter(({ name }) => name).map(({ text }) => text);
  const lifeText = isMob ? "mob" : !withheld && `${life.label} ${life.now} of ${life.full}`;
  const note = [side, lifeText, isUnaware && "unaware", ...conditions].filter(Boolean).join(", ");
  return numbered(one, before).flatMap((square, figure) => {
    const isFirst = sameSquare(square, one.squares[0]);
    const showsLife = !withheld && (!isMob || (isFirst && life.now < life.full));
    return {
      ...base(isFirst),
      key: `${id}:${figure}`,
      figure,
      at: square,
      note,
      life: showsLife ? life : undefined,
      conditions: isFirst ? conditions : undefined,
      classes: classesOf({
        figure: isMob,
        turn: id === (state.explorer ?? state.turn),
        unaware: isUnaware,
        troubled: isFirst && !isUnaware && one.conditions.length > conditions.length,
      }),
    };
  });
}

/**
 * @param {FighterView} one
 * @param {FighterView[]} fighters
 * @param {(isFirst: boolean) => Omit<Token, "key" | "at">} base
 * @returns {Token[]}
 */
function lying(one, fighters, base) {
  const [hidden, isMob] = [isOffBoard(one), one.figures.length > 0];
  // Waves that wait at one place share squares, where a mob would bury its leader.
  const loners = hidden && isMob ? fighters.filter((it) => isOffBoard(it) && !it.figures[0]) : [];
  const clear = one.lying.filter((square) => !loners.some((it) => liesOn(it, square)));
  return (clear.length > 0 ? clear : one.lying).map((square, number) => ({
    ...base(number === 0 && one.squares.length === 0),
    key: `${one.id}:lying:${number}`,
    at: square,
    note: hidden ? one.status : "fallen",
    classes: hidden ? [...new Set(["hidden", one.status])] : ["fallen"],
  }));
}

/** @param {Record<string, unknown>} looks Gives the names of those that hold. */
export const classesOf = (looks) => Object.keys(looks).filter((look) => looks[look]);

/**
 * @param {FighterView} one
 * @param {Square} square
 */
const liesOn = ({ lying, size }, square) => lying.some((at) => covers(at, size, square));

/**
 * Numbers a mob's figures so that those which stayed put keep their tokens. It may have gaps.
 * @param {FighterView} mob
 * @param {Token[]} tokens
 */
function numbered({ id, squares }, tokens) {
  const before = tokens.filter(({ owner, figure }) => owner === id && figure !== undefined);
  const now = new Set(squares.map(String));
  const stayed = new Set(before.map(({ at }) => String(at)));
  const moved = squares.filter((square) => !stayed.has(String(square)));
  /** @type {Square[]} */
  const kept = [];
  for (const { at, figure = 0 } of before) {
    const next = now.has(String(at)) ? at : moved.shift();
    if (next) kept[figure] = next;
  }
  return kept.concat(moved);
}
