// The GM's tools: brushes, keys, and overruling where the party is and when.

import { attempt, here } from "../app/api.js";
import { h, icon } from "../app/dom.js";
import { button } from "../app/ui.js";
import * as dialogs from "./dialogs.js";
import { swatch } from "./glyphs.js";
import { folded } from "./parts.js";
import { keyDialog } from "./place.js";
import { switchesNotice } from "./start.js";
import { edit, redraw, state, terrainNamed } from "./state.js";

/** @import { HexView, LandEdit } from "api" */
/**
 * It has a `stroke` if it is dragged, and a `tap` if not.
 * @typedef {object} Tool
 * @property {string} label
 * @property {string} [picture] A terrain's brush has none.
 * @property {string} hint
 * @property {(hexes: string[]) => LandEdit} [stroke]
 * @property {(hex: HexView) => unknown} [tap]
 */

/** @param {LandEdit} made */
const tryEdit = (made) => attempt(() => edit(made));

/** @type {Tool[]} */
const TOOLS = [
  {
    label: "Key a hex",
    picture: "flag",
    hint: "Tap a hex to give it a name, a note or an encounter.",
    tap: keyDialog,
  },
  {
    label: "Move party",
    picture: "users",
    hint: "Tap a hex to put the party there, in no time.",
    tap: ({ at }) => tryEdit({ do: "place", at }),
  },
  {
    label: "Move camp",
    picture: "tent",
    hint: "Tap the hex where the camp is to be.",
    tap: ({ at }) => tryEdit({ do: "move-camp", to: at }),
  },
  {
    label: "Reveal",
    picture: "eye",
    hint: "Drag over hexes to show them to the players.",
    stroke: (hexes) => ({ do: "reveal", hexes, known: true }),
  },
  {
    label: "Hide",
    picture: "eye-off",
    hint: "Drag over hexes to hide them from the players.",
    stroke: (hexes) => ({ do: "reveal", hexes, known: false }),
  },
  {
    label: "Add influence",
    picture: "zone",
    hint: "Drag over hexes to bring them within the tribe’s influence.",
    stroke: (hexes) => ({ do: "influence", hexes, within: true }),
  },
  {
    label: "Cut influence",
    picture: "eraser",
    hint: "Drag over hexes to put them beyond the tribe’s influence.",
    stroke: (hexes) => ({ do: "influence", hexes, within: false }),
  },
];

/** @type {(terrain: string) => Tool} */
const paint = (terrain) => ({
  label: terrain,
  hint: `Drag over hexes to paint ${terrain}.`,
  stroke: (hexes) => ({ do: "paint", terrain, hexes }),
});

let chosen = TOOLS[0];

/** A terrain's brush is put down if that terrain goes. */
export const tool = () => (chosen.picture || terrainNamed(chosen.label) ? chosen : TOOLS[0]);

export function brush() {
  const { stroke } = tool();
  return stroke && ((/** @type {string[]} */ hexes) => tryEdit(stroke(hexes)));
}

/** @type {(it: Tool, picture: Node) => HTMLElement} */
function toolButton(it, picture) {
  const onclick = () => {
    chosen = it;
    redraw();
  };
  const isHeld = it.label === tool().label && it.picture === tool().picture;
  return h(
    "button",
    { key: it.label, type: "button", class: "land-tool", "aria-pressed": isHeld, onclick },
    picture,
    h("span", {}, it.label),
  );
}

export function preparing() {
  const { hint, stroke } = tool();
  /** @type {(label: string, run: () => unknown, look?: string) => HTMLElement} */
  const small = (label, run, look = "") => button(label, run, { class: `small ${look}` });
  return h(
    "section",
    { key: "prepare", class: "stack" },
    h("h2", {}, "Prepare"),
    h(
      "div",
      { class: "land-tools", role: "group", "aria-label": "Tools" },
      TOOLS.map((it) => toolButton(it, icon(it.picture ?? ""))),
    ),
    h(
      "div",
      { class: "row" },
      h("h3", { class: "eyebrow grow" }, "Paint"),
      h("a", { class: "small", href: `${here.path}/bestiary#terrains` }, "Edit the terrains"),
    ),
    h(
      "div",
      { class: "land-tools", role: "group", "aria-label": "Terrains" },
      state.view.terrains.map(({ name, look }) => toolButton(paint(name), swatch(look))),
    ),
    h(
      "p",
      { class: "notice accent", role: "status" },
      icon("info"),
      hint,
      stroke && " Two fingers, or the right button, move the map.",
    ),
    h(
      "div",
      { class: "row wrap" },
      small("Set the time", dialogs.setTime),
      small("Rename", dialogs.rename),
      small("Resize", dialogs.resize),
    ),
    folded(
      "Replace or remove the land",
      h(
        "div",
        { class: "row wrap" },
        small("The sample land", dialogs.askForSample),
        small("Generate one", dialogs.generate),
        small("A blank one", dialogs.blank),
        small("Remove", dialogs.remove, "danger"),
      ),
    ),
    switchesNotice(),
  );
}
