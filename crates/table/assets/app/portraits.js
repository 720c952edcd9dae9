// The campaign's portraits, which are fetched and kept fresh once anything asks for one.

import { ApiError, api } from "./api.js";
import { inTurn } from "./in-turn.js";
import { follow } from "./notices.js";

/** A face can go by a name, so any change to a document may change one. */
const CHANGES = ["everything", "portraits", "party", "preparation"];

/** @type {Record<string, import("api").Portrait | undefined>} */
let portraits = {};
let isFollowing = false;
/** @type {Set<() => void>} */
const watchers = new Set();

export const refreshPortraits = inTurn(async () => {
  try {
    const fresh = (await api("GET", "portraits")).portraits;
    if (JSON.stringify(fresh) === JSON.stringify(portraits)) return;
    portraits = fresh;
    for (const draw of watchers) draw();
  } catch (error) {
    // Initials will do until the table is back, which brings a notice.
    if (!(error instanceof ApiError)) throw error;
  }
});

/** @param {number} id A character's, a follower's or a creature's. */
export const subjectOf = (id) => `document:${id}`;

/** @param {string} subject */
export function portraitOf(subject) {
  if (!isFollowing) {
    isFollowing = true;
    follow(({ kind }) => CHANGES.includes(kind) && void refreshPortraits());
    void refreshPortraits();
  }
  return portraits[subject];
}

/**
 * Calls `draw` after every change, until the function that this returns is called.
 * @param {() => void} draw
 */
export function watchPortraits(draw) {
  watchers.add(draw);
  return () => void watchers.delete(draw);
}
