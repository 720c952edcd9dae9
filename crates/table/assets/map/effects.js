// What shows over the map for a moment: strikes, hits, numbers and pings.

import { UNIT, centre, line, svg } from "./svg.js";

/** @import { Point, Square } from "./svg.js" */

/** Milliseconds. A ping stays for long enough that someone can look up and find it. */
const [BRIEF, PING] = [1600, 4000];
const BURST =
  "M0-58l13 30 30-14-12 30 29 13-31 11 13 31-30-13L0 58l-12-30-31 13 14-31-31-11 30-13-13-30 30 14z";
const SHAKE = { translate: [0, -13, 11, -8, 5, 0].map((x) => `${x}px 0`) };
/** The most letters of a name that a ping shows. */
const NAME_LETTERS = 20;

export class Effects {
  element = svg("g", { class: "map-above" });
  /** @type {Map<string, SVGElement>} Each person's last ping. */
  #pings = new Map();

  /**
   * Shows a few words that drift up from a point and fade.
   * @param {Point} point
   * @param {string} text
   * @param {string} kind
   */
  float({ x, y }, text, kind) {
    this.#show(svg("text", { x, y, class: `map-float ${kind}` }, text));
  }

  /** @param {[Point, Point]} ends */
  strike(ends) {
    this.#show(line(ends, "map-strike"));
  }

  /**
   * @param {import("./tokens.js").Token} token
   * @param {SVGElement} element Its drawing.
   */
  hit({ at, size = 1 }, element) {
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    element.animate(SHAKE, { duration: 420, easing: "ease-out" });
    const { x, y } = centre(at, size);
    const transform = `translate(${x} ${y}) scale(${size})`;
    this.#show(svg("g", { transform }, svg("path", { class: "map-hit", d: BURST })));
  }

  /**
   * @param {Square} square
   * @param {string} name
   * @param {number} enlarged How much larger than the map's own scale to draw it.
   * @param {number} columns The map's width, since a name near an edge must run inwards.
   */
  ping(square, name, enlarged, columns) {
    const { x, y } = centre(square);
    const letters = [...name];
    const short =
      letters.length > NAME_LETTERS ? `${letters.slice(0, NAME_LETTERS).join("")}…` : name;
    const edge = square[0] < 2 ? -1 : square[0] >= columns - 2 ? 1 : 0;
    const label = {
      x: (edge * UNIT) / 2 / enlarged,
      y: square[1] < 2 ? 100 : -72,
      "text-anchor": ["start", "middle", "end"][edge + 1],
    };
    const ping = svg(
      "g",
      { class: "map-ping", transform: `translate(${x} ${y}) scale(${enlarged})` },
      ...["ripple", "edge", "ring"].map((part) => svg("circle", { class: part, r: 52 })),
      svg("text", label, short),
    );
    this.#pings.get(name)?.remove();
    this.#pings.set(name, ping);
    this.#show(ping, PING);
  }

  /** @param {SVGElement} element */
  #show(element, time = BRIEF) {
    this.element.append(element);
    setTimeout(() => element.remove(), time);
  }
}
