// Drawing what the server offers.

import { h } from "../app/dom.js";
import { act } from "./state.js";

/** @import { TravelOffer } from "api" */

/**
 * One that is refused says why, in place of what is likely to come of it.
 * @param {TravelOffer} offer
 * @param {{primary?: boolean, quiet?: boolean, picture?: Node, run?: () => unknown}} [options]
 *   A `quiet` one's refusal has been given already.
 */
export function offerButton({ label, gloss, action, refusal }, options = {}) {
  const { primary, quiet, picture, run = () => act(action) } = options;
  const note = (!quiet && refusal) || gloss;
  return h(
    "button",
    {
      key: JSON.stringify(action),
      type: "button",
      class: primary && !refusal ? "land-offer primary" : "land-offer",
      "aria-disabled": refusal ? true : undefined,
      title: refusal,
      onclick: () => refusal || run(),
    },
    picture,
    h("span", {}, h("b", {}, label), note && [" ", h("small", {}, note)]),
  );
}

/**
 * The reason, if all are refused for the same one.
 * @param {TravelOffer[]} offers
 */
export const sharedRefusal = (offers) =>
  offers.every(({ refusal }) => refusal === offers[0].refusal) ? offers[0]?.refusal : undefined;

/** @param {TravelOffer[]} offers */
export function offerList(offers) {
  const why = sharedRefusal(offers);
  if (why) return h("p", { class: "muted small" }, why);
  const buttons = offers.map((offer) => offerButton(offer));
  return h("div", { class: "land-offers" }, buttons);
}
