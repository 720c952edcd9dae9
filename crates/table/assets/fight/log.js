// The log: each step, each die, and the rule behind it.

import { h, icon } from "../app/dom.js";
import { button, dialog } from "../app/ui.js";
import { pool } from "../tray/dice.js";
import { root, screen } from "./screen.js";
import { showEarlier } from "./server.js";

/** @import { FightLine, Rule } from "api" */

/** @type {Rule[]} */
const rulebook = JSON.parse(root.dataset.rules ?? "");
const RULES = new Map(rulebook.map((rule) => [rule.id, rule]));

/** @type {Record<string, string>} */
const ICONS = { harm: "drop", fall: "skull", gm: "edit", ending: "flag" };

/** @type {Record<string, string>} As the rulebook colours each origin. */
const TONES = { core: "good", published: "heroes", ruling: "warn" };

/** @param {Rule} rule */
function explain({ id, title, parts }) {
  dialog(title, () => [
    parts.map(({ origin, text }) =>
      h(
        "p",
        {},
        h("span", { class: `badge ${TONES[origin]}` }, origin),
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
 * @param {boolean} [brief] Only the initials, for the log's margin.
 */
export function ruleLink(id, brief) {
  const rule = RULES.get(id);
  if (!rule) return undefined;
  const title = `The rule: ${rule.title} (${rule.provenance})`;
  const origins = [...new Set(rule.parts.map(({ origin }) => origin))].sort();
  const props = { type: "button", class: "rule", title, onclick: () => explain(rule) };
  const shown = brief ? origins.map(initial).join("") : [icon("book"), origins.join(" + ")];
  return h("button", props, h("span", { class: "unseen" }, `${rule.title}: `), shown);
}

/** @param {string} origin */
const initial = (origin) => origin[0].toUpperCase();

/** What the initials in the margin stand for. */
export function logKey() {
  const origins = Object.keys(TONES).map((origin) =>
    h("span", {}, h("b", {}, initial(origin)), origin.slice(1)),
  );
  return h("p", { class: "log-key" }, icon("book"), origins);
}

/**
 * @param {FightLine} line
 * @param {boolean} cited
 */
function entry({ kind, text, rule, dice, marks, secret }, cited) {
  return h(
    "div",
    { class: `line ${kind}` },
    h("p", {}, ICONS[kind] && icon(ICONS[kind]), h("span", {}, text)),
    dice && pool(dice, marks),
    secret && h("span", { class: "badge" }, icon("eye-off"), "GM only"),
    cited && kind !== "round" && ruleLink(rule, true),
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
