// The battle map, which the fight screen and the encounter builder share.

import { MOMENT, fellThrough } from "../app/taps.js";
import { zoomButtons } from "./buttons.js";
import { Camera } from "./camera.js";
import { Effects } from "./effects.js";
import { drawFog } from "./fog.js";
import { listen } from "./gestures.js";
import { drawMarks } from "./marks.js";
import { drawScene, objectsAt } from "./scene.js";
import { UNIT, centre, sameSquare, svg } from "./svg.js";
import { TERRAIN_NAMES, drawNumbers, drawTerrain } from "./terrain.js";
import { Tiles } from "./tiles.js";
import { Tokens, place } from "./tokens.js";

/** @typedef {import("./svg.js").Square} Square */
/** @typedef {import("./svg.js").Point} Point */
/** @typedef {import("./svg.js").Spot} Spot */
/** @typedef {import("./tokens.js").Token} Token */

/**
 * @typedef {object} Handlers
 * @property {(square: Square, token: Token | undefined, spot: Spot) => void} [onTap]
 * @property {(token: Token, square: Square, onto: Token | undefined) => void} [onDrop]
 *   The square is where the token's top left corner would be.
 * @property {(square: Square | null, dragged: Token | undefined) => void} [onHover]
 * @property {Pen["begin"]} [onGrab] For a drag that starts on no token.
 * @property {(square: Square) => void} [onPaint]
 * @property {() => void} [onPaintEnd]
 * @property {(square: Square) => void} [onPing] For a long press, a click with a modifier, or P.
 */

/**
 * Takes over one pointer, to work between the squares. Two still pan and pinch.
 * @typedef {object} Pen
 * @property {(at: Spot) => void} tap
 * @property {(at: Spot) => {move: (to: Spot) => void, end: (at: Spot | null) => void} | null} begin
 *   With no stroke, the pointer pans. A stroke that is called off ends with no spot.
 * @property {(at: Spot | null) => void} [hover]
 */

/** @type {Record<string, Square>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
/** The narrowest square, in pixels, that a thumb can hit. */
const THUMB = 34;
/** The narrowest square, in pixels, at which words on the map can be read. */
const LEGIBLE = 44;
/** A hit on a mob shows on no more figures than this. */
const MAX_HIT = 24;

/** A grid with terrain and tokens. It knows no rules: it draws what it is given. */
export class BattleMap {
  /** While set, one pointer paints and two pan. */
  painting = false;
  /** @type {Pen | null} */
  pen = null;
  /** For a pen to draw in, over all else. */
  sketch = svg("g", { class: "map-above" });
  effects = new Effects();
  /** @type {import("./scene.js").Drawn} */
  #scene = {};
  #sceneLook = "";
  #scenery = svg("g");
  #fog = svg("g");
  /** @type {string[]} */
  #rows = [];
  #look = "";
  /** @type {Square} */
  #cursor = [0, 0];
  /** @type {{square: Square | null, time: number} | undefined} */
  #lastTap;
  #ignoresTapsUntil = 0;
  #tiles = new Tiles();
  #terrain = svg("g");
  #numbers = svg("g");
  #marks = svg("g");
  #tokens = new Tokens();
  #above = svg("g", { class: "map-above" });
  #pointer = svg("rect", { class: "map-cursor", width: UNIT, height: UNIT, rx: 14 });
  #voice = document.createElement("p");
  #frame;
  #camera;
  #isTouched;
  #on;

  /**
   * @param {HTMLElement} host
   * @param {Handlers} handlers
   */
  constructor(host, handlers) {
    const ground = [this.#tiles.element, this.#terrain, this.#fog, this.#marks, this.#scenery];
    const layers = [
      ...ground,
      this.#numbers,
      this.#pointer,
      this.#tokens.element,
      this.#above,
      this.sketch,
      this.effects.element,
    ];
    const scene = svg("g", { "aria-hidden": "true" }, ...layers);
    const keys = "Arrow keys move the cursor, Enter picks a square, plus and minus zoom.";
    const label = `Map. ${keys}${handlers.onPing ? " P pings the square." : ""}`;
    const frame = svg("svg", { tabindex: 0, role: "application", "aria-label": label }, scene);
    this.#on = handlers;
    this.#frame = frame;
    this.#camera = new Camera(frame, scene);
    this.#voice.className = "unseen";
    this.#voice.setAttribute("aria-live", "polite");
    host.classList.add("map");
    host.append(frame, zoomButtons(this.#camera), this.#voice);
    frame.addEventListener("keydown", (event) => this.#press(event));
    this.#isTouched = listen(frame, this.#camera, {
      begin: (at) => this.#begin(at),
      tap: (at, isPointed) => (isPointed && this.#point(at)) || fellThrough(at) || this.#tap(at),
      // A token may be held before it is dragged, so there it waits for the finger to lift.
      hold: (at) => !this.#tokenAt(at)?.draggable && this.#point(at),
      hover: (at) =>
        this.pen ? this.pen.hover?.(at && this.#spotAt(at)) : this.#hover(at && this.#squareAt(at)),
    });
  }

  /**
   * @param {string[]} rows As in an encounter file.
   * @param {import("./terrain.js").Picture} [picture] Placed in squares.
   * @param {import("api").PictureTile[]} [tiles] The parts of a picture, in place of the whole.
   * @param {import("api").Ground | null} [ground]
   */
  setTerrain(rows, picture, tiles = [], ground) {
    this.#tiles.set(tiles, rows);
    const look = JSON.stringify([rows, picture, tiles.length > 0, ground]);
    if (look === this.#look) return;
    [this.#rows, this.#look] = [[...rows], look];
    this.#terrain.replaceChildren(drawTerrain(rows, picture, tiles.length > 0, ground));
    this.#numbers.replaceChildren(drawNumbers(rows));
    this.#camera.setWorld(
      boxRound(
        [
          [0, 0],
          [(rows[0]?.length ?? 1) - 1, rows.length - 1],
        ],
        0,
      ),
    );
  }

  /** @param {import("./scene.js").Drawn} scene */
  setScene(scene) {
    const look = JSON.stringify(scene);
    if (look === this.#sceneLook) return;
    [this.#scene, this.#sceneLook] = [scene, look];
    this.#scenery.replaceChildren(drawScene(scene));
  }

  /**
   * @param {string[] | null | undefined} rows As in a scene's `fog`.
   * @param {boolean} veiled For the GM, who sees through it.
   */
  setFog(rows, veiled) {
    this.#fog.replaceChildren(...(rows ? [drawFog(rows, veiled)] : []));
  }

  /** @param {Token[]} tokens */
  setTokens(tokens) {
    this.#tokens.set(tokens);
  }

  /** @param {import("./marks.js").Marks} marks */
  setMarks(marks) {
    this.#marks.replaceChildren(...drawMarks(marks));
  }

  /** @param {Square[]} squares Fills the screen with these, for one that nobody can zoom. */
  frame(squares) {
    if (squares.length > 0) this.#camera.setWorld(boxRound(squares, 1));
  }

  /**
   * Closes in on some squares, as far as keeps them all in view, if they are too small to touch.
   * @param {Square[]} squares
   */
  closeIn(squares) {
    this.#camera.closeIn(boxRound(squares, 1), THUMB);
  }

  /**
   * Brings squares on screen, the first most of all, and starts the keyboard's cursor there.
   * @param {Square[]} squares
   */
  reveal(squares) {
    this.#cursor = squares[0];
    this.#camera.reveal(boxRound(squares, 1));
    this.#camera.reveal(boxRound([squares[0]], 1));
  }

  /** @param {number} owner The fighter whose tokens shake and flash. */
  hit(owner) {
    const drawn = this.#tokens.of(owner);
    const step = Math.ceil(drawn.length / MAX_HIT);
    for (const { token, element } of drawn.filter((_, at) => at % step === 0))
      this.effects.hit(token, element);
  }

  /**
   * Shows that someone points at a square, and brings it on screen.
   * @param {Square} square
   * @param {string} name
   */
  ping(square, name) {
    if (!this.#onMap(square)) return;
    // The map must not slide under a finger, or one that is on its way down.
    if (!this.#isTouched() && this.#camera.reveal(boxRound([square], 0))) {
      this.#camera.reveal(boxRound([square], 2));
      this.#camera.reveal(boxRound([square], 0));
      this.ignoreNextTap();
    }
    this.effects.ping(square, name, this.enlargement, this.#rows[0].length);
    this.#voice.textContent = `${name} points at column ${square[0]}, row ${square[1]}`;
  }

  /** How much larger to draw something that must be read however far out the map is. */
  get enlargement() {
    return Math.max(1, LEGIBLE / (UNIT * this.#camera.scale));
  }

  /** If it comes within a moment, it was meant for what has just changed. */
  ignoreNextTap() {
    this.#ignoresTapsUntil = performance.now() + MOMENT;
  }

  focus() {
    this.#frame.focus();
  }

  /**
   * @param {Square} square
   * @returns {Square | null}
   */
  #onMap([x, y]) {
    return this.#rows[y]?.[x] ? [x, y] : null;
  }

  /** @param {Point} point */
  #squareAt(point) {
    const { x, y } = this.#camera.toMap(point);
    return this.#onMap([Math.floor(x / UNIT), Math.floor(y / UNIT)]);
  }

  /**
   * @param {Point} point
   * @returns {Spot}
   */
  #spotAt(point) {
    const { x, y } = this.#camera.toMap(point);
    return [x / UNIT, y / UNIT];
  }

  /** @param {Point} point */
  #tokenAt(point) {
    const square = this.#squareAt(point);
    return square && this.#tokens.at(square);
  }

  /** @param {Point} point Pings it if that can be done now, and says whether it was. */
  #point(point) {
    const square = this.#squareAt(point);
    if (!square || !this.#on.onPing || this.pen || this.painting) return false;
    this.#on.onPing(square);
    return true;
  }

  /** @param {Point} point A second tap on its square would confirm or cancel the first. */
  #tap(point) {
    if (this.pen) return this.pen.tap(this.#spotAt(point));
    const [square, last, time] = [this.#squareAt(point), this.#lastTap, performance.now()];
    if (time < this.#ignoresTapsUntil) return;
    if (last && sameSquare(last.square, square) && time - last.time < MOMENT) return;
    this.#lastTap = { square, time };
    this.#pick(square, this.#spotAt(point));
  }

  /**
   * @param {Square | null} square
   * @param {Spot} [exactly] Its middle, unless given.
   */
  #pick(square, exactly) {
    if (!square) return;
    this.#cursor = square;
    const spot = exactly ?? [square[0] + 0.5, square[1] + 0.5];
    if (this.pen) return this.pen.tap(spot);
    if (!this.painting) return this.#on.onTap?.(square, this.#tokens.at(square), spot);
    this.#on.onPaint?.(square);
    this.#on.onPaintEnd?.();
  }

  /**
   * @param {Square | null} square
   * @param {Token} [dragged]
   */
  #hover(square, dragged) {
    const shown = this.#pointer.classList.contains("shown");
    if (square ? shown && sameSquare(square, this.#cursor) : !shown) return;
    this.#pointer.classList.toggle("shown", square !== null);
    this.#tokens.point(square);
    if (square) {
      this.#cursor = square;
      place(this.#pointer, centre(square, 0));
    }
    this.#on.onHover?.(square, dragged);
  }

  /**
   * @param {Point} point
   * @returns {import("./gestures.js").Stroke | null}
   */
  #begin(point) {
    if (this.pen) return this.#inSpots(this.pen.begin(this.#spotAt(point)));
    if (this.painting) return this.#brush();
    const square = this.#squareAt(point);
    const token = square && this.#tokens.at(square);
    if (square && token?.draggable) return this.#carry(token, square);
    return this.#inSpots(this.#on.onGrab?.(this.#spotAt(point)) ?? null);
  }

  /**
   * @param {ReturnType<Pen["begin"]>} stroke
   * @returns {import("./gestures.js").Stroke | null}
   */
  #inSpots(stroke) {
    return (
      stroke && {
        move: (to) => stroke.move(this.#spotAt(to)),
        end: (at) => stroke.end(at && this.#spotAt(at)),
      }
    );
  }

  /** @returns {import("./gestures.js").Stroke} */
  #brush() {
    /** @type {Square | null} */
    let last = null;
    return {
      move: (to, from) => {
        // A quick stroke jumps several squares between events.
        const steps = Math.ceil(Math.hypot(to.x - from.x, to.y - from.y) / 3) || 1;
        for (let step = 0; step <= steps; step++) {
          const [x, y] = [
            from.x + ((to.x - from.x) * step) / steps,
            from.y + ((to.y - from.y) * step) / steps,
          ];
          const square = this.#squareAt({ x, y });
          if (square && !sameSquare(square, last)) this.#on.onPaint?.(square);
          last = square;
        }
        this.#hover(last);
      },
      end: () => this.#on.onPaintEnd?.(),
    };
  }

  /**
   * @param {Token} token
   * @param {Square} held The square of it that was picked up.
   * @returns {import("./gestures.js").Stroke}
   */
  #carry(token, held) {
    const ghost = Tokens.ghost(token);
    this.#above.append(ghost);
    /** @param {Square | null} under */
    const corner = (under) =>
      under && this.#onMap([under[0] - held[0] + token.at[0], under[1] - held[1] + token.at[1]]);
    return {
      move: (to) => {
        place(ghost, this.#camera.toMap(to));
        this.#hover(corner(this.#squareAt(to)), token);
      },
      end: (at) => {
        ghost.remove();
        this.#hover(null);
        const under = at && this.#squareAt(at);
        const square = corner(under);
        if (!under || !square || sameSquare(square, token.at)) return;
        const onto = this.#tokens.at(under);
        this.#on.onDrop?.(token, square, onto?.key === token.key ? undefined : onto);
      },
    };
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const step = ARROWS[event.key];
    if (step) this.#walk(step);
    else if (event.key === "Enter" || event.key === " ") this.#pick(this.#onMap(this.#cursor));
    else if (event.key === "+" || event.key === "=") this.#camera.zoom(1.3);
    else if (event.key === "-") this.#camera.zoom(1 / 1.3);
    else if (event.key === "0") this.#camera.show();
    else if (event.key.toLowerCase() === "p" && !event.repeat) this.#on.onPing?.(this.#cursor);
    else return;
    event.preventDefault();
  }

  /** @param {Square} step */
  #walk([dx, dy]) {
    const [x, y] = this.#cursor;
    const square = this.#onMap([x + dx, y + dy]) ?? this.#onMap([x, y]) ?? [0, 0];
    this.#hover(square);
    this.pen?.hover?.([square[0] + 0.5, square[1] + 0.5]);
    this.reveal([square]);
    const token = this.#tokens.at(square);
    const ground = TERRAIN_NAMES[this.#rows[square[1]]?.[square[0]]] ?? "unknown";
    const things = objectsAt(this.#scene.objects ?? [], square).map((it) => it.name || it.kind);
    const words = [
      token?.name,
      token?.note,
      ...things,
      ground,
      `column ${square[0]}, row ${square[1]}`,
    ];
    this.#voice.textContent = words.filter(Boolean).join(", ");
  }
}

/**
 * @param {Square[]} squares
 * @param {number} margin In squares.
 */
function boxRound(squares, margin) {
  const [xs, ys] = [squares.map(([x]) => x), squares.map(([, y]) => y)];
  return {
    left: (Math.min(...xs) - margin) * UNIT,
    top: (Math.min(...ys) - margin) * UNIT,
    right: (Math.max(...xs) + 1 + margin) * UNIT,
    bottom: (Math.max(...ys) + 1 + margin) * UNIT,
  };
}
