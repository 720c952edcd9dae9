// Forms drawn from the server's description of the files' vocabulary, so that a key added to a game
// gets its field with no change here.

import { api } from "./api.js";
import { control, isProse, offering } from "./controls.js";
import { h } from "./dom.js";
import { effectList, setInStep } from "./effects.js";
import { button, menu } from "./ui.js";
import { titled } from "./words.js";

/** @import { Fragment, Vocabulary } from "api" */
/** @import { Child } from "./dom.js" */
/**
 * A table of a file. Its keys are a game's own, so forms learn them from the vocabulary.
 * @typedef {Record<string, any>} Keys
 */
/** @typedef {import("./controls.js").Field} Field */

/** Entries that have been unfolded, so that naming a new one does not fold it. */
const opened = new WeakSet();

export function loadVocabulary() {
  return api("GET", "vocabulary");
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
export function without(fields, keys) {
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
 * @param {Field[]} [all] Every field of `values`, if these are only some.
 * @returns {HTMLElement}
 */
export function form(fields, values, changed, vocabulary, all = fields) {
  // Stats first, then what is seldom changed, then whatever takes a whole row.
  /** @param {Field} field */
  const rank = ({ key, shape }) =>
    isCreature(shape)
      ? -1
      : ["size", "tactics"].includes(key)
        ? -0.5
        : ["flag", "table", "list"].indexOf(shape.type);
  const drawn = fields
    .toSorted((one, other) => rank(one) - rank(other))
    .map((field) => {
      /** @param {unknown} value */
      const set = (value) => {
        setInStep(values, field.key, value, all);
        changed();
      };
      return field.effects_of
        ? effectList(field, values, set, vocabulary)
        : labelled(field, values[field.key], set, vocabulary);
    });
  return h("div", { class: "form-grid" }, drawn);
}

/**
 * @param {Field} field
 * @param {Keys[string]} value
 * @param {(value: unknown) => void} set
 * @param {Vocabulary} vocabulary
 * @returns {Child}
 */
function labelled(field, value, set, vocabulary) {
  const { key, help, shape, label = titled(key) } = field;
  const [title, note] = [h("span", {}, label), h("small", {}, help.replaceAll("`", ""))];
  if (shape.type === "either") {
    const fitting = shape.shapes.find(({ type }) => (type === "list") === Array.isArray(value));
    return labelled({ ...field, shape: fitting ?? shape.shapes[0] }, value, set, vocabulary);
  }
  if (shape.type === "list" && shape.of.type === "table") {
    const rows = tables(
      field.label?.toLowerCase() ?? key,
      shape.of,
      value ?? [],
      set,
      vocabulary,
      (value?.length ?? 0) < shape.max,
    );
    const legend = h("legend", {}, label);
    return h("fieldset", { key, class: "field whole" }, legend, field.label && note, rows);
  }
  if (shape.type === "list" && shape.of.type === "choice") {
    const legend = h("legend", {}, label);
    return h("fieldset", { key, class: "field whole" }, legend, control(field, value, set), note);
  }
  if (isCreature(shape)) return creatureFields(field, value, set, vocabulary);
  if (shape.type === "table") {
    /** @param {unknown} list */
    const setOne = (list) => set(Array.isArray(list) ? list.at(-1) : undefined);
    const rows = tables(key, shape, value ? [value] : [], setOne, vocabulary, !value);
    return h("fieldset", { key, class: "field whole" }, h("legend", {}, label), rows);
  }
  if (shape.type === "flag") {
    const words = h("span", { class: "field grow" }, title, note);
    return h("label", { key, class: "row whole" }, words, control(field, value, set));
  }
  const classes = key === "name" || isProse(key) ? "whole" : "";
  const entry = control(field, value, set);
  return h("label", { key, class: `field ${classes}` }, title, entry, !classes && note);
}

/** @param {Field["shape"]} shape Whether it is any one of the bestiary. */
const isCreature = (shape) =>
  shape.type === "table" && shape.list === "creatures" && shape.fields.length === 0;

/**
 * Which creature, and in a game that has mobs how many figures of it.
 * @param {Field} field
 * @param {Keys | undefined} creature
 * @param {(value: unknown) => void} set
 * @param {Vocabulary} vocabulary
 */
function creatureFields(field, creature, set, vocabulary) {
  /** @param {unknown} use */
  const choose = (use) => set(use && { use, mob: creature?.mob });
  const [mob] = only(vocabulary.fighter, ["mob"]);
  const figures = mob &&
    creature &&
    !Array.isArray(creature.mob) && {
      ...mob,
      label: "Figures",
      blank: "As usual",
      help: "Makes it a mob of so many.",
    };
  return [
    labelled(offering(field, vocabulary.creatures), creature, choose, vocabulary),
    figures && labelled(figures, creature.mob, (mob) => set({ ...creature, mob }), vocabulary),
  ];
}

/**
 * One that needs a creature starts with the first, so that it is not wrong before it is touched.
 * @param {Field[]} fields
 * @param {Vocabulary} vocabulary
 */
function newRow(fields, { creatures: [first] }) {
  const needed = fields.filter(({ shape, required }) => first && required && isCreature(shape));
  return Object.fromEntries(needed.map(({ key }) => [key, { use: first }]));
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
function tables(key, { fields: own, list }, held, set, vocabulary, room = true) {
  const { known = [], fields: listed = [] } = vocabulary.gear[list ?? ""] ?? {};
  const fields = own.length > 0 ? own : listed;
  const entries = held.map((entry) => {
    if (typeof entry !== "string") return entry;
    return structuredClone(known.find(({ id }) => id === entry)?.body) ?? { name: entry };
  });
  const isNamed = fields.some(({ key }) => key === "name");
  const rows = entries.map((entry, at) => {
    const name = isNamed ? entry.name || "New" : `${key} ${at + 1}`;
    const many = entry.quantity > 1 && ` × ${entry.quantity}`;
    const others = entries.toSpliced(at, 1);
    const inside = form(without(fields, ["origin", "use"]), entry, () => set(entries), vocabulary);
    const folding = { open: !entry.name || opened.has(entry), ontoggle: () => opened.add(entry) };
    return h(
      "div",
      { class: "form-row" },
      isNamed
        ? h("details", { class: "grow", ...folding }, h("summary", {}, name, many), inside)
        : h("div", { class: "grow" }, inside),
      isNamed &&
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
  /** @param {{body: Keys}} entry A list that is named for a sort of thing offers that sort first. */
  const rank = ({ body }) => (key === `${body.sort}s` ? 0 : 1);
  /** @param {Event} event */
  const choose = (event) =>
    known.length === 0
      ? add(newRow(fields, vocabulary))
      : menu(event, [
          ...known
            .toSorted((one, other) => rank(one) - rank(other))
            .map(({ name, body }) => ({ label: name, run: () => add(body) })),
          { label: "Something new…", icon: "edit", run: () => add({}) },
        ]);
  const more = { icon: "plus", class: "small", "aria-label": `Add to ${key}` };
  return [rows, room && h("div", { key: "more" }, button("Add", choose, more))];
}
