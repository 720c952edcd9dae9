// Putting together what was changed here and what was changed elsewhere in the meantime.

/** @import { Keys } from "./forms.js" */

/**
 * Whether two pieces of JSON are alike, in whatever order their keys are.
 * @param {any} one
 * @param {any} other
 * @returns {boolean}
 */
export function same(one, other) {
  if (!one || !other || typeof one !== "object" || typeof other !== "object") return one === other;
  if (Array.isArray(one) !== Array.isArray(other)) return false;
  if (Array.isArray(one))
    return one.length === other.length && one.every((it, at) => same(it, other[at]));
  return Object.keys({ ...one, ...other }).every((key) => same(one[key], other[key]));
}

/**
 * The change that makes one body into another, with null for each key that has gone.
 * @param {Keys} before
 * @param {Keys} after
 */
export function replacing(before, after) {
  const keys = Object.keys({ ...before, ...after }).filter((key) => !same(before[key], after[key]));
  return Object.fromEntries(keys.map((key) => [key, after[key] ?? null]));
}

/** @param {unknown} value */
const isTable = (value) => !!value && typeof value === "object" && !Array.isArray(value);

/** @param {unknown} value */
const isList = (value) => Array.isArray(value) && value.every(isTable);

/** The keys of lists of lines or squares, whose order means nothing. */
const SETS = ["walls", "windows", "squares"];

/**
 * What an entry of a list is known by. A door or a chest may have only its place.
 * @param {Keys} entry
 */
export const knownAs = (entry) =>
  String(entry.name ?? entry.use ?? entry.at ?? (entry.from ? [entry.from, entry.to] : ""));

/**
 * A list's entries by what they were known as in `base`, with namesakes numbered.
 * @param {Keys[]} list
 * @param {Keys[]} base
 */
function byName(list, base) {
  /** @type {(one: Keys, other: Keys) => boolean} */
  const differInOneWay = (one, other) =>
    ["name", "at"].some((key) => same({ ...one, [key]: null }, { ...other, [key]: null }));
  const known = new Set(base.map(knownAs));
  const names = list.map((entry, at) => {
    const isNew = !known.has(knownAs(entry));
    const isRenamed = isNew && list.length === base.length && differInOneWay(entry, base[at]);
    return knownAs(isRenamed ? base[at] : entry);
  });
  /** @param {number} at */
  const nth = (at) => names.slice(0, at).filter((name) => name === names[at]).length;
  return new Map(list.map((entry, at) => [`${nth(at)} ${names[at]}`, entry]));
}

/**
 * Both sides' changes to `base`. Where they changed the same thing, it is a clash and mine stands.
 * @template Value
 * @param {Value} base
 * @param {Value} mine
 * @param {Value} theirs
 * @returns {{merged: Value, clashes: boolean}}
 */
export function merge(base, mine, theirs) {
  let clashes = false;
  /** @type {(base: any, mine: any, theirs: any, key?: string) => any} */
  const both = (base, mine, theirs, key = "") => {
    if (same(base, mine)) return theirs;
    if (same(base, theirs) || same(mine, theirs)) return mine;
    if ([base ?? {}, mine, theirs].every(isTable)) {
      const keys = Object.keys({ ...mine, ...theirs });
      return Object.fromEntries(
        keys.map((key) => [key, both(base?.[key], mine[key], theirs[key], key)]),
      );
    }
    // A list that is empty is left out.
    const lists = [base, mine, theirs].map((list) => list ?? []);
    if (SETS.includes(key) && lists.every(Array.isArray)) return members(lists, mine);
    if (lists.every(isList)) return entries(lists.map((list) => byName(list, lists[0])));
    clashes = true;
    return mine;
  };
  /**
   * @param {unknown[][][]} lists
   * @param {unknown} fallback
   */
  const members = (lists, fallback) => {
    const [base, mine, theirs] = lists.map((list) => new Map(list.map((it) => [String(it), it])));
    // What each has left of a line that both have cut would mend the other's gap.
    const isCutTwice = [...base].some(
      ([key, it]) => Array.isArray(it[0]) && !mine.has(key) && !theirs.has(key),
    );
    clashes ||= isCutTwice;
    if (isCutTwice) return fallback;
    const all = [...new Map([...theirs, ...mine])];
    const kept = all.filter(([key]) => !base.has(key) || (mine.has(key) && theirs.has(key)));
    return kept.length > 0 ? kept.map(([, it]) => it) : undefined;
  };
  /** @param {Map<string, Keys>[]} lists */
  const entries = ([base, mine, theirs]) => {
    // When one of several namesakes has gone, there is no telling which.
    const later = [...base.keys()].filter((key) => !key.startsWith("0 "));
    if (later.some((key) => !mine.has(key) || !theirs.has(key))) {
      clashes = true;
      return [...mine.values()];
    }
    /** @type {(list: Map<string, Keys>, other: Map<string, Keys>) => string[]} */
    const order = (list, other) => [...list.keys()].filter((key) => other.has(key));
    const [first, second] = same(order(base, mine), order(mine, base))
      ? [theirs, mine]
      : [mine, theirs];
    const keys = [...new Set([...first.keys(), ...second.keys()])];
    const merged = keys.flatMap((key) => {
      const [was, own, other] = [base, mine, theirs].map((list) => list.get(key));
      // Two new entries with nothing to know them by, such as objectives, are not one.
      const areApart = !was && own && other && !knownAs(own) && !same(own, other);
      return areApart ? [other, own] : (both(was, own, other) ?? []);
    });
    return merged.length > 0 ? merged : undefined;
  };
  return { merged: structuredClone(both(base, mine, theirs)), clashes };
}
