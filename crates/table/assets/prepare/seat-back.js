// Asking the GM for a seat whose link is lost, and waiting for the answer.

import { ApiError, api, attempt } from "../app/api.js";
import { byId, h, render } from "../app/dom.js";
import { button } from "../app/ui.js";

/** @import { OwnSeatRequest } from "api" */
/** @import { Child } from "../app/dom.js" */

/** Milliseconds between looks. Someone with no seat has no stream to hear of the answer on. */
const PAUSE = 1000;
const REQUEST = "/api/invitations/{invitation}/seat-requests/{ticket}";

/**
 * Carries on with any request that this browser made before.
 * @param {string} invitation
 * @param {HTMLFormElement} form It is hidden meanwhile.
 * @returns {(name: string) => void} Offers to ask for the seat with that name.
 */
export function seatBack(invitation, form) {
  const panel = byId("seat-back");
  // Not this tab's alone, since scanning the code again opens another.
  const key = `seat-request ${invitation}`;
  /** @type {OwnSeatRequest | undefined} */
  let awaited;

  /**
   * @param {string} title
   * @param {...Child} rest
   */
  function show(title, ...rest) {
    render(panel, h("h2", { tabindex: -1 }, title), rest);
    [form.hidden, panel.hidden] = [true, false];
    panel.querySelector("h2")?.focus();
  }

  function showForm() {
    [form.hidden, panel.hidden] = [false, true];
    form.querySelector("input")?.select();
  }

  /** @param {string} name */
  function offer(name, title = `${name} is at this table already`) {
    show(
      title,
      h("p", {}, "If that seat is yours, the GM can let you back into it."),
      button("Ask for my seat back", () => ask(name), { class: "primary large", key: "ask" }),
      button("Give another name", showForm, { key: "other" }),
    );
  }

  /** @param {string} name */
  async function ask(name) {
    const asking = { path: { invitation }, body: { name } };
    const request = await attempt(() =>
      api("POST", "/api/invitations/{invitation}/seat-requests", asking),
    );
    if (request) await wait(request);
  }

  /** @param {OwnSeatRequest} request */
  async function wait(request) {
    awaited = request;
    localStorage.setItem(key, JSON.stringify(request));
    show(
      "Waiting for the GM",
      h("p", {}, "You have asked to be ", h("b", {}, request.name), ". Tell the GM this code:"),
      h("p", { class: "seat-code" }, request.code),
      h("p", { class: "muted" }, "This page goes to your seat as soon as they allow it."),
      button("Stop asking", () => withdraw(request), { key: "stop" }),
    );
    while (awaited === request) {
      await look(request);
      await new Promise((resolve) => setTimeout(resolve, PAUSE));
    }
  }

  function stopWaiting() {
    awaited = undefined;
    localStorage.removeItem(key);
  }

  /** @param {OwnSeatRequest} request */
  async function look(request) {
    const { ticket, name } = request;
    try {
      const { state, path } = await api("GET", REQUEST, { path: { invitation, ticket } });
      if (awaited !== request) return;
      if (path) {
        stopWaiting();
        sessionStorage.setItem("seat-back", "");
        location.replace(path);
      } else if (state === "refused") {
        stopWaiting();
        offer(name, `The GM did not let you in as ${name}`);
      }
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      if (awaited !== request || ![401, 404].includes(error.status)) return;
      stopWaiting();
      // The invitation is revoked, and the page itself says so.
      if (error.status === 401) location.reload();
      else offer(name, `Your request to be ${name} has lapsed`);
    }
  }

  /** @param {OwnSeatRequest} request */
  async function withdraw({ ticket }) {
    stopWaiting();
    showForm();
    await attempt(() => api("DELETE", REQUEST, { path: { invitation, ticket } }));
  }

  const earlier = localStorage.getItem(key);
  if (earlier) void wait(JSON.parse(earlier));
  return offer;
}
