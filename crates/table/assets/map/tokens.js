// Drawing those who stand on the map.

import { initials } from "../app/words.js";
import { drawFace, drawTag, faceShapes } from "./faces.js";
import { UNIT, centre, covers, svg } from "./svg.js";

/**
 * @typedef {object} Token
 * @property {string} key The same for as long as it is the same piece.
 * @property {number} owner The fighter that it is, or is a figure of.
 * @property {string} name
 * @property {import("api").Side} side
 * @property {import("./svg.js").Square} at
 * @property {number} [size]
 * @property {number} [figure] Its number among its owner's standing tokens.
 * @property {string} [tint] Its mob's colour.
 * @property {import("./faces.js").Face} [face] In place of its initials.
 * @property {string} [tag] Tells it from others with that face.
 * @property {{now: number, full: number}} [life]
 * @property {string} [badge] A few characters above it.
 * @property {string[]} [conditions] Each goes on a plate across its foot.
 * @property {string} [note] What a screen reader says after its name.
 * @property {boolean} [draggable]
 * @property {string[]} [classes] Any of selected, turn, target, aimed, hidden, fallen, figure,
 *   in-range, troubled, unaware and awaited.
 */

/** Foes are six-sided and heroes round, so that colour is not all that tells them apart. */
const HEXAGON = "M0-40l35 20v40L0 40l-35-20v-40z";
/** Up to this much life, the ring has a segment for each point. */
const MAX_SEGMENTS = 12;
/** A plate of more letters would cover the next token's. */
const PLATE_LETTERS = 10;

/** @param {{now: number, full: number}} life */
function lifeRing({ now, full }) {
  const ring = { r: 45, pathLength: full, transform: "rotate(-90)" };
  const gap = full > 1 && full <= MAX_SEGMENTS ? full * 0.022 : 0;
  const dashes = gap ? `0 ${gap / 2} ${1 - gap} ${gap / 2} `.repeat(now) : `${now} 0 `;
  return [
    svg("circle", { ...ring, class: "life-lost" }),
    svg("circle", { ...ring, class: "life", "stroke-dasharray": `${dashes}0 ${full}` }),
  ];
}

/** @param {Token} token */
function piece({ name, side, life, face, tag, size = 1, classes = [] }) {
  const body = svg(
    "g",
    { class: "piece" },
    svg("circle", { r: 54, class: "halo" }),
    ...(life ? lifeRing(life) : []),
    side === "foes"
      ? svg("path", { d: HEXAGON, class: "body" })
      : svg("circle", { r: 38, class: "body" }),
    face ? drawFace(face, side) : svg("text", { class: "initials" }, initials(name)),
    ...(tag ? [drawTag(tag)] : []),
  );
  /** @type {Record<string, [number, number, string]>} */
  const pips = {
    "in-range": [32, 32, "M-7 0l5 5 9-10"],
    troubled: [-34, 32, "M0-8v8M0 7v1"],
    unaware: [32, -32, "M-6-6H6L-6 6H6"],
    awaited: [32, -32, "M0-8V1l6 4"],
  };
  for (const [kind, [x, y, d]] of Object.entries(pips)) {
    if (!classes.includes(kind)) continue;
    const pip = { class: `pip ${kind}`, transform: `translate(${x} ${y})` };
    body.append(svg("g", pip, svg("circle", { r: 16 }), svg("path", { d })));
  }
  return svg("g", { transform: `scale(${size})` }, body);
}

/**
 * The first two conditions, or the first and a count of the rest.
 * @param {string[]} conditions
 * @param {number} edge
 */
function conditionPlates(conditions, edge) {
  const shown =
    conditions.length > 2 ? [conditions[0], `${conditions.length - 1} more`] : conditions;
  return shown.map((text, row) => {
    const [, name = text, severity = ""] = text.match(/^(.*)( \d+)$/) ?? [];
    const [letters, room] = [[...name], PLATE_LETTERS - severity.length];
    const short = letters.length > room ? `${letters.slice(0, room - 1).join("")}…` : name;
    const width = 14 + [...(short + severity)].length * 11;
    return svg(
      "g",
      { class: "condition-plate", transform: `translate(0 ${edge - 12 + row * 24})` },
      svg("rect", { x: -width / 2, y: -12, width, height: 24, rx: 8 }),
      svg("text", {}, short + severity),
    );
  });
}

/** @param {Token} token */
function labels({ name, badge, conditions = [], size = 1 }) {
  const edge = (size * UNIT) / 2;
  const plates = conditionPlates(conditions, edge);
  const y = edge + 20 + (plates.length > 1 ? 24 : 0);
  const below = [...plates, svg("text", { class: "name", y }, name)];
  if (!badge) return below;
  const width = 22 + badge.length * 16;
  const plate = svg("rect", { x: -width / 2, y: -17, width, height: 34, rx: 17 });
  const transform = `translate(0 ${8 - edge}) scale(${size > 1 ? 1.5 : 1.05})`;
  return [...below, svg("g", { class: "badge-plate", transform }, plate, svg("text", {}, badge))];
}

/** Keeps one element for each token, so that a move slides and an update leaves a drag alone. */
export class Tokens {
  /** @type {Map<string, {token: Token, look: string, element: SVGGElement, words: SVGGElement}>} */
  #drawn = new Map();
  /** The fallen lie under the standing, and no token covers another's words. */
  #floor = svg("g");
  #standing = svg("g");
  #words = svg("g", { class: "map-above" });
  element = svg("g", {}, faceShapes(), this.#floor, this.#standing, this.#words);

  /** @param {Token[]} tokens */
  set(tokens) {
    const before = this.#drawn;
    this.#drawn = new Map();
    for (const token of tokens) {
      const { at, ...rest } = token;
      const [old, look] = [before.get(token.key), JSON.stringify(rest)];
      const { element, words } = old ?? {
        element: svg("g"),
        words: this.#words.appendChild(svg("g")),
      };
      if (old?.look !== look) {
        const classes = [token.side, ...(token.classes ?? []), token.draggable ? "draggable" : ""];
        element.setAttribute("class", `token ${classes.join(" ")}`);
        element.style.setProperty("--tint", token.tint ?? null);
        element.replaceChildren(piece(token));
        words.setAttribute("class", `token-words ${token.classes?.join(" ") ?? ""}`);
        words.replaceChildren(...labels(token));
      }
      for (const part of [element, words]) place(part, centre(at, token.size));
      const layer = token.classes?.includes("fallen") ? this.#floor : this.#standing;
      if (element.parentNode !== layer) layer.append(element);
      this.#drawn.set(token.key, { token, look, element, words });
      before.delete(token.key);
    }
    for (const { element, words } of before.values()) [element, words].forEach((it) => it.remove());
  }

  /**
   * Shows the name of the token on a square.
   * @param {import("./svg.js").Square | null} square
   */
  point(square) {
    this.#words.querySelector(".pointed")?.classList.remove("pointed");
    const token = square && this.at(square);
    if (token) this.#drawn.get(token.key)?.words.classList.add("pointed");
  }

  /**
   * The token that covers a square, a standing one first.
   * @param {import("./svg.js").Square} square
   */
  at(square) {
    const here = [...this.#drawn.values()]
      .map(({ token }) => token)
      .filter(({ at, size = 1 }) => covers(at, size, square));
    return here.find((token) => !token.classes?.includes("fallen")) ?? here[0];
  }

  /**
   * A fighter's standing tokens with their drawings, or if it has none, its fallen ones.
   * @param {number} owner
   */
  of(owner) {
    const all = [...this.#drawn.values()].filter(({ token }) => token.owner === owner);
    const standing = all.filter(({ token }) => !token.classes?.includes("fallen"));
    return standing.length > 0 ? standing : all;
  }

  /**
   * A copy to carry under the pointer.
   * @param {Token} token
   */
  static ghost(token) {
    const ghost = svg("g", { class: `token ghost ${token.side}` }, piece(token));
    ghost.style.setProperty("--tint", token.tint ?? null);
    return ghost;
  }
}

/**
 * @param {SVGElement} element
 * @param {import("./svg.js").Point} point
 */
export function place(element, { x, y }) {
  element.style.transform = `translate(${x}px, ${y}px)`;
}
