// The GM's brush for uncovering the map, and covering it again.

import { h } from "../app/dom.js";
import { segments } from "../app/fields.js";
import { button } from "../app/ui.js";
import { screen, update } from "./screen.js";
import { gmChange } from "./server.js";

/** @import { Square } from "api" */
/** @typedef {{kind: "fog", known: boolean, width: number}} FogBrush */

const WIDTHS = [1, 3, 7];

/** @type {Map<string, Square>} The squares of the stroke that is being made. */
const stroke = new Map();

/** @returns {Square[]} */
const everySquare = () =>
  (screen.state.map ?? []).flatMap((row, y) =>
    [...row].map((_, x) => /** @type {Square} */ ([x, y])),
  );

/**
 * @param {FogBrush} brush
 * @param {Square} square
 */
export function brushFog({ width }, [x, y]) {
  const reach = (width - 1) / 2;
  for (let row = y - reach; row <= y + reach; row++) {
    for (let column = x - reach; column <= x + reach; column++) {
      if (screen.state.map?.[row]?.[column]) stroke.set(`${column} ${row}`, [column, row]);
    }
  }
}

/** @param {FogBrush} brush */
export async function liftBrush({ known }) {
  if (stroke.size > 0) await gmChange({ change: "fog", squares: [...stroke.values()], known });
  stroke.clear();
}

/** The fog, with the stroke so far. */
export function fogRows() {
  const { state, tool } = screen;
  if (tool?.kind !== "fog" || stroke.size === 0) return state.scene?.fog;
  const [from, to] = tool.known ? [/\?/g, "-"] : [/-/g, "?"];
  return state.scene?.fog?.map((row, y) =>
    row.replace(from, (mark, x) => (stroke.has(`${x} ${y}`) ? to : mark)),
  );
}

/** @param {FogBrush} brush */
export function brushControls(brush) {
  /** @param {Partial<FogBrush>} change */
  const set = (change) => update({ tool: { ...brush, ...change } });
  const { known } = brush;
  return h(
    "div",
    { class: "row wrap thing-controls" },
    segments(
      "Brush",
      [
        ["Uncover", true],
        ["Cover", false],
      ],
      known,
      (known) => set({ known }),
    ),
    segments(
      "Width of the brush",
      WIDTHS.map((width) => [`${width}×${width}`, width]),
      brush.width,
      (width) => set({ width }),
    ),
    button(known ? "Uncover all" : "Cover all", () =>
      gmChange({ change: "fog", squares: everySquare(), known }),
    ),
  );
}
