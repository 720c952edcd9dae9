// What each side is playing for, and how far it has got.

import { h, icon } from "../app/dom.js";
import { meter } from "./cards.js";
import { screen } from "./screen.js";

/** @import { ObjectiveView } from "api" */

/** @param {ObjectiveView} objective */
function objective({ text, progress, met }) {
  return h(
    "li",
    { class: met ? "objective met" : "objective" },
    h("span", {}, text),
    progress.full > 0 && meter(progress),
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
        own.length > 0 ? own : h("li", { class: "objective" }, otherwise),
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
