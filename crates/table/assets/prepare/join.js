// Answering an invitation.

import { ApiError, api, attempt } from "../app/api.js";
import { byId } from "../app/dom.js";
import { keepFields } from "../app/drafts.js";
import { seatBack } from "./seat-back.js";

const invitation = location.pathname.split("/").at(-1) ?? "";
const form = /** @type {HTMLFormElement} */ (byId("join"));
keepFields(form, "join");
const offerSeat = seatBack(invitation, form);

/** @param {SubmitEvent} event */
form.onsubmit = async (event) => {
  event.preventDefault();
  const name = String(new FormData(form).get("name")).normalize();
  await attempt(async () => {
    try {
      const player = await api("POST", "/api/join", { body: { invitation, name } });
      location.replace(`/campaigns/${player.campaign}`);
    } catch (error) {
      if (!(error instanceof ApiError) || error.reason !== "name-taken") throw error;
      offerSeat(name.trim());
    }
  });
};
