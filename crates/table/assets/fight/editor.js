// The GM's form for changing anything about one fighter.

import { api, attempt } from "../app/api.js";
import { h } from "../app/dom.js";
import { form, loadVocabulary, titled, without } from "../app/forms.js";
import { dialog } from "../app/ui.js";
import { screen } from "./screen.js";
import { overrule, path } from "./server.js";

/** @typedef {import("../app/forms.js").Keys} Keys */
/** @typedef {import("../app/forms.js").Shape} Shape */
/** @typedef {import("./types.js").Fighter} Fighter */
/** @typedef {{key: string, shape: Shape, value: unknown, put: (value: any) => unknown}} Control */

/** @type {Record<string, string[]>} */
const CHOICES = {
  status: ["standing", "down", "dead", "fled"],
  stun: ["none", "stunned", "recovering"],
  side: ["heroes", "foes"],
};
/** Keys of a sheet that only say how a fighter starts. */
const AT_THE_START = [
  "use",
  "count",
  "origin",
  "at",
  "hidden",
  "wounds",
  "willpower-spent",
  "side",
];
/** @type {Shape} */
const NUMBER = { type: "number", min: 0, max: 1_000_000 };

/**
 * The controls for one key of a state, which write to that state. A state has no schema, so they
 * go by the value that is there.
 * @param {string} key
 * @param {{state: Keys, sheet: Keys}} both
 * @param {Fighter} one
 * @returns {Control[]}
 */
function controlsFor(key, { state, sheet }, one) {
  const value = state[key];
  /** @param {unknown} typed */
  const put = (typed) => (state[key] = typed ?? value);
  if (CHOICES[key]?.includes(value))
    return [{ key, value, put, shape: { type: "choice", choices: CHOICES[key] } }];
  const names = namesFor(key, sheet);
  if (names) {
    const shape = /** @type {Shape} */ ({ type: "choice", choices: [...names.keys()] });
    const chosen = [...names].find(([, number]) => number === value)?.[0];
    return names.size > 1
      ? [{ key, shape, value: chosen, put: (name) => name && (state[key] = names.get(name)) }]
      : [];
  }
  if (typeof value === "number") return [{ key, value, put, shape: NUMBER }];
  if (typeof value === "boolean") return [{ key, value, put, shape: { type: "flag" } }];
  if (key === "exhausted") {
    const virtues = one.stats
      .filter((stat) => stat.value.startsWith("d"))
      .map(({ label }) => label.toLowerCase());
    return virtues.map((virtue) => ({
      key: `${titled(virtue)} exhausted`,
      shape: { type: "flag" },
      value: value.includes(virtue),
      put: (on) =>
        (state[key] = virtues.filter((it) => (it === virtue ? on : state[key].includes(it)))),
    }));
  }
  if (Array.isArray(value) && value.every((count) => typeof count === "number")) {
    const named = sheet[key.split("-")[0]] ?? sheet.mob;
    return value.map((count, at) => ({
      key: named?.[at]?.name ? `${titled(key)}: ${named[at].name}` : key + (at ? ` ${at + 1}` : ""),
      shape: NUMBER,
      value: count,
      put: (typed) => (value[at] = typed ?? count),
    }));
  }
  const text = typeof value === "string" || value === null ? value : JSON.stringify(value);
  return [
    { key, shape: { type: "text" }, value: text, put: (typed) => (state[key] = parsed(typed)) },
  ];
}

/**
 * For a key that holds the number of a weapon or of a fighter, those numbers by name.
 * @param {string} key
 * @param {Keys} sheet
 * @returns {Map<string, number | null> | undefined}
 */
function namesFor(key, { weapons = [] }) {
  if (key === "in-hand")
    return new Map(
      weapons.map((/** @type {Keys} */ { name }, /** @type {number} */ at) => [name, at]),
    );
  if (key !== "terror-of" && key !== "defending") return undefined;
  /** @type {Map<string, number | null>} */
  const names = new Map(screen.state.fighters.map(({ name, id }) => [name, id]));
  return key === "defending" ? names.set("nobody", null) : names;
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

/** @param {Fighter} one */
export async function edit(one) {
  const loaded = await attempt(() =>
    Promise.all([api("GET", `${path}/fighters/${one.id}`), loadVocabulary()]),
  );
  if (!loaded) return;
  const [before, vocabulary] = loaded;
  const after = structuredClone(before);
  const controls = Object.keys(after.state).flatMap((key) => controlsFor(key, after, one));
  const fields = controls.map(({ key, shape, value }) => ({
    key,
    shape,
    help: "",
    required: false,
    default: shape.type === "choice" ? value : undefined,
  }));
  const values = Object.fromEntries(controls.map(({ key, value }) => [key, value]));
  /** @type {Parameters<typeof dialog>[1]} */
  const draw = ({ close, redraw }) => {
    /** @param {Event} event */
    const onsubmit = async (event) => {
      event.preventDefault();
      for (const { key, put } of controls) put(values[key]);
      const [sheet, state] = ["sheet", "state"].map((part) => changes(before[part], after[part]));
      const same = Object.keys({ ...sheet, ...state }).length === 0;
      if (same || (await overrule("edit", { fighter: one.id, sheet, state }))) close();
    };
    return h(
      "form",
      { class: "stack", onsubmit },
      h("h3", {}, "Right now"),
      h("div", { class: "right-now" }, form(fields, values, redraw, vocabulary)),
      h("h3", {}, "Its sheet, for this fight"),
      form(without(vocabulary.fighter, AT_THE_START), after.sheet, redraw, vocabulary),
      h("div", { class: "dialog-actions" }, h("button", { class: "button primary" }, "Save")),
    );
  };
  dialog(`Edit ${one.name}`, draw, { wide: true });
}
