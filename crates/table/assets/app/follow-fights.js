// Taking a player to each new fight, once, even if their phone was asleep when it started.

import { api, here, quietly } from "./api.js";
import { follow } from "./notices.js";

/** The newest fight that this tab has heard of. */
const KEY = `last-fight ${here.id}`;

/** @param {number} fight */
function goTo(fight) {
  sessionStorage.setItem(KEY, String(fight));
  const path = `${here.path}/fights/${fight}`;
  // Someone who is making a character has nobody to fight with yet.
  const stays = location.pathname === path || location.pathname.endsWith("/new");
  if (!stays) location.assign(path);
}

async function catchUp() {
  const reply = await quietly(api("GET", "fights"));
  if (!reply) return;
  const [[newest], known] = [reply.fights, sessionStorage.getItem(KEY)];
  // Whoever has just got their seat back may be awaited in a fight.
  const isBack = sessionStorage.getItem("seat-back") !== null;
  sessionStorage.removeItem("seat-back");
  if (known === null) sessionStorage.setItem(KEY, String(newest?.id ?? 0));
  const isNew = known !== null && newest?.id > Number(known);
  if (newest && !newest.over && (isBack || isNew)) goTo(newest.id);
}

if (!here.isGm) {
  follow((notice) => {
    if (notice.kind === "fight-started") goTo(notice.fight);
    else if (notice.kind === "everything") void catchUp();
  });
}
