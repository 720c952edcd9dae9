// The panels that float beside a page. There is room for one at a time.

import { byId, h } from "./dom.js";

/** @type {Set<() => void>} */
const hiders = new Set();

/**
 * @param {string} id Its button in the top bar has the id `${id}-button`.
 * @param {string} label
 * @param {() => void} onshow
 */
export function panel(id, label, onshow) {
  const opener = byId(`${id}-button`);
  const element = h("aside", { id, class: `side-panel ${id}`, "aria-label": label, hidden: true });
  const hide = () => {
    element.hidden = true;
    opener.setAttribute("aria-expanded", "false");
  };
  const show = () => {
    for (const other of hiders) if (other !== hide) other();
    element.hidden = false;
    opener.setAttribute("aria-expanded", "true");
    onshow();
  };
  const close = () => {
    hide();
    opener.focus();
  };
  hiders.add(hide);
  hide();
  byId("main").before(element);
  element.addEventListener("keydown", (event) => event.key === "Escape" && close());
  opener.setAttribute("aria-controls", id);
  opener.onclick = () => {
    if (!element.hidden) return hide();
    show();
    // On a phone that would cover the panel with the keyboard.
    if (matchMedia("(pointer: fine)").matches) element.querySelector("input")?.focus();
  };
  return { element, show, close };
}
