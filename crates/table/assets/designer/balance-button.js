// The encounter builder's Balance button.

import { here } from "../app/api.js";
import { h } from "../app/dom.js";
import { button, dialog, toast } from "../app/ui.js";
import { linkButton } from "../prepare/common.js";
import { segments } from "./fields.js";
import { Stage, TARGETS } from "./study.js";

/** A margin of about three points. Mobs on a map are slow, and the builder checks the result anyway. */
const FIGHTS = 600;

let target = TARGETS.Fair;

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
  const stage = new Stage();
  let kind = hasFoes ? "balance" : "suggest";
  /** @type {[string, string][]} */
  const kinds = [
    ["These foes", "balance"],
    ["Other foes", "suggest"],
  ];
  const draw = () => [
    h(
      "div",
      { class: "row wrap" },
      segments("Difficulty", Object.entries(TARGETS), target, (chosen) => run(kind, chosen)),
      hasFoes && segments("Foes", kinds, kind, (chosen) => run(chosen, target)),
    ),
    stage.element,
  ];
  /** @param {{foes: unknown}} file */
  const adopt = ({ foes }) => {
    draft.edit(() => (draft.body.foes = foes));
    shown.close();
    toast("The foes are changed.", { action: { label: "Undo", run: () => draft.undo() } });
  };
  /**
   * @param {string} study
   * @param {number} chance
   */
  const run = (study, chance) => {
    [kind, target] = [study, chance];
    shown.redraw();
    stage.run(kind, { encounters: [draft.id], target, fights: FIGHTS }, ({ result }) => ({
      use: (index) => adopt(result.suggestions[index].encounter),
      actions:
        result.best &&
        button("Use this", () => adopt(result.encounter), { icon: "check", class: "primary" }),
    }));
  };
  await draft.settled();
  const shown = dialog("Balance", draw, { wide: true, onclose: () => stage.clear() });
  run(kind, target);
}
