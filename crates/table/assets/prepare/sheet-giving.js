// Giving a thing to another of the party, or dropping it.

import { api } from "../app/api.js";
import { h } from "../app/dom.js";
import { toast } from "../app/ui.js";
import { formDialog, stepper } from "./common.js";
import { editsSent } from "./sheet-edits.js";

/** @import { PartyMember } from "api" */
/**
 * One line of a sheet's gear.
 * @typedef {{member: PartyMember, list: string, index: number, name: string, quantity: number}} Holding
 */

/**
 * @param {Holding} holding
 * @param {PartyMember[]} others
 */
export function giveDialog(holding, others) {
  const options = others.map(({ id, name }) => h("option", { value: id }, name));
  const whom = h(
    "label",
    { class: "field" },
    h("span", {}, "To"),
    h("select", { name: "to" }, options),
  );
  parting("Give", holding, whom, (thing, entered) =>
    api("POST", "documents/{id}/give", {
      path: { id: holding.member.id },
      body: { thing, to: Number(entered.get("to")) },
    }),
  );
}

/** @param {Holding} holding */
export function dropDialog(holding) {
  parting("Drop", holding, undefined, (thing) =>
    api("POST", "documents/{id}/drop", { path: { id: holding.member.id }, body: { thing } }),
  );
}

/**
 * @param {string} verb
 * @param {Holding} holding
 * @param {Node | undefined} field
 * @param {(thing: import("api").Thing, entered: FormData) => Promise<{told: string}>} send
 */
function parting(verb, { list, index, name, quantity: max }, field, send) {
  let quantity = 1;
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
    const number = stepper("How many", quantity, set, { min: 1, max });
    return h(
      "div",
      { key: "amount", class: "row" },
      h("b", { class: "grow" }, "How many"),
      number,
      all,
    );
  };
  /** @param {FormData} entered */
  const submit = async (entered) => {
    await editsSent();
    toast((await send({ list, index, name, quantity }, entered)).told);
  };
  formDialog(`${verb} ${name}`, verb, (redraw) => [field, max > 1 && amount(redraw)], submit);
}
