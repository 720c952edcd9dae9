// What the land's page knows, and how it asks the server to change it.

import { api, attempt, here } from "../app/api.js";
import { draft } from "../app/drafts.js";
import { watchers } from "../app/watchers.js";
import { Checks } from "./checks.js";
import { inTurn } from "../app/in-turn.js";

/** @import { LandEdit, NumberedLine, TravelAction, TravelView } from "api" */

/** @typedef {"travel" | "prepare" | "forecast"} Mode */

/** @type {ReturnType<typeof draft<Mode>>} */
const keptMode = draft("mode");

export const state = {
  /** Nothing is drawn before it has come. */
  view: /** @type {TravelView} */ (/** @type {unknown} */ (undefined)),
  /** @type {NumberedLine[]} Oldest first. */
  journal: [],
  mode: (here.isGm && keptMode.read()) || "travel",
  /** @type {string | undefined} The hex that is being read about, if not the party's. */
  selected: undefined,
};

export const { watch, redraw } = watchers();

/** @param {Mode} mode */
export function setMode(mode) {
  Object.assign(state, { mode, selected: undefined });
  keptMode.write(mode);
  redraw();
}

/** @param {string | undefined} name */
export const hexNamed = (name) => state.view.land?.hexes.find(({ at }) => at === name);

/** @param {string} name */
export const terrainNamed = (name) => state.view.terrains.find((it) => it.name === name);

/** It throws if the page cannot be fetched. */
export const load = inTurn(async () => {
  const [view, { lines }] = await Promise.all([api("GET", "land"), api("GET", "land/journal")]);
  // Earlier days that have been asked for stay, as long as they join on to these.
  const first = lines[0]?.index ?? 0;
  const earlier = state.journal.filter(({ index }) => index < first);
  state.journal = earlier.at(-1)?.index === first - 1 ? [...earlier, ...lines] : lines;
  if (view.land?.party !== state.view?.land?.party) state.selected = undefined;
  state.view = view;
  redraw();
});

/** After a change. If it fails, the stream says that the table is away, and when it is back. */
export const refresh = () =>
  load().catch((error) => {
    if (error?.code !== "offline") throw error;
  });

export const checks = new Checks({ refresh, redraw });

/**
 * Does what was offered, unless the trek has moved on since.
 * @param {TravelAction} action
 */
export function act(action) {
  checks.forget();
  const body = { action, version: state.view.version };
  return attempt(() => api("POST", "land/actions", { body }).finally(refresh));
}

/** @type {Promise<unknown> | undefined} */
let editing;

/**
 * Quick strokes arrive in the order in which they were made. It throws if it is refused.
 * @param {LandEdit} body
 */
export function edit(body) {
  const send = () => api("POST", "land/edits", { body });
  const sent = editing ? editing.then(send, send) : send();
  editing = sent;
  return sent.finally(() => {
    if (editing === sent) editing = undefined;
    return refresh();
  });
}
