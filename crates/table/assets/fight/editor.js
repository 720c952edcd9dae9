// The GM's form for changing anything about one fighter.

import { api, attempt } from "../app/api.js";
import { h } from "../app/dom.js";
import { form, loadVocabulary, only, titled } from "../app/forms.js";
import { dialog } from "../app/ui.js";
import { screen } from "./screen.js";
import { gmChange, path } from "./server.js";

/** @import { Control, FighterView, Shape } from "api" */
/** @import { Keys } from "../app/forms.js" */
/**
 * A field of the form, and how to write what is entered back to the state.
 * @typedef {{key: string, shape: Shape, value: unknown, put: (value: Keys[string]) => unknown}} Input
 */

/** @type {Shape} */
const NUMBER = { type: "number", min: 0, max: 1_000_000 };

/**
 * The inputs for a key of a state that the server has described.
 * @param {string} key
 * @param {Control} control
 * @param {{state: Keys, sheet: Keys}} fighter
 * @returns {Input[]}
 */
function describedInputs(key, control, { state, sheet }) {
  const value = state[key];
  switch (control.type) {
    case "one-of": {
      const { choices } = control;
      if (!choices.includes(value)) return plainInputs(key, state);
      /** @param {unknown} chosen */
      const put = (chosen) => (state[key] = chosen ?? value);
      return [{ key, value, put, shape: { type: "choice", choices } }];
    }
    case "some-of":
      return control.choices.map((choice) => ({
        key: `${titled(choice)} ${key}`,
        shape: { type: "flag" },
        value: value.includes(choice),
        put: (on) =>
          (state[key] = control.choices.filter((it) =>
            it === choice ? on : state[key].includes(it),
          )),
      }));
    case "entry": {
      /** @type {Keys[]} */
      const entries = sheet[control.list] ?? [];
      return choiceByName(key, state, new Map(entries.map(({ name }, at) => [name, at])));
    }
    case "counts":
      return countInputs(key, value, sheet[control.list]);
    case "fighter": {
      /** @type {Map<string, number | null>} */
      const ids = new Map(screen.state.fighters.map(({ name, id }) => [name, id]));
      return choiceByName(key, state, control.optional ? ids.set("nobody", null) : ids);
    }
  }
}

/**
 * The inputs for any other key, which go by the value that is there.
 * @param {string} key
 * @param {Keys} state
 * @returns {Input[]}
 */
function plainInputs(key, state) {
  const value = state[key];
  /** @param {unknown} typed */
  const put = (typed) => (state[key] = typed ?? value);
  if (typeof value === "number") return [{ key, value, put, shape: NUMBER }];
  if (typeof value === "boolean") return [{ key, value, put, shape: { type: "flag" } }];
  if (Array.isArray(value) && value.every((count) => typeof count === "number")) {
    return countInputs(key, value);
  }
  const text = typeof value === "string" || value === null ? value : JSON.stringify(value);
  return [
    { key, shape: { type: "text" }, value: text, put: (typed) => (state[key] = parsed(typed)) },
  ];
}

/**
 * @param {string} key
 * @param {number[]} counts
 * @param {Keys[]} [entries] What each count is of.
 * @returns {Input[]}
 */
function countInputs(key, counts, entries) {
  return counts.map((count, at) => ({
    key: entries?.[at]?.name
      ? `${titled(key)}: ${entries[at].name}`
      : key + (at ? ` ${at + 1}` : ""),
    shape: NUMBER,
    value: count,
    put: (typed) => (counts[at] = typed ?? count),
  }));
}

/**
 * A choice of names that stand for numbers, if there is more than one.
 * @param {string} key
 * @param {Keys} state
 * @param {Map<string, number | null>} numbers
 * @returns {Input[]}
 */
function choiceByName(key, state, numbers) {
  if (numbers.size < 2) return [];
  return [
    {
      key,
      shape: { type: "choice", choices: [...numbers.keys()] },
      value: [...numbers].find(([, number]) => number === state[key])?.[0],
      put: (name) => name && (state[key] = numbers.get(name)),
    },
  ];
}

/** @param {string | null | undefined} text */
function parsed(text) {
  try {
    return JSON.parse(text ?? "null");
  } catch {
    return text;
  }
}

/**
 * The keys that differ, with a null for each that has gone. Sending only these leaves alone
 * whatever has happened to the rest while the form was open.
 * @param {Keys} before
 * @param {Keys} after
 */
function changes(before, after) {
  const keys = Object.keys({ ...before, ...after });
  const changed = keys.filter((key) => JSON.stringify(before[key]) !== JSON.stringify(after[key]));
  return Object.fromEntries(changed.map((key) => [key, after[key] ?? null]));
}

/** @param {FighterView} one */
export async function edit(one) {
  const loaded = await attempt(() =>
    Promise.all([
      api("GET", "fights/{fight}/fighters/{fighter}", { path: { ...path, fighter: one.id } }),
      loadVocabulary(),
    ]),
  );
  if (!loaded) return;
  const [{ sheet, state, controls }, vocabulary] = loaded;
  const before = { sheet, state: state ?? {} };
  const after = structuredClone(before);
  const inputs = Object.keys(after.state).flatMap((key) =>
    controls[key] ? describedInputs(key, controls[key], after) : plainInputs(key, after.state),
  );
  const fields = inputs.map(({ key, shape, value }) => ({
    key,
    shape,
    help: "",
    required: false,
    default: shape.type === "choice" ? value : undefined,
  }));
  const values = Object.fromEntries(inputs.map(({ key, value }) => [key, value]));
  /** @type {(sheet: Keys, state: Keys) => Promise<boolean>} */
  const save = async (sheet, state) =>
    Object.keys({ ...sheet, ...state }).length === 0 ||
    gmChange({ change: "edit", fighter: one.id, sheet, state });
  /** @type {Parameters<typeof dialog>[1]} */
  const draw = ({ close, redraw }) => {
    /** @param {Event} event */
    const onsubmit = async (event) => {
      event.preventDefault();
      for (const { key, put } of inputs) put(values[key]);
      const sheet = changes(before.sheet, after.sheet);
      const state = changes(before.state, after.state);
      // The form counted by the lists as they were, so those counts go before any new list.
      const early = Object.entries(state).filter(([key]) => {
        const control = controls[key];
        return control && "list" in control && Array.isArray(sheet[control.list]);
      });
      if (!(await save({}, Object.fromEntries(early)))) return;
      for (const [key, value] of early) before.state[key] = structuredClone(value);
      if (await save(sheet, changes(before.state, after.state))) close();
    };
    return h(
      "form",
      { class: "stack", onsubmit },
      h("h3", {}, "Right now"),
      h("div", { class: "right-now" }, form(fields, values, redraw, vocabulary)),
      h("h3", {}, "Its sheet"),
      one.side === "heroes" &&
        h("p", { class: "muted small" }, "For one of the party, Finish makes these changes last."),
      form(only(vocabulary.fighter, vocabulary.forms.fight), after.sheet, redraw, vocabulary),
      h("div", { class: "dialog-actions" }, h("button", { class: "button primary" }, "Save")),
    );
  };
  dialog(`Edit ${one.name}`, draw, { wide: true });
}
