// Showing the GM who is asking for a seat back, on any page of the campaign.

import { api, attempt, here, quietly } from "./api.js";
import { h, render } from "./dom.js";
import { inTurn } from "./in-turn.js";
import { follow } from "./notices.js";
import { button, raise, toast } from "./ui.js";

/** @import { SeatRequest } from "api" */

const panel = h("section", {
  class: "seat-requests no-print",
  "aria-label": "Requests for a seat",
});
const dialogs = new MutationObserver(() => raise(panel));
let lapsing = 0;

const refresh = inTurn(async () => {
  const reply = await quietly(api("GET", "seat-requests"));
  if (reply) show(reply.requests);
});

if (here.isGm) {
  document.head.append(h("link", { rel: "stylesheet", href: "/assets/app/seat-requests.css" }));
  follow(({ kind }) => (kind === "players" || kind === "everything") && refresh());
}

/** @param {SeatRequest[]} requests */
function show(requests) {
  clearTimeout(lapsing);
  render(panel, requests.map(card));
  if (requests.length === 0) {
    dialogs.disconnect();
    return panel.remove();
  }
  raise(panel);
  dialogs.observe(document.body, { subtree: true, attributeFilter: ["open"] });
  lapsing = setTimeout(refresh, 1000 * (Math.min(...requests.map((it) => it.seconds_left)) + 1));
}

/** @param {SeatRequest} request */
function card({ id, name, code }) {
  /** @param {boolean} allow */
  const answer = async (allow) => {
    const answering = { path: { request: id }, body: { allow } };
    const done = await attempt(() => api("POST", "seat-requests/{request}", answering));
    if (done && allow) toast("They have their seat back.");
    await refresh();
  };
  return h(
    "div",
    { class: "card", key: id, role: "alert", "data-subject": id },
    h("p", {}, "Someone asks for the seat of ", h("b", {}, name), "."),
    h("p", { class: "muted small" }, "Allow it if their screen shows this code."),
    h(
      "div",
      { class: "row" },
      h("span", { class: "seat-code grow" }, code),
      button("Refuse", () => answer(false)),
      button("Allow", () => answer(true), { class: "primary" }),
    ),
  );
}
