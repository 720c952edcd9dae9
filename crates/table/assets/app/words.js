// Numbers and names in words.

/**
 * @param {number} count
 * @param {string} one
 * @param {string} [many]
 */
export const counted = (count, one, many = `${one}s`) =>
  `${count.toLocaleString("en")} ${count === 1 ? one : many}`;

/**
 * A chance in whole percent, which is never rounded to none or to certain.
 * @param {number} chance
 * @param {object} [options]
 * @param {boolean} [options.simulated] No number of fights makes it certain.
 * @param {boolean} [options.precise] Gives three significant digits.
 */
export function percent(chance, { simulated = false, precise = false } = {}) {
  const points = chance * 100;
  if (precise) return `${points.toLocaleString("en", { maximumSignificantDigits: 3 })}%`;
  if (chance < 0.005 && (simulated || chance >= 1e-12)) return "<1%";
  if (chance >= 0.995 && (simulated || chance < 1 - 1e-9)) return ">99%";
  // Halves go to the even number, as in the terminal, so that 5 in 8 reads alike everywhere.
  return `${points % 2 === 0.5 ? Math.floor(points) : Math.round(points)}%`;
}

/** @param {string} key "momentum-cap" is "Momentum cap". A die or a name is left alone. */
export function titled(key) {
  return /[^a-z-]/.test(key)
    ? key
    : key.charAt(0).toUpperCase() + key.slice(1).replaceAll("-", " ");
}

/** @param {string} name Without the case and punctuation that do not tell names apart. */
const folded = (name) => name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "") || name;

/**
 * @param {unknown} one
 * @param {unknown} other
 */
export const sameName = (one, other) =>
  typeof one === "string" && typeof other === "string" && folded(one) === folded(other);

/**
 * "Raptor 2" is R2, and "Tarn" is Ta.
 * @param {string} name
 */
export function initials(name) {
  const [first = "?", ...rest] = name.match(/[\p{L}\p{N}]+/gu) ?? [];
  const [head, second = ""] = [...first];
  const last = rest.at(-1);
  const tail = last && (/^\d{1,3}$/.test(last) ? last : [...last][0].toUpperCase());
  return head.toUpperCase() + (tail ?? second);
}

/** @param {string[]} names "Oba, Krag and Senna". */
export const listed = (names) => new Intl.ListFormat("en-GB").format(names);

/** @type {Record<import("api").Ending, string>} */
export const ENDINGS = { heroes: "The heroes win", foes: "The foes win", stalemate: "Stalemate" };
