// What the server sends about a fight. docs/api-fights.md describes each field.

/** @typedef {import("../map/svg.js").Square} Square */
/** @typedef {"heroes" | "foes"} Side */
/** @typedef {Side | "stalemate"} Ending */
/** @typedef {{label: string, now: number, full: number}} Gauge */

/**
 * @typedef {object} Fighter
 * @property {number} id
 * @property {string} name
 * @property {string} description
 * @property {Side} side
 * @property {"standing" | "down" | "dead" | "fled" | "hidden" | "absent"} status
 * @property {number} size
 * @property {Square[]} squares
 * @property {Square[]} lying
 * @property {Gauge} life
 * @property {Gauge[]} figures
 * @property {Gauge[]} supplies
 * @property {{label: string, value: string, exhausted: boolean}[]} stats
 * @property {string} weapon
 * @property {{text: string, rule: string}[]} conditions
 * @property {number | null} commander
 */

/**
 * @typedef {{kind: "roll", fighter: number, text: string, dice: string, faces: number,
 *   sides: number, most: number}} RollPrompt
 * @typedef {{kind: "turn", fighter: number} | {kind: "answer", fighter: number, text: string}
 *   | RollPrompt | {kind: "idle"} | {kind: "over", ending: Ending}} Prompt
 */

/**
 * @typedef {object} Odds
 * @property {number} success
 * @property {number} risk
 * @property {number} damage
 * @property {string} summary
 * @property {{text: string, probability: number}[]} outcomes
 */

/**
 * @typedef {object} Offer
 * @property {string} id
 * @property {string} action
 * @property {number | null} target
 * @property {string | null} using
 * @property {string} rule
 * @property {Square[]} squares
 * @property {Square[]} in_range
 * @property {string | null} refused
 * @property {Odds} [odds]
 */

/**
 * @typedef {object} Line
 * @property {number} record
 * @property {"round" | "step" | "harm" | "fall" | "gm" | "ending"} kind
 * @property {string} text
 * @property {string} rule
 * @property {import("../tray/dice.js").Faces} [dice]
 * @property {number[]} [about]
 * @property {boolean} [secret]
 */

/** @typedef {"nothing" | "answers" | "everything"} Auto */
/** @typedef {{auto: Auto, by_hand: boolean}} Orders */

/**
 * @typedef {object} State
 * @property {number} version
 * @property {string} name
 * @property {number} round
 * @property {string[] | null} map
 * @property {import("../map/terrain.js").Picture | null} picture
 * @property {Fighter[]} fighters
 * @property {number[]} order
 * @property {number | null} turn
 * @property {Gauge[]} tracks
 * @property {Prompt} prompt
 * @property {boolean} asked
 * @property {Offer[]} offers
 * @property {Record<number, Orders>} yours
 * @property {Line[]} log
 * @property {boolean} earlier
 * @property {boolean} finished
 * @property {{undo: boolean, redo: boolean, replay: boolean, party: boolean,
 *   sides: Record<Side, Orders>, players: Record<number, string>}} [gm]
 */

/** @typedef {{heroes: number, foes: number, stalemate: number, fights: number, margin: number, version: number}} Forecast */
/** @typedef {{exact: boolean, playouts: number, options: Hint[]}} Hints */

/** @typedef {{offer: string, square: Square | null, win: number, best: boolean}} Hint */

export {};
