// The tray's list of rolls.

import { h, icon } from "../app/dom.js";
import { counted } from "../app/words.js";
import { die, thrown } from "./dice.js";

/** @import { RollEntry, RollTerm } from "api" */

/** The most dice that one roll draws. */
const MAX_DRAWN = 60;

/** @param {RollEntry} rolled */
export const result = ({ roll, pool }) =>
  roll ? roll.total.toLocaleString("en") : counted(pool?.successes ?? 0, "success", "successes");

/** @param {Pick<RollEntry, "pool" | "marks" | "apart" | "item_marks">} rolled A stat's roll. */
export function statDice({ pool, marks, apart, item_marks }) {
  const item = apart && { name: apart.name, dice: apart.item, marks: item_marks };
  return pool && thrown({ dice: apart?.dice ?? pool, marks, item });
}

/** @param {RollTerm} term */
export function drawTerm({ sides, fudge, dice, unlisted }) {
  const drawn = dice.slice(0, MAX_DRAWN).map(({ face, kept, exploded, passed }) => {
    const looks = [!kept && "dropped", kept && passed && "passed", exploded && "exploded"];
    return die(fudge ? "−0+"[face + 1] : face, fudge ? 6 : sides, looks.filter(Boolean).join(" "));
  });
  const more = dice.length - drawn.length + unlisted;
  return h("span", { class: "dice" }, drawn, more > 0 && `and ${more.toLocaleString("en")} more`);
}

/** @param {RollEntry} rolled */
export function drawRoll(rolled) {
  const { id, who, label, secret, by_hand, outcome, wore } = rolled;
  return h(
    "li",
    { key: id, class: "roll", "data-roll": id },
    h(
      "div",
      { class: "stack grow" },
      h(
        "p",
        { class: "row wrap small" },
        h("b", {}, who),
        h("span", { class: "muted" }, label),
        by_hand && h("span", { class: "badge" }, "by hand"),
        secret && h("span", { class: "badge warn" }, icon("eye-off"), "GM only"),
      ),
      rolled.pool
        ? statDice(rolled)
        : h("div", { class: "row wrap" }, rolled.roll?.terms.map(drawTerm)),
      outcome && h("p", { class: "small" }, outcome),
      wore && h("p", { class: "small wore" }, wore),
    ),
    rolled.roll && h("b", { class: "total" }, result(rolled)),
  );
}
