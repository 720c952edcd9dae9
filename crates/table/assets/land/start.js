// A campaign that has no land yet, or has not turned on the rules that go with one.

import { api, attempt, here } from "../app/api.js";
import { h, icon } from "../app/dom.js";
import { button } from "../app/ui.js";
import { listed } from "../app/words.js";
import { empty } from "../prepare/common.js";
import { undoButton } from "./bar.js";
import { blank, generate, laySample } from "./dialogs.js";
import { swatch } from "./glyphs.js";
import { refresh, state } from "./state.js";

/** @import { Look } from "./glyphs.js" */

export function switchesNotice() {
  const off = state.view.switches_off;
  const rules = Object.fromEntries(off.map((key) => [key, true]));
  const turnOn = () => attempt(() => api("PATCH", "", { body: { rules } }).finally(refresh));
  const each = h("a", { href: `${here.path}/settings` }, "Settings");
  return (
    off.length > 0 &&
    h(
      "div",
      { key: "switches", class: "notice" },
      icon("sliders"),
      h(
        "div",
        { class: "stack" },
        h(
          "p",
          {},
          `This campaign plays without ${listed(off)}. `,
          each,
          " says what each rule does.",
        ),
        h(
          "div",
          {},
          button(off.length > 1 ? "Turn them on" : "Turn it on", turnOn, { class: "small" }),
        ),
      ),
    )
  );
}

/** @type {(title: string, text: string, looks: Look[], onclick: () => unknown) => HTMLElement} */
const beginning = (title, text, looks, onclick) =>
  h(
    "button",
    { type: "button", class: "card beginning", onclick },
    h("span", { class: "row" }, looks.map(swatch)),
    h("b", {}, title),
    h("span", { class: "muted" }, text),
  );

export function start() {
  if (!here.isGm)
    return empty(
      "map",
      "No land yet",
      "When your GM lays out a land, the party’s map will be here.",
    );
  return [
    h("div", { class: "heading" }, h("h1", {}, "The land"), state.view.undo && undoButton()),
    h(
      "p",
      { class: "muted" },
      "A map of hexes for the party to cross, watch by watch, foraging as it goes. Players see only the hexes that they have come to know.",
    ),
    h(
      "div",
      { class: "cards" },
      beginning(
        "The sample valley",
        "Ready to play, with its places, notes and encounters.",
        ["trees", "peaks", "tar"],
        () => attempt(laySample),
      ),
      beginning(
        "Generate a land",
        "From a seed, at the size that you choose. You can paint over it.",
        ["hills", "water", "jungle"],
        generate,
      ),
      beginning(
        "A blank land",
        "All of one terrain, for you to paint and key.",
        ["grass", "grass", "grass"],
        blank,
      ),
    ),
    switchesNotice(),
  ];
}
