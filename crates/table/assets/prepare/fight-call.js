// A way back to the fight that is in play, for someone who has left it or whose phone was asleep.

import { api, attempt, here } from "../app/api.js";
import { h, icon, render } from "../app/dom.js";
import { follow } from "../app/notices.js";
import { main } from "./common.js";

const call = h("a", { class: "fight-call no-print", hidden: true });
main.before(call);

follow(async (kind) => {
  if (!["everything", "fights", "fight-started"].includes(kind)) return;
  /** @type {{id: number, name: string, over: boolean} | undefined} */
  const latest = (await attempt(() => api("GET", "fights")))?.fights[0];
  call.hidden = !latest || latest.over;
  call.href = `${here.path}/fights/${latest?.id}`;
  render(call, icon("swords"), `Go to the fight: ${latest?.name}`);
});
