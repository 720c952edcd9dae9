// The GM's form for changing anything about one fighter.

import { api, attempt } from "../app/api.js";
import { h } from "../app/dom.js";
import { form, loadVocabulary, only } from "../app/forms.js";
import { merge, replacing } from "../app/merge.js";
import { dialog } from "../app/ui.js";
import { titled } from "../app/words.js";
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
      /** @param {unknown} chosen */
      const put = (chosen) => (state[key] = chosen ?? value);
      const shown = choices.includes(value) ? value : undefined;
      return [{ key, value: shown, put, shape: { type: "choice", choices } }];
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
    case "internal":
      return [];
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
  return typeof value === "string" ? [{ key, value, put, shape: { type: "text" } }] : [];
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

/** @param {number} fighter As it now is, with a copy and the inputs that edit the copy's state. */
async function load(fighter) {
  const route = "fights/{fight}/fighters/{fighter}";
  const { sheet, state, controls } = await api("GET", route, { path: { ...path, fighter } });
  /** @type {{sheet: Keys, state: Keys}} */
  const before = { sheet, state: state ?? {} };
  const after = structuredClone(before);
  const inputs = Object.keys(after.state).flatMap((key) =>
    controls[key] ? describedInputs(key, controls[key], after) : plainInputs(key, after.state),
  );
  return { before, after, inputs, controls };
}

/**
 * Makes the form's changes on top of whatever has happened to the fighter while it was open.
 * @param {number} fighter
 * @param {Keys} values The inputs that were changed.
 * @param {[Keys, Keys]} sheets As the form began, and as it is.
 */
async function save(fighter, values, sheets) {
  const { before, after, inputs, controls } = await load(fighter);
  for (const { key, put } of inputs) if (key in values) put(values[key] ?? undefined);
  const sheet = replacing(before.sheet, merge(...sheets, before.sheet).merged);
  const state = Object.entries(replacing(before.state, after.state));
  /** @type {(sheet: Keys, state: [string, unknown][]) => Promise<boolean>} */
  const send = async (sheet, state) =>
    Object.keys(sheet).length + state.length === 0 ||
    gmChange({ change: "edit", fighter, sheet, state: Object.fromEntries(state) });
  // The form counted by the lists as they were, so those counts go before any new list.
  const early = state.filter(([key]) => {
    const control = controls[key];
    return control && "list" in control && Array.isArray(sheet[control.list]);
  });
  const late = state.filter((entry) => !early.includes(entry));
  return (await send({}, early)) && send(sheet, late);
}

/** @param {FighterView} one */
export async function edit(one) {
  const loaded = await attempt(() => Promise.all([load(one.id), loadVocabulary()]));
  if (!loaded) return;
  const [{ before, after, inputs }, vocabulary] = loaded;
  const fields = inputs.map(({ key, shape, value }) => ({
    key,
    shape,
    help: "",
    required: false,
    default: shape.type === "choice" ? value : undefined,
    blank: "As it is",
  }));
  const first = Object.fromEntries(inputs.map(({ key, value }) => [key, value]));
  const values = { ...first };
  /** @type {Parameters<typeof dialog>[1]} */
  const draw = ({ close, redraw }) => {
    /** @param {Event} event */
    const onsubmit = async (event) => {
      event.preventDefault();
      const saving = () => save(one.id, replacing(first, values), [before.sheet, after.sheet]);
      if (await attempt(saving)) close();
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
  dialog(`Edit ${one.name}`, draw, {
    wide: true,
    tables: [values, after.sheet],
    about: [one.id, before.state],
  });
}
