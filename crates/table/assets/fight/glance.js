// A fighter at a glance: its crest, life, stats and conditions. The shared screen draws these too.

import { h, icon } from "../app/dom.js";
import { face } from "../app/face.js";
import { hearts } from "../app/ui.js";
import { initials, titled } from "../app/words.js";
import { tintAmong } from "../map/fighters.js";

/** @import { Cast, FighterView, Gauge } from "api" */

/** @type {Record<string, [string, string]>} */
const STATUSES = {
  down: ["Down", "down"],
  dead: ["Dead", "skull"],
  fled: ["Fled", "flag"],
  hidden: ["Hidden", "eye-off"],
  unaware: ["Unaware", "moon"],
  awaited: ["Yet to arrive", "pause"],
};

/**
 * @param {FighterView} one
 * @param {FighterView[]} fighters
 * @param {Cast} cast
 */
export function crestOf(one, fighters, { portraits }) {
  const [tint, portrait] = [tintAmong(one, fighters), portraits[one.id]];
  const looks = { class: `avatar crest ${one.side}`, "aria-hidden": true };
  const tinted = tint && { "data-tint": true, style: { "--tint": tint } };
  return h("span", { ...looks, ...tinted }, portrait ? face(portrait) : initials(one.name));
}

/** @param {Gauge} gauge */
export function meterBar({ now, full }) {
  const style = {
    "--share": String(full ? now / full : 0),
    "--steps": String(full > 20 ? 1 : full),
  };
  return h("span", { class: "meter", style });
}

/** @param {Gauge} gauge */
export function meter(gauge) {
  const { label, now, full } = gauge;
  return h(
    "span",
    { class: "gauge" },
    meterBar(gauge),
    h("span", {}, h("b", {}, now.toLocaleString("en")), `/${full.toLocaleString("en")}`),
    h("span", { class: "gauge-label" }, label),
  );
}

/** @param {FighterView} one */
export function lifeOf({ life, life_key, figures, withheld }) {
  if (withheld && figures.length === 0)
    return h(
      "span",
      { class: "gauge" },
      h("span", { class: "gauge-label" }, `${titled(life.label)} unknown`),
    );
  if (figures.length === 0)
    return life_key === "hearts" ? hearts(life.now, life.full) : meter(life);
  /** @param {"now" | "full"} key */
  const sum = (key) => figures.reduce((total, kind) => total + kind[key], 0);
  return meter({ label: "figures", now: sum("now"), full: sum("full") });
}

/**
 * @param {FighterView} one
 * @param {boolean} [brief] Keeps only the dice if there are any, and no empty dots.
 */
export function statsOf({ stats }, brief) {
  const trimmed = stats
    .filter(({ dots }) => dots !== 0)
    .map((stat) => (stat.dots ? { ...stat, value: "●".repeat(stat.dots) } : stat));
  const dice = stats.filter(({ sides }) => sides);
  const few = dice.length > 0 ? dice : trimmed;
  const cells = (brief ? few : stats).map(({ label, value, exhausted, dots }) =>
    h(
      "span",
      {
        class: exhausted ? "stat exhausted" : "stat",
        title: exhausted && `${label} is exhausted`,
      },
      h("span", {}, label[0], h("span", { class: "rest" }, label.slice(1))),
      h("b", { class: dots !== undefined && "dots" }, value),
      exhausted && h("span", { class: "unseen" }, "exhausted"),
    ),
  );
  return h("span", { class: dice.length > 0 ? "stats" : "stats many" }, cells);
}

/** @param {FighterView} one */
export function tags({ status, conditions }) {
  const [text, picture] = STATUSES[status] ?? [];
  const all = [
    text && h("span", { class: "badge" }, icon(picture), text),
    ...conditions.map(({ text, description }) =>
      h("span", { class: "badge warn label", title: description }, text),
    ),
  ];
  return all.some(Boolean) && h("span", { class: "tags" }, all);
}
