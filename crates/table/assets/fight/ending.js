// A fight that is over: what it writes on the sheets, finishing it, and undoing that.

import { api, attempt, here } from "../app/api.js";
import { h, icon } from "../app/dom.js";
import { button, sentence } from "../app/ui.js";
import { screen, update, watch } from "./screen.js";
import { gmChange, path, send } from "./server.js";

/** @import { FightAftermath, FightState } from "api" */

/** @type {FightState | undefined} */
let askedAbout;
/** @type {(FightAftermath & {finished: boolean}) | undefined} */
let known;

/** A change to a sheet brings a new state too, though it has the same version. */
async function askForAftermath() {
  const { state } = screen;
  if (state === askedAbout || !state.gm?.party || state.prompt.kind !== "over") return;
  askedAbout = state;
  const reply = await attempt(() => api("GET", "fights/{fight}/aftermath", { path }));
  if (state !== screen.state) return;
  known = reply && { ...reply, finished: state.finished };
  update();
}

export function followAftermath() {
  watch(askForAftermath);
  void askForAftermath();
}

/** @param {FightAftermath} aftermath */
function writeBack({ sheets, problem }) {
  const { finished } = screen.state;
  if (problem) return h("p", { class: "write-back", role: "alert" }, sentence(problem));
  const changed = sheets.filter(({ changes }) => changes.length > 0);
  const same = sheets.filter(({ changes }) => changes.length === 0).map(({ name }) => name);
  const title = finished ? "Written on the sheets" : "Finishing writes this on the sheets";
  return h(
    "section",
    { class: "write-back", "aria-label": title, tabindex: 0 },
    h("h3", { class: "muted small" }, title),
    changed.map(({ name, changes }) =>
      h("p", {}, h("b", {}, name), h("span", {}, changes.join(" · "))),
    ),
    same.length > 0 && h("p", { class: "muted" }, `No change: ${same.join(", ")}`),
  );
}

export function finishing() {
  const { gm, finished, version } = screen.state;
  const aftermath = known?.version === version && known.finished === finished ? known : undefined;
  const hasWords = aftermath && (aftermath.undo || !finished);
  return [
    hasWords
      ? writeBack(aftermath)
      : finished && h("p", { class: "muted" }, "What the fight changed is on the sheets."),
    h(
      "div",
      { key: "actions", class: "row wrap" },
      gm?.party &&
        !finished &&
        button("Finish and update the sheets", () => send({ do: "finish" }), {
          icon: "check",
          class: "primary",
          disabled: !aftermath || aftermath.problem !== null,
        }),
      finished &&
        h(
          "a",
          { class: "button primary", href: `${here.path}/party` },
          icon("users"),
          gm ? "Rest and awards" : "See the party",
        ),
      aftermath?.undo && button("Undo Finish", () => send({ do: "undo-finish" }), { icon: "undo" }),
      gm && !finished && button("Fight on", () => gmChange({ change: "go-on" })),
      h("a", { class: "button", href: here.path }, "Back to the campaign"),
    ),
  ];
}
