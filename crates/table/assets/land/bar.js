// The land's heading: the day, its watches, the food, and the GM's modes.

import { api, attempt, here } from "../app/api.js";
import { h, icon } from "../app/dom.js";
import { segments } from "../app/fields.js";
import { button, toast } from "../app/ui.js";
import { refresh, setMode, state } from "./state.js";

/** @type {[import("./state.js").Mode, string, string][]} */
const MODES = [
  ["travel", "Travel", "move"],
  ["prepare", "Prepare", "edit"],
  ["forecast", "Forecast", "chart"],
];

/** @param {import("api").TrekView} trek */
function clock({ day, time, watches, watches_a_day }) {
  const pips = Array.from({ length: Math.max(watches, watches_a_day) }, (_, nth) =>
    h("i", {
      class: nth >= watches_a_day ? "forced" : nth < watches ? "gone" : nth === watches && "now",
    }),
  );
  const label = `${watches} of ${watches_a_day} watches gone`;
  return h(
    "p",
    { class: "clock row" },
    h("span", { class: "watches", role: "img", "aria-label": label, title: label }, pips),
    h("span", {}, h("b", {}, `Day ${day}`), `, ${time}`),
  );
}

/** @param {import("api").Fare} fare */
const larder = ({ food, eats }) =>
  h(
    "p",
    { class: food < eats ? "larder row short" : "larder row" },
    icon(food < eats ? "warning" : "meat"),
    h("span", {}, h("b", {}, `${food} food`), `, ${eats} eaten a day`),
  );

export function undoButton() {
  const { undo } = state.view;
  const run = () =>
    attempt(async () => {
      const sent = api("POST", "land/undo", { body: { step: undo?.step } });
      toast((await sent.finally(refresh)).told.join(" "));
    });
  const title = undo ? `Undo: ${undo.text}` : "There is nothing to undo.";
  return button("Undo", run, { icon: "undo", class: "small", title, disabled: !undo });
}

/** @param {import("api").LandView} land */
export function bar({ name }) {
  const { trek } = state.view;
  const modes = segments(
    "Mode",
    MODES.map(([mode, label, picture]) => [[icon(picture), label], mode]),
    state.mode,
    setMode,
  );
  return [
    h("h1", {}, name || "The land"),
    clock(trek),
    larder(trek.fare),
    here.isGm && h("div", { class: "modes row" }, modes, undoButton()),
  ];
}
