// The input for one key of a file, by itself or in a sentence.

import { h } from "./dom.js";
import { sameName, titled } from "./words.js";

/** @import { Field as WireField, Phrase } from "api" */
/** @import { Child } from "./dom.js" */
/**
 * A field to draw. `label` is what it is called if not by its key, `blank` what it calls having no
 * value, and `words` what it calls its choices.
 * @typedef {WireField & {label?: string, blank?: string, words?: Phrase[]}} Field
 */

/** @param {Field["shape"]} shape */
const isNumeric = (shape) => shape.type === "number" || shape.type === "decimal";

/** @param {string} key Whether its text may run to several lines. */
export const isProse = (key) => key === "description" || key === "text";

/**
 * @param {string} choice
 * @param {Phrase[]} [words]
 */
const wordsFor = (choice, words) =>
  words?.find(({ key }) => key === choice)?.words ?? titled(choice);

/**
 * A field that offers some names in place of whatever it would take.
 * @param {Field} field
 * @param {(string | Phrase)[]} names
 * @param {string} [blank]
 * @returns {Field}
 */
export function offering(field, names, blank) {
  const words = names.map((key) => (typeof key === "string" ? { key, words: key } : key));
  /** @type {Field["shape"]} */
  const choice = { type: "choice", choices: [...new Set(words.map(({ key }) => key))] };
  const shape = field.shape.type === "list" ? { ...field.shape, of: choice } : choice;
  return { ...field, shape, words, blank };
}

/**
 * The input for a flag, a number, a choice or a text.
 * @param {Field} field
 * @param {any} value
 * @param {(value: unknown) => void} set
 * @param {import("./dom.js").Props} [props] For one that is typed in or chosen from.
 */
export function control({ key, shape, required, default: usual, blank, words }, value, set, props) {
  /** @typedef {{target: HTMLInputElement}} Change */
  if (shape.type === "list") return listControl(key, shape.of, value ?? [], set, words);
  if (shape.type === "flag") {
    /** @param {Change} event */
    const onchange = ({ target }) => set(target.checked);
    const checked = value ?? usual;
    return h("input", { type: "checkbox", role: "switch", class: "switch", checked, onchange });
  }
  /** @param {Change} event */
  const onchange = ({ target }) => {
    // A number field that holds something else reads as empty, which is not what was meant.
    if (target.validity.badInput) target.reportValidity();
    else if (target.value === "") set(undefined);
    else set(isNumeric(shape) ? target.valueAsNumber : target.value);
  };
  const common = { name: key, required, onchange, ...props };
  if (shape.type === "choice") {
    const nothing =
      !usual && h("option", { value: "" }, blank ?? (required ? "Choose…" : "As usual"));
    // A file may name something that is not on offer, or spell it out.
    const held = value?.name ?? value?.use ?? value;
    const now = shape.choices.find((choice) => sameName(choice, held)) ?? held;
    const options = [...new Set([shape.choices, now ?? []].flat())].map((choice) =>
      h("option", { value: choice }, wordsFor(choice, words)),
    );
    return h("select", { ...common, value: now ?? usual }, nothing, options);
  }
  if (isProse(key)) return h("textarea", { ...common, value, rows: 2 });
  const step = shape.type === "decimal" && "any";
  const kind = isNumeric(shape) ? { type: "number", min: shape.min, max: shape.max, step } : {};
  return h("input", {
    ...common,
    ...kind,
    value,
    placeholder: usual ?? blank,
    autocomplete: "off",
  });
}

/**
 * Any of some choices, or any words or numbers with commas between.
 * @param {string} key
 * @param {Field["shape"]} of
 * @param {string[]} held
 * @param {(value: unknown) => void} set
 * @param {Phrase[]} [words]
 * @returns {HTMLElement}
 */
function listControl(key, of, held, set, words) {
  /** @param {unknown[]} list */
  const setList = (list) => set(list.length > 0 ? list : undefined);
  if (of.type !== "choice") {
    /** @param {{target: HTMLInputElement}} event */
    const onchange = ({ target }) => {
      const parts = target.value.split(",").flatMap((word) => word.trim() || []);
      setList(parts.map((part) => (isNumeric(of) && isFinite(Number(part)) ? Number(part) : part)));
    };
    return h("input", { name: key, value: held.join(", "), onchange, autocomplete: "off" });
  }
  /** @type {(names: string[], name: string) => boolean} */
  const has = (names, name) => names.some((it) => sameName(it, name));
  const choices = [...of.choices, ...held.filter((name) => !has(of.choices, name))];
  const boxes = choices.map((choice) => {
    /** @param {{target: HTMLInputElement}} event */
    const onchange = ({ target }) =>
      setList(choices.filter((it) => (it === choice ? target.checked : has(held, it))));
    const box = h("input", { type: "checkbox", checked: has(held, choice), onchange });
    return h("label", { class: "row" }, box, wordsFor(choice, words));
  });
  return h("div", { class: "some-of", role: "group" }, boxes);
}

/**
 * A control with no label of its own, to stand among words.
 * @param {Field} field
 * @param {unknown} value
 * @param {(value: unknown) => void} set
 */
export function inline(field, value, set) {
  const { key, help } = field;
  return control(field, value, set, {
    key,
    "aria-label": titled(key),
    title: help.replaceAll("`", ""),
  });
}

/** @param {string} template The keys that it has in braces. */
export const keysIn = (template) => template.split(/[{}]/).filter((_, at) => at % 2);

/**
 * A template's words, with something drawn in place of each key in braces.
 * @param {string} template
 * @param {(key: string) => Child} draw
 */
export const filled = (template, draw) =>
  template.split(/[{}]/).map((part, at) => (at % 2 ? draw(part) : part));
