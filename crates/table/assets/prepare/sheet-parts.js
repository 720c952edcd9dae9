// The pieces of a sheet, which the party, the builder and the bestiary all draw.

import { api, attempt, here } from "../app/api.js";
import { avatar } from "../app/avatar.js";
import { h, icon, svg } from "../app/dom.js";
import { subjectOf } from "../app/portraits.js";
import { textOf } from "../app/forms.js";
import { button, hearts } from "../app/ui.js";
import { counted, titled } from "../app/words.js";

/** @import { Growth, SheetStat, PartyMember, CampaignOverview, Sheet } from "api" */

/** @type {Record<string, string>} */
const GEAR_ICONS = {
  weapons: "sword",
  items: "flask",
  spells: "spark",
  powers: "spark",
  traits: "star",
  conditions: "warning",
};

/**
 * @param {Sheet} sheet
 * @returns {Sheet["gear"]} Its gear, and then its traits and conditions.
 */
export const listsOf = ({ gear, traits = [], conditions = [] }) => ({
  ...gear,
  traits,
  conditions,
});

/** @param {Sheet} sheet */
const conditionBadges = ({ conditions = [] }) =>
  conditions.map(({ name, level, summary }) =>
    h(
      "span",
      { class: "badge warn label", title: summary },
      name,
      Number(level) > 1 && ` ${level}`,
    ),
  );

/** @param {{name: string, quantity?: number | null}} piece "Small key", "Coins × 30". */
export const withQuantity = ({ name, quantity }) =>
  (quantity ?? 1) === 1 ? name : `${name} × ${quantity}`;

/** @type {Record<number, string>} */
const DIE_OUTLINES = {
  4: "M24 3 46 41H2z",
  6: "M7 7h34v34H7z",
  8: "M24 1 46 24 24 47 2 24z",
  10: "M24 2 45 21v9L24 46 3 30v-9z",
  12: "M24 2 46 18l-8 26H10L2 18z",
};

/** @param {SheetStat} stat A die of so many sides, or so many dots of five. */
export function statValue({ sides, dots: stated }) {
  const dots = stated ?? 0;
  if (sides) {
    return svg(
      "svg",
      { class: "stat-die", viewBox: "0 0 48 48", role: "img", "aria-label": `d${sides}` },
      svg("path", { d: DIE_OUTLINES[sides] }),
      svg("text", { x: 24, y: sides === 4 ? 35 : 29.5 }, `d${sides}`),
    );
  }
  const marks = [0, 1, 2, 3, 4].map((at) => h("i", { class: at < dots ? "filled" : undefined }));
  return h("span", { class: "stat-dots", role: "img", "aria-label": counted(dots, "dot") }, marks);
}

/** @param {Sheet} sheet */
function statStrip({ stats }) {
  const cells = stats.map((stat) => h("li", {}, statValue(stat), h("span", {}, stat.label)));
  return h("ul", { class: "stat-strip" }, cells);
}

/** @param {Sheet} sheet Its life, and whatever else is used up. */
export function vitals({ tracks, figures }) {
  const shown = tracks.map(({ label, symbol, now, full }) =>
    symbol === "heart"
      ? hearts(now, full)
      : h(
          "span",
          {},
          h("span", { class: "muted" }, `${label} `),
          h("b", {}, now < full ? `${now}/${full}` : full),
        ),
  );
  const mob = figures && h("span", { class: "badge" }, icon("users"), counted(figures, "figure"));
  return h("div", { class: "vitals" }, mob, shown);
}

/** @param {Sheet} sheet Everything on it, to be read and not changed. */
export function statBlock(sheet) {
  const numbers = [
    ...sheet.tracks.map(({ label, symbol, full }) => ({
      label,
      value: full,
      isHearts: symbol === "heart",
    })),
    ...sheet.numbers.map((number) => ({ ...number, isHearts: false })),
  ].map(({ label, value, isHearts }) =>
    h("li", {}, isHearts ? hearts(value, value) : h("b", {}, value), h("span", {}, label)),
  );
  const gear = Object.entries(listsOf(sheet)).flatMap(([list, pieces]) =>
    pieces.map((piece) =>
      h(
        "li",
        {},
        icon(GEAR_ICONS[list]),
        h(
          "span",
          {},
          h("b", {}, withQuantity(piece)),
          " ",
          h("span", { class: "muted" }, piece.summary),
        ),
      ),
    ),
  );
  return [
    statStrip(sheet),
    h("ul", { class: "number-strip" }, numbers),
    gear.length > 0 && h("ul", { class: "gear-lines small" }, gear),
  ];
}

/**
 * @param {PartyMember} member
 * @param {CampaignOverview} overview
 */
export function whose({ kind, body, player }, { players, you }) {
  if (kind === "follower")
    return body.commander ? `Follows ${body.commander}` : "Follows the party";
  if (player === null) return here.isGm ? "No player yet" : "Free to play";
  return player === you.player
    ? "Yours"
    : `Played by ${players.find(({ id }) => id === player)?.name}`;
}

/**
 * @param {PartyMember} member
 * @param {CampaignOverview} overview
 * @param {...import("../app/dom.js").Child} corner
 */
export function memberCard(member, overview, ...corner) {
  const { id, kind, name, body, sheet, player } = member;
  const claim = () =>
    attempt(() => api("POST", "documents/{id}/claim", { path: { id }, seen: [member] }));
  const free = !here.isGm && kind === "character" && player === null;
  const carried = [...Object.values(sheet.gear), sheet.traits ?? []]
    .flatMap((pieces) => pieces.map(withQuantity))
    .join(" · ");
  const description = textOf(body, "description");
  const line = [sheet.ancestry, whose(member, overview)].filter(Boolean).join(" · ");
  return h(
    "li",
    { key: id, class: "card stack linked" },
    h(
      "div",
      { class: "row person" },
      avatar(name, kind === "follower" ? "heroes" : "", subjectOf(id)),
      h(
        "div",
        { class: "grow" },
        h("h3", {}, h("a", { class: "cover", href: `${here.path}/party/${id}` }, name)),
        h("p", { class: "muted small" }, line),
      ),
      corner,
    ),
    free && description && h("p", { class: "small" }, description),
    statStrip(sheet),
    carried && h("p", { class: "muted small clamped" }, carried),
    sheet.conditions && h("p", { class: "tags" }, conditionBadges(sheet)),
    h(
      "div",
      { class: "row foot" },
      h("div", { class: "grow" }, vitals(sheet)),
      !!sheet.load?.slowed && h("span", { class: "badge warn" }, "Overloaded"),
      sheet.tracks[0].now === 0 && h("span", { class: "badge bad" }, "Down"),
      !!sheet.points && h("span", { class: "badge accent" }, counted(sheet.points, "point")),
    ),
    free && button(`Play as ${name}`, claim, { class: "primary opening" }),
  );
}

/** @param {Growth} growth The id of the gear that it buys, if it buys any. */
export const gearBoughtBy = (growth) =>
  typeof growth === "object" && "buy" in growth ? growth.buy : undefined;

/** @param {string} list */
export function gearTitle(list) {
  return h("h2", { class: "row" }, icon(GEAR_ICONS[list] ?? "user"), titled(list));
}
