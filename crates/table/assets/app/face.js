// A portrait, to fill an avatar or a crest.

import { h, svg } from "./dom.js";

/** @param {import("api").Portrait} portrait */
export const face = ({ url, emblem }) =>
  emblem
    ? svg("svg", { key: url, class: "face emblem" }, svg("use", { href: url }))
    : h("img", { key: url, class: "face", src: url, alt: "", draggable: "false" });
