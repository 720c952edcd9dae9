// The party's chance of winning.

import { h, icon } from "../../app/dom.js";
import { notices } from "../../app/form-dialog.js";
import { sentence } from "../../app/ui.js";
import { counted, percent, titled } from "../../app/words.js";
import { isDelve } from "./scenario.js";
import { splitButtons } from "./split.js";

/** @import { Difficulty, EncounterChance } from "api" */

/** @type {Record<Difficulty, string>} */
const TONES = {
  easy: "good",
  fair: "good",
  hard: "warn",
  deadly: "bad",
  hopeless: "bad",
  stalemate: "warn",
};

/** With none of these, there is no chance worth giving. */
const OBSTACLES = ["foes", "traps", "challenges", "objectives"];

/**
 * @param {import("./draft.js").Draft} draft
 * @param {...import("../../app/dom.js").Child} actions Buttons that work on the chance, such as one to balance it.
 */
export function chancePanel(draft, ...actions) {
  const { chance, stale, layout } = draft;
  const { lack, problems, warnings } = layout;
  const isBare = OBSTACLES.every((key) => !draft.body[key]?.length);
  const waiting =
    lack ??
    (problems.length === 0 &&
      (isBare ? "Nothing stands in the party’s way yet." : "Working it out…"));
  return h(
    "section",
    {
      key: "chance",
      class: "panel stack chance",
      "aria-label": "Chance of winning",
      "aria-busy": stale,
    },
    chance && !isBare
      ? figures(chance, isDelve(draft.body))
      : waiting && h("p", { class: "muted row" }, icon("scales"), waiting),
    chance && !isBare && stalemateReason(chance),
    actions,
    notices(problems.slice(0, 3)),
    notices(warnings.slice(0, 3), "warn"),
    warnings.length > 3 &&
      h(
        "details",
        { key: "warnings" },
        h("summary", {}, counted(warnings.length - 3, "more warning")),
        h("div", { class: "stack" }, notices(warnings.slice(3), "warn")),
      ),
    splitButtons(draft),
  );
}

/** @param {EncounterChance} chance */
function stalemateReason({ decided_by }) {
  const [likeliest, ...others] = decided_by
    .filter(({ ending }) => ending === "stalemate")
    .sort((a, b) => b.chance - a.chance);
  if (!likeliest) return undefined;
  const lead = others.length > 0 ? "The likeliest stalemate: " : "The stalemate: ";
  return h(
    "p",
    { key: "stalemate", class: "small" },
    h("b", {}, lead),
    sentence(likeliest.text),
    ".",
  );
}

/**
 * @param {EncounterChance} chance
 * @param {boolean} isExplored
 */
function figures(
  { heroes, stalemate, fights, margin, rounds, difficulty, rough, exact },
  isExplored,
) {
  const [runs, claim] = isExplored
    ? [counted(fights, "delve"), "chance that the party gets through"]
    : [counted(fights, "fight"), "chance that the heroes win"];
  const drawn = stalemate > 0 ? ` ${percent(stalemate)} end in stalemate.` : "";
  const basis = `± ${counted(Math.ceil(margin * 100), "point")}, from ${runs} of about ${counted(Math.round(rounds), "round")}.${drawn}`;
  if (rough) {
    const words = `There was time for only ${runs}, of which the heroes won ${Math.round(heroes * fights)}. That is too few to judge by: study it for more.`;
    return h("p", { class: "muted", role: "status" }, words);
  }
  return [
    h(
      "div",
      { class: "row", role: "status" },
      h("b", { class: "display big" }, percent(heroes, { simulated: !exact })),
      h("span", { class: "grow" }, claim),
      h("span", { class: `badge ${TONES[difficulty]}` }, titled(difficulty)),
    ),
    h("div", { class: "meter", style: { "--share": `${heroes * 100}%` } }),
    !exact && h("p", { class: "muted small" }, basis),
  ];
}
