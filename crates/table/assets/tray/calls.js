// Checks and challenges that the GM calls for outside a fight.

import { api, attempt, here } from "../app/api.js";
import { h, icon } from "../app/dom.js";
import { field } from "../app/fields.js";
import { button, dialog } from "../app/ui.js";
import { byHand, byHandApart } from "./by-hand.js";
import { counted, percent } from "../app/words.js";
import { statDice } from "./rolls.js";

/** @import { AttemptRequest, CallView } from "api" */

/** Which member of which call is typing in real dice. */
let typing = "";

/**
 * A figure that depends on who rolls.
 * @param {number[]} range
 * @param {(figure: number) => string} worded
 * @param {string} unit
 */
function ranging(range, worded, unit) {
  const [least, most] = range.map(worded);
  return least === most ? `${least} ${unit}` : `${least} to ${most} ${unit}, by who rolls`;
}

/** @param {CallView} call */
function progress({ terms, challenge }) {
  if (!challenge)
    return (
      terms.increment &&
      `${terms.increment} damage for each success short, which the GM marks on the sheet.`
    );
  const { so_far, made, unseen, met, chance_range, mean_attempts_range } = challenge;
  const limit = terms.attempts ? ` of ${terms.attempts}` : "";
  const odds = terms.attempts
    ? ranging(chance_range, (chance) => percent(chance), "from the start")
    : ranging(mean_attempts_range, (mean) => mean.toFixed(1), "attempts on average");
  const aside = unseen > 0 ? ` (${unseen} in secret)` : "";
  return [
    met !== null &&
      h(
        "span",
        { class: met ? "badge good" : "badge bad" },
        icon(met ? "check" : "close"),
        met ? "Met" : "Failed",
      ),
    ` ${so_far} of ${terms.successes} after ${counted(made, "attempt")}${limit}${aside} · ${odds}`,
  ];
}

/**
 * @param {CallView} call
 * @param {boolean} secret Whether a roll made now would be.
 * @param {(call: number, roll: AttemptRequest) => unknown} roll
 * @param {() => void} redraw
 */
export function callCard(call, secret, roll, redraw) {
  const { id, terms, members } = call;
  const rows = members.map((member) => {
    const { id: character, name, yours, to_roll, apart, chance, made, rolled } = member;
    const dice = apart ? `${apart.dice.dice} + ${apart.name} ${apart.item.dice}` : to_roll?.dice;
    const key = `${id}/${character}`;
    /** @param {import("./by-hand.js").Typed & {item_faces?: number[]}} [typed] */
    const send = (typed) => {
      typing = "";
      roll(id, { character, made, ...typed });
    };
    const toggle = () => {
      typing = typing === key ? "" : key;
      redraw();
    };
    return h(
      "li",
      { key, class: "stack", "data-member": character },
      h(
        "div",
        { class: "row" },
        h(
          "span",
          { class: "grow" },
          h("b", {}, name),
          to_roll && h("span", { class: "muted small" }, ` ${dice} · ${percent(chance ?? 0)}`),
        ),
        to_roll && !yours && h("span", { class: "muted small" }, "to roll"),
        to_roll &&
          yours && [
            button(`Type in ${name}’s dice`, toggle, {
              icon: "edit",
              class: "quiet small icon-only",
              "aria-pressed": typing === key,
            }),
            button(secret ? "Roll, GM only" : "Roll", () => send(), {
              class: "primary small",
              icon: secret ? "eye-off" : undefined,
              "aria-label": `Roll for ${name}${secret ? ", GM only" : ""}`,
            }),
          ],
      ),
      to_roll &&
        typing === key &&
        (apart
          ? byHandApart(apart, `${key}/${made}`, send)
          : byHand(to_roll, `${key}/${made}`, send)),
      made > 0 &&
        !rolled &&
        h("p", { class: "row muted small" }, icon("eye-off"), "Rolled in secret"),
      rolled?.pool &&
        h(
          "div",
          { class: "row wrap small" },
          statDice(rolled),
          !call.challenge && rolled.outcome,
          rolled.wore && h("span", { class: "wore" }, rolled.wore),
        ),
    );
  });
  const close = () => attempt(() => api("DELETE", "calls/{call}", { path: { call: id } }));
  return h(
    "section",
    { key: id, class: "call stack", "data-call": id },
    h(
      "header",
      { class: "row" },
      h(
        "div",
        { class: "grow" },
        h(
          "p",
          { class: "eyebrow" },
          `${terms.stat} · ${counted(terms.successes, "success", "successes")}`,
        ),
        h("h3", {}, terms.text || "The GM calls for a roll"),
      ),
      here.isGm && button("Put away", close, { class: "small" }),
    ),
    h("p", { class: "muted small" }, progress(call) || ""),
    h("ul", { class: "stack" }, rows),
  );
}

/** @param {{challenge: boolean}} game */
export const callTitle = ({ challenge }) => (challenge ? "Set a challenge" : "Call for a check");

export async function callForm() {
  const choices = await attempt(() => api("GET", "calls/choices"));
  if (!choices) return;
  /** @param {string} name */
  const count = (name, more = {}) =>
    h("input", { name, type: "number", min: 1, max: 100, ...more });
  dialog(callTitle(choices), ({ close }) => {
    /** @param {SubmitEvent & {currentTarget: HTMLFormElement}} event */
    const onsubmit = async (event) => {
      event.preventDefault();
      const typed = new FormData(event.currentTarget);
      /** @param {string} key */
      const number = (key) => Number(typed.get(key)) || undefined;
      const body = {
        characters: typed.getAll("characters").map(Number),
        stat: String(typed.get("stat")),
        successes: Number(typed.get("successes")),
        attempts: number("attempts"),
        increment: number("increment"),
        text: String(typed.get("text")),
      };
      if (await attempt(() => api("POST", "calls", { body }))) close();
    };
    const who = choices.party.map(({ id, name }) =>
      h(
        "label",
        { class: "row" },
        h("input", { type: "checkbox", name: "characters", value: id, checked: true }),
        name,
      ),
    );
    return h(
      "form",
      { class: "stack", onsubmit },
      field(
        "What has to be done",
        h("input", { name: "text", maxlength: 200, autocomplete: "off" }),
        { grow: true, note: choices.challenge ? "Say what each attempt costs, too." : "" },
      ),
      h(
        "div",
        { class: "call-terms" },
        field(
          "Roll",
          h(
            "select",
            { name: "stat" },
            choices.stats.map((stat) => h("option", {}, stat)),
          ),
          { grow: true },
        ),
        field("Successes", count("successes", { value: 1, required: true }), { grow: true }),
        choices.challenge
          ? field("Attempts", count("attempts", { placeholder: "No limit" }), { grow: true })
          : field("Damage", count("increment", { placeholder: "None" }), {
              grow: true,
              note: "For each success short.",
            }),
      ),
      h(
        "fieldset",
        { class: "field" },
        h("legend", {}, "Who"),
        h("div", { class: "row wrap toggles" }, who),
      ),
      h("div", { class: "dialog-actions" }, h("button", { class: "button primary" }, "Ask them")),
    );
  });
}
