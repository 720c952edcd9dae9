// Fighters' cards: in the turn order, and face to face when there is no map.

import { h, icon } from "../app/dom.js";
import { button } from "../app/ui.js";
import { cast } from "./cast.js";
import { chanceAgainst, legal, tapFighter } from "./choice.js";
import { switchTo } from "./exploring.js";
import { crestOf, lifeOf, statsOf, tags } from "./glance.js";
import { inspect } from "./inspector.js";
import { fighter, inOrder, screen } from "./screen.js";

/** @import { FighterView } from "api" */

/** Up to this many, each figure of a mob is drawn. */
const MAX_PIPS = 60;

/** @param {FighterView} one */
export const crest = (one) => crestOf(one, screen.state.fighters, cast);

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
