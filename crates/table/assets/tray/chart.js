// The exact odds of a roll, as bars.

import { h } from "../app/dom.js";
import { segments } from "../app/fields.js";
import { percent } from "../app/words.js";

/** @import { DiceOdds } from "api" */

const VIEWS = /** @type {const} */ ([
  ["probability", "Exactly"],
  ["at_least", "At least"],
  ["at_most", "At most"],
]);

/** @type {(typeof VIEWS)[number]} */
let view = VIEWS[0];
/** @type {{expression: string, at: number} | undefined} */
let pointed;

/** @param {number} number */
const tidy = (number) => number.toLocaleString("en", { maximumFractionDigits: 2 });

/**
 * @param {DiceOdds} odds
 * @param {() => void} redraw
 */
export function chart({ expression, reading, mean, spread, unexplored, bars }, redraw) {
  const [key, words] = view;
  const tallest = Math.max(...bars.map((bar) => bar[key]));
  const usual = Math.max(
    0,
    bars.findIndex(({ to }) => to >= mean),
  );
  const at = pointed?.expression === expression ? pointed.at : usual;
  const { from, to } = bars[at];
  const totals =
    key === "at_most" ? to : key === "at_least" || from === to ? from : `${from} to ${to}`;
  const chance = `${words} ${totals}: ${percent(bars[at][key], { precise: true })}`;
  /** @param {number} place */
  const point = (place) => {
    pointed = { expression, at: Math.max(0, Math.min(bars.length - 1, place)) };
    redraw();
  };
  /** @param {PointerEvent & {currentTarget: HTMLElement}} event */
  const track = ({ currentTarget, clientX }) => {
    const { left, width } = currentTarget.getBoundingClientRect();
    point(Math.floor(((clientX - left) / width) * bars.length));
  };
  const slider = {
    class: bars.length > 40 ? "bars dense" : "bars",
    role: "slider",
    tabindex: 0,
    "aria-label": `The odds of ${expression}`,
    "aria-valuemin": 0,
    "aria-valuemax": bars.length - 1,
    "aria-valuenow": at,
    "aria-valuetext": chance,
    onpointerdown: track,
    onpointermove: track,
    onkeydown: (/** @type {KeyboardEvent} */ event) =>
      point(at + ({ ArrowLeft: -1, ArrowRight: 1 }[event.key] ?? 0)),
  };
  /** @param {typeof view} one */
  const show = (one) => {
    view = one;
    redraw();
  };
  const drawn = bars.map((bar, place) =>
    h("i", { class: place === at && "pointed", style: { "--share": String(bar[key] / tallest) } }),
  );
  const ticks = bars.length <= 12 ? bars.map((bar) => bar.from) : [bars[0].from, bars.at(-1)?.to];
  return h(
    "figure",
    { class: "odds-chart" },
    h(
      "figcaption",
      { class: "row" },
      h("b", { class: "grow" }, chance),
      h("span", { class: "muted small" }, `mean ${tidy(mean)} · spread ${tidy(spread)}`),
    ),
    h("div", slider, drawn),
    h(
      "div",
      { class: bars.length <= 12 ? "ticks each" : "ticks" },
      ticks.map((tick) => h("span", {}, tick)),
    ),
    segments(
      "Chances shown",
      VIEWS.map((one) => [one[1], one]),
      view,
      show,
      { class: "segments small" },
    ),
    reading && h("p", { class: "small" }, reading),
    !!unexplored &&
      h(
        "p",
        { class: "muted small" },
        `Dice explode further than this counts, with a chance of ${unexplored.toExponential(0)}.`,
      ),
  );
}
