// Answering an invitation.

import { api, attempt } from "../app/api.js";
import { byId } from "../app/dom.js";
import { keepFields } from "../app/drafts.js";

const form = /** @type {HTMLFormElement} */ (byId("join"));
keepFields(form, "join");

/** @param {SubmitEvent} event */
form.onsubmit = async (event) => {
  event.preventDefault();
  const invitation = location.pathname.split("/").at(-1) ?? "";
  const name = String(new FormData(form).get("name"));
  const player = await attempt(() => api("POST", "/api/join", { body: { invitation, name } }));
  if (player) location.replace(`/campaigns/${player.campaign}`);
};
