// The tools over the builder's map.

import { h, icon, svg } from "../../app/dom.js";
import { menu } from "../../app/ui.js";
import { titled } from "../../app/words.js";
import { emblem } from "../../map/scene.js";
import { OBJECTS } from "./scenario.js";

/** @import { Kind } from "./scenario.js" */
/** @typedef {{name: string, icon: string, hint: string, terrain?: string}} Tool */

const DRAW = "Drag from corner to corner, or tap the side of a square.";

/** @type {Record<string, Tool>} */
const GROUND = {
  move: { name: "Move", icon: "move", hint: "Drag a token, or tap it and then a square." },
  solid: { name: "Wall", icon: "wall", hint: "Drag to paint solid wall.", terrain: "#" },
  water: { name: "Water", icon: "water", hint: "Drag to paint water.", terrain: "~" },
  rough: { name: "Rough", icon: "rough", hint: "Drag to paint rough ground.", terrain: "," },
  open: { name: "Open", icon: "square", hint: "Drag to paint open ground.", terrain: "." },
};

/** @type {Record<string, Tool>} */
const DRAWING = {
  walls: { name: "Thin wall", icon: "thin-wall", hint: DRAW },
  windows: { name: "Window", icon: "window", hint: DRAW },
  doors: {
    name: "Door",
    icon: "door",
    hint: "Tap where a door goes. Tap a door to lock or hide it.",
  },
  erase: {
    name: "Erase",
    icon: "eraser",
    hint: "Drag along a line, or tap anything, to take it out.",
  },
  zone: { name: "Zone", icon: "zone", hint: "Drag to paint. Start inside it to take squares out." },
};

/** @param {string} tool One of those above, or the kind of object that it places. */
export const hintFor = (tool) =>
  (GROUND[tool] ?? DRAWING[tool])?.hint ?? `Tap a square for the ${tool}.`;

/** @param {string} tool */
export const terrainOf = (tool) => GROUND[tool]?.terrain;

/** @param {Kind} kind */
export const pictureFor = (kind) =>
  OBJECTS.includes(kind)
    ? svg(
        "svg",
        {
          key: kind,
          keep: true,
          class: "icon emblem",
          viewBox: "-42 -42 84 84",
          "aria-hidden": true,
        },
        emblem(kind),
      )
    : icon(kind);

/**
 * @param {Record<string, Tool>} tools
 * @param {string} chosen
 * @param {(tool: string) => void} choose
 */
function buttons(tools, chosen, choose) {
  return Object.entries(tools).map(([tool, { name, icon: picture }]) =>
    h(
      "button",
      { type: "button", title: name, "aria-pressed": chosen === tool, onclick: () => choose(tool) },
      icon(picture),
      h("span", {}, name),
    ),
  );
}

/**
 * @param {string} chosen
 * @param {(tool: string) => void} choose
 */
export const groundTools = (chosen, choose) =>
  h(
    "div",
    { class: "segments", role: "group", "aria-label": "Tool" },
    buttons(GROUND, chosen, choose),
  );

/**
 * @param {string} chosen
 * @param {(tool: string) => void} choose
 */
export function scenarioTools(chosen, choose) {
  const placing = OBJECTS.find((kind) => kind === chosen);
  /** @param {Event} event */
  const onclick = (event) =>
    menu(
      event,
      OBJECTS.map((kind) => ({ label: titled(kind), run: () => choose(kind) })),
    );
  return h(
    "div",
    { class: "segments", role: "group", "aria-label": "Scenario tool" },
    buttons(DRAWING, chosen, choose),
    h(
      "button",
      { type: "button", title: "Place", "aria-pressed": !!placing, onclick },
      pictureFor(placing ?? "chest"),
      h("span", {}, "Place"),
    ),
  );
}
