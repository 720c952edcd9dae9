// Giving and dropping: a row for each thing, with a button for each amount.

import { h } from "../app/dom.js";
import { segments } from "../app/fields.js";
import { grouped } from "../app/objects.js";
import { chipOf, choose, legal } from "./choice.js";
import { ruleLink } from "./log.js";
import { fighter, screen, update } from "./screen.js";

/** @import { OfferWithOdds } from "api" */

/** @param {OfferWithOdds} offer Its id starts `give/THING/AMOUNT` or `drop/THING/AMOUNT`. */
export const isHanding = ({ id }) => /^(give|drop)\//.test(id);

/** @param {OfferWithOdds} offer */
const amountOf = ({ id }) => Number(id.split("/")[2]);

/**
 * Some offers that differ in one part, to pick among. With only one, it is simply named.
 * @param {"target" | "using"} part
 * @param {OfferWithOdds[]} offers
 * @param {OfferWithOdds} picked
 * @param {(offer: OfferWithOdds) => string | null | undefined} nameOf
 */
function picker(part, offers, picked, nameOf) {
  const choices = grouped(offers, (offer) => String(offer[part])).map(([first]) => first);
  if (choices.length === 1) return h("b", {}, nameOf(picked));
  return segments(
    part === "target" ? "To whom" : "With what",
    choices.map((offer) => [nameOf(offer), offer]),
    choices.find((offer) => offer[part] === picked[part]),
    (offer) =>
      offer && update({ pick: { ...screen.pick, action: chipOf(offer), [part]: offer[part] } }),
  );
}

/** @param {OfferWithOdds[]} offers One thing, in each amount from the least to all of it. */
function thingRow(offers) {
  const [first] = offers;
  const [verb, to] = [chipOf(first), fighter(first.target)?.name];
  // The least is one, whose title is only the verb and the thing.
  const name = first.action.slice(verb.length + 1);
  const amounts = legal(offers).map((offer) => {
    const amount = amountOf(offer).toLocaleString("en");
    const isAll = offer !== first && offer === offers.at(-1);
    return h(
      "button",
      {
        key: offer.id,
        type: "button",
        class: "way",
        "data-offer": offer.id,
        onclick: () => choose(offer),
      },
      h("b", {}, isAll ? `All ${amount}` : `${verb} ${amount}`),
      h("span", { class: "unseen" }, ` × ${name}${to ? ` to ${to}` : ""}`),
    );
  });
  return h(
    "li",
    { key: first.id, class: "option handed" },
    h("b", {}, name),
    amounts.length > 0
      ? h("div", { class: "ways" }, amounts)
      : h("p", { class: "why" }, first.refused),
  );
}

/** @param {OfferWithOdds[]} offers Those on the shortlist that give, or those that drop. */
export function handingRows(offers) {
  const verb = chipOf(offers[0]);
  const open = legal(offers);
  const picked = open.find(({ using }) => using === screen.pick.using) ?? open[0] ?? offers[0];
  const all = screen.state.offers.filter((offer) => chipOf(offer) === verb);
  const shown = offers.filter(
    ({ target, using }) => target === picked.target && (!using || using === picked.using),
  );
  return [
    h(
      "li",
      { key: verb, class: "handing" },
      h("b", {}, picked.target === null ? verb : `${verb} to`),
      picked.target !== null && picker("target", all, picked, (it) => fighter(it.target)?.name),
      picked.using && picker("using", legal(all), picked, (it) => it.using_short ?? it.using),
      ruleLink(picked.rule),
    ),
    ...grouped(shown, ({ id }) => id.split("/")[1]).map(thingRow),
  ];
}
