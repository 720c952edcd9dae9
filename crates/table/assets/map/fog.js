// Drawing what the players do not know, or do not see now.

import { UNIT, svg } from "./svg.js";

/**
 * @param {string[]} rows `?` is unknown, and `-` seen before.
 * @param {boolean} veiled For the GM, who sees through it.
 */
export function drawFog(rows, veiled) {
  /** @param {RegExp} runs */
  const cover = (runs) =>
    rows
      .flatMap((row, y) => [...row.matchAll(runs)].map((run) => [run.index, y, run[0].length]))
      .map(([x, y, length]) => `M${x * UNIT} ${y * UNIT}h${length * UNIT}v${UNIT}H${x * UNIT}z`)
      .join("");
  return svg(
    "g",
    { class: veiled ? "map-fog veiled" : "map-fog" },
    svg("path", { class: "remembered", d: cover(/-+/g) }),
    svg("path", { class: "unknown", d: cover(/\?+/g) }),
  );
}
