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
  // Halves go to the even number, as on the server, so that 5 in 8 reads alike on every screen.
  const points = chance * 100;
  return `${points % 2 === 0.5 ? Math.floor(points) : Math.round(points)}%`;
}

/**
 * A chance that was simulated, which no number of fights makes certain.
 * @param {number} chance
 */
export const estimate = (chance) => percent(Math.min(0.999, Math.max(0.001, chance)));
