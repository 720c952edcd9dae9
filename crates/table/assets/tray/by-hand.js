// Typing in dice that were rolled on the real table.

import { h } from "../app/dom.js";
import { draft } from "../app/drafts.js";
import { counted } from "../app/words.js";
import { typedFaces } from "./dice.js";

/** @typedef {{faces: number[]} | {successes: number}} Typed */

/** Up to this many successes, each count has a button. */
const MAX_BUTTONS = 7;

/**
 * @param {string} roll Which one it is for.
 * @param {string} label
 * @param {string} placeholder
 * @param {(text: string) => unknown} submit
 */
function entry(roll, label, placeholder, submit) {
  const kept = draft(`${label} ${roll}`);
  /** @param {SubmitEvent} event */
  const onsubmit = (event) => {
    event.preventDefault();
    const form = /** @type {HTMLFormElement} */ (event.currentTarget);
    submit(String(new FormData(form).get("typed")));
  };
  // A phone's decimal pad has a separator, which its numeric pad lacks.
  const input = h("input", {
    name: "typed",
    inputmode: "decimal",
    autocomplete: "off",
    required: true,
    placeholder,
    value: kept.read(),
    oninput: (/** @type {{target: HTMLInputElement}} */ { target }) => kept.write(target.value),
  });
  return h(
    "form",
    { class: "row", onsubmit },
    h("label", { class: "field grow" }, h("span", {}, label), input),
    h("button", { class: "button" }, "Enter"),
  );
}

/**
 * Asks for the faces, or just the count of successes.
 * @param {import("api").DiceToRoll} roll
 * @param {string} key Changes with each new roll, which clears the fields.
 * @param {(typed: Typed) => unknown} submit
 */
export function byHand({ faces, sides, most, succeeds_on }, key, submit) {
  const counts = () =>
    Array.from({ length: most + 1 }, (_, successes) =>
      h(
        "button",
        { type: "button", class: "button icon-only", onclick: () => submit({ successes }) },
        successes,
      ),
    );
  return h(
    "div",
    { class: "by-hand", key },
    h("p", { class: "small" }, "A die succeeds on ", h("b", {}, succeeds_on), "."),
    most <= MAX_BUTTONS
      ? h(
          "fieldset",
          { class: "field" },
          h("legend", {}, "How many successes?"),
          h("div", { class: "row wrap" }, counts()),
        )
      : entry(key, "How many successes?", `0 to ${most}`, (text) =>
          submit({ successes: Number(text) }),
        ),
    entry(key, "Or the faces", `${counted(faces, "number")} from 1 to ${sides}`, (text) =>
      submit({ faces: typedFaces(text) }),
    ),
  );
}
