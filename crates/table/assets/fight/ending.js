// A fight that is over: what it writes on the sheets, finishing it, and undoing that.

import { api, attempt, here } from "../app/api.js";
import { h, icon } from "../app/dom.js";
import { button, sentence } from "../app/ui.js";
import { isStandingFoe, screen, update, watch } from "./screen.js";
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

/** Whether going on would be exploring, and not more of the fight. */
function isLeftToExplore() {
  const { scene, fighters } = screen.state;
  if (!scene || fighters.some(isStandingFoe)) return false;
  const hasHeroes = fighters.some(({ side, status }) => side === "heroes" && status === "standing");
  return hasHeroes && (Boolean(scene.fog) || scene.doors.length + scene.objects.length > 0);
}

/** What the party would leave behind by finishing now. */
function lootLeft() {
  const objects = screen.state.scene?.objects ?? [];
  const chests = objects.filter(({ kind, used }) => kind === "chest" && !used).length;
  const left = [
    chests > 0 && `${chests === 1 ? "a chest is" : `${chests} chests are`} still unopened`,
    objects.some(({ kind }) => kind === "pile") && "something lies on the ground",
  ].filter(Boolean);
  const words = sentence(`${left.join(", and ")}.`);
  return left.length > 0 && h("p", { key: "loot", class: "row" }, icon("search"), words);
}

export function finishing() {
  const { gm, finished, version } = screen.state;
  const aftermath = known?.version === version && known.finished === finished ? known : undefined;
  const hasWords = aftermath && (aftermath.undo || !finished);
  const canExplore = gm && !finished && isLeftToExplore();
  return [
    canExplore && lootLeft(),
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
        "travel" in document.body.dataset &&
        h("a", { class: "button", href: `${here.path}/land` }, icon("map"), "Back to the land"),
      finished &&
        h(
          "a",
          { class: "button primary", href: `${here.path}/party` },
          icon("users"),
          gm ? "Rest and awards" : "See the party",
        ),
      aftermath?.undo && button("Undo Finish", () => send({ do: "undo-finish" }), { icon: "undo" }),
      gm &&
        !finished &&
        button(canExplore ? "Keep exploring" : "Fight on", () => gmChange({ change: "go-on" })),
      h("a", { class: "button", href: here.path }, "Back to the campaign"),
    ),
  ];
}
