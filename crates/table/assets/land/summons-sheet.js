// The sheet that brings someone their checks, over whatever they are looking at.

import { byId, h, render } from "../app/dom.js";
import { button } from "../app/ui.js";
import { counted } from "../app/words.js";
import { Checks } from "./checks.js";

/** @import { TravelView } from "api" */

/**
 * @param {() => Promise<unknown>} refresh Should call what this returns.
 * @param {(who: number) => boolean} [isWanted]
 * @returns {(view: TravelView) => void}
 */
export function summonsSheet(refresh, isWanted = () => true) {
  const sheet = h("aside", {
    class: "summons no-print",
    "aria-label": "Your checks",
    hidden: true,
  });
  const crier = h("p", { class: "unseen", "aria-live": "assertive" });
  byId("main").before(sheet, crier);
  const checks = new Checks({ refresh, redraw });
  /** @type {TravelView} */
  let view;
  /** @type {number[]} The checks that it was folded away with. Any other opens it again. */
  let putOff = [];

  function redraw() {
    const waiting = view.trek.checks.filter(({ who }) => view.yours.includes(who) && isWanted(who));
    const result = checks.result(view);
    const isFolded = !result && waiting.every(({ id }) => putOff.includes(id));
    const title = `${counted(waiting.length, "check")} to roll`;
    const fold = () => {
      putOff = isFolded ? [] : waiting.map(({ id }) => id);
      checks.forget();
      redraw();
    };
    sheet.hidden = waiting.length === 0 && !result;
    sheet.classList.toggle("folded", isFolded);
    render(crier, waiting.length > 0 && title);
    render(
      sheet,
      waiting.length > 0 &&
        h(
          "header",
          { class: "row" },
          !isFolded && h("h2", { class: "grow" }, title),
          isFolded
            ? button(title, fold, { icon: "dice", class: "primary" })
            : button("Later", fold, { icon: "down", class: "quiet small" }),
        ),
      !isFolded && [result, waiting.map((check) => checks.card(check, true))],
    );
  }

  return (latest) => {
    view = latest;
    redraw();
  };
}
