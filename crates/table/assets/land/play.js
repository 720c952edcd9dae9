// What there is to do now: a meeting to settle, checks to roll, or a way to choose.

import { api, attempt, here } from "../app/api.js";
import { h, icon } from "../app/dom.js";
import { field } from "../app/fields.js";
import { MOMENT } from "../app/taps.js";
import { button } from "../app/ui.js";
import { listed } from "../app/words.js";
import { linkButton } from "../prepare/common.js";
import { lookOf, swatch } from "./glyphs.js";
import { offerButton, offerList, sharedRefusal } from "./offers.js";
import { folded, typing } from "./parts.js";
import { act, checks, hexNamed, refresh, state, terrainNamed } from "./state.js";

/** @import { TravelOffer } from "api" */

const realDie = typing("wandering die");
/** The party does not move again until then, so that a double tap is one step. */
let haltedUntil = 0;

/** Each offer to travel, by the hex that it leads to. */
export const steps = () =>
  new Map(
    state.view.trek.offers.flatMap((offer) =>
      offer.action.do === "travel" ? [[offer.action.to, offer]] : [],
    ),
  );

/** @param {TravelOffer} offer */
export async function travel({ action }) {
  const input = document.querySelector("input[name=die]");
  if (action.do !== "travel" || performance.now() < haltedUntil) return;
  if (input instanceof HTMLInputElement && !input.reportValidity()) return;
  haltedUntil = Infinity;
  try {
    const die = realDie.read() ? Number(realDie.read()) : undefined;
    if (await act({ ...action, die })) realDie.clear();
  } finally {
    haltedUntil = performance.now() + MOMENT;
  }
}

/** @param {string} title */
function wanderers(title) {
  const { land, meeting } = state.view;
  const all = terrainNamed(hexNamed(land?.party)?.terrain ?? "")?.encounters ?? [];
  const others = all.filter((wandering) => wandering !== meeting?.name);
  /** @param {string} wandering */
  const choice = (wandering) =>
    button(wandering, () => act({ do: "meet", wandering }), { class: "small opening" });
  return others.length > 0 && folded(title, h("div", { class: "row wrap" }, others.map(choice)));
}

function meetingBanner() {
  const { meeting, fight, version } = state.view;
  const isOpen = meeting && fight === null;
  const begin = () =>
    attempt(async () => {
      try {
        const { id } = await api("POST", "land/fight", { body: { version } });
        location.assign(`${here.path}/fights/${id}`);
      } catch (error) {
        await refresh();
        throw error;
      }
    });
  const toFight =
    fight === null
      ? button("Fight", begin, { icon: "swords", class: "primary large grow" })
      : linkButton(
          "Go to the fight",
          `${here.path}/fights/${fight}`,
          "swords",
          "primary large grow",
        );
  return h(
    "section",
    {
      key: "meeting",
      class: "meeting stack",
      "aria-label": "Meeting",
      "data-subject": meeting?.name,
    },
    h(
      "div",
      { role: "alert" },
      h("p", { class: "eyebrow" }, meeting ? "The party runs into" : "The party is in"),
      h("h2", {}, meeting?.name ?? "A fight"),
    ),
    h(
      "div",
      { class: "row wrap" },
      toFight,
      isOpen && button("Pass by", () => act({ do: "avoid" }), { class: "large" }),
    ),
    isOpen && wanderers("Meet something else"),
  );
}

/** For the GM, who can roll for anyone. */
export function waitingChecks() {
  const waiting = state.view.trek.checks;
  const rollAll = () => checks.settle({ do: "roll-all" }, waiting);
  return [
    checks.result(state.view),
    waiting.length > 0 &&
      h(
        "section",
        { key: "checks", class: "stack" },
        h(
          "div",
          { class: "row" },
          h("h2", { class: "grow" }, "Waiting to roll"),
          waiting.length > 1 && button("Roll all", rollAll, { icon: "dice", class: "small" }),
        ),
        waiting.map((check) => checks.card(check, true)),
      ),
  ];
}

function onward() {
  const { trek, terrains } = state.view;
  const ways = [...steps().values()];
  const rest = trek.offers.filter((offer) => !ways.includes(offer));
  const canGo = ways.some(({ refusal }) => !refusal);
  /** @param {[string, TravelOffer]} step */
  const way = ([to, offer]) => {
    const hex = hexNamed(to);
    const picture = swatch(lookOf(terrains, hex?.terrain ?? ""));
    const gloss = hex?.name ?? offer.gloss;
    return offerButton({ ...offer, gloss }, { picture, quiet: true, run: () => travel(offer) });
  };
  const die = realDie.input({
    name: "die",
    type: "number",
    min: 1,
    max: 100,
    placeholder: "Optional",
  });
  const others = rest.map((offer) => {
    const primary = !canGo && offer.action.do === "camp";
    return !offer.refusal && offerButton(offer, { primary });
  });
  return h(
    "section",
    { key: "onward", class: "onward stack" },
    h("h2", {}, canGo ? "Where next?" : "No further today"),
    canGo
      ? [
          h(
            "p",
            { class: "muted" },
            "Tap a hex with an arrow to travel there, or set the party to work.",
          ),
          h("div", { key: "ways", class: "land-offers" }, [...steps()].map(way)),
          field("Real die for wandering encounters", die),
        ]
      : h(
          "p",
          { class: "muted" },
          sharedRefusal(ways) ?? ways.findLast((it) => it.refusal)?.refusal,
        ),
    trek.keyed && offerButton(trek.keyed),
    h("div", { key: "rest", class: "land-offers" }, others),
    h(
      "div",
      { key: "more" },
      trek.spreading.length > 0 &&
        folded("Spread the tribe’s influence", offerList(trek.spreading)),
      wanderers("Bring on an encounter"),
    ),
  );
}

/** A player's own checks are on the summons. */
function playersTurn() {
  const { trek, yours } = state.view;
  const rolling = [...new Set(trek.checks.map(({ name }) => name))];
  const work = trek.party.flatMap(({ id, work }) => (yours.includes(id) ? work : []));
  const idle =
    yours.length > 0
      ? "The GM leads the party on."
      : "Choose a character, on the Party page, to join in.";
  const text = work.some(({ refusal }) => !refusal)
    ? "Choose some work for this watch, or wait for the GM to lead on."
    : rolling.length > 0
      ? `Waiting for ${listed(rolling)} to roll.`
      : idle;
  return h("p", { class: "notice accent", role: "status" }, icon("info"), text);
}

export function play() {
  const { meeting, fight, trek } = state.view;
  const banner = (meeting || fight !== null) && meetingBanner();
  if (!here.isGm) return banner || playersTurn();
  return [banner, waitingChecks(), !banner && trek.checks.length === 0 && onward()];
}
