// What each side is playing for, and how far it has got.

import { h, icon } from "../app/dom.js";
import { meterBar } from "./glance.js";
import { screen } from "./screen.js";

/** @import { ObjectiveView } from "api" */

/** @param {import("api").Gauge} progress In words that follow the objective's own. */
function howFar({ label, now, full }) {
  if (label === "rounds") return `${full - now} to go`;
  const counted = { there: "arrived", defeated: "down" }[label] ?? label;
  return `${now} of ${full} ${counted}`;
}

/** @param {ObjectiveView} objective */
function objective({ text, progress, met }) {
  return h(
    "li",
    { class: met ? "objective met" : "objective" },
    h("span", {}, text),
    // With a single step, there is nothing to tell until it is met.
    !met &&
      progress.full > 1 &&
      h(
        "span",
        { class: "gauge" },
        meterBar(progress),
        h("span", { class: "muted" }, howFar(progress)),
      ),
    met && [icon("check"), h("span", { class: "unseen" }, "Met")],
  );
}

export function objectives() {
  const all = screen.state.scene?.objectives ?? [];
  if (all.length === 0) return undefined;
  /** @type {(side: string, name: string, otherwise: string) => Node} */
  const ofSide = (side, name, otherwise) => {
    const own = all.filter((it) => it.side === side).map(objective);
    return h(
      "div",
      { class: `aims ${side}` },
      h("b", {}, name),
      h(
        "ul",
        { class: "side-aims" },
        own.length > 0 ? own : h("li", { class: "objective usual" }, otherwise),
      ),
    );
  };
  return h(
    "section",
    { key: "objectives", class: "objectives", "aria-label": "Objectives", tabindex: 0 },
    ofSide("heroes", "Heroes", "Defeat the foes"),
    ofSide("foes", "Foes", "Defeat the heroes"),
  );
}
