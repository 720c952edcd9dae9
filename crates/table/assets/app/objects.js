// `Object`'s functions, for an object that is known to have no keys but its type's.

/**
 * @template {string} Key
 * @param {Record<Key, unknown>} object
 */
export const keysOf = (object) => /** @type {Key[]} */ (Object.keys(object));
