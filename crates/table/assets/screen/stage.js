// The shared screen's two maps, which take no taps.

import { h } from "../app/dom.js";
import { HexMap } from "../land/hex-map.js";
import { playBlows } from "../map/blows.js";
import { fightTokens } from "../map/fighters.js";
import { BattleMap } from "../map/map.js";

/** @import { Cast, FightState } from "api" */

export const board = h("div", { key: "board", inert: true });
export const battleMap = new BattleMap(board, {});

export const hexMap = new HexMap({ tap() {}, brush: () => undefined, describe: () => "" });
hexMap.element.inert = true;

/** @type {{id: number, state: FightState, tokens: import("../map/tokens.js").Token[]} | undefined} */
let drawn;

/** @param {{id: number, state: FightState, cast: Cast}} fight */
export function drawMap({ id, state, cast }) {
  if (!state.map) return;
  const before = drawn?.id === id ? drawn : undefined;
  drawn = { id, state, tokens: fightTokens(state, cast, before?.tokens) };
  const { walls, windows, doors, objects, zones, fog } = state.scene ?? {};
  battleMap.setTerrain(state.map, state.picture ?? undefined, state.tiles, state.ground);
  battleMap.setScene({ walls, windows, doors, objects, zones });
  battleMap.setFog(fog, false);
  if (fog) battleMap.frame(knownSquares(fog));
  battleMap.setTokens(drawn.tokens);
  playBlows(battleMap, before?.state, state);
}

/**
 * @param {string[]} fog
 * @returns {import("api").Square[]} The ends of what is known of each row.
 */
const knownSquares = (fog) =>
  fog.flatMap((row, y) => {
    const [first, last] = [row.search(/[^?]/), row.replace(/\?+$/, "").length - 1];
    return first < 0
      ? []
      : [
          [first, y],
          [last, y],
        ];
  });
