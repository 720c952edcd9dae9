// The builder's map: painting terrain, placing tokens, and the picture under the grid.

import { attempt } from "../../app/api.js";
import { h, icon, render } from "../../app/dom.js";
import { button, dialog, menu, toast } from "../../app/ui.js";
import { BattleMap } from "../../map/map.js";
import { tintOf } from "../../map/tokens.js";
import { pickFile } from "../actions.js";
import { empty, formDialog } from "../common.js";
import { pictureOf, rowsOf } from "../thumbnail.js";
import { uploadPicture } from "./picture.js";

/** @import { LayoutToken, Square } from "api" */

/** Each tool's terrain, name and icon. The first moves tokens. */
const TOOLS = [
  ["", "Move", "move"],
  ["#", "Wall", "wall"],
  ["~", "Water", "water"],
  [",", "Rough", "rough"],
  [".", "Open", "square"],
];

export class Board {
  element = h("section", { class: "board", "aria-label": "Map" });
  #host = h("div", { class: "board-map" });
  #brush = "";
  /** @type {string[] | undefined} The rows in the middle of a stroke. */
  #wet;
  /** @type {number | undefined} The fighter that the next tap on a square will move. */
  #held;
  #draft;
  #map;

  /** @param {import("./draft.js").Draft} draft */
  constructor(draft) {
    this.#draft = draft;
    this.#map = new BattleMap(this.#host, {
      onTap: (square, token) => this.#tap(square, token?.owner),
      onDrop: (token, square) => this.#move(token.owner, square),
      onPaint: (square) => this.#paint(square),
      onPaintEnd: () => {
        const rows = this.#wet;
        this.#wet = undefined;
        if (rows) draft.edit(() => (draft.body.map = written(rows)));
      },
    });
  }

  draw() {
    const rows = this.#wet ?? rowsOf(this.#draft.body);
    this.element.classList.toggle("unmapped", rows.length === 0);
    if (rows.length === 0) return render(this.element, this.#unmapped());
    const holding = this.#held !== undefined && this.#find(this.#held)?.name;
    const hint = this.#brush
      ? "Drag to paint."
      : holding
        ? `Tap a square for ${holding}.`
        : "Drag a token, or tap it and then a square.";
    render(
      this.element,
      this.#toolbar(rows),
      this.#host,
      h("p", { class: "board-hint muted small", role: "status" }, hint),
    );
    this.#map.painting = this.#brush !== "";
    this.#map.setTerrain(rows, pictureOf(this.#draft.staging));
    this.#map.setTokens(
      this.#draft.layout.fighters.flatMap((fighter, id) => this.#tokens(fighter, id)),
    );
  }

  #unmapped() {
    const add = () => this.#draft.edit(() => (this.#draft.body.map = written(resized([], 16, 10))));
    const actions = [
      button("Add a map", add, { icon: "map" }),
      button("Use a picture", () => this.#upload(), { icon: "image" }),
    ];
    return empty(
      "map",
      "No map",
      "Everyone is within reach of everyone, which makes for a quick fight.",
      h("div", { class: "row" }, actions),
    );
  }

  /** @param {string[]} rows */
  #toolbar(rows) {
    const tools = TOOLS.map(([brush, name, picture]) => {
      const onclick = () => {
        [this.#brush, this.#held] = [brush, undefined];
        this.draw();
      };
      return h(
        "button",
        { type: "button", "aria-pressed": this.#brush === brush, onclick },
        icon(picture),
        h("span", {}, name),
      );
    });
    const { body, staging } = this.#draft;
    /** @param {() => unknown} change */
    const edit = (change) => () => this.#draft.edit(change);
    const unplace = () => {
      staging.places = {};
      for (const entry of [...(body.heroes ?? []), ...(body.foes ?? [])]) delete entry.at;
    };
    /** @param {Event} event */
    const more = (event) =>
      menu(event, [
        { label: "Change the size", icon: "fit", run: () => this.#resize(rows) },
        {
          label: staging.picture ? "Change the picture" : "Put a picture under it",
          icon: "image",
          run: () => this.#upload(),
        },
        staging.picture && { label: "Line the picture up", icon: "move", run: () => this.#align() },
        staging.picture && {
          label: "Remove the picture",
          icon: "close",
          run: edit(() => delete staging.picture),
        },
        { label: "Place everyone for me", icon: "users", run: edit(unplace) },
        {
          label: "Fight without a map",
          icon: "bin",
          danger: true,
          run: edit(() => delete body.map),
        },
      ]);
    return h(
      "div",
      { class: "board-tools" },
      h("div", { class: "segments", role: "group", "aria-label": "Tool" }, tools),
      h(
        "button",
        { type: "button", class: "button small", onclick: more },
        "Map ",
        h("span", { class: "map-size" }, `${rows[0].length} × ${rows.length}`),
        icon("down"),
      ),
    );
  }

  /**
   * @param {LayoutToken} fighter
   * @param {number} id
   * @returns {import("../../map/tokens.js").Token[]}
   */
  #tokens(fighter, id) {
    const { name, side, size, squares, hidden } = fighter;
    const mobs = this.#draft.layout.fighters.filter((one) => one.squares.length > 1);
    const marks = {
      hidden,
      figure: squares.length > 1,
      selected: this.#held === id,
    };
    const classes = Object.entries(marks).flatMap(([mark, on]) => (on ? [mark] : []));
    return squares.map((at, figure) => ({
      key: `${id}/${figure}`,
      owner: id,
      name,
      side,
      size,
      tint: tintOf(fighter, mobs),
      at,
      classes,
      draggable: true,
    }));
  }

  /** @param {number} id */
  #find(id) {
    return this.#draft.layout.fighters.at(id);
  }

  /**
   * @param {Square} square
   * @param {number | undefined} id
   */
  #tap(square, id) {
    if (this.#held !== undefined && id === undefined) this.#move(this.#held, square);
    else this.#held = id === this.#held ? undefined : id;
    this.draw();
  }

  /**
   * Fixes where everyone stands, so that only this token moves. The server says if it may.
   * @param {number} id
   * @param {Square} square
   */
  async #move(id, square) {
    const draft = this.#draft;
    const moved = this.#find(id);
    this.#held = undefined;
    if (!moved || !draft.isLaidOut) return;
    const { fighters } = draft.layout;
    const isLast = await draft.edit(() => {
      for (const fighter of fighters) {
        const at = fighter === moved ? square : fighter.at;
        if ("member" in fighter && at) draft.staging.places[fighter.member] = at;
        const entry = "entry" in fighter && draft.body[fighter.side]?.[fighter.entry];
        if (entry)
          entry.at = (entry.count ?? 1) > 1 ? [...(fighter.nth > 0 ? entry.at : []), at] : at;
      }
      if (moved.squares.length === 1) moved.squares = [square];
    });
    if (isLast && !draft.layout.fighters.every(({ placed }) => placed)) {
      draft.undo();
      toast(`${moved.name} cannot stand there.`, { bad: true });
    }
  }

  /** @param {Square} square */
  #paint([x, y]) {
    const rows = (this.#wet ??= rowsOf(this.#draft.body));
    rows[y] = rows[y].slice(0, x) + this.#brush + rows[y].slice(x + 1);
    this.#map.setTerrain(rows, pictureOf(this.#draft.staging));
  }

  /** @param {string[]} rows */
  #resize(rows) {
    const sizes = { Columns: rows[0].length, Rows: rows.length };
    const fields = Object.entries(sizes).map(([name, value]) =>
      h(
        "label",
        { class: "field grow" },
        h("span", {}, name),
        h("input", { type: "number", name, value, min: 1, max: 200, required: true }),
      ),
    );
    const row = h("div", { class: "row" }, fields);
    formDialog(
      "Size of the map",
      "Resize",
      () => row,
      (entered) => {
        const map = written(
          resized(rows, Number(entered.get("Columns")), Number(entered.get("Rows"))),
        );
        return this.#draft.submit(() => (this.#draft.body.map = map));
      },
    );
  }

  #upload() {
    pickFile("image/png,image/jpeg,image/webp,image/gif", (file) =>
      attempt(async () => {
        const { key, width, height } = await uploadPicture(file);
        const draft = this.#draft;
        await draft.edit(() => {
          draft.body.map ??= written(
            resized([], 20, Math.min(60, Math.ceil((20 * height) / width))),
          );
          draft.staging.picture = { key, x: 0, y: 0, width: rowsOf(draft.body)[0].length };
        });
      }),
    );
  }

  #align() {
    const draft = this.#draft;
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
      return h("label", { class: "field grow" }, h("span", {}, name), input);
    });
    const words =
      "In squares. If the picture has a grid, its width is the number of squares across it.";
    dialog("Line the picture up", () => [
      h("p", { class: "muted small" }, words),
      h("div", { class: "row aligning" }, fields),
    ]);
  }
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
function written(rows) {
  return `${rows.join("\n")}\n`;
}
