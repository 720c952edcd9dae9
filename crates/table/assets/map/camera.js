// Panning and zooming the map.

import { UNIT } from "./svg.js";

/** @typedef {import("./svg.js").Point} Point */
/** @typedef {{left: number, top: number, right: number, bottom: number}} Box */

/** Pixels kept clear round whatever is framed. */
const MARGIN = 14;
/** The widths of a square, in pixels: the most that zoom allows, and the most that framing picks. */
const [CLOSEST, ROOMY] = [200, 84];

/** Which part of the map is on screen. Boxes are in drawing units, and points in pixels. */
export class Camera {
  #x = 0;
  #y = 0;
  #scale = 1;
  /** @type {Box} */
  #world = { left: 0, top: 0, right: UNIT, bottom: UNIT };
  /** Whether to keep the whole map in view as the window changes, as until the user takes over. */
  #whole = true;
  /** Once the user has chosen how close to be, that is left alone. */
  #steered = false;
  #frame;
  #scene;

  /**
   * @param {SVGSVGElement} frame
   * @param {SVGGElement} scene
   */
  constructor(frame, scene) {
    this.#frame = frame;
    this.#scene = scene;
    new ResizeObserver(() => (this.#whole ? this.#fit() : this.pan(0, 0))).observe(frame);
  }

  /** Pixels to a drawing unit. */
  get scale() {
    return this.#scale;
  }

  /** @param {Box} world */
  setWorld(world) {
    if (JSON.stringify(world) === JSON.stringify(this.#world)) return;
    this.#world = world;
    this.#fit();
  }

  /**
   * Zooms in on a box until it fills the screen or a square is this wide, showing as little as it
   * can beyond the map.
   * @param {Box} box
   * @param {number} pixels
   */
  closeIn(box, pixels) {
    const scale = Math.min(pixels / UNIT, this.#scaleFor(box));
    if (this.#steered || this.#scale >= scale) return;
    const { width, height } = this.#frame.getBoundingClientRect();
    this.#scale = scale;
    /** @type {(at: number, length: number, room: number) => number} */
    const offset = (at, length, room) => {
      const spare = room - length * this.#scale;
      const centred = room / 2 - at * this.#scale;
      return spare > 0 ? spare / 2 : Math.min(MARGIN, Math.max(spare - MARGIN, centred));
    };
    this.#x = offset((box.left + box.right) / 2, this.#world.right, width);
    this.#y = offset((box.top + box.bottom) / 2, this.#world.bottom, height);
    this.pan(0, 0);
  }

  /** @param {Box} box */
  #scaleFor({ left, top, right, bottom }) {
    const { width, height } = this.#frame.getBoundingClientRect();
    const across = (width - 2 * MARGIN) / (right - left);
    return Math.max(0.01, Math.min(across, (height - 2 * MARGIN) / (bottom - top), ROOMY / UNIT));
  }

  /** Shows the whole map, because the user asked. */
  show() {
    this.#steered = true;
    this.#fit();
  }

  /** Shows the whole map, and forgets how close the user chose to be. */
  reset() {
    this.#steered = false;
    this.#fit();
  }

  #fit() {
    const box = this.#world;
    const { width, height } = this.#frame.getBoundingClientRect();
    this.#whole = true;
    this.#scale = this.#scaleFor(box);
    this.#x = (width - (box.left + box.right) * this.#scale) / 2;
    this.#y = (height - (box.top + box.bottom) * this.#scale) / 2;
    this.#apply();
  }

  /**
   * Pans only as far as it takes to bring a box on screen, and says whether it had to.
   * @param {Box} box
   */
  reveal(box) {
    const [left, right] = [Math.max(0, box.left), Math.min(this.#world.right, box.right)];
    const [top, bottom] = [Math.max(0, box.top), Math.min(this.#world.bottom, box.bottom)];
    const { width, height } = this.#frame.getBoundingClientRect();
    /** @type {(from: number, to: number, offset: number, room: number) => number} */
    const shift = (from, to, offset, room) =>
      Math.max(0, -offset - from * this.#scale) || Math.min(0, room - offset - to * this.#scale);
    const [dx, dy] = [shift(left, right, this.#x, width), shift(top, bottom, this.#y, height)];
    if (dx || dy) this.pan(dx, dy);
    return Boolean(dx || dy);
  }

  /**
   * @param {number} dx
   * @param {number} dy
   */
  pan(dx, dy) {
    const { width, height } = this.#frame.getBoundingClientRect();
    // The map always touches the middle of the screen, so that it cannot be lost.
    /** @type {(offset: number, length: number, room: number) => number} */
    const kept = (offset, length, room) =>
      Math.min(room / 2, Math.max(room / 2 - length * this.#scale, offset));
    this.#whole = false;
    this.#x = kept(this.#x + dx, this.#world.right, width);
    this.#y = kept(this.#y + dy, this.#world.bottom, height);
    this.#apply();
  }

  /**
   * @param {number} factor
   * @param {Point} [about] The middle of the screen unless given.
   */
  zoom(factor, about) {
    const { x, y, width, height } = this.#frame.getBoundingClientRect();
    const still = this.toMap(about ?? { x: x + width / 2, y: y + height / 2 });
    const [before, furthest] = [this.#scale, this.#scaleFor(this.#world) * 0.6];
    this.#steered = true;
    this.#scale = Math.min(CLOSEST / UNIT, Math.max(furthest, before * factor));
    this.pan(still.x * (before - this.#scale), still.y * (before - this.#scale));
  }

  /**
   * @param {Point} point In the window.
   * @returns {Point}
   */
  toMap({ x, y }) {
    const { left, top } = this.#frame.getBoundingClientRect();
    return { x: (x - left - this.#x) / this.#scale, y: (y - top - this.#y) / this.#scale };
  }

  #apply() {
    this.#scene.setAttribute("transform", `translate(${this.#x} ${this.#y}) scale(${this.#scale})`);
  }
}
