// Typing in dice that were rolled on the real table.

import { h } from "../app/dom.js";
import { draft } from "../app/drafts.js";
import { field } from "../app/fields.js";
import { counted } from "../app/words.js";
import { typedFaces } from "./dice.js";

/** @typedef {{faces: number[]} | {successes: number}} Typed */

/** Up to this many successes, each count has a button. */
const MAX_BUTTONS = 7;
/** Past this many dice beside a thing's, their successes are asked for and not their faces. */
const MAX_FACES = 20;

/**
 * @param {string} roll Which one it is for.
 * @param {string} label
 * @param {string} placeholder
 */
function typedField(roll, label, placeholder) {
  const kept = draft(`${label} ${roll}`);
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
  return field(label, input, { grow: true });
}

/**
 * @param {Node[]} fields
 * @param {(...texts: string[]) => unknown} submit Is given what is in each.
 */
function entry(fields, submit) {
  /** @param {SubmitEvent} event */
  const onsubmit = (event) => {
    event.preventDefault();
    const form = /** @type {HTMLFormElement} */ (event.currentTarget);
    submit(...new FormData(form).getAll("typed").map(String));
  };
  const look = fields.length > 1 ? "stack apart" : "row";
  return h("form", { class: look, onsubmit }, fields, h("button", { class: "button" }, "Enter"));
}

/** @param {{faces: number, sides: number}} roll */
const facesWanted = ({ faces, sides }) => `${counted(faces, "number")} from 1 to ${sides}`;

/**
 * A button for each count of successes.
 * @param {string} question
 * @param {number} most
 * @param {(typed: {successes: number}) => unknown} pick
 * @param {number} [key]
 */
export function countButtons(question, most, pick, key) {
  const counts = Array.from({ length: most + 1 }, (_, successes) =>
    h(
      "button",
      { type: "button", class: "button icon-only", onclick: () => pick({ successes }) },
      successes,
    ),
  );
  return h(
    "fieldset",
    { class: "field", key },
    h("legend", {}, question),
    h("div", { class: "row wrap" }, counts),
  );
}

/**
 * Asks for the faces, or just the count of successes.
 * @param {import("api").DiceToRoll} roll
 * @param {string} key Changes with each new roll, which clears the fields.
 * @param {(typed: Typed) => unknown} submit
 */
export function byHand({ faces, sides, most, succeeds_on }, key, submit) {
  return h(
    "div",
    { class: "by-hand", key },
    h("p", { class: "small" }, "A die succeeds on ", h("b", {}, succeeds_on), "."),
    most <= MAX_BUTTONS
      ? countButtons("How many successes?", most, submit)
      : entry([typedField(key, "How many successes?", `0 to ${most}`)], (text) =>
          submit({ successes: Number(text) }),
        ),
    entry([typedField(key, "Or the faces", facesWanted({ faces, sides }))], (text) =>
      submit({ faces: typedFaces(text) }),
    ),
  );
}

/**
 * Asks for a thing's faces apart from the rest.
 * @param {import("api").DiceApart} roll
 * @param {string} key Changes with each new roll, which clears the fields.
 * @param {(typed: Typed & {item_faces: number[]}) => unknown} submit
 */
export function byHandApart({ dice, name, item }, key, submit) {
  const isCounted = dice.faces > MAX_FACES;
  const fields = [
    isCounted
      ? typedField(key, `Successes without ${name}`, `0 to ${dice.most}`)
      : typedField(key, `Faces without ${name}`, facesWanted(dice)),
    typedField(key, `Faces for ${name}`, facesWanted(item)),
  ];
  return h(
    "div",
    { class: "by-hand", key },
    h("p", { class: "small" }, "A die succeeds on ", h("b", {}, dice.succeeds_on), "."),
    entry(fields, (own, ofItem) =>
      submit({
        ...(isCounted ? { successes: Number(own) } : { faces: typedFaces(own) }),
        item_faces: typedFaces(ofItem),
      }),
    ),
  );
}
