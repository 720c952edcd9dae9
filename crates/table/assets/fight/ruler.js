// Measuring between two squares, by a drag or by two taps. The server does the counting.

import { api, attempt } from "../app/api.js";
import { inTurn } from "../app/in-turn.js";
import { counted } from "../app/words.js";
import { centre, line, sameSquare, svg } from "../map/svg.js";
import { path } from "./server.js";

/** @import { Spot, Square } from "../map/svg.js" */

/** A pen for the map. */
export class Ruler {
  /** @type {{from: Square, to: Square, squares?: number} | undefined} */
  #span;
  /** One end has been tapped, and the next tap is the other. */
  #isOpen = false;
  #map;
  #squareNear;
  #changed;

  /**
   * @param {import("../map/map.js").BattleMap} map
   * @param {(spot: Spot) => Square} squareNear
   * @param {() => void} changed Is called when `words` may be new.
   */
  constructor(map, squareNear, changed) {
    this.#map = map;
    this.#squareNear = squareNear;
    this.#changed = changed;
  }

  get words() {
    const span = this.#span;
    if (!span) return "Drag, or tap two squares.";
    if (sameSquare(span.from, span.to)) return "Now the other square.";
    return span.squares === undefined ? "Counting…" : counted(span.squares, "square");
  }

  clear() {
    [this.#span, this.#isOpen] = [undefined, false];
    this.#draw();
  }

  /** @param {Spot} spot */
  tap(spot) {
    const square = this.#squareNear(spot);
    const from = this.#isOpen && this.#span ? this.#span.from : square;
    // A double tap must not start again from the square that it has just measured to.
    if (!this.#isOpen && sameSquare(square, this.#span?.to)) return;
    this.#isOpen = sameSquare(from, square);
    this.#stretch(from, square);
  }

  /** @param {Spot | null} spot */
  hover(spot) {
    if (spot && this.#isOpen && this.#span) this.#stretch(this.#span.from, this.#squareNear(spot));
  }

  /** @param {Spot} spot */
  begin(spot) {
    const start = this.#squareNear(spot);
    const before = this.#isOpen ? this.#span?.from : undefined;
    this.#isOpen = false;
    return {
      move: (/** @type {Spot} */ to) => this.#stretch(start, this.#squareNear(to)),
      end: (/** @type {Spot | null} */ at) => {
        if (!at || !this.#span || !sameSquare(start, this.#span.to)) return;
        // It never left its square, so it was a clumsy tap.
        [this.#span, this.#isOpen] = [{ from: before ?? start, to: before ?? start }, true];
        this.tap(at);
      },
    };
  }

  /**
   * @param {Square} from
   * @param {Square} to
   */
  #stretch(from, to) {
    if (!sameSquare(from, this.#span?.from) || !sameSquare(to, this.#span?.to))
      this.#span = { from, to };
    this.#draw();
    void this.#count();
  }

  /** A reply is written on the span that it is about, so a late one changes nothing. */
  #count = inTurn(async () => {
    const span = this.#span;
    if (!span || span.squares !== undefined || sameSquare(span.from, span.to)) return;
    const query = { from: String(span.from), to: String(span.to) };
    const reply = await attempt(() => api("GET", "fights/{fight}/distance", { path, query }));
    span.squares = reply?.squares;
    if (span !== this.#span) return;
    if (reply) this.#draw();
    else this.clear();
  });

  #draw() {
    this.#map.sketch.replaceChildren(...(this.#span ? [this.#drawing(this.#span)] : []));
    this.#changed();
  }

  /** @param {{from: Square, to: Square, squares?: number}} span */
  #drawing({ from, to, squares }) {
    const [start, end] = [centre(from), centre(to)];
    // The count is in the middle, where no finger covers it.
    const middle = `translate(${(start.x + end.x) / 2} ${(start.y + end.y) / 2})`;
    const count = svg(
      "g",
      { transform: `${middle} scale(${this.#map.enlargement})` },
      svg("rect", { x: -40, y: -27, width: 80, height: 54, rx: 27 }),
      svg("text", {}, String(squares)),
    );
    return svg(
      "g",
      { class: "map-ruler" },
      line([start, end], "edge"),
      line([start, end], "tape"),
      ...[start, end].map(({ x, y }) => svg("circle", { cx: x, cy: y, r: 15 })),
      ...(squares === undefined ? [] : [count]),
    );
  }
}
