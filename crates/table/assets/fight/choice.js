// Narrowing the server's offers down by taps: on an action, a fighter or a square.

import { h } from "../app/dom.js";
import { dialog } from "../app/ui.js";
import { percent, titled } from "../app/words.js";
import { sameSquare } from "../map/svg.js";
import { askedFighter, isExploring, screen, update } from "./screen.js";
import { askForOdds, askForReach, send } from "./server.js";

/** @import { FighterView, OfferWithOdds, Square } from "api" */

/** @param {OfferWithOdds[]} offers */
export const legal = (offers) => offers.filter(({ refused }) => !refused);

/**
 * @param {OfferWithOdds} offer
 * @param {Square} square
 */
const reaches = (offer, square) => offer.squares.some((one) => sameSquare(one, square));

/** @param {OfferWithOdds} offer */
export const isMove = (offer) => offer.target === null && offer.squares.length > 0 && !offer.area;

/** @param {OfferWithOdds} offer A full pack would otherwise take two chips for each thing in it. */
export const chipOf = ({ id, action, rule }) =>
  rule === "things" ? titled(id.split("/")[0]) : action;

/**
 * The legal offers that do something to their target, and do not merely go towards it.
 * @param {OfferWithOdds[]} offers
 */
export function aims(offers) {
  const moving = new Set(offers.filter(isMove).map(({ rule }) => rule));
  return legal(offers).filter(
    ({ target, odds, rule }) => target !== null && (odds ? odds.summary : !moving.has(rule)),
  );
}

/**
 * The first of some offers, or another way of doing the same that deals more damage, as when a mob
 * that moves first brings more figures to bear.
 * @param {OfferWithOdds[]} offers
 * @returns {OfferWithOdds | undefined}
 */
export function strongest(offers) {
  /** @param {OfferWithOdds} offer */
  const damage = ({ odds }) => Math.round((odds?.damage ?? 0) * 100);
  return offers
    .filter(({ rule }) => rule === offers[0].rule)
    .sort((a, b) => damage(b) - damage(a))[0];
}

/** What the user has picked; until they pick on their turn, the likeliest action. */
export function currentPick() {
  const { pick, state } = screen;
  if (Object.keys(pick).length > 0 || state.prompt.kind !== "turn") return pick;
  const open = legal(state.offers);
  const me = askedFighter();
  const enemies = state.fighters.filter(({ side }) => side !== me?.side).map(({ id }) => id);
  const hostile = aims(open).filter(({ target }) => target !== null && enemies.includes(target));
  const peaceful = open.find(isMove) ?? open.find(({ object }) => object) ?? open[0];
  return { action: (strongest(hostile) ?? peaceful)?.action };
}

/**
 * The chance to show on a fighter: that of the action picked, or else what a tap on an enemy leads with.
 * @param {FighterView} one
 * @param {OfferWithOdds[]} offers Those aimed at it.
 */
export function chanceAgainst(one, offers) {
  const picked = currentPick().action;
  const keep = one.side === askedFighter()?.side || offers.some(({ action }) => action === picked);
  const action = keep ? picked : strongest(aims(offers))?.action;
  const [best] = offers
    .filter((offer) => offer.action === action)
    .flatMap(({ odds }) => (odds?.success ? odds : []))
    .sort((a, b) => b.success - a.success);
  // As the option's own button has it, so that the two never round apart.
  const [chance] = best?.clauses.flatMap((clause) => clause.chance ?? []) ?? [];
  return chance === undefined ? undefined : percent(chance);
}

/**
 * The offers to use a door or an object. If none is allowed, a challenge at hand may be the way.
 * @param {string} object
 */
export function offersOn(object) {
  const { offers } = screen.state;
  const own = offers.filter((offer) => offer.object === object);
  if (own.length === 0 || legal(own).length > 0) return own;
  const others = legal(offers).filter((offer) => offer.object?.startsWith("challenge/"));
  return [...own, ...others];
}

/** The offers that fit the pick. An explorer who has picked nothing is shown what is at hand. */
export function shortlist() {
  const { action, target, square, object } = currentPick();
  if (object !== undefined) return offersOn(object);
  if (isExploring() && action === undefined && target === undefined) {
    return screen.state.offers.filter((offer) => offer.object);
  }
  return screen.state.offers.filter(
    (offer) =>
      (action === undefined || offer.action === action || chipOf(offer) === action) &&
      (target === undefined || offer.target === target) &&
      (square === undefined || (reaches(offer, square) && (!offer.area || action !== undefined))),
  );
}

/**
 * The square that an offer would be taken with, unless it is left to the server.
 * @param {OfferWithOdds} offer
 */
export function squareFor({ id, area, squares }) {
  const { pick, hints } = screen;
  const hint =
    hints instanceof Object ? hints.options.find(({ offer }) => offer === id) : undefined;
  return pick.square ?? hint?.square ?? (area ? squares[0] : undefined);
}

/** The offer whose area is being aimed on the map, if that is the action picked. */
export function aiming() {
  const { action } = currentPick();
  return legal(screen.state.offers).find((it) => it.action === action && it.area && it.squares[0]);
}

/**
 * Moves the area that is being aimed, and says whether there was one that could go there.
 * @param {Square} square
 */
export function aimAt(square) {
  const offer = aiming();
  if (!offer || !reaches(offer, square)) return false;
  update({ pick: { action: offer.action, square }, selected: null });
  return true;
}

/**
 * @param {OfferWithOdds} offer
 * @param {Square} [square]
 */
export async function choose({ id: offer, action, object }, square) {
  const { explorer: fighter, log } = screen.state;
  const isDone = await send(
    typeof fighter === "number"
      ? { do: "explore", fighter, offer, square }
      : { do: "choose", offer, square },
  );
  if (isDone && object?.startsWith("sign/")) readOut(action, log.at(-1)?.record ?? -1);
  return isDone;
}

/**
 * A sign's words come in the log, of which a phone shows only the start of each line.
 * @param {string} title
 * @param {number} after The last record from before it was read.
 */
function readOut(title, after) {
  const line = screen.state.log.find(({ record, rule }) => record > after && rule === "object");
  if (line) dialog(title, () => h("p", {}, line.text));
}

/**
 * Aims at a fighter if it can be aimed at; otherwise shows what it could do.
 * @param {number} id
 * @param {Square} [from] The figure that was tapped.
 */
export async function tapFighter(id, from) {
  const { state, pick, selected } = screen;
  const mine = state.asked && id === askedFighter()?.id;
  if (pick.target === id || selected?.fighter === id) return update({ pick: {}, selected: null });
  const aimed = !mine && state.offers.some(({ target }) => target === id);
  const action = mine && !isExploring() ? legal(state.offers).find(isMove)?.action : undefined;
  update({
    pick: aimed ? { target: id } : action ? { action } : {},
    selected: { fighter: id, from, offers: [] },
    thing: null,
  });
  const inReach = legal(state.offers).some(({ target }) => target === id);
  if (mine || inReach || !state.map || isExploring()) return;
  const reply = await askForReach(id);
  if (reply && screen.selected?.fighter === id) {
    update({ selected: { fighter: id, from, offers: reply.offers } });
  }
}

/**
 * The plainest way to get to a square: by the action picked, or else the first that goes there.
 * @param {Square} square
 */
export function moveTo(square) {
  const ways = legal(screen.state.offers).filter(
    (offer) => isMove(offer) && reaches(offer, square),
  );
  const { action } = ways.find((offer) => offer.action === screen.pick.action) ?? ways[0] ?? {};
  // Whatever a move uses up, let it be the smallest.
  return ways
    .filter((offer) => offer.action === action)
    .sort((a, b) => (a.sides ?? 0) - (b.sides ?? 0))[0];
}

/**
 * Moves at once, unless something is left to chance: then the odds are shown first.
 * @param {OfferWithOdds} offer
 * @param {Square} square
 */
export async function goTo(offer, square) {
  if (isExploring()) return void (await choose(offer, square));
  const reply = await askForOdds(offer, square);
  if (!reply) return;
  if (reply.odds?.risk) update({ pick: { square }, selected: null });
  else await choose(offer, square);
}

/** @param {Square} square */
export function tapSquare(square) {
  const { state, pick, selected } = screen;
  const move = moveTo(square);
  const holding = selected?.fighter === askedFighter()?.id;
  const narrowed = legal(state.offers).filter(
    (offer) => offer.target === pick.target && reaches(offer, square),
  );
  if (narrowed.length > 0) update({ pick: { ...pick, square } });
  else if (move && sameSquare(pick.square, square)) void choose(move, square);
  else if (move && holding) void goTo(move, square);
  else {
    const open = legal(state.offers).some((offer) => reaches(offer, square) && !offer.area);
    update({ pick: open ? { square } : {}, selected: null });
  }
}
