// What a pointer does on the map with each of the scenario's tools.

import { toast } from "../../app/ui.js";
import { doorAt, drawScene, objectsAt } from "../../map/scene.js";
import { UNIT, svg } from "../../map/svg.js";
import { rowsOf } from "../thumbnail.js";
import {
  along,
  apart,
  cut,
  isAmid,
  joined,
  nearestEdge,
  overlap,
  snapped,
  stretchAt,
} from "./lines.js";
import { editAndTell, takeOut } from "./removing.js";
import { LINES, all, remove, sceneOf, setList } from "./scenario.js";

/** @import { Keys } from "../../app/forms.js" */
/** @import { Line, Size } from "./lines.js" */
/** @import { Kind } from "./scenario.js" */
/** @import { Spot, Square } from "../../map/svg.js" */
/** @typedef {NonNullable<import("../../map/map.js").BattleMap["pen"]>} Pen */
/**
 * @typedef {object} Canvas
 * @property {import("./draft.js").Draft} draft
 * @property {SVGElement} sketch For what is about to be drawn.
 * @property {(body: Keys | undefined) => void} preview Shows this in place of the draft's body.
 */

/** Squares between the spots at which a stroke acts, since a quick one jumps between events. */
const STEP = 0.15;

/** @type {(body: Keys) => Size} */
export function sizeOf(body) {
  const rows = rowsOf(body);
  return [rows[0]?.length ?? 0, rows.length];
}

/** @type {(body: Keys, spot: Spot) => Square | undefined} */
export function squareAt(body, [x, y]) {
  const [columns, rows] = sizeOf(body);
  return x >= 0 && y >= 0 && x < columns && y < rows ? [Math.floor(x), Math.floor(y)] : undefined;
}

/** @type {(body: Keys) => Line[]} */
const linesOf = (body) => LINES.flatMap((key) => body[key] ?? []);

/** @type {(body: Keys) => Line[]} */
const doorways = (body) => all(body, "door").map(({ from, to }) => [from, to]);

/**
 * The door or the object under the pointer.
 * @param {Keys} body
 * @param {Spot} spot
 * @returns {{kind: Kind, id: number} | undefined}
 */
export function thingAt(body, spot) {
  const { doors, objects } = sceneOf(body);
  const door = doorAt(doors, spot);
  if (door) return { kind: "door", id: door.id };
  const [object] = objectsAt(objects, [Math.floor(spot[0]), Math.floor(spot[1])]);
  return object && { kind: /** @type {Kind} */ (object.kind), id: object.id };
}

/**
 * A new line takes the place of any wall or window that it lies on, and leaves doors alone.
 * @param {Keys} body
 * @param {"walls" | "windows" | "doors"} key
 * @param {Line} segment
 */
function addLine(body, key, segment) {
  const crossed = doorways(body).filter((doorway) => overlap(doorway, segment));
  if (key === "doors" && crossed.length > 0)
    return toast("There is a door there already.", { bad: true });
  for (const other of LINES) setList(body, other, cut(body[other] ?? [], segment));
  if (key === "doors") body.doors = [...all(body, "door"), { from: segment[0], to: segment[1] }];
  else setList(body, key, crossed.reduce(cut, joined(body[key] ?? [], segment)));
}

/**
 * A drag draws from corner to corner, and a tap draws one side of a square.
 * @param {Canvas} canvas
 * @param {"walls" | "windows" | "doors"} key
 * @param {(id: number) => void} openDoor
 * @returns {Pen}
 */
export function linePen({ draft, sketch }, key, openDoor) {
  /** @param {Spot} spot */
  const snap = (spot) =>
    snapped(spot, [...linesOf(draft.body), ...doorways(draft.body)], sizeOf(draft.body));
  /** @param {Spot} spot */
  const dot = ([x, y]) => svg("circle", { class: "sketch-dot", cx: x * UNIT, cy: y * UNIT, r: 13 });
  /** @param {Line} line */
  const drawn = ([from, to]) =>
    key === "doors" ? { doors: [{ id: -1, from, to, state: "closed" }] } : { [key]: [[from, to]] };
  return {
    hover: (spot) => sketch.replaceChildren(...(spot ? [dot(snap(spot))] : [])),
    tap(spot) {
      const { body } = draft;
      const thing = thingAt(body, spot);
      if (thing?.kind === "door") return openDoor(thing.id);
      const segment =
        stretchAt(linesOf(body), spot) ?? (squareAt(body, spot) && nearestEdge(spot, sizeOf(body)));
      if (segment) void draft.edit(() => addLine(body, key, segment));
    },
    begin(spot) {
      const from = snap(spot);
      return {
        move(spot) {
          const line = [from, snap(spot)];
          sketch.replaceChildren(drawScene(drawn(line)), ...line.map(dot));
        },
        end(spot) {
          sketch.replaceChildren();
          const to = spot && snap(spot);
          if (to && apart(from, to) > 0)
            void draft.edit(() => addLine(draft.body, key, [from, to]));
        },
      };
    },
  };
}

/**
 * A stroke that is shown as it goes, and is one edit when it ends.
 * @param {Canvas} canvas
 * @param {Spot} start
 * @param {(body: Keys, spot: Spot) => string[] | undefined} act Gives what to say, if it did anything.
 * @param {(body: Keys) => string[]} [finish]
 */
function stroke({ draft, preview }, start, act, finish = () => []) {
  const wet = structuredClone(draft.body);
  /** @type {Spot[]} */
  const spots = [];
  let last = start;
  return {
    /** @param {Spot} to */
    move(to) {
      const steps = Math.ceil(apart(last, to) / STEP) || 1;
      const passed = Array.from({ length: steps + 1 }, (_, step) =>
        along([last, to], step / steps),
      );
      const acted = passed.filter((spot) => act(wet, spot));
      spots.push(...acted);
      last = to;
      if (acted.length > 0) preview(wet);
    },
    /** @param {Spot | null} spot */
    end(spot) {
      preview(undefined);
      // It is done afresh, since the draft may have been changed elsewhere meanwhile.
      if (spot)
        editAndTell(draft, (body) => [
          ...spots.flatMap((spot) => act(body, spot) ?? []),
          ...finish(body),
        ]);
    },
  };
}

/**
 * Rubs out lines and doors. A tap also takes out an object.
 * @param {Canvas} canvas
 * @returns {Pen}
 */
export function eraser(canvas) {
  /** @type {(body: Keys, spot: Spot, isTap?: boolean) => string[] | undefined} */
  const erase = (body, spot, isTap = false) => {
    const thing = thingAt(body, spot);
    if (thing?.kind === "door" && (isTap || isAmid(doorways(body)[thing.id], spot)))
      return takeOut(body, "door", thing.id);
    const stretch = stretchAt(linesOf(body), spot);
    if (stretch && (isTap || isAmid(stretch, spot))) {
      for (const key of LINES) setList(body, key, cut(body[key] ?? [], stretch));
      return [];
    }
    return isTap && thing ? takeOut(body, thing.kind, thing.id) : undefined;
  };
  return {
    tap: (spot) => editAndTell(canvas.draft, (body) => erase(body, spot, true) ?? []),
    begin: (spot) => stroke(canvas, spot, erase),
  };
}

/**
 * Adds squares to a zone, or takes them out if it starts on one that is in it.
 * @param {Canvas} canvas
 * @param {string} name A zone that is not there yet is made.
 * @returns {Pen}
 */
export function zonePen(canvas, name) {
  /** @param {Keys} body */
  const zoneIn = (body) => all(body, "zone").find((zone) => zone.name === name);
  /** @type {(body: Keys, square?: Square) => number} */
  const placeOf = (body, square) => zoneIn(body)?.squares.map(String).indexOf(String(square)) ?? -1;
  /** @param {Spot} start */
  const begin = (start) => {
    const { body } = canvas.draft;
    const adds = placeOf(body, squareAt(body, start)) < 0;
    /** @type {(body: Keys, spot: Spot) => string[] | undefined} */
    const paint = (body, spot) => {
      const square = squareAt(body, spot);
      const [zone, at] = [zoneIn(body), placeOf(body, square)];
      if (!square || adds !== at < 0) return undefined;
      if (!zone) body.zones = [...all(body, "zone"), { name, squares: [square] }];
      else if (adds) zone.squares.push(square);
      else zone.squares.splice(at, 1);
      return [];
    };
    return stroke(canvas, start, paint, (body) =>
      remove(body, "zone", ({ squares }) => squares.length === 0),
    );
  };
  return {
    begin,
    tap(spot) {
      const dab = begin(spot);
      dab.move(spot);
      dab.end(spot);
    },
  };
}

/**
 * Drags the object that is under the pointer, if there is one.
 * @param {Canvas} canvas
 * @param {Spot} start
 */
export function carry({ draft, preview }, start) {
  const held = squareAt(draft.body, start);
  const [object] = held ? objectsAt(sceneOf(draft.body).objects, held) : [];
  if (!held || !object?.at) return null;
  const { id, at } = object;
  const [kind, wet] = [/** @type {Kind} */ (object.kind), structuredClone(draft.body)];
  /** @type {(body: Keys, spot: Spot) => void} */
  const put = (body, [x, y]) => {
    const square = squareAt(body, [x - held[0] + at[0], y - held[1] + at[1]]);
    if (square) all(body, kind)[id].at = square;
  };
  return {
    /** @param {Spot} spot */
    move(spot) {
      put(wet, spot);
      preview(wet);
    },
    /** @param {Spot | null} spot */
    end(spot) {
      preview(undefined);
      const isStillThere = String(all(draft.body, kind)[id]?.at) === String(at);
      if (spot && isStillThere) void draft.edit(() => put(draft.body, spot));
    },
  };
}
