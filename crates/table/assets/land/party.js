// Those who travel: how each is faring, and the work that each can do.

import { attempt, here } from "../app/api.js";
import { avatar } from "../app/avatar.js";
import { h, icon } from "../app/dom.js";
import { subjectOf } from "../app/portraits.js";
import { button } from "../app/ui.js";
import { counted } from "../app/words.js";
import { loadInWords } from "../prepare/sheet-things.js";
import { offerList } from "./offers.js";
import { edit, state } from "./state.js";

/** @import { Stayer, TravellerView } from "api" */

/** @param {number} id */
const sheet = (id) => `${here.path}/party/${id}`;

/** @param {TravellerView} traveller */
function vitals({ life, figures, food, load }) {
  const strength =
    figures === null ? `${life.now}/${life.full} ${life.label}` : counted(figures, "figure");
  return h(
    "p",
    { class: "faring small" },
    h(
      "span",
      { class: life.now < life.full && figures === null && "hurt" },
      icon(figures === null ? "heart" : "users"),
      strength,
    ),
    h("span", {}, icon("meat"), `${food} food`),
    h("span", { class: load.counts && load.used > load.room && "hurt" }, loadInWords(load)),
  );
}

/** @type {(who: Stayer, stays: boolean) => HTMLElement} */
const leaving = ({ id, name }, stays) => {
  const label = stays ? "Leave at the camp" : "Take along";
  const run = () => attempt(() => edit({ do: "leave", who: id, stays }));
  return button(label, run, { class: "small", "aria-label": `${label}: ${name}` });
};

/** @param {TravellerView} traveller */
function card(traveller) {
  const { id, name, load, conditions, worked, work } = traveller;
  const { yours, trek } = state.view;
  const isYours = yours.includes(id);
  const badges = [
    ...conditions.map((text) => h("span", { class: "badge warn" }, text)),
    load.slowed > 0 && h("span", { class: "badge warn" }, `Slowed by ${load.slowed}`),
    trek.checks.some(({ who }) => who === id)
      ? h("span", { class: "badge accent" }, icon("dice"), "To roll")
      : worked && h("span", { class: "badge good" }, icon("check"), "Has worked"),
  ].filter(Boolean);
  const chores = h(
    "details",
    { class: "fold", open: !here.isGm && id === yours[0] },
    h("summary", {}, "Work"),
    h(
      "div",
      { class: "stack" },
      offerList(work),
      h("a", { class: "small", href: sheet(id) }, "Things and crafting"),
    ),
  );
  return h(
    "li",
    { key: id, class: "traveller stack", "aria-label": name },
    h(
      "div",
      { class: "row" },
      avatar(name, "", subjectOf(id)),
      h("h3", { class: "grow" }, isYours ? h("a", { href: sheet(id) }, name) : name),
    ),
    vitals(traveller),
    h("div", { key: "badges", class: "tags" }, badges),
    state.mode === "prepare" ? leaving(traveller, true) : work.length > 0 && chores,
  );
}

/** @param {Stayer} stayer */
const atHome = (stayer) =>
  h(
    "li",
    { key: stayer.id, class: "row" },
    h("span", { class: "grow" }, stayer.name),
    here.isGm && leaving(stayer, false),
  );

export function party() {
  const { trek, yours, staying } = state.view;
  /** @param {TravellerView} traveller */
  const rank = ({ id }) => (yours.includes(id) ? 0 : 1);
  const travellers = trek.party.toSorted((one, other) => rank(one) - rank(other));
  return [
    h("h2", { class: "eyebrow" }, "The party"),
    travellers.length > 0
      ? h("ul", { class: "stack" }, travellers.map(card))
      : h(
          "p",
          { class: "muted" },
          "Nobody is travelling. ",
          h("a", { href: `${here.path}/party` }, "See the party"),
        ),
    staying.length > 0 && [
      h("h2", { class: "eyebrow" }, "At the camp"),
      h("ul", { key: "staying", class: "stack" }, staying.map(atHome)),
    ],
  ];
}
