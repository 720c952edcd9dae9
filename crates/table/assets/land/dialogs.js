// The GM's dialogs for the land as a whole.

import { h } from "../app/dom.js";
import { field } from "../app/fields.js";
import { confirmThen, formDialog } from "../app/form-dialog.js";
import { edit, setMode, state } from "./state.js";

/** @import { LandEdit } from "api" */

const USUAL_SIZE = [14, 10];

/** @type {(label: string, name: string, value: number, limits: {min: number, max: number}) => HTMLElement} */
const number = (label, name, value, limits) =>
  field(label, h("input", { type: "number", name, value, required: true, ...limits }));

/** @param {number[]} size The server says how large it may be, if it is too large. */
const sizeFields = ([columns, rows]) => [
  number("Columns", "columns", columns, { min: 1, max: 255 }),
  number("Rows", "rows", rows, { min: 1, max: 255 }),
];

/** @param {FormData} entered */
const sizeIn = (entered) => ({
  columns: Number(entered.get("columns")),
  rows: Number(entered.get("rows")),
});

/** @param {string} label */
function terrainField(label) {
  const terrains = state.view.terrains.toSorted(
    (one, other) => +one.impassable - +other.impassable,
  );
  const options = terrains.map(({ name }) => h("option", { value: name }, name));
  return field(label, h("select", { name: "terrain" }, options));
}

/**
 * The fields are made once, so that a refusal leaves what was typed in them.
 * @param {string} title
 * @param {string} verb
 * @param {string | false} text
 * @param {HTMLElement[]} fields
 * @param {(entered: FormData) => Promise<unknown>} submit
 */
function ask(title, verb, text, fields, submit) {
  const body = [text && h("p", { class: "muted" }, text), h("div", { class: "form-grid" }, fields)];
  formDialog(title, verb, () => body, submit);
}

const REPLACING =
  "It takes the place of this land, with its keys and all that the players know of it. Undo brings that back.";
const replacing = () => Boolean(state.view.land) && REPLACING;

/** @type {(made: LandEdit, mode: import("./state.js").Mode) => Promise<void>} */
const layOut = (made, mode) => edit(made).then(() => setMode(mode));

export const laySample = () => layOut({ do: "sample" }, "travel");

export const askForSample = () =>
  confirmThen("Use the sample land?", REPLACING, "Replace", laySample);

export function generate() {
  const seed = number("Seed", "seed", 1 + Math.floor(Math.random() * 9999), {
    min: 0,
    max: Number.MAX_SAFE_INTEGER,
  });
  ask("Generate a land", "Generate", replacing(), [seed, ...sizeFields(USUAL_SIZE)], (entered) =>
    layOut({ do: "generate", seed: Number(entered.get("seed")), ...sizeIn(entered) }, "prepare"),
  );
}

export function blank() {
  const fields = [terrainField("Terrain"), ...sizeFields(USUAL_SIZE)];
  ask("A blank land", "Lay it out", replacing(), fields, (entered) =>
    layOut({ do: "blank", terrain: String(entered.get("terrain")), ...sizeIn(entered) }, "prepare"),
  );
}

export function rename() {
  const input = h("input", {
    name: "name",
    value: state.view.land?.name,
    maxlength: 100,
    autocomplete: "off",
  });
  const name = field("Name", input);
  name.classList.add("whole");
  ask("Rename the land", "Rename", false, [name], () => edit({ do: "rename", name: input.value }));
}

export function resize() {
  const fields = [
    ...sizeFields(state.view.land?.size ?? USUAL_SIZE),
    terrainField("New hexes are"),
  ];
  ask(
    "Resize the land",
    "Resize",
    "It grows or shrinks on the right and at the bottom.",
    fields,
    (entered) =>
      edit({ do: "resize", terrain: String(entered.get("terrain")), ...sizeIn(entered) }),
  );
}

export function setTime() {
  const { day, watches, watches_a_day: max } = state.view.trek;
  const fields = [
    number("Day", "day", day, { min: 1, max: 9999 }),
    number("Watches gone", "watches", Math.min(watches, max), { min: 0, max }),
  ];
  ask(
    "Set the time",
    "Set",
    "Nobody eats or rests for the time that is skipped.",
    fields,
    (entered) =>
      edit({
        do: "set-time",
        day: Number(entered.get("day")),
        watches: Number(entered.get("watches")),
      }),
  );
}

export function remove() {
  const text =
    "The map and its keys go. The journal and the camp’s store stay, and Undo brings it back.";
  confirmThen("Remove the land?", text, "Remove", () => edit({ do: "remove" }));
}
