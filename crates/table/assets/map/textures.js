// The strokes that each kind of ground is drawn with. Their colours are in `grounds.css`.

/** @typedef {[squares: number, d: string]} Texture It repeats after so many squares. */

/** Each terrain has a texture of its own, so that none is told by colour alone. */
const USUAL = /** @satisfies {Record<string, Texture>} */ ({
  ground: [
    5,
    "M62 78l-5-13m11 13l4-15M338 44l-4-12m10 12l6-12M214 262l-6-12m12 12l3-15" +
      "M442 356l-5-13m11 13l5-13M128 428l-4-13m10 13l5-12M160 140h1M380 230h1M40 330h1M280 450h1",
  ],
  rough: [1, "M16 36l9-14 13 3 5 11zM56 76l7-12 15 1 6 11zM68 30l-5-11m11 11l4-13M24 74h1M38 82h1"],
  water: [1, "M14 32q9-9 18 0t18 0M50 74q9-9 18 0t18 0"],
  wall: [1, "M0 0H100M0 50H100M25 0V50M75 50V100M0 100H100"],
  grid: [1, "M0 0H100V100H0Z"],
});

/** @type {Texture} */
const RUBBLE = [
  1,
  "M14 38l8-16 15 2 6 14zM54 80l6-14 17-2 8 16zM64 30l8-9 9 9zM22 76l6-7 7 7zM50 50h1",
];
/** @type {Texture} */
const ROCK = [
  1,
  "M0 30l28 10 22-18 24 14 26-6M28 40l6 32-34 8M34 72l32 10 34-2M74 36l-8 46M50 22V0m0 100V77",
];
/** @type {Texture} */
const TREES = [
  1,
  "M12 42a14 14 0 0 1 16-20 13 13 0 0 1 22 10M48 84a14 14 0 0 1 16-20 13 13 0 0 1 22 10M68 24q10-6 16 4M14 76q8-8 16-2",
];

/** @type {Record<import("api").Ground, Partial<Record<keyof USUAL, Texture>>>} */
const GROUNDS = {
  grass: {},
  forest: {
    ground: [
      3,
      "M40 70q2-20 22-20-2 20-22 20l-5 5M230 40q20 0 22 20-20 0-22-20M150 170l26-12m-14 6l10 8M50 250q20 0 22 20-20 0-22-20M240 240q2-20 22-20-2 20-22 20M130 60h1M270 150h1M160 270h1",
    ],
    rough: [
      1,
      "M14 44q4-24 26-26M20 30l-8-6m14 0l-2-10m2 10l10 6M54 86q4-24 28-26M60 72l-9-5m16-1l-2-11m2 11l10 7M72 28h1M24 76h1",
    ],
    wall: TREES,
  },
  marsh: {
    ground: [
      3,
      "M30 70h40m-20 0V52m-9 18l-5-12m23 12l5-12M220 160h44m-22 0v-18m-9 18l-5-12m23 12l5-12M120 260h34m-24 10h34M170 40h30M30 170h24M250 270h1",
    ],
    rough: [
      1,
      "M14 46h32M30 46V16M22 46l-6-20M38 46l6-20M54 86h32M70 86V56M62 86l-6-20M78 86l6-20",
    ],
    wall: TREES,
  },
  earth: {
    ground: [
      3,
      "M30 60l18 6 12-8 16 4M220 150l14 10 20-4m-20 4l-2 14M120 250l16-8 20 6M160 40h1M170 52h1M60 170h1M260 260h1M140 140h1M250 50h1M40 270h1",
    ],
    rough: RUBBLE,
    wall: ROCK,
  },
  sand: {
    ground: [
      3,
      "M20 60q20-14 40 0t40 0M40 78q15-10 30 0M180 160q20-14 40 0t40 0M204 178q15-10 30 0M70 250q20-14 40 0t40 0M220 40h1M50 160h1M250 260h1",
    ],
    rough: [1, "M10 42q18-30 40 0M30 27q4 8 0 15M48 84q18-30 42 0M69 69q4 8 0 15M72 28h1M22 74h1"],
  },
  snow: {
    ground: [
      3,
      "M50 40v24m-10-18l20 12m0-12l-20 12M240 226v24m-10-18l20 12m0-12l-20 12M140 160q24-14 48-2M30 260q20-12 40-2M230 60h1M60 150h1M150 250h1",
    ],
    rough: [1, "M10 42q8-22 22-14 12-4 18 14zM48 84q8-22 22-14 12-4 20 14zM72 28h1M22 74h1"],
    wall: ROCK,
  },
  cave: {
    ground: [
      3,
      "M20 40l26 14 8 22m-8-22l24-8M210 130l20 22 30 4m-30-4l-6 24M110 250l24-12 26 12M170 50l10-8 8 8zM50 180h1M260 260h1M250 40h1",
    ],
    rough: [1, "M14 46l10-30 10 30m2 0l6-16 6 16M54 86l10-30 10 30m2 0l6-16 6 16M74 28h1M24 76h1"],
    wall: ROCK,
  },
  stone: {
    // Each square is one flagstone, since a second grid would be mistaken for the first.
    ground: [
      3,
      [0, 100, 200]
        .flatMap((x) => [0, 100, 200].map((y) => `M${x + 8} ${y + 92}h84v-84`))
        .join("") + "M130 8l8 20-10 14M208 160l22 6 8 16M40 292l6-18 16-8",
    ],
    rough: RUBBLE,
  },
  planks: {
    ground: [
      3,
      Array.from(
        { length: 9 },
        (_, row) => `M0 ${(row * 100) / 3}h300M${40 + ((row * 110) % 240)} ${(row * 100) / 3}v33`,
      ).join(""),
    ],
    rough: [1, "M14 16h30v30H14zl30 30M54 78l28-18 5 8-28 18zM64 24l18 12M18 78l14-8"],
    wall: [1, "M0 0V100M25 0V100M50 0V100M75 0V100M100 0V100M12 20v1M62 70v1"],
  },
};

/**
 * @param {import("api").Ground | null} [ground]
 * @returns {Record<keyof USUAL, Texture>}
 */
export const texturesOf = (ground) => ({ ...USUAL, ...(ground && GROUNDS[ground]) });
