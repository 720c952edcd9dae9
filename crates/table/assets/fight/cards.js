// Fighters at a glance: in the turn order, and face to face when there is no map.

import { h, icon } from "../app/dom.js";
import { face } from "../app/face.js";
import { button, hearts } from "../app/ui.js";
import { titled } from "../app/words.js";
import { initials } from "../map/faces.js";
import { tintAmong } from "../map/fighters.js";
import { cast } from "./cast.js";
import { chanceAgainst, legal, tapFighter } from "./choice.js";
import { switchTo } from "./exploring.js";
import { inspect } from "./inspector.js";
import { fighter, inOrder, screen } from "./screen.js";

/** @import { FighterView, Gauge } from "api" */

/** @type {Record<string, [string, string]>} */
const STATUSES = {
  down: ["Down", "down"],
  dead: ["Dead", "skull"],
  fled: ["Fled", "flag"],
  hidden: ["Hidden", "eye-off"],
  unaware: ["Unaware", "moon"],
  awaited: ["Yet to arrive", "pause"],
};
/** Up to this many, each figure of a mob is drawn. */
const MAX_PIPS = 60;

export { isOffBoard } from "../map/fighters.js";

/** @param {FighterView} one */
export function crest(one) {
  const [tint, portrait] = [tintAmong(one, screen.state.fighters), cast.portraits[one.id]];
  const looks = { class: `crest ${one.side}`, "aria-hidden": true };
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
function tags({ status, conditions }) {
  const [text, picture] = STATUSES[status] ?? [];
  const all = [
    text && h("span", { class: "badge" }, icon(picture), text),
    ...conditions.map(({ text, description }) =>
      h("span", { class: "badge warn label", title: description }, text),
    ),
  ];
  return all.some(Boolean) && h("span", { class: "tags" }, all);
}

/** @param {FighterView} mob */
function pips({ figures, life }) {
  const wounded = life.now > 0 && life.now < life.full;
  const kinds = figures.map(({ label, now, full }) =>
    h(
      "span",
      { class: "pips" },
      full <= MAX_PIPS &&
        Array.from({ length: full }, (_, at) => h("i", { class: at < now && "standing" })),
      figures.length > 1 && `${now} ${label}`,
    ),
  );
  return [
    ...kinds,
    wounded &&
      h("span", { class: "small muted" }, `One has ${life.now} of ${life.full} ${life.label}`),
  ];
}

/**
 * @param {FighterView} one
 * @param {boolean} roomy
 */
export function card(one, roomy) {
  const { state, pick, selected, swings, hit } = screen;
  const { id, name, side, status } = one;
  const aims = legal(state.offers).filter(({ target }) => target === id && id !== state.turn);
  const chance = chanceAgainst(one, aims);
  const swing = swings.get(id);
  const player = state.gm ? state.gm.players[id] : id in state.yours && "You";
  const gear = [one.weapon, ...one.supplies.map(({ label, now }) => `${label} ${now}`)];
  const front = h(
    "button",
    {
      type: "button",
      class: "fighter-face",
      "aria-pressed": id === selected?.fighter || id === pick.target,
      onclick: () => switchTo(id) || (state.map || aims.length > 0 ? tapFighter(id) : inspect(id)),
    },
    crest(one),
    h(
      "span",
      { class: "fighter-name" },
      h("b", {}, name),
      player && h("small", {}, player),
      h("span", { class: "unseen" }, side),
    ),
    lifeOf(one),
    roomy && one.figures.length > 0 && pips(one),
    status === "standing" && !one.withheld && statsOf(one, true),
    roomy &&
      status === "standing" &&
      h("span", { class: "gear" }, gear.filter(Boolean).join(" · ")),
    tags(one),
  );
  return h(
    "li",
    {
      key: id,
      class: `fighter ${side} ${status}`,
      "data-fighter": id,
      "aria-current": id === (state.explorer ?? state.turn),
    },
    front,
    hit.has(id) && h("span", { key: `hit ${state.version}`, class: "hit" }),
    roomy && chance && h("span", { class: "chance" }, icon("sword"), chance),
    swing &&
      h(
        "span",
        { key: state.version, class: swing > 0 ? "swing heal" : "swing", "aria-hidden": true },
        swing > 0 ? `+${swing}` : `−${-swing}`,
      ),
    button(`More about ${name}`, () => inspect(id), {
      icon: "more",
      class: "quiet small icon-only",
    }),
  );
}

export function roster() {
  return h(
    "ol",
    { class: "roster", "aria-label": "Turn order" },
    inOrder().map((one) => card(one, false)),
  );
}

/** The screen of a fight without a map. */
export function ranks() {
  const { state } = screen;
  const queue = state.order
    .flatMap((id) => fighter(id) ?? [])
    .filter(({ status }) => status === "standing");
  const places = queue.map((one) =>
    h(
      "li",
      { key: one.id, "aria-current": one.id === state.turn },
      crest(one),
      h("span", {}, one.name),
    ),
  );
  const heroes = state.fighters.filter(({ side }) => side === "heroes").length;
  const hasFoes = !state.scene || heroes < state.fighters.length;
  const most = Math.max(heroes, state.fighters.length - heroes);
  /** @param {"heroes" | "foes"} side */
  const rank = (side) => {
    const all = inOrder().filter((one) => one.side === side);
    const standing = all.filter(({ status }) => status === "standing").length;
    return h(
      "section",
      { class: `rank ${side}` },
      h("h2", { class: "eyebrow" }, `${side} · ${standing} of ${all.length} standing`),
      h(
        "ul",
        { class: most > 3 ? "rank-cards" : "rank-cards few" },
        all.map((one) => card(one, true)),
      ),
    );
  };
  return h(
    "div",
    { class: "ranks" },
    h("ol", { class: "queue", "aria-label": "Turn order", tabindex: 0 }, places),
    h(
      "div",
      { class: "face-off" },
      rank("heroes"),
      hasFoes && [icon("swords", "versus"), rank("foes")],
    ),
  );
}
