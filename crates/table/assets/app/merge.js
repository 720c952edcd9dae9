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
  const keys = Object.keys({ ...one, ...other });
  return (
    Array.isArray(one) === Array.isArray(other) && keys.every((it) => same(one[it], other[it]))
  );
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

/**
 * What an entry of a list is known by.
 * @param {Keys} entry
 */
export const knownAs = (entry) => String(entry.name ?? entry.use ?? "");

/**
 * A list's entries by what they were known as in `base`, with namesakes numbered.
 * @param {Keys[]} list
 * @param {Keys[]} base
 */
function byName(list, base) {
  /** @param {Keys | undefined} entry */
  const unnamed = (entry) => entry && { ...entry, name: undefined };
  const names = list.map((entry, at) => {
    const isNew = base.every((it) => knownAs(it) !== knownAs(entry));
    const isRenamed =
      isNew && list.length === base.length && same(unnamed(entry), unnamed(base[at]));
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
  /** @type {(base: any, mine: any, theirs: any) => any} */
  const both = (base, mine, theirs) => {
    if (same(base, mine)) return theirs;
    if (same(base, theirs) || same(mine, theirs)) return mine;
    if ([base ?? {}, mine, theirs].every(isTable)) {
      const keys = Object.keys({ ...mine, ...theirs });
      return Object.fromEntries(
        keys.map((key) => [key, both(base?.[key], mine[key], theirs[key])]),
      );
    }
    // A list that is empty is left out.
    const lists = [base, mine, theirs].map((list) => list ?? []);
    if (lists.every(isList)) return entries(lists.map((list) => byName(list, lists[0])));
    clashes = true;
    return mine;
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
    const merged = keys.flatMap((key) => both(base.get(key), mine.get(key), theirs.get(key)) ?? []);
    return merged.length > 0 ? merged : undefined;
  };
  return { merged: structuredClone(both(base, mine, theirs)), clashes };
}
