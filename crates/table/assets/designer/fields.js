// The controls that studies are asked with.

import { h } from "../app/dom.js";
import { field } from "../app/fields.js";
import { titled } from "../app/words.js";

/** @import { Dial } from "api" */

/**
 * @param {string} label
 * @param {string} value
 * @param {[string, string, string?][]} options Each one's value, text and group.
 * @param {(value: string) => unknown} set
 */
export function select(label, value, options, set) {
  /** @param {string | undefined} group */
  const within = (group) =>
    options
      .filter((option) => option[2] === group)
      .map(([key, text]) => h("option", { value: key }, text));
  const groups = [...new Set(options.map((option) => option[2]))].map((group) =>
    group ? h("optgroup", { label: group }, within(group)) : within(group),
  );
  /** @param {{target: HTMLSelectElement}} event */
  const onchange = ({ target }) => set(target.value);
  return field(label, h("select", { "aria-label": label, value, onchange }, groups));
}

/**
 * @param {string} label
 * @param {string} value
 * @param {(value: string) => unknown} set
 * @param {import("../app/dom.js").Props} [props]
 */
export function input(label, value, set, props = {}) {
  /** @param {{target: HTMLInputElement}} event */
  const oninput = ({ target }) => set(target.value);
  return field(label, h("input", { value, oninput, autocomplete: "off", ...props }));
}

/**
 * @param {Dial[]} dials
 * @returns {[string, string, string][]}
 */
export function dialOptions(dials) {
  return dials.map(({ path, label, group, now }) => [
    path,
    now === null ? label : `${label} (now ${worded(String(now)).toLowerCase()})`,
    group,
  ]);
}

/** @param {string} value One of a dial's, as it is sent. */
export function worded(value) {
  return { true: "On", false: "Off" }[value] ?? titled(value);
}

/**
 * Every value of a dial that has few.
 * @param {Dial | undefined} dial
 */
export function choicesOf(dial) {
  if (dial?.shape.type === "flag") return ["false", "true"];
  return dial?.shape.type === "choice" ? dial.shape.choices : undefined;
}

/**
 * A value that differs from a dial's present one.
 * @param {Dial | undefined} dial
 */
export function another(dial) {
  const now = Number(dial?.now ?? 1);
  const most = dial?.shape.type === "number" ? dial.shape.max : Infinity;
  const choice = choicesOf(dial)?.find((choice) => choice !== String(dial?.now));
  return choice ?? String(now < most ? now + 1 : now - 1);
}
