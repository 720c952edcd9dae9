// Bringing a traveller's checks to their player, on any page but the land's own. The GM is shown
// only those of the sheet that is open.

import { api, here, quietly } from "../app/api.js";
import { h } from "../app/dom.js";
import { follow } from "../app/notices.js";
import { inTurn } from "../app/in-turn.js";
import { summonsSheet } from "./summons-sheet.js";

const sheetOf = Number(location.pathname.match(/\/party\/(\d+)$/)?.[1]);

if (!here.isGm || sheetOf) {
  document.head.append(h("link", { rel: "stylesheet", href: "/assets/land/checks.css" }));
  const refresh = inTurn(async () => {
    const view = await quietly(api("GET", "land"));
    if (view) show(view);
  });
  const show = summonsSheet(refresh, (who) => !here.isGm || who === sheetOf);
  follow(({ kind }) => ["land", "party", "everything"].includes(kind) && refresh());
}
