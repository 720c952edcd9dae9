// What `Object`'s own functions lack.

/**
 * For an object that is known to have no keys but its type's.
 * @template {string} Key
 * @param {Record<Key, unknown>} object
 */
export const keysOf = (object) => /** @type {Key[]} */ (Object.keys(object));

/**
 * Gives an object another's keys and no others, for those who hold it already.
 * @param {Record<string, unknown>} object
 * @param {Record<string, unknown>} other
 */
export function replaceKeys(object, other) {
  for (const key of Object.keys(object)) if (!(key in other)) delete object[key];
  Object.assign(object, other);
}

/**
 * Sets a key, or with no value deletes it.
 * @param {Record<string, unknown>} table
 * @param {string} key
 * @param {unknown} value
 */
export function assignKey(table, key, value) {
  if (value === undefined) delete table[key];
  else table[key] = value;
}

/**
 * @template Item
 * @param {Item[]} items
 * @param {(item: Item) => string} key
 */
export function grouped(items, key) {
  /** @type {Map<string, Item[]>} */
  const groups = new Map();
  for (const item of items) groups.set(key(item), [...(groups.get(key(item)) ?? []), item]);
  return [...groups.values()];
}
