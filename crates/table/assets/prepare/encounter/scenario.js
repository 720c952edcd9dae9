// An encounter's scenario keys: what is in them, and keeping the names in them whole.
// The server does the same for a fighter's new name, which only it can work out.

import { assignKey } from "../../app/objects.js";
import { counted, listed, sameName, titled } from "../../app/words.js";
import { clipped } from "./lines.js";

/** @import { Keys } from "../../app/forms.js" */
/** @typedef {"door" | "zone" | "chest" | "pile" | "lever" | "sign" | "trap" | "challenge"} Kind */

/** @type {Kind[]} Those that stand on a square. */
export const OBJECTS = ["chest", "pile", "lever", "sign", "trap", "challenge"];
/** @type {Kind[]} */
export const KINDS = ["door", "zone", ...OBJECTS];
export const LINES = ["walls", "windows"];
export const ROLE_KEYS = ["arrives", "guards", "unaware"];

/**
 * @param {Keys} body
 * @param {Kind | "objective"} kind
 * @returns {Keys[]}
 */
export const all = (body, kind) => body[`${kind}s`] ?? [];

/**
 * Sets a list, which is left out if it is empty.
 * @param {Keys} table
 * @param {string} key
 * @param {unknown[]} list
 */
export const setList = (table, key, list) =>
  assignKey(table, key, list.length > 0 ? list : undefined);

/** @type {(body: Keys) => Keys[]} */
export const entriesOf = (body) => [...(body.heroes ?? []), ...(body.foes ?? [])];

/** @param {Keys} body Whether it is more than a plain fight. */
export function hasScenario(body) {
  const keys = ["fog", "objectives", ...LINES, ...KINDS.map((kind) => `${kind}s`)];
  return (
    keys.some((key) => body[key] === true || body[key]?.length > 0) ||
    entriesOf(body).some((entry) => ROLE_KEYS.some((key) => entry[key]))
  );
}

/** @param {Keys} body Whether the party has to explore it, and not only fight. */
export const isDelve = (body) =>
  !!body.fog || !body.foes?.length || entriesOf(body).some((it) => it.unaware);

/**
 * As the map draws it.
 * @param {Keys} body
 * @returns {Required<import("../../map/scene.js").Drawn>}
 */
export function sceneOf(body) {
  return {
    walls: body.walls ?? [],
    windows: body.windows ?? [],
    doors: all(body, "door").map((door, id) => {
      const { from, to, secret } = door;
      return { id, from, to, secret, state: stateOf(door) };
    }),
    objects: OBJECTS.flatMap((kind) =>
      all(body, kind).map(({ at, size }, id) => ({ kind, id, at, size })),
    ),
    zones: all(body, "zone").map(({ name, squares }) => ({ name, squares })),
  };
}

/** @type {(door: Keys) => string} */
export const stateOf = ({ state, key, challenge }) =>
  state ?? (key || challenge ? "locked" : "closed");

/**
 * Its name, or else what and where it is.
 * @param {Kind} kind
 * @param {Keys} thing
 * @returns {string}
 */
export function labelOf(kind, { name, at, from, to }) {
  const place = at ?? (from && [0, 1].map((axis) => Math.floor((from[axis] + to[axis]) / 2)));
  return name || (place ? `${titled(kind)} at ${place.join(", ")}` : titled(kind));
}

/** @param {Keys} objective */
export function objectiveInWords({ defeat, survive, reach, who, hold, rounds = 1, complete }) {
  if (defeat) return `Defeat ${listed(defeat)}`;
  if (survive) return `Survive ${counted(survive, "round")}`;
  if (reach) return who?.length ? `Get ${listed(who)} to ${reach}` : `Reach ${reach}`;
  if (hold) return `Hold ${hold} for ${counted(rounds, "round")}`;
  return complete ? `Complete ${complete}` : "An unfinished objective";
}

/**
 * A key that may hold a name, or a list of them.
 * @typedef {object} Mention
 * @property {Keys} table
 * @property {string} key
 * @property {string} loss What it means to have the name taken out.
 */

/**
 * @param {Keys} body
 * @param {Kind | "fighter"} kind
 * @param {string} name
 * @returns {Mention[]} Wherever that is named.
 */
export function mentionsOf(body, kind, name) {
  /** @type {(tables: Keys[], key: string, loss: (table: Keys) => string) => Mention[]} */
  const among = (tables, key, loss) =>
    tables
      .filter((table) => [table[key]].flat().some((it) => sameName(it, name)))
      .map((table) => ({ table, key, loss: loss(table) }));
  /** @type {(key: string, words: string) => Mention[]} */
  const fighters = (key, words) =>
    among(entriesOf(body), key, (it) => `${it.name ?? titled(it.use ?? "fighter")} ${words}.`);
  /** @type {(holder: Kind, key: string, words: string) => Mention[]} */
  const things = (holder, key, words) =>
    among(all(body, holder), key, (it) => `${labelOf(holder, it)} ${words}.`);
  /** @param {string} key */
  const objectives = (key) =>
    among(all(body, "objective"), key, (it) => {
      const fate = [it[key]].flat().length > 1 ? "no longer names them" : "is gone too";
      return `The objective “${objectiveInWords(it)}” ${fate}.`;
    });
  const waves = fighters("arrives", "is now there from the start");
  if (kind === "door") return [...things("lever", "doors", "no longer works it"), ...waves];
  if (kind === "fighter") return [...objectives("defeat"), ...objectives("who"), ...waves];
  if (kind === "zone") {
    const guards = fighters("guards", "no longer guards it");
    return [...objectives("reach"), ...objectives("hold"), ...guards, ...waves];
  }
  if (kind !== "challenge") return [];
  const words = "no longer needs it";
  const locks = [...things("door", "challenge", words), ...things("chest", "challenge", words)];
  return [...locks, ...objectives("complete")];
}

/**
 * Has whatever names something follow its new name.
 * @param {Keys} body
 * @param {Kind} kind
 * @param {string} was
 * @param {string} name
 */
export function rename(body, kind, was, name) {
  for (const { table, key } of mentionsOf(body, kind, was))
    table[key] = Array.isArray(table[key])
      ? table[key].map((it) => (sameName(it, was) ? name : it))
      : name;
}

/**
 * Takes a name out of whatever names it, and says what that has meant.
 * @param {Keys} body
 * @param {Kind | "fighter"} kind
 * @param {string} name
 */
export function forget(body, kind, name) {
  return mentionsOf(body, kind, name).map(({ table, key, loss }) => {
    const left = [table[key]].flat().filter((it) => !sameName(it, name));
    setList(table, key, left);
    const objectives = all(body, "objective").filter((it) => it !== table || left.length > 0);
    setList(body, "objectives", objectives);
    return loss;
  });
}

/**
 * Takes some things of one kind out, and says what else that has meant.
 * @param {Keys} body
 * @param {Kind} kind
 * @param {(thing: Keys, at: number) => boolean} isGoing
 */
export function remove(body, kind, isGoing) {
  const going = all(body, kind).filter(isGoing);
  setList(
    body,
    `${kind}s`,
    all(body, kind).filter((thing) => !going.includes(thing)),
  );
  return going.flatMap(({ name }) => (name ? forget(body, kind, name) : []));
}

/**
 * The doors, zones or challenges whose names one of this kind may not have.
 * @param {Keys} body
 * @param {Kind} kind
 */
export function rivalsOf(body, kind) {
  // A wave may wait on either.
  if (kind === "door" || kind === "zone") return [...all(body, "door"), ...all(body, "zone")];
  return kind === "challenge" ? all(body, kind) : [];
}

/**
 * "Door 1", or the first number that is free.
 * @param {Keys} body
 * @param {Kind} kind
 */
export function freeName(body, kind) {
  for (let number = 1; ; number++) {
    const name = `${titled(kind)} ${number}`;
    if (!rivalsOf(body, kind).some((it) => sameName(it.name, name))) return name;
  }
}

/**
 * Takes out whatever is beyond a map of this size, and says what was lost. With no map at all,
 * piles and challenges need no square.
 * @param {Keys} body
 * @param {import("./lines.js").Size} size
 */
export function fit(body, size) {
  const [columns, rows] = size;
  /** @type {(square: number[], side?: number) => boolean} */
  const isOn = ([x, y], side = 1) => x + side <= columns && y + side <= rows;
  for (const key of LINES) setList(body, key, clipped(body[key] ?? [], size));
  for (const zone of all(body, "zone"))
    zone.squares = zone.squares.filter((/** @type {number[]} */ square) => isOn(square));
  if (columns === 0) delete body.fog;
  for (const thing of [...all(body, "challenge"), ...(columns === 0 ? all(body, "pile") : [])])
    if (thing.at && !isOn(thing.at)) delete thing.at;
  /** @param {Keys} thing */
  const isOff = ({ at, size, from, to, squares }) =>
    at ? !isOn(at, size) : from ? !isOn(from, 0) || !isOn(to, 0) : squares?.length === 0;
  const lost = KINDS.flatMap((kind) => {
    const count = all(body, kind).filter(isOff).length;
    return count > 0 ? counted(count, kind) : [];
  });
  const losses = KINDS.flatMap((kind) => remove(body, kind, isOff));
  return lost.length > 0 ? [`Took out ${listed(lost)}.`, ...losses] : [];
}
