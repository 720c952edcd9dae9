// The builder's map: the tool in hand, and what a tap or a drag does with it.

import { h, icon, render } from "../../app/dom.js";
import { portraitOf, subjectOf, watchPortraits } from "../../app/portraits.js";
import { toast } from "../../app/ui.js";
import { facesOf } from "../../map/faces.js";
import { classesOf } from "../../map/fighters.js";
import { BattleMap } from "../../map/map.js";
import { tintOf } from "../../map/tints.js";
import { pictureOf, rowsOf } from "../thumbnail.js";
import { placeOf } from "./entry-dialog.js";
import { mapMenu, unmapped, written } from "./map-menu.js";
import { carry, eraser, linePen, squareAt, thingAt, zonePen } from "./pens.js";
import { OBJECTS, all, freeName, hasScenario, labelOf, sceneOf } from "./scenario.js";
import { editThing, namesOf } from "./things.js";
import { groundTools, hintFor, scenarioTools, terrainOf } from "./tools.js";

/** @import { LayoutToken, Square, Vocabulary } from "api" */
/** @import { Keys } from "../../app/forms.js" */
/** @import { Spot } from "../../map/svg.js" */
/** @import { Kind } from "./scenario.js" */

export class Board {
  element = h("section", { class: "board", "aria-label": "Map" });
  #host = h("div", { key: "map", class: "board-map" });
  #tool = "move";
  /** The zone that its tool paints, which may be a new one. */
  #zone = "";
  /** @type {boolean | undefined} Unless the GM has said, it goes by what the encounter has. */
  #showsScenario;
  /** @type {string[] | undefined} The rows in the middle of a stroke. */
  #wet;
  /** @type {Keys | undefined} The body in the middle of a pen's stroke. */
  #wetBody;
  /** @type {number | undefined} The fighter that the next tap on a square will move. */
  #held;
  /** @type {{kind: Kind, listed: Keys[], at: number} | undefined} The object that it will move. */
  #lifted;
  #draft;
  #vocabulary;
  #changed;
  #map;
  /** @type {import("./pens.js").Canvas} */
  #canvas;

  /**
   * @param {import("./draft.js").Draft} draft
   * @param {Vocabulary} vocabulary
   * @param {() => void} changed Should draw the page again.
   */
  constructor(draft, vocabulary, changed) {
    this.#draft = draft;
    this.#vocabulary = vocabulary;
    this.#changed = changed;
    this.#map = new BattleMap(this.#host, {
      onTap: (square, token, spot) => this.#tap(square, token?.owner, spot),
      onDrop: (token, square) => this.#move(token.owner, square),
      onGrab: (spot) => carry(this.#canvas, spot),
      onPaint: (square) => this.#paint(square),
      onPaintEnd: () => {
        const rows = this.#wet;
        this.#wet = undefined;
        if (rows) draft.edit(() => (draft.body.map = written(rows)));
      },
    });
    /** @param {Keys | undefined} body */
    const preview = (body) => {
      this.#wetBody = body;
      this.#map.setScene(sceneOf(body ?? draft.body));
    };
    this.#canvas = { draft, sketch: this.#map.sketch, preview };
    watchPortraits(() => this.draw());
  }

  /** Whether the scenario's tools and panels are out. */
  get showsScenario() {
    if (hasScenario(this.#draft.body)) this.#showsScenario ??= true;
    return this.#showsScenario ?? false;
  }

  /**
   * Has the next tap on a square move an object there.
   * @param {Kind} kind
   * @param {number} at
   */
  pickUp(kind, at) {
    this.#choose("move");
    this.#lifted = { kind, listed: structuredClone(all(this.#draft.body, kind)), at };
    this.draw();
    this.element.scrollIntoView({ block: "end" });
  }

  /** @param {string} name */
  paintZone(name) {
    this.#zone = name;
    this.#choose("zone");
    this.element.scrollIntoView({ block: "end" });
  }

  draw() {
    const { body, staging, layout } = this.#draft;
    const rows = this.#wet ?? rowsOf(body);
    this.element.classList.toggle("unmapped", rows.length === 0);
    this.element.classList.toggle("with-scenario", this.showsScenario);
    if (rows.length === 0)
      return render(this.element, unmapped(this.#draft, this.#scenarioButton()));
    /** @param {string} tool */
    const choose = (tool) => this.#choose(tool);
    render(
      this.element,
      h(
        "div",
        { key: "tools", class: "board-tools" },
        groundTools(this.#tool, choose),
        h("div", { class: "row" }, this.#scenarioButton(), mapMenu(this.#draft, this.#vocabulary)),
      ),
      this.showsScenario &&
        h("div", { key: "scenario", class: "board-tools" }, scenarioTools(this.#tool, choose)),
      this.#host,
      h(
        "div",
        { key: "hint", class: "board-hint row" },
        this.#tool === "zone" && this.#zonePicker(),
        h("p", { class: "muted small", role: "status" }, this.#hint()),
      ),
    );
    this.#map.painting = terrainOf(this.#tool) !== undefined;
    this.#map.pen = this.#pen();
    this.#map.setTerrain(rows, pictureOf(staging), [], body.ground);
    this.#map.setScene(sceneOf(this.#wetBody ?? body));
    const faces = facesOf(layout.fighters.map((fighter) => this.#likeness(fighter)));
    this.#map.setTokens(layout.fighters.flatMap((it, id) => this.#tokens(it, id, faces[id])));
  }

  /** @param {string} tool */
  #choose(tool) {
    [this.#tool, this.#held, this.#lifted] = [tool, undefined, undefined];
    this.#map.sketch.replaceChildren();
    this.draw();
  }

  #scenarioButton() {
    const onclick = () => {
      this.#showsScenario = !this.showsScenario;
      this.#choose("move");
      this.#changed();
    };
    const title = "Walls, doors, fog, loot, traps, waves and objectives";
    const props = { type: "button", class: "button small scenario-switch", title, onclick };
    return h(
      "button",
      { ...props, "aria-pressed": this.showsScenario },
      icon("door"),
      h("span", {}, "Scenario"),
    );
  }

  #hint() {
    const lifted = this.#lifted && labelOf(this.#lifted.kind, this.#lifted.listed[this.#lifted.at]);
    const holding = lifted ?? (this.#held !== undefined && this.#find(this.#held)?.name);
    if (holding) return `Tap a square for ${holding}.`;
    const isFurnished = this.#tool === "move" && this.showsScenario;
    return isFurnished
      ? "Drag a token or an object. Tap a door or an object to edit it."
      : hintFor(this.#tool);
  }

  #zonePicker() {
    const [names, fresh] = [namesOf(this.#draft.body, "zone"), freeName(this.#draft.body, "zone")];
    if (!names.includes(this.#zone)) this.#zone = fresh;
    /** @param {{target: HTMLSelectElement}} event */
    const onchange = ({ target }) => {
      this.#zone = target.value;
      this.draw();
    };
    return h(
      "select",
      { "aria-label": "Zone to paint", value: this.#zone, onchange },
      names.map((name) => h("option", { value: name }, name)),
      h("option", { value: fresh }, "A new zone"),
    );
  }

  /** @returns {import("./pens.js").Pen | null} */
  #pen() {
    const [tool, canvas] = [this.#tool, this.#canvas];
    if (tool === "walls" || tool === "windows" || tool === "doors")
      return linePen(canvas, tool, (id) => this.#edit("door", id));
    if (tool === "zone") return zonePen(canvas, this.#zone);
    if (tool === "erase") return eraser(canvas);
    const kind = OBJECTS.find((kind) => kind === tool);
    if (!kind) return null;
    /** @param {Spot} spot */
    const tap = (spot) => {
      const at = squareAt(this.#draft.body, spot);
      if (!at) return;
      this.#choose("move");
      this.#edit(kind, { at });
    };
    return { tap, begin: () => null };
  }

  /**
   * @param {Kind} kind
   * @param {number | Keys} subject
   */
  #edit(kind, subject) {
    editThing(this.#draft, this.#vocabulary, kind, subject);
  }

  /** @param {LayoutToken} fighter */
  #likeness(fighter) {
    const { name, side } = fighter;
    const entry = "entry" in fighter ? this.#draft.layout[side][fighter.entry] : undefined;
    const kinds = entry?.subjects.map(({ subject }) => subject) ?? [];
    const subjects = "member" in fighter ? [subjectOf(Number(fighter.member))] : kinds;
    return { name, portrait: portraitOf(...subjects) };
  }

  /**
   * @param {LayoutToken} fighter
   * @param {number} id
   * @param {ReturnType<typeof facesOf>[number]} face
   * @returns {import("../../map/tokens.js").Token[]}
   */
  #tokens(fighter, id, face) {
    const { name, side, size, squares, hidden } = fighter;
    const mobs = this.#draft.layout.fighters.filter((one) => one.squares.length > 1);
    const tint = tintOf(fighter, mobs);
    const entry = "entry" in fighter && this.#draft.body[side]?.[fighter.entry];
    const marks = {
      hidden,
      awaited: entry?.arrives,
      unaware: entry?.unaware,
      figure: squares.length > 1,
      selected: this.#held === id,
    };
    const classes = classesOf(marks);
    return squares.map((at, figure) => ({
      key: `${id}/${figure}`,
      owner: id,
      name,
      side,
      size,
      tint,
      ...face(figure === 0),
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
   * @param {number | undefined} id The fighter there.
   * @param {Spot} spot
   */
  #tap(square, id, spot) {
    const { body } = this.#draft;
    const thing = id === undefined && thingAt(body, spot);
    if (this.#lifted) {
      const { kind, listed, at } = this.#lifted;
      const moved = all(body, kind)[placeOf(listed, at, all(body, kind))];
      this.#lifted = undefined;
      if (moved) void this.#draft.edit(() => (moved.at = square));
    } else if (this.#held !== undefined && id === undefined) this.#move(this.#held, square);
    else if (thing) this.#edit(thing.kind, thing.id);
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
    rows[y] = rows[y].slice(0, x) + terrainOf(this.#tool) + rows[y].slice(x + 1);
    this.#map.setTerrain(rows, pictureOf(this.#draft.staging), [], this.#draft.body.ground);
  }
}
