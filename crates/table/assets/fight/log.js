// The log: each step, each die, and the rule behind it.

import { h, icon } from "../app/dom.js";
import { button, dialog } from "../app/ui.js";
import { pool } from "../tray/dice.js";
import { root, screen } from "./screen.js";
import { showEarlier } from "./server.js";

/** @typedef {import("./types.js").Line} Line */
/** @typedef {{id: string, title: string, provenance: string, parts: {origin: string, text: string}[]}} Rule */

/** @type {Rule[]} */
const rulebook = JSON.parse(root.dataset.rules ?? "");
const RULES = new Map(rulebook.map((rule) => [rule.id, rule]));

/** @type {Record<string, string>} */
const ICONS = { harm: "drop", fall: "skull", gm: "edit", ending: "flag" };

/** @param {Rule} rule */
function explain({ id, title, parts }) {
  dialog(title, () => [
    parts.map(({ origin, text }) =>
      h(
        "p",
        {},
        h("span", { class: origin === "ruling" ? "badge warn" : "badge good" }, origin),
        " ",
        text.split("`").map((part, at) => (at % 2 ? h("code", {}, part) : part)),
      ),
    ),
    h("a", { href: `/rules#${id}`, target: "_blank" }, "Open the rulebook"),
  ]);
}

/**
 * A rule's origin, which opens the rule without leaving the fight.
 * @param {string} id
 */
export function ruleLink(id) {
  const rule = RULES.get(id);
  if (!rule) return undefined;
  const title = `The rule: ${rule.title} (${rule.provenance})`;
  const origins = [...new Set(rule.parts.map(({ origin }) => origin))].sort().join("+");
  const props = { type: "button", class: "rule", title, onclick: () => explain(rule) };
  return h(
    "button",
    props,
    icon("book"),
    h("span", { class: "unseen" }, `${rule.title}: `),
    origins,
  );
}

/**
 * @param {Line} line
 * @param {boolean} cited
 */
function entry({ kind, text, rule, dice, secret }, cited) {
  return h(
    "div",
    { class: `line ${kind}` },
    h("p", {}, ICONS[kind] && icon(ICONS[kind]), h("span", {}, text)),
    dice && pool(dice),
    secret && h("span", { class: "badge" }, icon("eye-off"), "GM only"),
    cited && kind !== "round" && ruleLink(rule),
  );
}

export function log() {
  const { log, earlier } = screen.state;
  let within = 0;
  const lines = log.map((line, at) => {
    within = line.record === log[at - 1]?.record ? within + 1 : 0;
    return h(
      "li",
      { key: `${line.record}.${within}`, class: within === 0 && "first" },
      entry(line, true),
    );
  });
  return h(
    "div",
    {},
    earlier && button("Show earlier", showEarlier, { class: "quiet small" }),
    h("div", { role: "log" }, h("ol", { class: "lines" }, lines)),
  );
}

/** The last few steps, for a screen with no room for the log. */
export function latest() {
  const steps = screen.state.log.filter(({ kind }) => kind !== "round");
  return steps.slice(-3).map((line) => entry(line, false));
}
