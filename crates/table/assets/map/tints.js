// Mobs of one side are told apart by colour: cool for the heroes, warm for the foes.

/** White can be read on each. After the chosen ones come others from between the two `hues`. */
const PALETTES = {
  heroes: {
    chosen: ["#0b7a75", "#6a3fc0", "#2f7a1f", "#24407e", "#5b6b80", "#0f4a33", "#3d1f73"],
    hues: [100, 280],
  },
  foes: {
    chosen: ["#b35400", "#a8247c", "#7a6200", "#6e1a2a", "#7d4f35", "#d1204f", "#5e1f5c"],
    hues: [300, 405],
  },
};
/** Steps of this share of a range never come back to the same place. */
const GOLDEN = 0.618034;

/**
 * A mob's colour among those of its side, or none for whoever is not among `mobs`.
 * @template {{side: import("api").Side}} Fighter
 * @param {Fighter} one
 * @param {Fighter[]} mobs
 */
export function tintOf(one, mobs) {
  const place = mobs.filter(({ side }) => side === one.side).indexOf(one);
  if (place < 0) return undefined;
  const { chosen, hues } = PALETTES[one.side];
  const hue = hues[0] + ((place * GOLDEN) % 1) * (hues[1] - hues[0]);
  return chosen[place] ?? `hsl(${hue.toFixed(1)}, 70%, ${place % 2 ? 28 : 19}%)`;
}
