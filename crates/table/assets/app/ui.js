// The components that need a script: buttons, toasts, dialogs and menus.

import { byId, h, icon, render } from "./dom.js";
import { keepFields } from "./drafts.js";
import { float } from "./floating.js";
import { MOMENT, release } from "./taps.js";

/** @typedef {import("./dom.js").Child} Child */
/** @typedef {{label: string, icon?: string, danger?: boolean, run: () => unknown}} Action */

/**
 * With the class `icon-only`, the label is kept for screen readers and as a tooltip.
 * @param {string} label
 * @param {(event: MouseEvent) => unknown} onclick
 * @param {{icon?: string, class?: string} & import("./dom.js").Props} [options]
 */
export function button(label, onclick, { icon: picture, class: classes = "", ...props } = {}) {
  const bare = classes.includes("icon-only");
  const named = bare ? { "aria-label": label, title: label } : {};
  return h(
    "button",
    { type: "button", class: `button ${classes}`.trim(), onclick, ...named, ...props },
    picture && icon(picture),
    !bare && label,
  );
}

/**
 * @param {string} text
 * @param {{bad?: boolean, action?: Action, icon?: string, verbatim?: boolean}} [options]
 *   `verbatim` is for words that someone typed, whose backticks and capitals are their own.
 */
export function toast(text, { bad = false, action, icon: picture, verbatim = false } = {}) {
  const act = () => {
    note.remove();
    action?.run();
  };
  const note = h(
    "div",
    { class: bad ? "toast bad" : "toast" },
    icon(picture ?? (bad ? "warning" : "check")),
    verbatim ? h("span", {}, text) : sentence(text),
    action && h("button", { type: "button", onclick: act }, action.label),
  );
  raise(byId("toasts")).replaceChildren(note);
  setTimeout(() => note.remove(), bad || action ? 8000 : 3500);
  return note;
}

/** @param {string} text A message from the server, which marks keys and names with backticks. */
export function sentence(text) {
  const opened = text.replace(/^[a-z](?=[a-z]* )/, (letter) => letter.toUpperCase());
  const parts = opened.split("`").map((part, at) => (at % 2 ? h("b", {}, part) : part));
  return h("span", {}, parts);
}

/** @param {HTMLElement} element Is put over any open dialog, outside which nothing can be tapped. */
export function raise(element) {
  const top = [...document.querySelectorAll("dialog.dialog[open]")].at(-1) ?? document.body;
  if (element.parentElement !== top) top.append(element);
  return element;
}

/**
 * @typedef {object} DialogOptions
 * @property {boolean} [wide]
 * @property {Record<string, unknown>[]} [tables] Those that its form edits in place.
 * @property {unknown} [about] Tells its subject from another with the same title.
 * @property {() => void} [onclose]
 */

/**
 * Opens a modal dialog, which is a bottom sheet on a phone. After a reload, Back or Escape,
 * what was entered in its form is there again when it is next opened.
 * @param {string} title
 * @param {(dialog: {close: () => void, redraw: () => void}) => Child} draw
 * @param {DialogOptions} [options]
 */
export function dialog(title, draw, { wide = false, tables, about, onclose } = {}) {
  const body = h("div", { class: "dialog-body stack" });
  /** @type {() => void} */
  const close = () => element.close();
  const handle = { close, redraw: () => render(body, draw(handle)) };
  const element = h(
    "dialog",
    { class: wide ? "dialog wide" : "dialog", "aria-label": title },
    h(
      "header",
      {},
      h("h2", { class: "grow" }, title),
      button("Close", close, { icon: "close", class: "quiet icon-only" }),
    ),
    body,
  );
  handle.redraw();
  document.body.append(element);
  element.showModal();
  let forget =
    body.querySelector("form") && keepFields(body, title, { tables, about, redraw: handle.redraw });
  const opened = performance.now();
  element.onpointerdown = ({ target, timeStamp }) => {
    const isDeliberate = timeStamp - opened > MOMENT;
    if (target === element && isDeliberate && !element.querySelector("form")) close();
  };
  // A phone's Back closes a dialog in this way.
  element.oncancel = ({ target }) => target === element && (forget = null);
  element.onclose = () => {
    forget?.();
    raise(byId("toasts"));
    element.remove();
    onclose?.();
  };
  return handle;
}

/**
 * Opens a menu under the button that was pressed.
 * @param {Event} event
 * @param {(Action | false | null | undefined)[]} actions
 */
export function menu(event, actions) {
  const anchor = event.currentTarget;
  if (!(anchor instanceof HTMLElement)) return;
  // A second tap outside the menu shuts it, so it must also open it again.
  release(anchor);
  const items = actions
    .filter((action) => !!action)
    .map(({ label, icon, danger, run }) => {
      const choose = () => {
        close();
        run();
      };
      return button(label, choose, { icon, class: danger ? "quiet danger" : "quiet" });
    });
  const element = h("div", { class: "menu" }, items);
  element.onkeydown = (press) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[press.key];
    if (!step) return;
    press.preventDefault();
    const at = items.findIndex((item) => item === document.activeElement);
    items.at((at + step) % items.length)?.focus();
  };
  const close = float(element, anchor);
  items[0]?.focus();
}

/**
 * Hearts, filled for those that are left. Past twenty, one heart and the numbers.
 * @param {number} now
 * @param {number} full
 */
export function hearts(now, full) {
  const shown =
    full > 20
      ? [icon("heart", "filled"), ` ${now}/${full}`]
      : Array.from({ length: full }, (_, at) => icon("heart", at < now ? "filled" : ""));
  return h(
    "span",
    { class: "hearts", role: "img", "aria-label": `${now} of ${full} hearts` },
    shown,
  );
}
