// What the map shows and does in each mode.

import { HexMap } from "./hex-map.js";
import { addStop, routeMarks } from "./forecast.js";
import { describe } from "./place.js";
import { steps, travel } from "./play.js";
import { brush, tool } from "./prepare.js";
import { redraw, state } from "./state.js";

/** @import { HexView, LandView } from "api" */

/** @param {string} at */
function openStep(at) {
  const offer = state.mode === "travel" ? steps().get(at) : undefined;
  return offer?.refusal ? undefined : offer;
}

/** @param {HexView} hex */
function tap(hex) {
  if (state.mode === "prepare") return tool().tap?.(hex);
  if (state.mode === "forecast") return addStop(hex.at);
  const offer = openStep(hex.at);
  if (offer) return travel(offer);
  state.selected = hex.at === state.view.land?.party ? undefined : hex.at;
  return redraw();
}

export const map = new HexMap({
  tap,
  brush: () => (state.mode === "prepare" ? brush() : undefined),
  describe: (hex) => `${openStep(hex.at) ? "Travel to " : ""}${describe(hex)}`,
});

/** @param {LandView} land */
export function drawMap(land) {
  const { mode, selected, view } = state;
  map.element.dataset.mode = mode;
  map.draw(land, view.terrains, {
    selected,
    steps: [...steps().keys()].filter(openStep),
    alarmed: Boolean(view.meeting) || view.fight !== null,
    ...(mode === "forecast" && routeMarks()),
  });
}
