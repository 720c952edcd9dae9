// Asking how many of a thing, and for whom.

import { attempt } from "../app/api.js";
import { h } from "../app/dom.js";
import { field } from "../app/fields.js";
import { formDialog } from "../app/form-dialog.js";
import { toast } from "../app/ui.js";
import { stepper } from "./common.js";

/** @typedef {(quantity: number) => Promise<{told: string | string[]}>} Send */
/** @typedef {{name: string, send: Send}} Receiver */

/** @param {Awaited<ReturnType<Send>>} reply */
const tell = ({ told }) => toast([told].flat().join(" "));

/**
 * @param {object} question
 * @param {string} question.title
 * @param {string} question.verb
 * @param {number} question.max
 * @param {boolean} [question.isLimit] Whether `max` is only a limit, and not all that there is.
 * @param {Receiver[] | Send} to With a list, the user picks one of it.
 */
export function amountDialog({ title, verb, max, isLimit = false }, to) {
  let quantity = 1;
  const whom =
    Array.isArray(to) &&
    field(
      "To",
      h(
        "select",
        { name: "to" },
        to.map(({ name }, at) => h("option", { value: at }, name)),
      ),
    );
  /** @param {() => void} redraw */
  const amount = (redraw) => {
    /** @param {number} value */
    const set = (value) => {
      quantity = value;
      redraw();
    };
    const all = h(
      "button",
      { type: "button", class: "button small", onclick: () => set(max) },
      `All ${max}`,
    );
    return h(
      "div",
      { key: "amount", class: "row" },
      h("b", { class: "grow" }, "How many"),
      stepper("How many", quantity, set, { min: 1, max }),
      !isLimit && all,
    );
  };
  /** @param {FormData} entered */
  const submit = async (entered) => {
    const send = Array.isArray(to) ? to[Number(entered.get("to"))].send : to;
    tell(await send(quantity));
  };
  formDialog(title, verb, (redraw) => [whom, max > 1 && amount(redraw)], submit);
}

/**
 * Asks only if there is more than one.
 * @param {Parameters<typeof amountDialog>[0]} question
 * @param {Send} send
 */
export function sendSome(question, send) {
  if (question.max > 1) amountDialog(question, send);
  else void attempt(async () => tell(await send(1)));
}
