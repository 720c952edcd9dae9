// A dialog whose form is sent to the server, and what the server says against it.

import { ApiError } from "./api.js";
import { h, icon, render } from "./dom.js";
import { holdDuring } from "./taps.js";
import { button, dialog, sentence } from "./ui.js";

/** @typedef {import("./dom.js").Child} Child */

/** @param {string[]} texts */
export function notices(texts, tone = "bad") {
  const role = tone === "bad" ? "alert" : undefined;
  return texts.map((text) =>
    h("div", { class: `notice ${tone}`, role }, icon("warning"), sentence(text)),
  );
}

/**
 * A dialog with a form, which stays open and says why if the server refuses it.
 * @param {string} title
 * @param {string} verb
 * @param {(redraw: () => void) => Child} draw
 * @param {(entered: FormData) => Promise<unknown>} submit
 * @param {import("./ui.js").DialogOptions} [options]
 */
export function formDialog(title, verb, draw, submit, options) {
  /** @type {string[]} */
  let problems = [];
  // The same element each time, so that parts which `draw` gives again keep what is in them.
  const form = h("form", { class: "stack" });
  return dialog(
    title,
    ({ close, redraw }) => {
      form.onsubmit = async (event) => {
        event.preventDefault();
        try {
          await holdDuring(submit(new FormData(form)));
          close();
        } catch (error) {
          if (!(error instanceof ApiError)) throw error;
          problems = error.problems.slice(0, 4);
          redraw();
        }
      };
      const actions = h(
        "div",
        { key: "actions", class: "dialog-actions" },
        notices(problems),
        button("Cancel", close, { key: "cancel", class: "quiet" }),
        h("button", { key: "submit", class: "button primary" }, verb),
      );
      render(form, draw(redraw), actions);
      return form;
    },
    options,
  );
}

/**
 * @param {string} title
 * @param {string} text
 * @param {string} verb
 * @param {() => Promise<unknown>} work
 */
export function confirmThen(title, text, verb, work) {
  formDialog(title, verb, () => h("p", {}, text), work);
}
