// One message of the chat.

import { h, icon } from "../app/dom.js";
import { drawTerm } from "../tray/rolls.js";

/** @import { Message } from "api" */
/** @import { Child } from "../app/dom.js" */

/** @param {number} made In seconds since 1970. */
function when(made) {
  const date = new Date(made * 1000);
  const isToday = date.toDateString() === new Date().toDateString();
  const words = date.toLocaleString([], isToday ? { timeStyle: "short" } : { dateStyle: "medium" });
  return h("time", { class: "muted", datetime: date.toISOString() }, words);
}

/**
 * @param {Message} message
 * @param {{action?: Child, content?: Child, footer?: Child}} [extras] What goes beside its sender, in
 *   place of its text, and under that.
 */
export function drawMessage(
  { id, sender, from, to, made, text, roll },
  { action, content, footer } = {},
) {
  return h(
    "li",
    { key: id, class: to ? "message whisper" : "message" },
    h(
      "div",
      { class: "row small" },
      sender === 0 ? h("b", { class: "badge accent" }, from) : h("b", {}, h("bdi", {}, from)),
      to && h("span", { class: "badge warn label" }, icon("eye-off"), " to ", h("bdi", {}, to)),
      h("span", { class: "grow" }),
      when(made),
      action,
    ),
    roll
      ? h(
          "div",
          { class: "row" },
          h(
            "div",
            { class: "grow" },
            h("p", { class: "muted small" }, roll.expression),
            h("div", { class: "row wrap" }, roll.terms.map(drawTerm)),
          ),
          h("b", { class: "total" }, roll.total.toLocaleString("en")),
        )
      : (content ?? h("p", { class: "prose", dir: "auto" }, text)),
    footer,
  );
}
