// The offers as buttons, each with its odds or with why it is not allowed.

import { h, icon } from "../app/dom.js";
import { grouped } from "../app/objects.js";
import { button } from "../app/ui.js";
import { percent } from "../app/words.js";
import { crest } from "./cards.js";
import {
  aims,
  chipOf,
  choose,
  currentPick,
  isMove,
  legal,
  shortlist,
  squareFor,
  strongest,
} from "./choice.js";
import { handingRows, isHanding } from "./handing.js";
import { ruleLink } from "./log.js";
import { fighter, isDeniedNumbers, isExploring, screen, subject, update } from "./screen.js";
import { areaOf, oddsOf } from "./server.js";

/** @import { Odds, OfferWithOdds } from "api" */

/** More rows than this are reached by tapping a target. */
const MAX_ROWS = 24;

/** @param {OfferWithOdds} offer */
function hintFor({ id }) {
  const { hints } = screen;
  if (!hints || hints === "thinking") return undefined;
  const hint = hints.options.find(({ offer }) => offer === id);
  return hint && { ...hint, wins: percent(hint.win, { simulated: !hints.exact }) };
}

function actionChips() {
  const { action } = currentPick();
  const { offers } = screen.state;
  // It has a place of its own, since on a phone the last of the chips is out of sight.
  const end = legal(offers).find(({ ends_turn }) => ends_turn);
  const actions = grouped(
    offers.filter((offer) => offer !== end && !(isExploring() && isMove(offer))),
    chipOf,
  );
  const chips = actions
    .sort((a, b) => Number(legal(a).length === 0) - Number(legal(b).length === 0))
    .map((offers) => {
      const name = chipOf(offers[0]);
      const barred = legal(offers).length === 0;
      return h(
        "button",
        {
          key: name,
          type: "button",
          class: barred ? "chip barred" : "chip",
          "aria-pressed": name === action || offers.some((offer) => offer.action === action),
          title: barred && offers[0].refused,
          onclick: () =>
            update({
              pick: isExploring() && name === action ? {} : { action: name },
              selected: null,
            }),
        },
        offers.some((offer) => hintFor(offer)?.best) && icon("star"),
        name,
        barred && h("span", { class: "unseen" }, " (not allowed)"),
      );
    });
  return h(
    "div",
    { class: "actions", role: "group", "aria-label": "Actions" },
    h("div", { key: subject(), class: "chips" }, chips),
    end &&
      button(end.action, () => choose(end), {
        class: "small",
        icon: hintFor(end)?.best ? "star" : undefined,
      }),
  );
}

/**
 * @param {OfferWithOdds} offer
 * @param {string} title
 */
function way(offer, title) {
  const name = offer.using_short ?? offer.using ?? title;
  if (offer.refused) {
    return h(
      "p",
      { key: offer.id, class: "way refused" },
      h("b", {}, name),
      h("span", {}, offer.refused),
    );
  }
  const hint = hintFor(offer);
  const square = squareFor(offer);
  const odds = oddsOf(offer, square);
  const { gloss } = offer;
  const outcomes = (screen.detailed && odds?.summary && odds.outcomes) || [];
  return h(
    "button",
    {
      key: offer.id,
      type: "button",
      class: hint?.best ? "way best" : "way",
      "data-offer": offer.id,
      style: { "--share": String(odds?.summary ? odds.success : 0) },
      onclick: () => choose(offer, square),
    },
    offer.using && h("span", { class: "unseen" }, `${title} with `),
    h("b", {}, name, gloss && h("span", { class: "gloss" }, `: ${gloss}`)),
    odds?.summary &&
      h(
        "span",
        { class: "summary" },
        summary(odds),
        // A mob is all but sure to hurt, so this is what tells its options apart.
        !offer.using &&
          odds.damage > 0 &&
          h("span", {}, `· ${odds.damage.toFixed(1)} damage on average`),
      ),
    hint && h("span", { class: "badge accent" }, hint.best && icon("star"), `wins ${hint.wins}`),
    outcomes.map(({ text, probability }) =>
      h("span", { class: "outcome" }, h("b", {}, percent(probability)), text),
    ),
  );
}

/** @param {Odds} odds Its summary, with the chances picked out. */
const summary = ({ clauses }) =>
  clauses.map(({ chance, text }, at) =>
    h(
      "span",
      {},
      chance !== null && [h("strong", {}, percent(chance)), " "],
      text,
      at < clauses.length - 1 ? ", " : " ",
    ),
  );

/** @param {OfferWithOdds[]} offers One action on one target, in each way that it can be done. */
function row(offers) {
  const [first] = offers;
  const target = fighter(first.target);
  const title = [first.action, target?.name].filter(Boolean).join(" · ");
  const reasons = new Set(offers.map(({ refused }) => refused));
  const open = legal(offers);
  const wantsSquare =
    open.length > 0 && isMove(open[0]) && !screen.pick.square && !hintFor(open[0]);
  const inRange = open[0]?.in_range.length;
  const mob = fighter(screen.state.turn)?.squares.length ?? 0;
  const underTarget = target && (open.length > 0 || screen.pick.target === undefined);
  const name = underTarget ? target.name : first.action;
  const area = open[0] && areaOf(open[0], squareFor(open[0]));
  const isPlain = isExploring() && !target && !first.using && open.length > 0;
  let ways;
  if (open.length === 0 && reasons.size === 1)
    ways = h(
      "p",
      { class: "why" },
      icon("info"),
      (underTarget && first.refused_short) || first.refused,
    );
  else if (wantsSquare)
    ways = h("p", { class: "why" }, icon("move"), "Tap a lit square, or drag the token to one.");
  else ways = offers.map((offer) => way(offer, first.action));
  return h(
    "li",
    {
      key: `${first.action}/${first.target}`,
      class: isPlain ? "option plain" : open.length > 0 ? "option" : "option barred",
      "aria-label": title,
    },
    h(
      "div",
      { class: "option-name" },
      target && crest(target),
      h(
        "div",
        {},
        !isPlain && h("b", {}, name),
        h(
          "span",
          { class: "option-notes" },
          target && first.using && first.action,
          ruleLink(first.rule),
          mob > 1 && inRange > 0 && h("span", {}, `${inRange} of ${mob} in range`),
        ),
      ),
    ),
    open[0]?.area &&
      h(
        "p",
        { key: "area", class: "why catches", role: "status" },
        h(
          "span",
          {},
          area && h("b", {}, `${area.text}. `),
          open[0].squares[1] && "Tap a square to aim elsewhere.",
        ),
      ),
    h("div", { class: "ways" }, ways),
  );
}

/**
 * What leaves something to chance comes first, and what is not allowed last.
 * @param {OfferWithOdds[]} offers
 */
const rank = (offers) =>
  legal(offers).length === 0 ? 2 : offers.some(({ odds }) => odds?.summary) ? 0 : 1;

export function options() {
  const listed = shortlist();
  const offers = listed.filter((offer) => !isHanding(offer));
  const lead = strongest(aims(offers))?.action;
  const rows = grouped(offers, ({ action, target }) => `${action}/${target}`).sort(
    (a, b) => rank(a) - rank(b) || Number(b[0].action === lead) - Number(a[0].action === lead),
  );
  const more = rows.length - MAX_ROWS;
  return [
    (screen.state.prompt.kind === "turn" || isExploring()) && actionChips(),
    h(
      "ul",
      {
        class: "options",
        key: JSON.stringify([subject(), screen.pick]),
        tabindex: listed.length > 0 ? 0 : undefined,
        "aria-label": "Options",
      },
      rows.slice(0, MAX_ROWS).map(row),
      grouped(listed.filter(isHanding), chipOf).flatMap(handingRows),
      more > 0 && h("li", { class: "footnote" }, `And ${more} more: tap a fighter to aim at it.`),
      (screen.hints || screen.pick.square || rows.some((row) => rank(row) === 0)) && footnote(),
    ),
  ];
}

function footnote() {
  return h(
    "li",
    { class: "footnote" },
    isDeniedNumbers() && "The GM keeps foes’ numbers, and odds that would tell them. ",
    "Odds are exact, if others answer by their tactics. ",
    hintNote(),
    h(
      "button",
      { type: "button", class: "rule", onclick: () => update({ detailed: !screen.detailed }) },
      screen.detailed ? "Hide outcomes" : "Show every outcome",
    ),
  );
}

function hintNote() {
  const { hints } = screen;
  if (!hints || hints === "thinking") return "";
  if (hints.options.length === 0) return "This fight is too large for a hint. ";
  const margin = Math.ceil(hints.margin * 100);
  return hints.exact
    ? "So are the chances of winning. "
    : `Each chance of winning is from ${hints.playouts.toLocaleString("en")} playouts, give or take ${margin} points. `;
}
