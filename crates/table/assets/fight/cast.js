// Who is in the fight, as the campaign knows them: their faces, and what the GM's notes are on.

import { api, quietly } from "../app/api.js";
import { inTurn } from "../app/in-turn.js";
import { follow } from "../app/notices.js";
import { FACE_CHANGES } from "../app/portraits.js";
import { screen, update, watch } from "./screen.js";
import { path } from "./server.js";

/** @type {import("api").Cast} Always the latest. It is empty until the first has come. */
export const cast = { portraits: {}, subjects: {}, encounter: null };

const whoIsIn = () => JSON.stringify(screen.state.fighters.map(({ id, name }) => [id, name]));
let askedAbout = whoIsIn();

const refresh = inTurn(async () => {
  const fresh = await quietly(api("GET", "fights/{fight}/cast", { path }));
  if (!fresh || JSON.stringify(fresh) === JSON.stringify(cast)) return;
  Object.assign(cast, fresh);
  update();
});

watch(() => {
  const fighters = whoIsIn();
  if (fighters !== askedAbout) void refresh();
  askedAbout = fighters;
});
follow(({ kind }) => FACE_CHANGES.includes(kind) && void refresh());
void refresh();
