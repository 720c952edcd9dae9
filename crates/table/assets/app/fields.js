// Controls with their labels.

import { h } from "./dom.js";

/** @import { Child, Props } from "./dom.js" */

/**
 * @param {string} label
 * @param {Child} control
 * @param {{note?: string, grow?: boolean, key?: string}} [options]
 */
export const field = (label, control, { note, grow, key } = {}) =>
  h(
    "label",
    { key, class: grow ? "field grow" : "field" },
    h("span", {}, label),
    control,
    note && h("small", {}, note),
  );

/**
 * A row of buttons, of which one is pressed.
 * @template Value
 * @param {string} label
 * @param {[Child, Value][]} options
 * @param {Value} value
 * @param {(value: Value) => unknown} set
 * @param {Props} [props]
 */
export function segments(label, options, value, set, props = {}) {
  const buttons = options.map(([text, key]) =>
    h("button", { type: "button", "aria-pressed": key === value, onclick: () => set(key) }, text),
  );
  return h("div", { class: "segments", role: "group", "aria-label": label, ...props }, buttons);
}
