// The fight on the map: its tokens and marks, and what taps and drags mean.

import { byId, h } from "../app/dom.js";
import { toast } from "../app/ui.js";
import { BattleMap } from "../map/map.js";
import { centre, sameSquare } from "../map/svg.js";
import { isOffBoard, tint } from "./cards.js";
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
/** @type {Map<number, Square[]>} Each fighter's figures, by the number in their token's key. */
const figures = new Map();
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
});

/**
 * Whether a tap on this token can mean the square under it.
 * @param {Token} token
 */
function isUnderfoot({ classes }) {
  return classes?.includes("fallen") || classes?.includes("hidden");
}

/**
 * @param {FighterView} one
 * @param {Square} square
 */
const liesOn = ({ lying, size }, [x, y]) =>
  lying.some(([left, top]) => x >= left && x < left + size && y >= top && y < top + size);

/**
 * Numbers a mob's figures so that those which stayed put keep their tokens.
 * @param {FighterView} mob
 */
function numbered({ id, squares }) {
  const now = new Set(squares.map(String));
  const before = figures.get(id) ?? [];
  const stayed = new Set(before.map(String));
  const moved = squares.filter((square) => !stayed.has(String(square)));
  /** @type {Square[]} */
  const kept = [];
  before.forEach((square, number) => {
    const next = now.has(String(square)) ? square : moved.shift();
    if (next) kept[number] = next;
  });
  figures.set(id, kept.concat(moved));
  return figures.get(id) ?? [];
}

/**
 * @param {FighterView} one
 * @param {OfferWithOdds[]} aimed The offers in view that have a target.
 * @param {Area | null} [area] One that is being aimed.
 * @returns {Token[]}
 */
function tokensOf(one, aimed, area) {
  const { state, pick, selected } = screen;
  const { id, name, side, size, life } = one;
  const isMob = one.figures.length > 0;
  const acting = state.asked && id === askedFighter()?.id;
  const at = aimed.filter(({ target }) => target === id);
  const chance = chanceAgainst(one, at);
  const inRange = new Set(acting && isMob ? aimed.flatMap((aim) => aim.in_range.map(String)) : []);
  const lifeText = isMob ? "mob" : `${life.label} ${life.now} of ${life.full}`;
  const conditions = one.conditions.filter(({ name }) => name).map(({ text }) => text);
  const isUnaware = one.status === "unaware";
  const note = [side, lifeText, ...(isUnaware ? ["unaware"] : []), ...conditions].join(", ");
  const shared = { owner: id, name, side, size, tint: tint(one), note };
  const caught = new Set(area?.caught.includes(id) ? area.squares.map(String) : []);
  const standing = numbered(one).flatMap((square, number) => {
    const first = sameSquare(square, one.squares[0]);
    const looks = {
      figure: isMob,
      turn: id === (state.explorer ?? state.turn),
      unaware: isUnaware,
      selected: id === selected?.fighter,
      target: at.length > 0,
      aimed: id === pick.target || (isMob ? caught.has(String(square)) : caught.size > 0),
      troubled: first && !isUnaware && one.conditions.length > conditions.length,
      "in-range": inRange.has(String(square)),
    };
    return {
      ...shared,
      key: `${id}:${number}`,
      at: square,
      life: isMob && (!first || life.now === life.full) ? undefined : life,
      badge: first ? chance : undefined,
      conditions: first ? conditions : undefined,
      draggable: acting || (Boolean(state.gm) && !state.finished),
      classes: Object.entries(looks).flatMap(([look, on]) => (on ? [look] : [])),
    };
  });
  const hidden = isOffBoard(one);
  // Waves that wait at one place share squares, where a mob would bury its leader.
  const loners = state.fighters.filter((it) => isMob && isOffBoard(it) && it.figures.length === 0);
  const clear = one.lying.filter((square) => !hidden || !loners.some((it) => liesOn(it, square)));
  const lying = (clear.length > 0 ? clear : one.lying).map((square, number) => ({
    ...shared,
    key: `${id}:lying:${number}`,
    at: square,
    note: hidden ? one.status : "fallen",
    draggable: hidden,
    classes: hidden ? [...new Set(["hidden", one.status])] : ["fallen"],
  }));
  return [...standing, ...lying];
}

/**
 * The middle of a fighter, or of a mob.
 * @param {FighterView | undefined} one
 */
function middleOf(one) {
  const squares = one?.squares.length ? one.squares : (one?.lying ?? []);
  if (squares.length === 0) return undefined;
  /** @param {0 | 1} axis */
  const mean = (axis) => squares.reduce((sum, square) => sum + square[axis], 0) / squares.length;
  return centre([mean(0), mean(1)], one?.size);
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
  const { state, swings } = screen;
  const before = drawn;
  drawn = state;
  if (before?.version === state.version) return;
  const seen = before?.log.at(-1)?.record ?? Infinity;
  for (const { record, dice, about = [] } of state.log.slice(-24)) {
    const [from, to] = about.map((id) => middleOf(fighter(id)));
    if (record > seen && dice && from && to) map.strike([from, to]);
  }
  for (const [id, swing] of swings) {
    const point = middleOf(fighter(id));
    if (point)
      map.float(point, swing > 0 ? `+${swing}` : `−${-swing}`, swing > 0 ? "heal" : "harm");
  }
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
  map.setTerrain(painted ?? state.map, state.picture ?? undefined, state.tiles);
  map.setScene({ walls, windows, doors, objects, zones });
  map.setFog(fogRows(), !isFogged());
  const thrown = tool || selected?.offers.length ? undefined : aiming();
  const aim = thrown && squareFor(thrown);
  const area = thrown && areaOf(thrown, aim);
  map.setTokens(state.fighters.flatMap((one) => tokensOf(one, aimed, area)));
  map.setMarks(
    tool ? {} : { ...marksOf(offers), ...(aim && { chosen: [aim], area: area?.squares }) },
  );
  followAction();
  followExplorer();
}
