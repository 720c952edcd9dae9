// Small pieces that the land's panels share.

import { here } from "../app/api.js";
import { h, icon } from "../app/dom.js";
import { draft } from "../app/drafts.js";

/** @import { Child, Props } from "../app/dom.js" */

/** @param {string} [rule] */
export function ruleLink(rule) {
  const named = { "aria-label": "Read the rule", title: "Read the rule" };
  const href = `${here.path}/rules#${rule}`;
  return rule && h("a", { class: "rule-link", href, target: "_blank", ...named }, icon("book"));
}

/**
 * Text that is kept through a redraw or a reload until it is used.
 * @param {string} name
 */
export function typing(name) {
  const kept = draft(name, here.path);
  const read = () => String(kept.read() ?? "");
  return {
    read,
    /** A redraw leaves alone the field that has the focus, so it is emptied here. */
    clear() {
      kept.clear();
      for (const input of document.querySelectorAll("input"))
        if (input.dataset.draft === name) input.value = "";
    },
    /** @param {Props} props */
    input: (props) =>
      h("input", {
        autocomplete: "off",
        "data-draft": name,
        value: read(),
        oninput: (/** @type {{target: HTMLInputElement}} */ { target }) => kept.write(target.value),
        ...props,
      }),
  };
}

/**
 * @param {Props} props
 * @param {() => unknown} submit
 * @param {...Child} children
 */
export function form(props, submit, ...children) {
  /** @param {SubmitEvent} event */
  const onsubmit = (event) => {
    event.preventDefault();
    submit();
  };
  return h("form", { ...props, onsubmit }, children);
}

/**
 * @param {string} title
 * @param {...Child} children
 */
export const folded = (title, ...children) =>
  h(
    "details",
    { key: title, class: "fold" },
    h("summary", {}, title),
    h("div", { class: "stack" }, children),
  );
