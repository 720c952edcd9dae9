// The buttons that lie over a map.

import { h, svg } from "../app/dom.js";

/**
 * @param {string} label
 * @param {string} d Its icon's path.
 * @param {import("../app/dom.js").Props} props
 */
export const mapButton = (label, d, props) =>
  h(
    "button",
    { type: "button", title: label, "aria-label": label, ...props },
    svg("svg", { viewBox: "0 0 24 24", "aria-hidden": true }, svg("path", { d })),
  );

/** @param {import("./camera.js").Camera} camera */
export const zoomButtons = (camera) =>
  h(
    "div",
    { class: "map-buttons map-zoom", "data-repeats": true },
    mapButton("Zoom in", "M12 6v12M6 12h12", { onclick: () => camera.zoom(1.3) }),
    mapButton("Zoom out", "M6 12h12", { onclick: () => camera.zoom(1 / 1.3) }),
    mapButton("Show the whole map", "M5 9V5h4M15 5h4v4M19 15v4h-4M9 19H5v-4", {
      onclick: () => camera.show(),
    }),
  );
