// A way back to the fight that is in play, for someone who has left it or whose phone was asleep.

import { api, attempt, here } from "../app/api.js";
import { h, icon, render } from "../app/dom.js";
import { follow } from "../app/notices.js";
import { main } from "./common.js";

const banner = h("a", { class: "fight-call no-print", hidden: true });
main.before(banner);

follow(async ({ kind }) => {
  if (!["everything", "fights", "fight-started"].includes(kind)) return;
  const latest = (await attempt(() => api("GET", "fights")))?.fights[0];
  banner.hidden = !latest || latest.over;
  banner.href = `${here.path}/fights/${latest?.id}`;
  render(banner, icon("swords"), `Go to the fight: ${latest?.name}`);
});
