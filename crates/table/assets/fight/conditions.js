// A fighter's conditions and traits in full, and the GM's means to give and end conditions.

import { api, attempt } from "../app/api.js";
import { h } from "../app/dom.js";
import { highest, loadVocabulary } from "../app/forms.js";
import { button } from "../app/ui.js";
import { pick } from "../prepare/picker.js";
import { ruleLink } from "./log.js";
import { fighter, screen } from "./screen.js";
import { gmChange, gmStep, path } from "./server.js";

/** @import { FighterView } from "api" */

/** @param {FighterView} one */
export function conditionsAndTraits({ id, conditions, traits = [] }) {
  const { gm, finished } = screen.state;
  const rows = conditions.map(({ text, rule, name, description }) =>
    h(
      "li",
      { key: name ?? text, class: "row" },
      h(
        "div",
        { class: "grow" },
        h("p", { class: "row" }, h("span", { class: "badge warn" }, text), ruleLink(rule)),
        description && h("p", { class: "muted small" }, description),
      ),
      gm && !finished && name && severityButtons(id, name),
    ),
  );
  const standing = traits.map(({ name, description }) =>
    h("li", { class: "small" }, h("b", {}, name), " ", h("span", { class: "muted" }, description)),
  );
  return rows.length + standing.length > 0 && h("ul", { class: "effects-held" }, rows, standing);
}

/**
 * @param {number} id
 * @param {string} name
 */
function severityButtons(id, name) {
  /** @type {(label: string, icon: string, to: (now: number) => number) => Node} */
  const step = (label, icon, to) => {
    const change = () => {
      const now = fighter(id)?.conditions.find((it) => it.name === name)?.severity;
      return (
        !!now &&
        /** @type {const} */ ({
          change: "condition",
          fighter: id,
          condition: name,
          severity: to(now),
        })
      );
    };
    return button(label, () => gmStep(change), { icon, class: "quiet small icon-only" });
  };
  return h(
    "div",
    { class: "row steps", "data-repeats": true },
    step(`Less ${name}`, "minus", (now) => now - 1),
    step(`More ${name}`, "plus", (now) => now + 1),
    step(`End ${name}`, "close", () => 0),
  );
}

/** @param {FighterView} one */
export async function giveCondition({ id, name: who }) {
  const loaded = await attempt(() =>
    Promise.all([loadVocabulary(), api("GET", "fights/{fight}/setup", { path })]),
  );
  if (!loaded) return;
  const [{ gear }, setup] = loaded;
  /** @type {{name: string, description?: string}[]} */
  const own = Object(setup).conditions ?? [];
  const others = own
    .filter(({ name }) => !gear.conditions.known.some((it) => it.name === name))
    .map(({ name, description = "" }) => ({ name, description, summary: "This fight’s own." }));
  /** @param {string} condition One that it has already gets worse. */
  const give = (condition) => {
    const now = fighter(id)?.conditions.find(({ name }) => name === condition)?.severity ?? 0;
    const severity = Math.min(now + 1, highest(gear.conditions.fields, "severity") ?? Infinity);
    return gmChange({ change: "condition", fighter: id, condition, severity });
  };
  pick(
    `A condition for ${who}`,
    [...others, ...gear.conditions.known],
    ({ name }) => give(name),
    give,
  );
}
