// The campaign's portraits, which are fetched and kept fresh once anything asks for one.

import { api, quietly } from "./api.js";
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
  const fresh = (await quietly(api("GET", "portraits")))?.portraits;
  if (!fresh || JSON.stringify(fresh) === JSON.stringify(portraits)) return;
  portraits = fresh;
  for (const draw of watchers) draw();
});

/** @param {number} id A character's, a follower's or a creature's. */
export const subjectOf = (id) => `document:${id}`;

/** @param {...string} subjects The first that has one gives it. */
export function portraitOf(...subjects) {
  if (!isFollowing) {
    isFollowing = true;
    follow(({ kind }) => CHANGES.includes(kind) && void refreshPortraits());
    void refreshPortraits();
  }
  return subjects.map((subject) => portraits[subject]).find(Boolean);
}

/**
 * Calls `draw` after every change, until the function that this returns is called.
 * @param {() => void} draw
 */
export function watchPortraits(draw) {
  watchers.add(draw);
  return () => void watchers.delete(draw);
}
