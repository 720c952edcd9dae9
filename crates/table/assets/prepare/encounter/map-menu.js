// The map as a whole: its size, its picture, and taking it from a file.

import { attempt } from "../../app/api.js";
import { h, icon } from "../../app/dom.js";
import { field } from "../../app/fields.js";
import { pickFile } from "../../app/files.js";
import { formDialog, notices } from "../../app/form-dialog.js";
import { assignKey } from "../../app/objects.js";
import { button, dialog, menu, toast } from "../../app/ui.js";
import { empty } from "../common.js";
import { rowsOf } from "../thumbnail.js";
import { chooseGround } from "./ground.js";
import { isMapFile, pickMapFile, readMapFile } from "./map-file.js";
import { sizeOf } from "./pens.js";
import { uploadPicture } from "./picture.js";
import { briefly, editAndTell } from "./removing.js";
import { all, entriesOf, fit, remove, setList } from "./scenario.js";

/** @typedef {import("./draft.js").Draft} Draft */

/**
 * What stands in for the map while there is none.
 * @param {Draft} draft
 * @param {Node} more
 */
export function unmapped(draft, more) {
  const add = () => draft.edit(() => (draft.body.map = written(resized([], 16, 10))));
  const actions = [
    button("Add a map", add, { icon: "map" }),
    button("Use a picture", () => pickPicture(draft), { icon: "image" }),
    button("Import a map", () => pickMapFile((file) => importMap(draft, file)), { icon: "upload" }),
  ];
  return empty(
    "map",
    "No map",
    "Everyone is within reach of everyone, which makes for a quick fight.",
    h("div", { class: "row wrap" }, actions),
    more,
  );
}

/**
 * @param {Draft} draft
 * @param {import("api").Vocabulary} vocabulary
 */
export function mapMenu(draft, vocabulary) {
  const unplace = () =>
    draft.edit(() => {
      draft.staging.places = {};
      for (const entry of entriesOf(draft.body)) delete entry.at;
    });
  const unmap = () =>
    editAndTell(draft, (body) => {
      delete body.map;
      return fit(body, [0, 0]);
    });
  const { picture } = draft.staging;
  /** @param {Event} event */
  const onclick = (event) =>
    menu(event, [
      { label: "Change the size", icon: "fit", run: () => resize(draft) },
      { label: "Choose the ground", icon: "rough", run: () => chooseGround(draft, vocabulary) },
      {
        label: picture ? "Change the picture" : "Put a picture under it",
        icon: "image",
        run: () => pickPicture(draft),
      },
      picture && { label: "Line the picture up", icon: "move", run: () => align(draft) },
      picture && {
        label: "Remove the picture",
        icon: "close",
        run: () => draft.edit(() => delete draft.staging.picture),
      },
      {
        label: "Import a Universal VTT map",
        icon: "upload",
        run: () => pickMapFile((file) => importMap(draft, file)),
      },
      { label: "Place everyone for me", icon: "users", run: unplace },
      { label: "Fight without a map", icon: "bin", danger: true, run: unmap },
    ]);
  return h(
    "button",
    { type: "button", class: "button small", onclick },
    "Map ",
    h("span", { class: "map-size" }, sizeOf(draft.body).join(" × ")),
    icon("down"),
  );
}

/**
 * @param {Draft} draft
 * @param {File} file
 */
export function takeFile(draft, file) {
  if (isMapFile(file)) void importMap(draft, file);
  else if (file.type.startsWith("image/")) void usePicture(draft, file);
  else toast("Drop a Universal VTT map (.dd2vtt, .df2vtt or .uvtt), or a picture.", { bad: true });
}

/**
 * Whoever can no longer stand where they were put is moved by the server.
 * @param {Draft} draft
 * @param {File} file
 */
async function importMap(draft, file) {
  const imported = await readMapFile(file);
  if (!imported) return;
  const { name, map, walls, windows, doors, picture, message, warnings } = imported;
  const said = [...warnings];
  await attempt(async () => {
    await draft.submit(() => {
      const { body, staging } = draft;
      const old = all(body, "door").length;
      if (old > 0) said.push("Its doors have taken the place of those that were here.");
      said.push(...remove(body, "door", () => true));
      body.map = map;
      for (const [key, list] of Object.entries({ walls, windows, doors })) setList(body, key, list);
      assignKey(staging, "picture", picture ?? undefined);
      said.push(...fit(body, sizeOf(body)));
    });
    if (said.length === 0) toast(message);
    else dialog(`Imported ${name}`, () => [h("p", {}, message), notices(said, "warn")]);
  });
}

/** @param {Draft} draft */
function resize(draft) {
  const [Columns, Rows] = sizeOf(draft.body);
  const fields = Object.entries({ Columns, Rows }).map(([name, value]) =>
    field(name, h("input", { type: "number", name, value, min: 1, max: 200, required: true }), {
      grow: true,
    }),
  );
  const row = h("div", { class: "row" }, fields);
  /** @param {FormData} entered */
  const submit = async (entered) => {
    const [columns, rows] = ["Columns", "Rows"].map((name) => Number(entered.get(name)));
    /** @type {string[]} */
    let said = [];
    await draft.submit(() => {
      draft.body.map = written(resized(rowsOf(draft.body), columns, rows));
      said = fit(draft.body, [columns, rows]);
    });
    if (said.length > 0) toast(briefly(said));
  };
  formDialog("Size of the map", "Resize", () => row, submit);
}

/** @param {Draft} draft */
function pickPicture(draft) {
  pickFile("image/png,image/jpeg,image/webp,image/gif", (file) => usePicture(draft, file));
}

/**
 * @param {Draft} draft
 * @param {File} file
 */
function usePicture(draft, file) {
  return attempt(async () => {
    const { key, width, height } = await uploadPicture(file);
    await draft.edit(() => {
      draft.body.map ??= written(resized([], 20, Math.min(60, Math.ceil((20 * height) / width))));
      draft.staging.picture = { key, x: 0, y: 0, width: rowsOf(draft.body)[0].length };
    });
  });
}

/** @param {Draft} draft */
function align(draft) {
  const names = /** @type {const} */ ([
    ["width", "Width"],
    ["x", "From the left"],
    ["y", "From the top"],
  ]);
  const fields = names.map(([key, name]) => {
    const input = h("input", { type: "number", step: 0.05, value: draft.staging.picture?.[key] });
    input.oninput = () => {
      const [{ picture }, value] = [draft.staging, input.valueAsNumber];
      if (picture && (key === "width" ? value > 0 : isFinite(value)))
        draft.edit(() => (picture[key] = value));
    };
    return field(name, input, { grow: true });
  });
  const words =
    "In squares. If the picture has a grid, its width is the number of squares across it.";
  dialog("Line the picture up", () => [
    h("p", { class: "muted small" }, words),
    h("div", { class: "row aligning" }, fields),
  ]);
}

/**
 * @param {string[]} rows
 * @param {number} columns
 * @param {number} height
 */
function resized(rows, columns, height) {
  return Array.from({ length: height }, (_, y) =>
    (rows[y] ?? "").padEnd(columns, ".").slice(0, columns),
  );
}

/** @param {string[]} rows */
export function written(rows) {
  return `${rows.join("\n")}\n`;
}
