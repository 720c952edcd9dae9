// The campaign's portraits, which are fetched and kept fresh once anything asks for one.

import { api, quietly } from "./api.js";
import { inTurn } from "./in-turn.js";
import { follow } from "./notices.js";
import { watchers } from "./watchers.js";

/** A face can go by a name, so any change to a document may change one. */
export const FACE_CHANGES = ["everything", "portraits", "party", "preparation"];

/** @type {Record<string, import("api").Portrait | undefined>} */
let portraits = {};
let isFollowing = false;
const { watch, redraw } = watchers();
export { watch as watchPortraits };

export const refreshPortraits = inTurn(async () => {
  const fresh = (await quietly(api("GET", "portraits")))?.portraits;
  if (!fresh || JSON.stringify(fresh) === JSON.stringify(portraits)) return;
  portraits = fresh;
  redraw();
});

/** @param {number} id A character's, a follower's or a creature's. */
export const subjectOf = (id) => `document:${id}`;

/** @param {...string} subjects The first that has one gives it. */
export function portraitOf(...subjects) {
  if (!isFollowing) {
    isFollowing = true;
    follow(({ kind }) => FACE_CHANGES.includes(kind) && void refreshPortraits());
    void refreshPortraits();
  }
  return subjects.map((subject) => portraits[subject]).find(Boolean);
}
