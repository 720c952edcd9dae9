// Doors, chests and the rest: using them by a tap, and what the GM can do to them.

import { h } from "../app/dom.js";
import { segments } from "../app/fields.js";
import { button } from "../app/ui.js";
import { titled } from "../app/words.js";
import { doorAt, objectsAt } from "../map/scene.js";
import { sameSquare } from "../map/svg.js";
import { choose, legal, offersOn } from "./choice.js";
import { walkTo } from "./exploring.js";
import { liveDialog } from "./orders.js";
import { askedFighter, isExploring, screen, update } from "./screen.js";
import { gmChange } from "./server.js";

/** @import { DoorView, GmChange, ObjectView, Square } from "api" */
/** @typedef {(DoorView & {kind: "door"}) | ObjectView} Thing */

/** In squares. Most taps near an open door mean the square beside it, or whoever is there. */
const CLOSE_REACH = 0.15;

/** @returns {Thing[]} */
function things() {
  const { doors = [], objects = [] } = screen.state.scene ?? {};
  return [...doors.map((door) => ({ ...door, kind: /** @type {const} */ ("door") })), ...objects];
}

/** @param {Thing} thing */
const keyOf = ({ kind, id }) => `${kind}/${id}`;

/** @param {Thing} thing */
export const nameOf = ({ kind, name }) => name || titled(kind);

/** The one that the GM is looking at. */
export const thingInView = () => things().find((thing) => keyOf(thing) === screen.thing);

/** @param {Thing} thing */
function isOfUse(thing) {
  if (thing.kind === "door") return thing.state !== "open" && !thing.secret;
  return thing.kind !== "trap" && (!thing.used || thing.kind === "lever" || thing.kind === "sign");
}

/**
 * What a tap means, if not its square. A player's are only those that there is a use for.
 * @param {Square} square
 * @param {import("../map/svg.js").Spot} spot
 * @param {boolean} isOccupied
 * @returns {Thing | undefined}
 */
export function thingAt(square, spot, isOccupied) {
  const all = things().filter((thing) => screen.state.gm || isOfUse(thing));
  const doors = all.filter((thing) => thing.kind === "door");
  const shut = doors.filter(({ state }) => state !== "open" && !isOccupied);
  const objects = all.filter((thing) => thing.kind !== "door");
  return doorAt(shut, spot) ?? doorAt(doors, spot, CLOSE_REACH) ?? objectsAt(objects, square)[0];
}

/** @param {Thing} thing */
const objectOf = (thing) => (thing.kind === "pile" ? "pile" : keyOf(thing));

/** @param {Thing} thing */
function isWithinReach(thing) {
  const here = askedFighter()?.squares ?? [];
  // One offer stands for any pile, and a large hero's corner need not be the part that is beside.
  const isOffered = screen.state.offers.some(({ object }) => object === keyOf(thing));
  return isOffered || thing.used_from.some((from) => here.some((at) => sameSquare(at, from)));
}

/**
 * Lists what can be done with a thing. An explorer walks there first, and does it if it is plain.
 * @param {Thing} thing
 */
export async function use(thing) {
  update({ thing: null, selected: null });
  if (isExploring() && !isWithinReach(thing)) {
    // From straight in front of a door, there is most to be seen through it.
    const middle =
      thing.kind === "door"
        ? [0, 1].map((axis) => (thing.from[axis] + thing.to[axis] - 1) / 2)
        : undefined;
    const hasArrived =
      (await walkTo(thing.used_from, middle)) && isExploring() && isWithinReach(thing);
    if (!hasArrived) return;
  }
  const object = objectOf(thing);
  const [first, ...others] = legal(offersOn(object));
  const isPlain = first?.object === object && others.length === 0 && !first.odds?.summary;
  if (isExploring() && isPlain) await choose(first);
  else update({ pick: { object } });
}

/**
 * Says whether the tap meant anything.
 * @param {Thing} thing
 */
export function tapThing(thing) {
  const { state } = screen;
  const isAtHand = state.asked && isWithinReach(thing) && offersOn(objectOf(thing)).length > 0;
  if (state.gm && !state.finished) {
    update({ thing: screen.thing === keyOf(thing) ? null : keyOf(thing), pick: {} });
  } else if (isAtHand || (state.asked && isExploring())) void use(thing);
  else return false;
  return true;
}

/** @param {Thing} thing */
export function stateOf(thing) {
  if (thing.kind === "door") return titled(thing.state) + (thing.secret ? ", and secret" : "");
  if (thing.trap) return titled(thing.trap);
  return thing.used ? "Used" : "";
}

/**
 * The GM's own hand on a door or a trap.
 * @param {Thing} thing
 */
function controls(thing) {
  /** @type {<State extends string>(all: State[], now: State | null | undefined, change: (state: State) => GmChange) => Node} */
  const states = (all, now, change) =>
    segments(
      nameOf(thing),
      all.map((state) => [titled(state), state]),
      now,
      (state) => state && state !== now && gmChange(change(state)),
    );
  if (thing.kind === "trap")
    return states(["hidden", "found", "sprung"], thing.trap, (state) => ({
      change: "trap",
      trap: thing.id,
      state,
    }));
  if (thing.kind !== "door") return undefined;
  const { id: door, secret } = thing;
  return [
    states(["open", "closed", "locked"], thing.state, (state) => ({ change: "door", door, state })),
    button(
      secret ? "Reveal" : "Make secret",
      () => gmChange({ change: "door", door, secret: !secret }),
      { icon: secret ? "eye" : "eye-off" },
    ),
  ];
}

/** @param {Thing} thing */
export function thingControls(thing) {
  const me = screen.state.asked ? askedFighter() : undefined;
  const canReach = isExploring() || isWithinReach(thing);
  const walk = () => {
    update({ thing: null });
    return thing.kind !== "door" && thing.at && walkTo([thing.at]);
  };
  const send = isOfUse(thing)
    ? canReach && button(`${me?.name} uses it`, () => use(thing), { class: "primary" })
    : isExploring() && thing.kind !== "door" && button(`${me?.name} walks there`, walk);
  return h("div", { class: "row wrap thing-controls" }, me && send, controls(thing));
}

/** Those that the GM can work by hand. */
export const workable = () => things().filter(({ kind }) => kind === "door" || kind === "trap");

export function listWorkable() {
  /** @param {Thing} thing */
  const row = (thing) => {
    const [x, y] = (thing.kind === "door" ? thing.from : thing.at) ?? [0, 0];
    const place = `Column ${Math.floor(x)}, row ${Math.floor(y)}.`;
    return h(
      "li",
      { key: keyOf(thing) },
      h("b", {}, nameOf(thing)),
      h("p", { class: "muted small" }, `${place} ${thing.note}`),
      h("div", { class: "row wrap thing-controls" }, controls(thing)),
    );
  };
  liveDialog("Doors and traps", () => h("ul", { class: "recruits" }, workable().map(row)));
}
