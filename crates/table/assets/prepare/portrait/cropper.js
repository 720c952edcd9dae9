// Picking a square out of a picture, by dragging, pinching, a slider or the keys.

import { h, icon } from "../../app/dom.js";
import { listen } from "../../map/gestures.js";

/** The side of a finished portrait, in pixels. */
const SIDE = 384;
const MAX_ZOOM = 6;
/** @type {Record<string, [number, number]>} Pixels that each key moves the picture by. */
const ARROWS = { ArrowLeft: [-16, 0], ArrowRight: [16, 0], ArrowUp: [0, -16], ArrowDown: [0, 16] };

export class Cropper {
  /** What is shown is what is sent. */
  #canvas = h("canvas", { width: SIDE, height: SIDE });
  #frame = h(
    "div",
    {
      class: "crop-frame",
      tabindex: 0,
      role: "application",
      "aria-label": "Crop. Arrow keys move the picture, plus and minus zoom.",
    },
    this.#canvas,
  );
  #slider = h("input", { type: "range", "aria-label": "Zoom", min: 1, max: MAX_ZOOM, step: 0.05 });
  element = h(
    "div",
    { class: "crop stack" },
    this.#frame,
    h("div", { class: "row" }, icon("minus"), this.#slider, icon("plus")),
    h("p", { class: "muted small" }, "Drag to move it. Pinch or slide to zoom."),
  );
  #picture;
  #zoom = 1;
  /** The point of the picture that is in the middle. */
  #centre;

  /** @param {HTMLCanvasElement} picture */
  constructor(picture) {
    this.#picture = picture;
    // In a tall picture, the face is seldom halfway down.
    this.#centre = { x: picture.width / 2, y: picture.height * 0.4 };
    listen(this.#frame, this, { begin: () => null });
    this.#slider.oninput = () => this.zoom(this.#slider.valueAsNumber / this.#zoom);
    this.#frame.onkeydown = (event) => {
      if (event.ctrlKey || event.metaKey || event.altKey) return;
      if (event.key in ARROWS) this.pan(...ARROWS[event.key]);
      else if (event.key === "+" || event.key === "=") this.zoom(1.15);
      else if (event.key === "-") this.zoom(1 / 1.15);
      else return;
      event.preventDefault();
    };
    this.#draw();
  }

  /** The side of the square, in the picture's pixels. */
  get #side() {
    return Math.min(this.#picture.width, this.#picture.height) / this.#zoom;
  }

  /**
   * @param {number} dx In the screen's pixels.
   * @param {number} dy
   */
  pan(dx, dy) {
    const scale = this.#side / this.#frame.clientWidth;
    this.#centre = { x: this.#centre.x - dx * scale, y: this.#centre.y - dy * scale };
    this.#draw();
  }

  /** @param {number} factor */
  zoom(factor) {
    this.#zoom = Math.max(1, Math.min(MAX_ZOOM, this.#zoom * factor));
    this.#draw();
  }

  focus() {
    this.#frame.focus();
  }

  /** @returns {Promise<Blob | null>} Safari gives a PNG, which keeps transparency too. */
  toBlob() {
    return new Promise((resolve) => this.#canvas.toBlob(resolve, "image/webp", 0.9));
  }

  #draw() {
    const [side, { width, height }] = [this.#side, this.#picture];
    /** @type {(at: number, length: number) => number} */
    const within = (at, length) => Math.max(side / 2, Math.min(length - side / 2, at));
    const [x, y] = [within(this.#centre.x, width), within(this.#centre.y, height)];
    this.#centre = { x, y };
    this.#slider.value = String(this.#zoom);
    const context = this.#canvas.getContext("2d");
    if (!context) return;
    // eslint-disable-next-line baseline/scripts -- Without it, the picture is only a little rougher.
    context.imageSmoothingQuality = "high";
    context.clearRect(0, 0, SIDE, SIDE);
    context.drawImage(this.#picture, x - side / 2, y - side / 2, side, side, 0, 0, SIDE, SIDE);
  }
}
