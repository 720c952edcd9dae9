// Numbers in words.

/**
 * @param {number} count
 * @param {string} one
 * @param {string} [many]
 */
export const counted = (count, one, many = `${one}s`) =>
  `${count.toLocaleString("en")} ${count === 1 ? one : many}`;

/**
 * Never rounds a chance to a certainty.
 * @param {number} chance
 */
export function percent(chance) {
  if (chance > 1e-12 && chance < 0.005) return "<1%";
  if (chance >= 0.995 && chance < 1 - 1e-12) return ">99%";
  return `${Math.round(chance * 100)}%`;
}
