// The party's chance of winning.

import { h, icon } from "../../app/dom.js";
import { counted, estimate, percent } from "../../app/words.js";
import { notices } from "../common.js";

/** @type {[number, string, string][]} The least chance for each word, and its tone. */
const VERDICTS = [
  [0.95, "Easy", "good"],
  [0.75, "Fair", "good"],
  [0.5, "Hard", "warn"],
  [0.2, "Deadly", "bad"],
  [0, "Hopeless", "bad"],
];

/**
 * @param {import("./draft.js").Draft} draft
 * @param {...import("../../app/dom.js").Child} actions Buttons that work on the chance, such as one to balance it.
 */
export function chancePanel({ chance, stale, layout }, ...actions) {
  const { lack, problems, warnings } = layout;
  const waiting = lack ?? (problems.length === 0 && "Working it out…");
  return h(
    "section",
    {
      key: "chance",
      class: "panel stack chance",
      "aria-label": "Chance of winning",
      "aria-busy": stale,
    },
    chance ? figures(chance) : waiting && h("p", { class: "muted row" }, icon("scales"), waiting),
    actions,
    notices(problems.slice(0, 3)),
    notices(warnings.slice(0, 3), "warn"),
  );
}

/** @param {import("./draft.js").Chance} chance */
function figures({ heroes, stalemate, fights, margin, rounds }) {
  const [, word, tone] = VERDICTS.find(([least]) => heroes >= least) ?? [];
  const drawn = stalemate > 0 ? ` ${percent(stalemate)} end in stalemate.` : "";
  return [
    h(
      "div",
      { class: "row", role: "status" },
      h("b", { class: "display big" }, estimate(heroes)),
      h("span", { class: "grow" }, "chance that the heroes win"),
      h("span", { class: `badge ${tone}` }, word),
    ),
    h("div", { class: "meter", style: { "--share": `${heroes * 100}%` } }),
    h(
      "p",
      { class: "muted small" },
      `± ${counted(Math.ceil(margin * 100), "point")}, from ${counted(fights, "fight")} of about ${counted(Math.round(rounds), "round")}.${drawn}`,
    ),
  ];
}
