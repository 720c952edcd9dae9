// The encounter builder's Balance button.

import { api, attempt, here } from "../app/api.js";
import { h } from "../app/dom.js";
import { draft as keep } from "../app/drafts.js";
import { segments } from "../app/fields.js";
import { button, dialog } from "../app/ui.js";
import { titled } from "../app/words.js";
import { linkButton } from "../prepare/common.js";
import { StudyPanel } from "./study.js";

/** @import { StudyKind } from "api" */

/** A margin of about three points. Mobs on a map are slow, and the builder checks the result anyway. */
const FIGHTS = 600;

/** @type {ReturnType<typeof keep<string>>} */
const difficulty = keep("difficulty");
/** @type {StudyPanel | undefined} */
let onlyPanel;
/** @type {ReturnType<typeof dialog>} */
let shown;

/** @param {import("../prepare/encounter/draft.js").Draft} draft */
export function balanceButton(draft) {
  const hasFoes = draft.body.foes?.length > 0;
  const more = `${here.path}/design?tool=report&encounter=${draft.id}`;
  return h(
    "div",
    { class: "row wrap" },
    button(hasFoes ? "Balance" : "Suggest foes", () => open(draft, hasFoes), {
      icon: "scales",
      class: "small",
    }),
    hasFoes && linkButton("Study it", more, "chart", "small quiet"),
  );
}

/**
 * @param {import("../prepare/encounter/draft.js").Draft} draft
 * @param {boolean} hasFoes
 */
async function open(draft, hasFoes) {
  const options = await attempt(() => api("GET", "studies"));
  if (!options) return;
  /** @type {[string, string][]} */
  const targets = options.targets.map(({ word }) => [titled(word), word]);
  const panel = (onlyPanel ??= new StudyPanel({
    adopt(foes) {
      shown.close();
      const before = draft.body.foes;
      draft.editAndSay(
        "The foes are changed.",
        () => (draft.body.foes = foes),
        () => (draft.body.foes = before),
      );
    },
  }));
  let target = difficulty.read() ?? "fair";
  /** @type {StudyKind} */
  let kind = hasFoes ? "balance" : "suggest";
  /** @type {[string, StudyKind][]} */
  const kinds = [
    ["These foes", "balance"],
    ["Other foes", "suggest"],
  ];
  const draw = () => [
    h(
      "div",
      { class: "row wrap" },
      segments("Difficulty", targets, target, (chosen) => run(kind, chosen)),
      hasFoes && segments("Foes", kinds, kind, (chosen) => run(chosen, target)),
    ),
    panel.element,
  ];
  /**
   * @param {StudyKind} study
   * @param {string} word
   */
  const run = async (study, word) => {
    [kind, target] = [study, word];
    difficulty.write(word);
    shown.redraw();
    if (await panel.open(`${study} ${word}`)) return;
    await panel.run(study, { encounters: [draft.id], target: word, fights: FIGHTS });
  };
  await draft.settled();
  shown = dialog("Balance", draw, { wide: true, onclose: () => panel.clear() });
  void run(kind, target);
}
