// What the JSON routes give. `docs/api.md` describes each.

/** @typedef {import("../app/forms.js").Keys} Keys */
/** @typedef {[number, number]} Square */
/** @typedef {"heroes" | "foes"} Side */
/** @typedef {{label: string, now: number, full: number, key: string}} Track */

/**
 * @typedef {object} Carried
 * @property {string} name
 * @property {string} description
 * @property {string} summary
 * @property {number} [level]
 * @property {number} [quantity]
 * @property {Track} [uses]
 */

/**
 * @typedef {object} Sheet
 * @property {string} summary
 * @property {string} [ancestry]
 * @property {Track[]} tracks
 * @property {{key: string, label: string, chance: number, sides?: number, dots?: number}[]} stats
 * @property {{label: string, value: number, rule: string}[]} numbers
 * @property {Record<string, Carried[]>} gear
 * @property {number} [points]
 * @property {number} [figures]
 */

/**
 * @typedef {object} Staging
 * @property {number[]} absent
 * @property {number[]} reserves
 * @property {Record<string, Square>} places
 * @property {{key: string, x: number, y: number, width: number}} [picture]
 */

/**
 * @typedef {object} Doc
 * @property {number} id
 * @property {"character" | "follower" | "creature" | "gear" | "encounter"} kind
 * @property {string} name
 * @property {Keys} body
 * @property {number} revision
 * @property {number | null} player
 * @property {boolean} deleted
 * @property {Partial<Staging>} [staging]
 */

/** @typedef {Doc & {sheet: Sheet, yours: boolean}} Member */
/** @typedef {{growth: any, label: string, cost: number | null, refusal: string | null}} Offer */

/**
 * @typedef {object} Campaign
 * @property {number} id
 * @property {string} game
 * @property {string} title The game's.
 * @property {string} name
 * @property {Keys} rules
 * @property {boolean} deleted
 */

/**
 * @typedef {object} Overview
 * @property {Campaign} campaign
 * @property {{name: string, player: number | null}} you
 * @property {{id: number, name: string}[]} players
 * @property {Member[]} party
 */

/**
 * @typedef {object} Creature
 * @property {string} use
 * @property {string} summary
 * @property {string} name
 * @property {string} description
 * @property {Keys} body
 * @property {Sheet} sheet
 * @property {Doc} [document] If it is the campaign's own.
 */

/**
 * @typedef {object} Placed
 * @property {string} name
 * @property {Side} side
 * @property {number} size
 * @property {boolean} hidden
 * @property {Square} at
 * @property {Square[]} squares
 * @property {boolean} placed Whether it stands where it was put.
 * @property {number} [member] Its document, if it is one of the party.
 * @property {number} [entry] Otherwise, its place in the body's list for its side.
 * @property {number} nth Which of that entry's `count` it is.
 */

/**
 * @typedef {object} Layout
 * @property {({name: string, body: Keys, sheet: Sheet} | null)[]} heroes
 * @property {({name: string, body: Keys, sheet: Sheet} | null)[]} foes
 * @property {string | null} lack What to do about a side with nobody on it.
 * @property {Placed[]} fighters
 * @property {string[]} problems
 * @property {string[]} warnings
 */

export {};
