// Giving a thing to another of the party or to the camp's store, or dropping it.

import { api } from "../app/api.js";
import { avatar } from "../app/avatar.js";
import { h, icon } from "../app/dom.js";
import { subjectOf } from "../app/portraits.js";
import { button } from "../app/ui.js";
import { amountDialog, sendSome } from "./amount-dialog.js";
import { draggable } from "./dragging.js";
import { editsSent } from "./sheet-edits.js";
import { STORE } from "./store.js";

/** @import { PartyMember, Thing } from "api" */
/**
 * One line of a sheet's gear.
 * @typedef {{member: PartyMember, list: string, index: number, name: string, quantity: number}} Holding
 */
/** @typedef {{others: PartyMember[], store: boolean}} Reach Who can be given something. */

/**
 * @param {Holding} holding
 * @param {(thing: Thing) => Promise<{told: string | string[]}>} post
 * @returns {import("./amount-dialog.js").Send}
 */
const sending =
  ({ list, index, name }, post) =>
  (quantity) =>
    editsSent().then(() => post({ list, index, name, quantity }));

/**
 * @param {Holding} holding
 * @param {Reach} reach
 */
function receivers(holding, { others, store }) {
  const { id } = holding.member;
  const members = others.map(({ id: to, name }) => ({
    name,
    picture: avatar(name, "", subjectOf(to)),
    send: sending(holding, (thing) =>
      api("POST", "documents/{id}/give", { path: { id }, body: { thing, to } }),
    ),
  }));
  const camp = {
    name: STORE,
    picture: h("span", { class: "avatar accent" }, icon("tent")),
    send: sending(holding, (thing) =>
      api("POST", "land/store", { body: { do: "stow", who: id, thing } }),
    ),
  };
  return store ? [...members, camp] : members;
}

/**
 * @param {Holding} holding
 * @param {Reach} reach
 */
export function giveDialog(holding, reach) {
  const question = { title: `Give ${holding.name}`, verb: "Give", max: holding.quantity };
  amountDialog(question, receivers(holding, reach));
}

/**
 * What a thing is dragged by. A tap on it asks who is to have it.
 * @param {Holding} holding
 * @param {Reach} reach
 */
export function giveHandle(holding, reach) {
  const { name, quantity: max } = holding;
  const targets = receivers(holding, reach).map(({ name: whom, picture, send }) => ({
    name: whom,
    picture,
    drop: () => sendSome({ title: `${name} to ${whom}`, verb: "Give", max }, send),
  }));
  return button(`Give ${name}`, () => giveDialog(holding, reach), {
    icon: "move",
    class: "quiet small icon-only no-print",
    title: "Drag it to someone, or tap",
    ...draggable(name, targets),
  });
}

/** @param {Holding} holding */
export function dropDialog(holding) {
  const path = { id: holding.member.id };
  amountDialog(
    { title: `Drop ${holding.name}`, verb: "Drop", max: holding.quantity },
    sending(holding, (thing) => api("POST", "documents/{id}/drop", { path, body: { thing } })),
  );
}
