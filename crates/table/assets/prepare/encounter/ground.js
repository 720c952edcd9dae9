// Choosing what a map's ground looks like.

import { h, svg } from "../../app/dom.js";
import { assignKey } from "../../app/objects.js";
import { dialog } from "../../app/ui.js";
import { titled } from "../../app/words.js";
import { UNIT } from "../../map/svg.js";
import { drawTerrain } from "../../map/terrain.js";

/** @import { Ground, Vocabulary } from "api" */

/** A scrap of map with every terrain. */
const SAMPLE = ["##..", "...,", "~..,"];

/**
 * @param {import("./draft.js").Draft} draft
 * @param {Vocabulary} vocabulary
 */
export function chooseGround(draft, vocabulary) {
  const shape = vocabulary.encounter.find(({ key }) => key === "ground")?.shape;
  const grounds = /** @type {Ground[]} */ (shape?.type === "choice" ? shape.choices : []);
  const viewBox = `0 0 ${SAMPLE[0].length * UNIT} ${SAMPLE.length * UNIT}`;
  dialog("Ground", ({ close }) => {
    /** @param {Ground | undefined} ground */
    const choice = (ground) => {
      const onclick = () => {
        close();
        void draft.edit(() => assignKey(draft.body, "ground", ground));
      };
      const sample = drawTerrain(SAMPLE, undefined, false, ground);
      return h(
        "button",
        { type: "button", class: "choice", "aria-pressed": draft.body.ground === ground, onclick },
        h("span", { class: "map" }, svg("svg", { viewBox, "aria-hidden": true }, sample)),
        h("b", {}, ground ? titled(ground) : "Usual"),
      );
    };
    return [
      h("p", { class: "muted small" }, "It changes how the map looks, and no rule."),
      h("div", { class: "grounds" }, [undefined, ...grounds].map(choice)),
    ];
  });
}
