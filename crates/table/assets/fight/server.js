// Keeping the screen in step with the server.

import { ApiError, api, attempt } from "../app/api.js";
import { follow } from "../app/notices.js";
import { toast } from "../app/ui.js";
import { sendOnce } from "../tray/send.js";
import { root, screen, update } from "./screen.js";

/** @typedef {import("./types.js").State} State */
/** @typedef {import("./types.js").Square} Square */
/** @typedef {import("./types.js").Offer} Offer */

const id = Number(root.dataset.fight);
export const path = `fights/${id}`;

let lines = screen.state.log.length;
/** @type {Map<string, import("./types.js").Odds | undefined>} */
const knownOdds = new Map();
let lastOdds = Promise.resolve();

/**
 * Makes a job run one at a time. Calls that come while it runs share one more run.
 * @param {() => Promise<void>} job
 */
function oneAtATime(job) {
  let last = Promise.resolve();
  let waiting = false;
  const run = () => {
    waiting = false;
    return job();
  };
  return () => {
    if (!waiting) last = last.then(run, run);
    waiting = true;
    return last;
  };
}

/**
 * Reads something about the position. There is no answer if the fight has since moved on.
 * @param {string} what
 */
export async function ask(what) {
  try {
    const reply = await api("GET", `${path}/${what}`);
    return reply.version === screen.state.version ? reply : undefined;
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
  }
}

const forecast = oneAtATime(async () => {
  const reply = screen.state.gm && (await ask("forecast"));
  if (reply?.forecast) update({ forecast: { ...reply.forecast, version: reply.version } });
});

const refresh = oneAtATime(async () => {
  try {
    receive(await api("GET", lines > screen.state.log.length ? `${path}?lines=${lines}` : path));
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    if (error.status === 404) return location.reload();
    update({ offline: true });
    setTimeout(refresh, 2000);
  }
});

/** @param {State} state */
function receive(state) {
  if (state.version === screen.state.version) return update({ state, offline: false });
  knownOdds.clear();
  const swings = swingsBetween(screen.state, state);
  update({ state, swings, pick: {}, selected: null, hints: null, offline: false });
  void forecast();
}

/**
 * Life gained or lost; for a mob, figures if it has any more or fewer.
 * @param {State} before
 * @param {State} after
 */
function swingsBetween(before, after) {
  /** @param {import("./types.js").Fighter} one */
  const figures = (one) => one.figures.reduce((sum, { now }) => sum + now, 0);
  const old = new Map(before.fighters.map((one) => [one.id, one]));
  const swings = new Map();
  for (const now of after.fighters) {
    const was = old.get(now.id);
    const swing =
      was && (now.figures.length ? figures(now) - figures(was) : now.life.now - was.life.now);
    if (swing) swings.set(now.id, swing);
  }
  return swings;
}

export function connect() {
  follow((kind, notice) => {
    if (kind === "everything" || kind === "party" || notice?.fight === id) void refresh();
  });
  void forecast();
}

export function showEarlier() {
  lines = screen.state.log.length + 200;
  return refresh();
}

/**
 * Sends a command against the position on the screen. A second tap while it is on its way does
 * nothing.
 * @param {Record<string, unknown>} command
 * @returns {Promise<boolean>} Whether it was applied.
 */
export async function send(command) {
  if (screen.busy) return false;
  update({ busy: true });
  const { version } = screen.state;
  const reply = await attempt(() => sendOnce(`${path}/commands`, { version, command }));
  if (reply?.note) toast(reply.note, { bad: true });
  await refresh();
  update({ busy: false });
  return reply !== undefined;
}

/**
 * @param {string} change
 * @param {Record<string, unknown>} [details]
 */
export const overrule = (change, details) => send({ do: "gm", change, ...details });

/**
 * An offer's odds, if they are known. If not, they are fetched and the screen is drawn again.
 * @param {Offer} offer
 * @param {Square} [square]
 */
export function oddsOf(offer, square) {
  if (!square && offer.odds) return offer.odds;
  const query = String(
    new URLSearchParams({ offer: offer.id, ...(square && { square: String(square) }) }),
  );
  if (!knownOdds.has(query)) {
    knownOdds.set(query, undefined);
    const { version } = screen.state;
    // One at a time, so that a command never queues behind a screenful of them.
    lastOdds = lastOdds.then(async () => {
      const reply = version === screen.state.version && (await ask(`odds?${query}`));
      if (!reply) return;
      knownOdds.set(query, reply.odds ?? undefined);
      update();
    });
  }
  return knownOdds.get(query);
}

export async function askForHints() {
  update({ hints: "thinking" });
  const reply = await ask("hints");
  /** @type {import("./types.js").Hints | null} */
  const hints = reply?.hints ?? null;
  const best = hints?.options.find((option) => option.best);
  const action = screen.state.offers.find(({ id }) => id === best?.offer)?.action;
  const showBest = action && screen.state.prompt.kind === "turn";
  update(showBest ? { hints, pick: { action }, selected: null } : { hints });
}
