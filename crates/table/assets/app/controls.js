// The input for one key of a file, by itself or in a sentence.

import { h } from "./dom.js";
import { titled } from "./words.js";

/** @import { Field as WireField, Phrase } from "api" */
/** @import { Child } from "./dom.js" */
/**
 * A field to draw. `blank` is what it calls having no value, and `words` what it calls its choices.
 * @typedef {WireField & {blank?: string, words?: Phrase[]}} Field
 */

/**
 * The input for a flag, a number, a choice or a text.
 * @param {Field} field
 * @param {any} value
 * @param {(value: unknown) => void} set
 * @param {import("./dom.js").Props} [props] For one that is typed in or chosen from.
 */
export function control({ key, shape, required, default: usual, blank, words }, value, set, props) {
  /** @typedef {{target: HTMLInputElement}} Change */
  if (shape.type === "list") return listControl(key, shape.of, value ?? [], set);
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
    else set(shape.type === "number" ? target.valueAsNumber : target.value);
  };
  const common = { name: key, required, onchange, ...props };
  if (shape.type === "choice") {
    const nothing =
      !usual && h("option", { value: "" }, blank ?? (required ? "Choose…" : "As usual"));
    const options = shape.choices.map((choice) =>
      h(
        "option",
        { value: choice },
        words?.find(({ key }) => key === choice)?.words ?? titled(choice),
      ),
    );
    return h("select", { ...common, value: value ?? usual }, nothing, options);
  }
  if (key === "description") return h("textarea", { ...common, value, rows: 2 });
  const kind = shape.type === "number" ? { type: "number", min: shape.min, max: shape.max } : {};
  return h("input", {
    ...common,
    ...kind,
    value,
    placeholder: usual ?? blank,
    autocomplete: "off",
  });
}

/**
 * Any of some choices, or any words with commas between.
 * @param {string} key
 * @param {Field["shape"]} of
 * @param {string[]} held
 * @param {(value: unknown) => void} set
 * @returns {HTMLElement}
 */
function listControl(key, of, held, set) {
  /** @param {string[]} list */
  const setList = (list) => set(list.length > 0 ? list : undefined);
  if (of.type !== "choice") {
    /** @param {{target: HTMLInputElement}} event */
    const onchange = ({ target }) =>
      setList(target.value.split(",").flatMap((word) => word.trim() || []));
    return h("input", { name: key, value: held.join(", "), onchange, autocomplete: "off" });
  }
  const boxes = of.choices.map((choice) => {
    /** @param {{target: HTMLInputElement}} event */
    const onchange = ({ target }) =>
      setList(of.choices.filter((it) => (it === choice ? target.checked : held.includes(it))));
    const box = h("input", { type: "checkbox", checked: held.includes(choice), onchange });
    return h("label", { class: "row" }, box, titled(choice));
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
