// The fight on the map: its tokens and marks, and what taps and drags mean.

import { byId, h } from "../app/dom.js";
import { toast } from "../app/ui.js";
import { middleOf, playBlows } from "../map/blows.js";
import { classesOf, fightTokens } from "../map/fighters.js";
import { BattleMap } from "../map/map.js";
import { centre, sameSquare } from "../map/svg.js";
import { cast } from "./cast.js";
import {
  aimAt,
  aiming,
  aims,
  chanceAgainst,
  goTo,
  isMove,
  legal,
  moveTo,
  shortlist,
  squareFor,
  tapFighter,
  tapSquare,
} from "./choice.js";
import { switchTo, walkTowards } from "./exploring.js";
import { brushFog, fogRows, liftBrush } from "./fog-brush.js";
import { addPointing, sendPing } from "./pointing.js";
import { askedFighter, fighter, isExploring, isFogged, screen, subject, update } from "./screen.js";
import { areaOf, gmChange } from "./server.js";
import { tapThing, thingAt } from "./things.js";

/** @import { Area, FightState, FighterView, OfferWithOdds, Square } from "api" */
/** @typedef {import("../map/tokens.js").Token} Token */

const host = h("div");
/** How many squares round an explorer are kept in view. */
const ELBOW_ROOM = 3;

/** @type {string[] | null} Terrain that the GM is in the middle of painting. */
let painted = null;
/** @type {Token[]} As they were last drawn, before this screen's own marks. */
let tokens = [];
/** @type {FightState | null} */
let drawn = null;
/** @type {unknown} The subject that the camera last went to. */
let followed;

const map = new BattleMap(host, {
  onTap(square, token, spot) {
    const { state, tool } = screen;
    const thing = thingAt(square, spot, Boolean(token));
    const isCovered = token && !isUnderfoot(token) && thing?.kind !== "door";
    // Someone who has picked a fighter up means to put it down.
    const isMoving = !isExploring() && screen.selected && moveTo(square);
    if (tool?.kind === "place") {
      update({ tool: null });
      void gmChange({ change: "place", fighter: tool.fighter, from: tool.from, square });
    } else if (aimAt(square)) return;
    else if (thing && !isCovered && !isMoving && tapThing(thing)) return;
    else if (token && !(moveTo(square) && isUnderfoot(token))) {
      if (!switchTo(token.owner)) void tapFighter(token.owner, token.at);
    } else if (screen.thing) update({ thing: null });
    else if (isExploring() && state.asked) void walkTowards(square);
    else tapSquare(square);
  },
  onDrop(token, square, onto) {
    const id = token.owner;
    const acting = screen.state.asked && id === askedFighter()?.id;
    const move = acting ? moveTo(square) : undefined;
    const target = onto?.owner;
    if (acting && screen.state.offers.some((offer) => offer.target === target && target !== id)) {
      update({ pick: { target }, selected: null });
    } else if (move) void goTo(move, square);
    else if (screen.state.gm) void gmChange({ change: "place", fighter: id, square });
    else
      toast(`${token.name} cannot get there${isExploring() ? "" : " this turn"}.`, { bad: true });
  },
  onPaint([x, y]) {
    if (screen.tool?.kind === "fog") {
      brushFog(screen.tool, [x, y]);
      return map.setFog(fogRows(), !isFogged());
    }
    if (screen.tool?.kind !== "paint") return;
    painted ??= [...(screen.state.map ?? [])];
    painted[y] = painted[y].slice(0, x) + screen.tool.mark + painted[y].slice(x + 1);
    update();
  },
  async onPaintEnd() {
    if (screen.tool?.kind === "fog") await liftBrush(screen.tool);
    if (painted) await gmChange({ change: "terms", keys: { map: painted.join("\n") } });
    painted = null;
    update();
  },
  onPing: sendPing,
});
addPointing(map, host);

/**
 * Whether a tap on this token can mean the square under it.
 * @param {Token} token
 */
function isUnderfoot({ classes }) {
  return classes?.includes("fallen") || classes?.includes("hidden");
}

/**
 * A fighter's tokens, with what this screen has picked and may do.
 * @param {FighterView} one
 * @param {OfferWithOdds[]} aimed The offers in view that have a target.
 * @param {Area | null} [area] One that is being aimed.
 * @returns {Token[]}
 */
function tokensOf(one, aimed, area) {
  const { state, pick, selected } = screen;
  const { id } = one;
  const isMob = one.figures.length > 0;
  const acting = state.asked && id === askedFighter()?.id;
  const at = aimed.filter(({ target }) => target === id);
  const chance = chanceAgainst(one, at);
  const inRange = new Set(acting && isMob ? aimed.flatMap((aim) => aim.in_range.map(String)) : []);
  const caught = new Set(area?.caught.includes(id) ? area.squares.map(String) : []);
  const own = tokens.filter(({ owner }) => owner === id);
  return own.map((token) => {
    const { at: square, classes = [] } = token;
    if (isUnderfoot(token)) return { ...token, draggable: classes.includes("hidden") };
    const marks = classesOf({
      selected: id === selected?.fighter,
      target: at.length > 0,
      aimed: id === pick.target || (isMob ? caught.has(String(square)) : caught.size > 0),
      "in-range": inRange.has(String(square)),
    });
    return {
      ...token,
      badge: sameSquare(square, one.squares[0]) ? chance : undefined,
      draggable: acting || (Boolean(state.gm) && !state.finished),
      classes: [...classes, ...marks],
    };
  });
}

/** The legal offers that the map shows: another fighter's, those picked, or all. */
function offersInView() {
  const { state, pick, selected } = screen;
  if (selected?.offers.length) return legal(selected.offers);
  // An explorer can go nearly anywhere, so that lighting it up would say nothing.
  if (isExploring()) return legal(shortlist());
  const holding = selected?.fighter === askedFighter()?.id;
  const narrowed = pick.target !== undefined || (pick.action !== undefined && !holding);
  return legal(narrowed ? shortlist() : state.offers);
}

/** @param {OfferWithOdds[]} offers */
function marksOf(offers) {
  const { state, pick, selected } = screen;
  const me = askedFighter();
  const moves = offers.filter(isMove);
  const ways = moves.length > 0 ? moves : offers.filter(({ squares }) => squares.length > 0);
  const near = ways.filter(({ action }) => action === ways[0].action);
  const charge = pick.target === undefined ? undefined : ways[0]?.squares[0];
  const hinted = screen.hints instanceof Object && screen.hints.options.find(({ best }) => best);
  const chosen = pick.square ?? ((hinted && hinted.square) || charge);
  // Whoever answers is shown who is coming at them.
  const aim = pick.target ?? (state.prompt.kind === "answer" ? state.turn : undefined);
  const from = middleOf(me);
  const to = middleOf(fighter(aim)) ?? (chosen && centre(chosen, me?.size));
  const { side } = (selected?.offers.length && fighter(selected.fighter)) || me || {};
  const allies = state.fighters.filter((one) => one.side === side && one.size === 1);
  return {
    reach: near.flatMap(({ squares }) => squares),
    further: near.length < ways.length ? ways.flatMap(({ squares }) => squares) : [],
    among: allies.flatMap(({ squares }) => squares),
    chosen: chosen ? [chosen] : [],
    arrow: from && to && /** @type {[typeof from, typeof to]} */ ([from, to]),
  };
}

/**
 * The top left and bottom right squares of a fighter's first figure.
 * @param {FighterView | undefined} one
 * @returns {Square[]}
 */
function corners(one) {
  if (!one?.squares.length) return [];
  const [x, y] = one.squares[0];
  return [
    [x, y],
    [x + one.size - 1, y + one.size - 1],
  ];
}

/** @param {FighterView} me */
function nearestEnemy({ side, squares: [[x, y]] }) {
  /** @param {FighterView} one */
  const distance = ({ squares: [to] }) => Math.hypot(to[0] - x, to[1] - y);
  return screen.state.fighters
    .filter((one) => one.side !== side && one.squares.length > 0)
    .sort((a, b) => distance(a) - distance(b))[0];
}

/** Shows the blows and wounds since the last drawing, and keeps whoever is asked in view. */
function followAction() {
  const { state } = screen;
  const before = drawn;
  drawn = state;
  if (before?.version === state.version) return;
  const seen = before?.log.at(-1)?.record ?? Infinity;
  playBlows(map, before, state);
  const me = askedFighter();
  if (!me?.squares.length || isExploring()) return;
  const others = [state.turn, ...aims(state.offers).map(({ target }) => target)].map(fighter);
  const squares = [me, ...others, nearestEnemy(me)].flatMap(corners);
  // The GM may be looking elsewhere on purpose, to set things out.
  const last = state.log.at(-1);
  if (last?.kind === "gm" && last.record > seen && state.turn === before?.turn) return;
  if (!before || state.asked) map.closeIn(squares);
  map.reveal(squares);
}

/** Keeps the hero in hand in view, but leaves the camera alone while others move. */
function followExplorer() {
  const [before, [at]] = [followed, askedFighter()?.squares ?? []];
  followed = subject();
  if (!isExploring() || !at || followed === before) return;
  const around = [-ELBOW_ROOM, ELBOW_ROOM].map(
    (by) => /** @type {Square} */ ([at[0] + by, at[1] + by]),
  );
  if (!screen.state.gm || matchMedia("(pointer: coarse)").matches) map.closeIn([at, ...around]);
  map.reveal([at, ...around]);
}

export function drawBoard() {
  const { state, selected, tool } = screen;
  if (!state.map) return;
  if (!host.isConnected) byId("board").append(host);
  const offers = offersInView();
  const actor = selected?.offers.length ? selected.fighter : askedFighter()?.id;
  const aimed = aims(offers).filter(({ target }) => target !== actor);
  map.painting = tool?.kind === "paint" || tool?.kind === "fog";
  const { walls, windows, doors, objects, zones } = state.scene ?? {};
  map.setTerrain(painted ?? state.map, state.picture ?? undefined, state.tiles, state.ground);
  map.setScene({ walls, windows, doors, objects, zones });
  map.setFog(fogRows(), !isFogged());
  const thrown = tool || selected?.offers.length ? undefined : aiming();
  const aim = thrown && squareFor(thrown);
  const area = thrown && areaOf(thrown, aim);
  tokens = fightTokens(state, cast, tokens);
  map.setTokens(state.fighters.flatMap((one) => tokensOf(one, aimed, area)));
  map.setMarks(
    tool ? {} : { ...marksOf(offers), ...(aim && { chosen: [aim], area: area?.squares }) },
  );
  followAction();
  followExplorer();
}
