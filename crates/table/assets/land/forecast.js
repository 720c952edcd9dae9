// The GM's forecast of a route.

import { ApiError, api } from "../app/api.js";
import { h, icon } from "../app/dom.js";
import { draft } from "../app/drafts.js";
import { notices } from "../app/form-dialog.js";
import { button } from "../app/ui.js";
import { counted, percent } from "../app/words.js";
import { stepper } from "../prepare/common.js";
import { redraw, state } from "./state.js";

/** @import { RouteForecast, RouteShare, RouteSpread } from "api" */
/** @typedef {{stops: string[], no_foraging: boolean, food: number}} Route */

/** Milliseconds that a further tap is waited for. */
const PAUSE = 200;

/** @type {ReturnType<typeof draft<Route>>} */
const kept = draft("route");
let route = kept.read() ?? { stops: [], no_foraging: false, food: 0 };
/** @type {{route: Route, view: unknown, asking: AbortController} | undefined} */
let question;
/** @type {RouteForecast | ApiError | undefined} It stays, dimmed, while the next is worked out. */
let answer;
let isBusy = false;

/** @param {Partial<Route>} change */
function plan(change) {
  route = { ...route, ...change };
  kept.write(route);
  redraw();
}

/** @param {string} at Tapping the last stop again takes it back. */
export const addStop = (at) =>
  plan({ stops: route.stops.at(-1) === at ? route.stops.slice(0, -1) : [...route.stops, at] });

export const routeMarks = () => ({
  stops: route.stops,
  way: answer instanceof ApiError ? [] : answer?.hexes,
});

/** Asks again whenever the route or the trek has changed. */
export function keepForecastFresh() {
  const { view, mode } = state;
  if (mode !== "forecast" || (question?.route === route && question.view === view)) return;
  question?.asking.abort();
  question = { route, view, asking: new AbortController() };
  const { signal } = question.asking;
  isBusy = route.stops.length > 0;
  if (isBusy) setTimeout(() => ask(signal), PAUSE);
  else answer = undefined;
}

/** @param {AbortSignal} signal */
async function ask(signal) {
  const reply = await api("POST", "land/forecast", { body: route, signal }).catch((error) => {
    if (error instanceof ApiError || signal.aborted) return error;
    throw error;
  });
  if (signal.aborted) return;
  [answer, isBusy] = [reply, false];
  redraw();
}

/** @param {RouteShare} it */
const interval = ({ low, high }) => `${Math.floor(low * 100)}% to ${Math.ceil(high * 100)}%`;

/** @param {RouteSpread | null} spread */
const usually = (spread) =>
  spread ? [spread.mean.toFixed(1), h("small", {}, `seldom over ${spread.most}`)] : "Never arrives";

/** @param {RouteForecast} forecast */
function figures({
  all_standing,
  arrives,
  unstarved,
  days,
  food_needed,
  food_carried,
  fights,
  stalemates,
  followers_lost,
  hexes,
  treks,
}) {
  /** @type {(label: string, value: import("../app/dom.js").Child) => HTMLElement} */
  const figure = (label, value) => h("div", {}, h("dt", {}, label), h("dd", {}, value));
  /** @param {number} chance A few treks cannot vouch for a percentage. */
  const share = (chance) =>
    treks < 100
      ? `${Math.round(chance * treks)} of ${treks}`
      : percent(chance, { simulated: true });
  const short = Math.ceil((food_needed?.mean ?? 0) - food_carried);
  const balance =
    short > 0 ? `about ${short} short${route.no_foraging ? "" : ", before foraging"}` : "enough";
  return [
    h(
      "p",
      { class: "route-verdict" },
      h("b", { class: "display" }, share(all_standing.chance)),
      h(
        "span",
        {},
        " arrive with everyone standing ",
        h("small", {}, `${interval(all_standing)}, from ${counted(treks, "trek")}`),
      ),
    ),
    h(
      "dl",
      { class: "route-figures" },
      figure("Days", usually(days)),
      figure("Fights", [
        fights.toFixed(1),
        h("small", {}, `over ${counted(hexes.length, "hex", "hexes")}`),
      ]),
      figure("Food needed", usually(food_needed)),
      figure("Food carried", [food_carried, food_needed && h("small", {}, balance)]),
      figure("Arrives at all", [share(arrives.chance), h("small", {}, interval(arrives))]),
      figure("Arrives unstarved", [share(unstarved.chance), h("small", {}, interval(unstarved))]),
      followers_lost > 0 && figure("Loses followers", [share(followers_lost)]),
      stalemates > 0 &&
        figure("A fight is undecided", [
          share(stalemates),
          h("small", {}, "and the party goes on"),
        ]),
    ),
  ];
}

export function forecasting() {
  const { stops, no_foraging, food } = route;
  /** @param {{target: HTMLInputElement}} event */
  const onchange = ({ target }) => plan({ no_foraging: !target.checked });
  const foraging = h("input", {
    type: "checkbox",
    role: "switch",
    class: "switch",
    checked: !no_foraging,
    onchange,
  });
  /** @type {(at: string, nth: number) => HTMLElement} */
  const stop = (at, nth) =>
    button(`${nth + 1}. ${at}`, () => plan({ stops: stops.toSpliced(nth, 1) }), {
      icon: "close",
      class: "small",
      "aria-label": `Take out stop ${nth + 1}, ${at}`,
    });
  return h(
    "section",
    { key: "forecast", class: "stack", "aria-label": "Forecast" },
    h("h2", {}, "Forecast a route"),
    stops.length > 0
      ? h(
          "div",
          { class: "row wrap" },
          stops.map(stop),
          button("Start again", () => plan({ stops: [] }), { key: "clear", class: "quiet small" }),
        )
      : h(
          "p",
          { class: "notice accent" },
          icon("info"),
          "Tap the hexes to make for, in order. The party travels the route hundreds of times, and fights what it meets.",
        ),
    h(
      "label",
      { class: "row" },
      h("span", { class: "grow" }, "Forage and butcher on the way"),
      foraging,
    ),
    h(
      "div",
      { key: "food", class: "row" },
      h("span", { class: "grow" }, "Extra food packed"),
      stepper("Extra food", food, (food) => plan({ food }), { max: 9999 }),
    ),
    h(
      "div",
      { key: "answer", class: "route-answer stack", role: "status", "aria-busy": isBusy },
      answer instanceof ApiError
        ? notices([answer.message])
        : answer
          ? figures(answer)
          : isBusy && h("p", {}, "Travelling the route…"),
    ),
  );
}
