// What things weigh, and how worn they are.

import { here } from "../app/api.js";
import { h } from "../app/dom.js";
import { button, dialog } from "../app/ui.js";
import { counted } from "../app/words.js";

/** @import { Carried, Sheet } from "api" */

/** Past this many, a load is one bar and not a row of slots. */
const MAX_SLOTS = 40;
/** @type {Record<number, string>} */
const FRACTIONS = { 0.25: "¼", 0.5: "½", 0.75: "¾" };

/** @param {number} slots "2¼". */
function figure(slots) {
  const fraction = FRACTIONS[slots % 1];
  if (fraction) return `${Math.floor(slots) || ""}${fraction}`;
  return slots.toLocaleString("en", { maximumFractionDigits: 2 });
}

/** @param {number} slots */
export const slotsInWords = (slots) =>
  slots === 0 ? "no slot" : `${figure(slots)} ${slots > 1 ? "slots" : "slot"}`;

/** @param {{used: number, room: number}} load */
export const loadInWords = ({ used, room }) => `${figure(used)} of ${slotsInWords(room)}`;

/** @param {Sheet} sheet */
export function loadPanel({ load, figures }) {
  if (!load?.counts) return undefined;
  const { used, room, slowed, rule } = load;
  /** @type {(filled: number, look: string) => Node} */
  const slot = (filled, look) =>
    h("i", { class: look, style: { "--filled": `${Math.max(0, Math.min(1, filled)) * 100}%` } });
  const count = Math.ceil(Math.max(used, room));
  const slots =
    count > MAX_SLOTS
      ? slot(used / room, used > room ? "pooled over" : "pooled")
      : Array.from({ length: count }, (_, at) => slot(used - at, at < room ? "" : "over"));
  return h(
    "section",
    { key: "load", class: "card load", "aria-label": "Load" },
    h(
      "p",
      { class: "row wrap" },
      h("a", { class: "eyebrow", href: `${here.path}/rules#${rule}` }, "Load"),
      h("b", {}, loadInWords(load)),
      figures && h("span", { class: "muted small" }, `pooled by ${counted(figures, "figure")}`),
      slowed > 0 && h("span", { class: "badge bad" }, `Overloaded: Speed −${slowed}`),
    ),
    h("div", { class: "slots", "aria-hidden": true }, slots),
  );
}

/** @param {Carried} piece */
export function wearBadge({ wear }) {
  if (wear?.broken) return h("span", { class: "badge bad" }, "Broken");
  if (!wear || wear.now === wear.full) return undefined;
  return h("span", { class: "badge warn" }, `Worn: +${wear.now} of +${wear.full}`);
}

/**
 * @param {string} name
 * @param {NonNullable<Carried["wear"]>} wear
 * @param {(lost: number) => unknown} set
 */
export function wearDialog(name, { now, full, broken }, set) {
  const steps = Array.from({ length: full + 1 }, (_, lost) => `+${full - lost}`);
  dialog(`Wear of ${name}`, ({ close }) => {
    const choices = [...steps, "Broken"].map((label, lost) => {
      const choose = () => {
        close();
        set(lost);
      };
      return button(label, choose, { "aria-pressed": lost === (broken ? full + 1 : full - now) });
    });
    return [
      h("p", { class: "muted" }, `What is its bonus now? Whole, it is +${full}.`),
      h("div", { class: "row wrap" }, choices),
    ];
  });
}
