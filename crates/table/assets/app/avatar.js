// The small round picture beside a name.

import { h } from "./dom.js";

/**
 * @param {string} name
 * @param {string} [tone] Such as "heroes" or "foes". Without one, the name gives it a hue.
 */
export function avatar(name, tone = "") {
  const words = name.match(/[\p{L}\p{N}]+/gu) ?? ["?"];
  const initials = words.slice(0, 2).map(([first]) => first?.toUpperCase());
  const hue = [...name].reduce((hue, letter) => (hue * 31 + letter.charCodeAt(0) * 59) % 360, 0);
  const props = { class: `avatar ${tone}`, "aria-hidden": true, style: { "--hue": hue } };
  return h("span", props, initials.join(""));
}
