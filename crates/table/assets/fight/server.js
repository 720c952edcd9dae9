// Keeping the screen in step with the server.

import { ApiError, api, attempt, freshId, quietly } from "../app/api.js";
import { inTurn } from "../app/in-turn.js";
import { follow } from "../app/notices.js";
import { toast } from "../app/ui.js";
import { swingsBetween } from "../map/blows.js";
import { isExploring, root, screen, update } from "./screen.js";

/** @import { FightCommand, GmChange, FightState, OddsReply, OfferWithOdds, Square } from "api" */

/** The values for the path of any route of this fight. */
export const path = { fight: Number(root.dataset.fight) };

let lines = screen.state.log.length;
/** @type {Map<string, OddsReply | undefined>} */
const knownOdds = new Map();
let lastOdds = Promise.resolve();
let lastStep = Promise.resolve();
/** After a gap the table may be another, and more of the log is not news. */
let askForAll = false;

/**
 * Waits for an answer about the position. There is none if the fight has since moved on.
 * @template {{version: number}} Answer
 * @param {Promise<Answer>} request
 */
async function ifCurrent(request) {
  const reply = await quietly(request);
  return reply?.version === screen.state.version ? reply : undefined;
}

/** @param {number} fighter */
export const askForReach = (fighter) =>
  ifCurrent(api("GET", "fights/{fight}/fighters/{fighter}/reach", { path: { ...path, fighter } }));

/**
 * @param {OfferWithOdds} offer
 * @param {Square} [square]
 */
export function askForOdds(offer, square) {
  const query = { offer: offer.id, square: square?.join(",") };
  return ifCurrent(api("GET", "fights/{fight}/odds", { path, query }));
}

const forecast = inTurn(async () => {
  if (!screen.state.gm) return;
  const reply = await ifCurrent(api("GET", "fights/{fight}/forecast", { path }));
  if (reply?.forecast) update({ forecast: { ...reply.forecast, version: reply.version } });
});

const refresh = inTurn(async () => {
  try {
    receive(await fetchState());
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    if (error.status === 404) return location.reload();
    update({ offline: true });
    setTimeout(refresh, 2000);
  }
});

/** The fight as it now is, of which the server sends only what the screen lacks. */
async function fetchState() {
  const had = screen.state;
  const since = askForAll ? undefined : had.version;
  askForAll = false;
  const query = { explorer: screen.explorer, as_players: screen.asPlayers || undefined };
  const { unchanged, ...news } = await api("GET", "fights/{fight}", {
    path,
    query: { ...query, since, lines: lines > had.log.length ? lines : undefined },
  });
  if (!unchanged) return news;
  // A player who takes a character over is asked, though the fight has not moved.
  const isSameAsking = news.asked === had.asked && news.explorer === had.explorer;
  const isStale = (unchanged.offers && !isSameAsking) || news.hides_numbers !== had.hides_numbers;
  if (isStale) return api("GET", "fights/{fight}", { path, query });
  const { walls = [], windows = [] } = had.scene ?? {};
  const known = new Map([...had.fighters, ...news.fighters].map((one) => [one.id, one]));
  return {
    ...news,
    fighters: [...news.order].sort((a, b) => a - b).flatMap((id) => known.get(id) ?? []),
    ...(unchanged.map && { map: had.map }),
    ...(unchanged.walls && news.scene && { scene: { ...news.scene, walls, windows } }),
    ...(unchanged.log && { log: had.log, earlier: had.earlier }),
    ...(unchanged.offers && { offers: had.offers }),
  };
}

/** @param {FightState} state */
function receive(state) {
  if (state.hides_numbers !== screen.state.hides_numbers) {
    knownOdds.clear();
    Object.assign(screen, { hints: null, selected: null });
  }
  if (state.version === screen.state.version) return update({ state, offline: false });
  knownOdds.clear();
  const swings = swingsBetween(screen.state, state);
  // Another explorer's step must not take away what this one was about to do.
  const goesOn = isExploring() && !screen.busy && state.explorer === screen.state.explorer;
  const pick = goesOn ? screen.pick : {};
  update({ state, swings, pick, selected: null, hints: null, offline: false });
  void forecast();
}

export function connect() {
  follow((notice) => {
    const isThis = "fight" in notice && notice.fight === path.fight && notice.kind !== "ping";
    askForAll ||= notice.kind === "everything";
    if (isThis || ["everything", "party", "players"].includes(notice.kind)) void refresh();
  });
  void forecast();
}

export function showEarlier() {
  lines = screen.state.log.length + 200;
  return lookAgain();
}

/** For when the screen wants something else of the same fight. */
export function lookAgain() {
  askForAll = true;
  return refresh();
}

/**
 * Sends a command against the position on the screen. A second tap while it is on its way does
 * nothing.
 * @param {FightCommand} command
 * @returns {Promise<boolean>} Whether it was applied.
 */
export async function send(command) {
  if (screen.busy) return false;
  update({ busy: true });
  const { version } = screen.state;
  const reply = await attempt(() =>
    api("POST", "fights/{fight}/commands", { path, body: { id: freshId(), version, command } }),
  );
  if (reply?.note) toast(reply.note, { bad: true });
  await refresh();
  update({ busy: false });
  return reply !== undefined;
}

/** @param {GmChange} change */
export const gmChange = (change) => send({ do: "gm", ...change });

/**
 * For a button whose quick taps all count: each waits for the last, and starts from what that left.
 * @param {() => GmChange | false | undefined} step
 */
export function gmStep(step) {
  lastStep = lastStep.then(async () => {
    const change = step();
    if (change) await gmChange(change);
  });
}

/**
 * What an offer would do, if that is known. If not, it is fetched and the screen is drawn again.
 * @param {OfferWithOdds} offer
 * @param {Square} [square]
 */
function lookAhead(offer, square) {
  const key = `${offer.id} ${square}`;
  if (!knownOdds.has(key)) {
    knownOdds.set(key, undefined);
    const { version } = screen.state;
    // One at a time, so that a command never queues behind a screenful of them.
    lastOdds = lastOdds.then(async () => {
      const reply = version === screen.state.version && (await askForOdds(offer, square));
      if (!reply) return;
      knownOdds.set(key, reply);
      update();
    });
  }
  return knownOdds.get(key);
}

/**
 * @param {OfferWithOdds} offer
 * @param {Square} [square]
 */
export const oddsOf = (offer, square) =>
  isExploring() ? offer.odds : (!square && offer.odds) || lookAhead(offer, square)?.odds;

/**
 * @param {OfferWithOdds} offer
 * @param {Square} [square]
 */
export const areaOf = (offer, square) => (offer.area ? lookAhead(offer, square)?.area : undefined);

export async function askForHints() {
  update({ hints: "thinking" });
  const reply = await ifCurrent(api("GET", "fights/{fight}/hints", { path }));
  const hints = reply?.hints ?? null;
  const best = hints?.options.find((option) => option.best);
  const action = screen.state.offers.find(({ id }) => id === best?.offer)?.action;
  const showBest = action && screen.state.prompt.kind === "turn";
  update(showBest ? { hints, pick: { action }, selected: null } : { hints });
}
