// The hex map, which draws what it is given and says which hexes are tapped or brushed.

import { h, render, svg } from "../app/dom.js";
import { fellThrough } from "../app/taps.js";
import { button } from "../app/ui.js";
import { Camera } from "../map/camera.js";
import { listen } from "../map/gestures.js";
import { arrows, blanks, extent, landscape, overlay, placeNames } from "./drawing.js";
import { RADIUS, around, cellAt, keyOf, middle, shapes } from "./hexes.js";

/** @import { HexView, LandView, TerrainView } from "api" */
/** @import { Point } from "../map/svg.js" */
/**
 * @typedef {object} Listener
 * @property {(hex: HexView) => unknown} tap
 * @property {() => ((hexes: string[]) => Promise<unknown>) | undefined} brush What a stroke does, if it does not pan.
 * @property {(hex: HexView) => string} describe
 */

/** The pixels to a hundred drawing units at which a finger can pick out a hex. */
const TAPPABLE = 40;
/** Pixels between the points of a stroke that are looked under. */
const STRIDE = 5;
const ZOOM = 1.4;
/** @type {Record<string, number[]>} The neighbours that each may lead to, clockwise from the top. */
const ARROWS = { ArrowUp: [0], ArrowRight: [1, 2], ArrowDown: [3], ArrowLeft: [4, 5] };
/** @type {Record<string, number>} */
const ZOOMS = { "+": ZOOM, "=": ZOOM, "-": 1 / ZOOM };

export class HexMap {
  #land = svg("g");
  #marks = svg("g");
  #strokes = svg("g");
  #names = svg("g");
  #arrows = svg("g");
  #cursor = svg("path", { class: "cursor" });
  /** Its origin is the middle of the first hex, wherever the camera's world begins. */
  #sheet = svg(
    "g",
    { class: "hexes" },
    this.#land,
    this.#strokes,
    this.#cursor,
    this.#marks,
    this.#names,
    this.#arrows,
  );
  #scene = svg("g", { "aria-hidden": true }, this.#sheet);
  #frame = svg(
    "svg",
    {
      tabindex: 0,
      role: "application",
      "aria-label": "The map. The arrow keys move over it, and Enter chooses a hex.",
    },
    this.#scene,
  );
  #caption = h("p", { class: "hex-caption", "aria-live": "polite" });
  #camera = new Camera(this.#frame, this.#scene);
  /** @type {Map<string, HexView>} By name, and by `keyOf`. */
  #hexes = new Map();
  /** @type {LandView | undefined} */
  #shown;
  /** @type {string | undefined} The hex that the mouse or the keyboard is on. */
  #pointed;
  #edge = { left: 0, top: 0, right: 0, bottom: 0 };
  #listener;

  /** @param {Listener} listener */
  constructor(listener) {
    this.#listener = listener;
    /** @type {(label: string, icon: string, run: () => void) => HTMLElement} */
    const tool = (label, icon, run) => button(label, run, { icon, class: "quiet icon-only" });
    const zoom = h(
      "div",
      { class: "hex-zoom", "data-repeats": true },
      tool("Zoom in", "plus", () => this.#camera.zoom(ZOOM)),
      tool("Zoom out", "minus", () => this.#camera.zoom(1 / ZOOM)),
      tool("Show the whole land", "fit", () => this.#camera.show()),
    );
    this.element = h("div", { class: "hex-map" }, this.#frame, this.#caption, zoom);
    listen(this.#frame, this.#camera, {
      begin: (at) => this.#begin(at),
      tap: (at) => fellThrough(at) || this.#choose(this.#under(at)),
      hover: (at) => this.#point(at ? this.#under(at) : undefined),
    });
    this.#frame.onkeydown = (event) => this.#press(event);
    this.#frame.onblur = () => this.#point(undefined);
  }

  /** For when it has been off the page, where it had no size: the next land is framed afresh. */
  forget() {
    this.#shown = undefined;
  }

  /**
   * It must be on the page by now, to be framed.
   * @param {LandView} land
   * @param {TerrainView[]} terrains
   * @param {import("./drawing.js").Marks} marks
   */
  draw(land, terrains, marks) {
    const before = this.#shown;
    const isReframed = land !== before && this.#lay(land, terrains);
    const [party] = this.#find([land.party]);
    if (!party) return;
    if (!before) this.#camera.reset();
    if (isReframed || !before) this.#camera.closeIn(this.#boxRound(party), TAPPABLE);
    else if (land.party !== before?.party) this.#camera.reveal(this.#boxRound(party));
    render(
      this.#marks,
      overlay(party, marks, (names) => this.#find(names)),
    );
    const steps = this.#find(marks.steps ?? []);
    render(this.#arrows, arrows(party, land.camp, steps));
    // The party's own would lie across the arrows, and the hex's card gives it.
    render(this.#names, placeNames(land, steps.length > 0 ? party.at : undefined));
    this.#point(this.#hexes.get(this.#pointed ?? ""));
  }

  /**
   * @param {LandView} land
   * @param {TerrainView[]} terrains
   * @returns {boolean} Whether it has another extent than before.
   */
  #lay(land, terrains) {
    const [before, edge] = [this.#edge, extent([...land.hexes, ...blanks(land)[0]])];
    [this.#shown, this.#edge] = [land, edge];
    this.#hexes.clear();
    for (const hex of land.hexes) this.#hexes.set(hex.at, hex).set(keyOf(hex), hex);
    render(this.#land, landscape(land, terrains, edge));
    const { left, top, right, bottom } = edge;
    this.#sheet.setAttribute("transform", `translate(${-left} ${-top})`);
    this.#camera.setWorld({ left: 0, top: 0, right: right - left, bottom: bottom - top });
    return JSON.stringify(before) !== JSON.stringify(edge);
  }

  /** @param {string[]} names */
  #find(names) {
    return names.flatMap((name) => this.#hexes.get(name) ?? []);
  }

  /** @param {HexView} hex With its neighbours, as the camera measures. */
  #boxRound(hex) {
    const [x, y] = [middle(hex).x - this.#edge.left, middle(hex).y - this.#edge.top];
    const reach = RADIUS * 2.7;
    return { left: x - reach, top: y - reach, right: x + reach, bottom: y + reach };
  }

  /** @param {Point} point In the window. */
  #under(point) {
    const { x, y } = this.#camera.toMap(point);
    return this.#hexes.get(keyOf(cellAt({ x: x + this.#edge.left, y: y + this.#edge.top })));
  }

  /** @param {HexView | undefined} hex */
  #point(hex) {
    this.#pointed = hex?.at;
    const shape = shapes(hex ? [hex] : [], 0.93);
    if (shape !== this.#cursor.getAttribute("d")) this.#cursor.setAttribute("d", shape);
    render(this.#caption, hex && this.#listener.describe(hex));
  }

  /** @param {HexView | undefined} hex */
  #choose(hex) {
    const apply = this.#listener.brush();
    if (hex) void (apply ? apply([hex.at]) : this.#listener.tap(hex));
  }

  /**
   * @param {Point} start
   * @returns {import("../map/gestures.js").Stroke | null}
   */
  #begin(start) {
    const apply = this.#listener.brush();
    if (!apply) return null;
    /** @type {Set<string>} */
    const touched = new Set();
    const wet = this.#strokes.appendChild(svg("path", { class: "wet" }));
    /** @type {(to: Point, from: Point) => void} */
    const move = (to, from) => {
      const [dx, dy] = [to.x - from.x, to.y - from.y];
      const strides = Math.ceil(Math.hypot(dx, dy) / STRIDE) || 1;
      for (let nth = 0; nth <= strides; nth++) {
        const share = nth / strides;
        const hex = this.#under({ x: from.x + dx * share, y: from.y + dy * share });
        if (hex) touched.add(hex.at);
      }
      wet.setAttribute("d", shapes(this.#find([...touched])));
    };
    move(start, start);
    /** @param {Point | null} at */
    const end = async (at) => {
      if (at && touched.size > 0) await apply([...touched]);
      wet.remove();
    };
    return { move, end };
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const [from] = this.#find([this.#pointed ?? this.#shown?.party ?? ""]);
    if (!from || event.ctrlKey || event.metaKey || event.altKey) return;
    const { key, repeat } = event;
    if (key in ARROWS) {
      const ways = this.#find(ARROWS[key].map((nth) => keyOf(around(from)[nth])));
      const to = ways.find(({ row }) => row === from.row) ?? ways[0] ?? from;
      this.#point(to);
      this.#camera.reveal(this.#boxRound(to));
    } else if (key in ZOOMS) this.#camera.zoom(ZOOMS[key]);
    else if (key !== "Enter" && key !== " ") return;
    else if (!repeat) this.#choose(from);
    event.preventDefault();
  }
}
