// What the preparing screens share.

import { ApiError } from "../app/api.js";
import { byId, h, icon, render } from "../app/dom.js";
import { field } from "../app/fields.js";
import { follow } from "../app/notices.js";
import { button, menu } from "../app/ui.js";

/** @typedef {import("../app/dom.js").Child} Child */
/** @typedef {import("../app/ui.js").Action} Action */

export const main = byId("main");

/** The number at the end of this page's address. */
export const pageId = Number(location.pathname.split("/").at(-1));

/**
 * Fills the page from the server, and again after each notice of one of these kinds.
 * @template Data
 * @param {() => Promise<Data>} load
 * @param {(data: Data) => Child} draw
 * @param {import("api").Notice["kind"][]} [kinds]
 */
export function screen(load, draw, kinds) {
  /** @type {Data | undefined} */
  let data;
  let [asked, answered] = [0, 0];
  const redraw = () => data && render(main, draw(data));
  const refresh = async () => {
    const ticket = ++asked;
    try {
      const loaded = await load();
      if (ticket < answered) return;
      [answered, data] = [ticket, loaded];
      redraw();
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      // The stream says that the table is away, and when it is back.
      if (ticket < answered || (data && kinds && error.code === "offline")) return;
      const retry = button("Try again", refresh, { class: "primary" });
      render(main, empty("warning", "This cannot be shown", error.message, retry));
    }
  };
  if (kinds) follow(({ kind }) => (kind === "everything" || kinds.includes(kind)) && refresh());
  else document.addEventListener("visibilitychange", () => document.hidden || refresh());
  return { refresh, redraw, drawn: refresh() };
}

/**
 * @param {string} picture
 * @param {string} title
 * @param {string} text
 * @param {...Child} actions
 */
export function empty(picture, title, text, ...actions) {
  return h("div", { class: "empty" }, icon(picture), h("h2", {}, title), h("p", {}, text), actions);
}

/**
 * @param {"h1" | "h2"} level
 * @param {string} title
 * @param {...Child} actions
 */
export function heading(level, title, ...actions) {
  return h(
    "div",
    { class: "heading" },
    h(level, {}, title),
    h("div", { class: "row wrap" }, actions),
  );
}

/**
 * A link that looks like a button.
 * @param {string} label
 * @param {string} href
 * @param {string} picture
 */
export function linkButton(label, href, picture, classes = "") {
  return h("a", { class: `button ${classes}`, href }, icon(picture), label);
}

/**
 * @param {string} name What the menu is for.
 * @param {() => (Action | false | undefined)[]} actions
 */
export function moreButton(name, actions, classes = "quiet") {
  const look = { icon: "more", class: `icon-only more ${classes}` };
  return button(`More for ${name}`, (event) => menu(event, actions()), look);
}

/**
 * @param {string} label
 * @param {string} value
 * @param {(text: string) => void} typed
 */
export function searchBox(label, value, typed) {
  /** @param {{target: HTMLInputElement}} event */
  const oninput = ({ target }) => typed(target.value);
  const box = h("input", {
    type: "search",
    "aria-label": label,
    placeholder: label,
    value,
    oninput,
  });
  return h("div", { class: "search" }, icon("search"), box);
}

/**
 * @param {string} query
 * @param {...string} texts
 */
export function matches(query, ...texts) {
  const text = texts.join(" ").toLowerCase();
  return query
    .toLowerCase()
    .split(/\s+/)
    .every((word) => text.includes(word));
}

/**
 * Minus, a number that can be typed over, and plus. A number that will not do is left as it was
 * typed, with the reason, and stops any form that it is in.
 * @param {string} label
 * @param {number} value
 * @param {(value: number) => void} set Should draw it again at once, so that the next tap counts on.
 */
export function stepper(label, value, set, { min = 0, max = Infinity } = {}) {
  /** @param {{target: HTMLInputElement}} event */
  const onchange = ({ target }) => {
    if (target.reportValidity()) set(target.valueAsNumber);
  };
  const limits = { required: true, min, max: Number.isFinite(max) && max };
  const look = "quiet small icon-only";
  return h(
    "div",
    { class: "stepper", "data-repeats": true },
    button(`Fewer: ${label}`, () => set(value - 1), {
      icon: "minus",
      class: look,
      disabled: value <= min,
    }),
    h("input", { name: label, type: "number", "aria-label": label, value, ...limits, onchange }),
    button(`More: ${label}`, () => set(value + 1), {
      icon: "plus",
      class: look,
      disabled: value >= max,
    }),
  );
}

/** @param {string} initial */
export function nameField(initial) {
  const props = { name: "name", required: true, maxlength: 100, autocomplete: "off" };
  const input = h("input", { ...props, autofocus: true });
  input.defaultValue = initial;
  return field("Name", input);
}
