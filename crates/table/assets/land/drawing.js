// The layers of the hex map.

import { svg } from "../app/dom.js";
import { grouped } from "../app/objects.js";
import { ground, lookOf } from "./glyphs.js";
import { APOTHEM, RADIUS, border, fringe, middle, shapes } from "./hexes.js";

/** @import { HexView, LandView, TerrainView } from "api" */
/** @import { Cell } from "./hexes.js" */
/**
 * What is drawn over the land, by the names of hexes.
 * @typedef {object} Marks
 * @property {string[]} [steps] Where a tap takes the party.
 * @property {string[]} [way] A route, from the party's hex.
 * @property {string[]} [stops]
 * @property {string} [selected]
 * @property {boolean} [alarmed] The party has run into something.
 */

/** Characters of a place's name that fit on a line. */
const LINE = 13;
/** Hexes along a side of the squares that the ground is drawn in. */
const BLOCK = 10;

/** @type {(name: string, cells: Cell[], scale?: number) => SVGElement} */
const patch = (name, cells, scale) => svg("path", { class: name, d: shapes(cells, scale) });

/** @type {(cell: Cell, name: string, ...children: import("../app/dom.js").Child[]) => SVGElement} */
function on(cell, name, ...children) {
  const { x, y } = middle(cell);
  return svg("g", { class: name, transform: `translate(${x} ${y})` }, children);
}

/** @type {(name: string, size: number) => SVGElement} */
function picture(name, size) {
  const box = { x: -size / 2, y: -size / 2, width: size, height: size };
  return svg("use", { href: `/assets/icons.svg#${name}`, ...box });
}

/** @param {string} name On one or two lines, and cut short if it must be. */
function label(name) {
  const letters = [...name];
  const gap = letters.length > LINE ? letters.lastIndexOf(" ", LINE) : -1;
  const lines = gap > 0 ? [letters.slice(0, gap), letters.slice(gap + 1)] : [letters];
  return lines.map((line, nth) => {
    const shown = line.length > LINE + 3 ? [...line.slice(0, LINE + 2), "…"] : line;
    return svg("text", { y: 49 + nth * 21 }, shown.join(""));
  });
}

/** @param {LandView} land A player is not told how far it goes, so theirs fades out. */
export function blanks({ size, hexes }) {
  const near = size ? [] : fringe(hexes);
  return [near, size ? [] : fringe([...hexes, ...near])];
}

/** @param {Cell[]} cells The box round them, with room for the rulers and a caption. */
export function extent(cells) {
  const points = cells.map(middle);
  const [xs, ys] = [points.map(({ x }) => x), points.map(({ y }) => y)];
  const [left, top] = [Math.min(...xs) - RADIUS - 36, Math.min(...ys) - APOTHEM - 34];
  return {
    left,
    top,
    right: Math.max(...xs) + RADIUS + 20,
    bottom: Math.max(...ys) + APOTHEM + 64,
  };
}

/**
 * The letters of the columns and the numbers of the rows.
 * @param {HexView[]} hexes
 * @param {{left: number, top: number}} edge
 */
function rulers(hexes, { left, top }) {
  const columns = new Map(hexes.map((hex) => [middle(hex).x, hex.at.replace(/\d/g, "")]));
  const rows = new Map(hexes.map(({ row, at }) => [row, at.replace(/\D/g, "")]));
  return svg(
    "g",
    { class: "rulers" },
    [...columns].map(([x, name]) => svg("text", { x, y: top + 22 }, name)),
    [...rows].map(([row, name]) =>
      svg("text", { x: left + 16, y: middle({ column: 0, row }).y + 7 }, name),
    ),
  );
}

/** @param {HexView[]} hexes In squares, so that a browser can skip those that are out of sight. */
const blocks = (hexes) =>
  grouped(hexes, (hex) => [hex.column, hex.row].map((it) => Math.floor(it / BLOCK)).join());

/**
 * What changes only with the land.
 * @param {LandView} land
 * @param {TerrainView[]} terrains
 * @param {{left: number, top: number}} edge
 */
export function landscape(land, terrains, edge) {
  const { hexes, camp } = land;
  const [near, far] = blanks(land);
  /** @param {HexView} hex */
  const isPlace = ({ at, name, key }) => at === camp || name || key;
  /** @param {HexView[]} block */
  const grounds = (block) => {
    const looks = block.map(({ terrain }) => lookOf(terrains, terrain));
    const layers = [...new Set(looks)].sort().map((look) => {
      const cells = block.filter((_, nth) => looks[nth] === look);
      const bare = cells.filter((hex) => !isPlace(hex));
      return ground(look, cells, bare);
    });
    const unknown = block.filter((hex) => !hex.known);
    return svg("g", {}, layers, patch("veil", unknown));
  };
  const influenced = border(hexes.filter((hex) => hex.influence));
  /** @param {HexView} hex */
  const place = (hex) => {
    const { encounter, cleared } = hex.key ?? {};
    const waits = encounter && !encounter.deleted && !cleared;
    const kind = hex.at === camp ? "tent" : waits ? "swords" : hex.name ? "flag" : "edit";
    return on(hex, `place ${kind}`, svg("circle", { r: 24 }), picture(kind, 30));
  };
  const places = hexes.filter(isPlace);
  return [
    patch("blank", near, 0.96),
    patch("blank far", far, 0.96),
    svg("g", {}, blocks(hexes).map(grounds)),
    svg("path", { class: "known", d: border(hexes.filter((hex) => hex.known)) }),
    svg("path", { class: "influence halo", d: influenced }),
    svg("path", { class: "influence", d: influenced }),
    rulers(hexes, edge),
    svg("g", {}, places.map(place)),
  ];
}

/**
 * @param {LandView} land
 * @param {string} [except] A hex whose name is left off.
 */
export const placeNames = ({ hexes, camp }, except) =>
  hexes
    .filter(({ at, name }) => (name || at === camp) && at !== except)
    .map((hex) => on(hex, "place-name", label(hex.name ?? "Camp")));

/**
 * @param {HexView} party
 * @param {string} camp
 * @param {HexView[]} steps
 */
export function arrows(party, camp, steps) {
  const from = middle(party);
  /** @param {HexView} hex */
  const arrow = (hex) => {
    const { x, y } = middle(hex);
    const turn = (Math.atan2(y - from.y, x - from.x) * 180) / Math.PI;
    // It leaves room for a place's own mark.
    const back = hex.name || hex.key || hex.at === camp ? -17 : 14;
    const head = svg("path", {
      d: "M-49-9h17v-11l24 20l-24 20v-11h-17z",
      transform: `rotate(${turn}) translate(${back} 0)`,
    });
    return on(hex, "step", head);
  };
  return steps.map(arrow);
}

/**
 * @param {HexView} party
 * @param {Marks} marks
 * @param {(names: string[]) => HexView[]} find
 */
export function overlay(party, { way = [], stops = [], selected, alarmed }, find) {
  const line = [party, ...find(way)].map(middle).map(({ x, y }) => [x, y]);
  const route = way.length > 0 ? `M${line.join(" ")}` : "";
  /** @type {(hex: HexView, nth: number) => SVGElement} */
  const stop = (hex, nth) =>
    on(hex, "stop", svg("circle", { r: 21 }), svg("text", { y: 8 }, nth + 1));
  const token = on(party, `party-token ${alarmed ? "alarmed" : ""}`, [
    svg("circle", { r: 29 }),
    picture(alarmed ? "swords" : "users", 36),
  ]);
  return [
    patch("selected", find(selected ? [selected] : []), 0.93),
    svg("path", { class: "way halo", d: route }),
    svg("path", { class: "way", d: route }),
    svg("g", {}, find(stops).map(stop)),
    token,
  ];
}
