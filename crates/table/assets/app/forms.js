// Forms drawn from the server's description of the files' vocabulary, so that a key added to a game
// gets its field with no change here.

import { api } from "./api.js";
import { h } from "./dom.js";
import { button, menu } from "./ui.js";

/** @import { Field as WireField, Fragment, Vocabulary } from "api" */
/** @import { Child } from "./dom.js" */
/**
 * A table of a file. Its keys are a game's own, so forms learn them from the vocabulary.
 * @typedef {Record<string, any>} Keys
 */
/**
 * A field to draw. `blank` is what a choice calls choosing nothing.
 * @typedef {WireField & {blank?: string}} Field
 */

/** Entries that have been unfolded, so that naming a new one does not fold it. */
const opened = new WeakSet();

export function loadVocabulary() {
  return api("GET", "vocabulary");
}

/** @param {string} key "momentum-cap" is "Momentum cap". A die or a name is left alone. */
export function titled(key) {
  return /[^a-z-]/.test(key)
    ? key
    : key.charAt(0).toUpperCase() + key.slice(1).replaceAll("-", " ");
}

/**
 * The text under a key of a file's table, which is empty if the key is left out.
 * @param {Fragment} table
 * @param {string} key
 */
export const textOf = (table, key) => String(table[key] ?? "");

/**
 * @param {Field[]} fields
 * @param {string[]} keys
 */
function without(fields, keys) {
  return fields.filter(({ key }) => !keys.includes(key));
}

/**
 * The fields that have these keys, in the order of the keys.
 * @param {Field[]} fields
 * @param {string[]} keys
 */
export function only(fields, keys) {
  return keys.flatMap((key) => fields.filter((field) => field.key === key));
}

/**
 * The highest number that a key takes, if there is such a key.
 * @param {Field[]} fields
 * @param {string} key
 */
export function highest(fields, key) {
  const shapes = only(fields, [key]).flatMap(({ shape }) =>
    shape.type === "either" ? shape.shapes : shape,
  );
  return shapes.find((shape) => shape.type === "number")?.max;
}

/**
 * A field for each key, which edits `values` in place. A key that is left blank is deleted.
 * @param {Field[]} fields
 * @param {Keys} values
 * @param {() => void} changed Should draw the form again.
 * @param {Vocabulary} vocabulary
 * @returns {HTMLElement}
 */
export function form(fields, values, changed, vocabulary) {
  // Stats first, then what is seldom changed, then whatever takes a whole row.
  /** @param {Field} field */
  const rank = ({ key, shape }) =>
    ["size", "tactics"].includes(key) ? -0.5 : ["flag", "table", "list"].indexOf(shape.type);
  const drawn = fields
    .toSorted((one, other) => rank(one) - rank(other))
    .map((field) => {
      /** @param {unknown} value */
      const set = (value) => {
        if (value === undefined) delete values[field.key];
        else values[field.key] = value;
        changed();
      };
      return labelled(field, values[field.key], set, vocabulary);
    });
  return h("div", { class: "form-grid" }, drawn);
}

/**
 * @param {Field} field
 * @param {Keys[string]} value
 * @param {(value: unknown) => void} set
 * @param {Vocabulary} vocabulary
 * @returns {HTMLElement}
 */
function labelled(field, value, set, vocabulary) {
  const { key, help, shape } = field;
  const [title, note] = [h("span", {}, titled(key)), h("small", {}, help.replaceAll("`", ""))];
  if (shape.type === "either") {
    const fitting = shape.shapes.find(({ type }) => (type === "list") === Array.isArray(value));
    return labelled({ ...field, shape: fitting ?? shape.shapes[0] }, value, set, vocabulary);
  }
  if (shape.type === "list" && shape.of.type === "table") {
    const rows = tables(key, shape.of, value ?? [], set, vocabulary);
    return h("fieldset", { key, class: "field whole" }, h("legend", {}, titled(key)), rows);
  }
  if (shape.type === "table") {
    /** @param {unknown} list */
    const setOne = (list) => set(Array.isArray(list) ? list.at(-1) : undefined);
    const rows = tables(key, shape, value ? [value] : [], setOne, vocabulary, !value);
    return h("fieldset", { key, class: "field whole" }, h("legend", {}, titled(key)), rows);
  }
  if (shape.type === "flag") {
    const words = h("span", { class: "field grow" }, title, note);
    return h("label", { key, class: "row whole" }, words, control(field, value, set));
  }
  const classes = { name: "whole", description: "whole" }[key] ?? "";
  const entry = control(field, value, set);
  return h("label", { key, class: `field ${classes}` }, title, entry, !classes && note);
}

/**
 * The input for a flag, a number, a choice or a text.
 * @param {Field} field
 * @param {Keys[string]} value
 * @param {(value: unknown) => void} set
 */
export function control({ key, shape, required, default: usual, blank }, value, set) {
  /** @typedef {{target: HTMLInputElement}} Change */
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
  const common = { name: key, required, onchange };
  if (shape.type === "choice") {
    const nothing =
      !usual && h("option", { value: "" }, blank ?? (required ? "Choose…" : "As usual"));
    const options = shape.choices.map((choice) => h("option", { value: choice }, titled(choice)));
    return h("select", { ...common, value: value ?? usual }, nothing, options);
  }
  if (key === "description") return h("textarea", { ...common, value, rows: 2 });
  const kind = shape.type === "number" ? { type: "number", min: shape.min, max: shape.max } : {};
  return h("input", { ...common, ...kind, value, placeholder: usual, autocomplete: "off" });
}

/**
 * A list of gear or other tables. Each can be opened and changed, moved up or taken out.
 * @param {string} key
 * @param {{fields: Field[], list: string | null}} shape
 * @param {(Keys | string)[]} held
 * @param {(value: unknown) => void} set
 * @param {Vocabulary} vocabulary
 * @returns {Child}
 */
function tables(key, { fields, list }, held, set, vocabulary, room = true) {
  const known = vocabulary.gear[list ?? ""]?.known ?? [];
  const entries = held.map((entry) => {
    if (typeof entry !== "string") return entry;
    return structuredClone(known.find(({ id }) => id === entry)?.body) ?? { name: entry };
  });
  const rows = entries.map((entry, at) => {
    const name = entry.name || "New";
    const others = entries.toSpliced(at, 1);
    return h(
      "div",
      { class: "form-row" },
      h(
        "details",
        {
          class: "grow",
          open: !entry.name || opened.has(entry),
          ontoggle: () => opened.add(entry),
        },
        h("summary", {}, name),
        form(without(fields, ["origin", "use"]), entry, () => set(entries), vocabulary),
      ),
      at > 0 &&
        button(`Put ${name} first`, () => set([entry, ...others]), {
          icon: "up",
          class: "quiet small icon-only",
        }),
      button(`Remove ${name}`, () => set(others.length > 0 ? others : undefined), {
        icon: "close",
        class: "quiet small icon-only",
      }),
    );
  });
  /** @param {Keys} entry */
  const add = (entry) => set([...entries, structuredClone(entry)]);
  /** @param {Event} event */
  const choose = (event) =>
    known.length === 0
      ? add({})
      : menu(event, [
          ...known.map(({ name, body }) => ({ label: name, run: () => add(body) })),
          { label: "Something new…", icon: "edit", run: () => add({}) },
        ]);
  const more = { icon: "plus", class: "small", "aria-label": `Add to ${key}` };
  return [rows, room && h("div", { key: "more" }, button("Add", choose, more))];
}
