// Faces on tokens, and telling apart those who share one.

import { initials } from "../app/words.js";
import { svg } from "./svg.js";

/** @import { Portrait, Side } from "api" */
/** @typedef {Pick<Portrait, "url" | "emblem">} Face */

/**
 * For each fighter, what gives its tokens their face. Its first is tagged with the number in its
 * name, or else with its initials if another has the same face.
 * @param {{name: string, portrait?: Face}[]} fighters
 * @returns {((isFirst: boolean) => {face?: Face, tag?: string})[]}
 */
export function facesOf(fighters) {
  return fighters.map((one) => {
    const { name, portrait } = one;
    if (!portrait) return () => ({});
    const face = { url: portrait.url, emblem: portrait.emblem };
    const isShared = fighters.some((other) => other !== one && other.portrait?.url === face.url);
    const tag = name.match(/ (\d{1,3})$/)?.[1] ?? (isShared ? initials(name) : undefined);
    return (isFirst) => (isFirst ? { face, tag } : { face });
  });
}

/** The shapes that pictures are cut to. They leave a rim, in the colour of the side or the mob. */
export const faceShapes = () =>
  svg(
    "defs",
    {},
    svg("clipPath", { id: "face-of-heroes" }, svg("circle", { r: 30 })),
    svg(
      "clipPath",
      { id: "face-of-foes" },
      svg("path", { d: "M0-31l27 15.5v31L0 31l-27-15.5v-31z" }),
    ),
  );

/**
 * @param {Face} face
 * @param {Side} side
 */
export function drawFace({ url, emblem }, side) {
  const half = emblem ? 25 : 31;
  const box = { href: url, x: -half, y: -half, width: 2 * half, height: 2 * half };
  if (emblem) return svg("use", { ...box, class: "token-face" });
  const cut = { "clip-path": `url(#face-of-${side})`, preserveAspectRatio: "xMidYMid slice" };
  return svg("image", { ...box, ...cut, class: "token-face" });
}

/** @param {string} text */
export function drawTag(text) {
  const width = Math.max(32, 12 + [...text].length * 14);
  return svg(
    "g",
    { class: "token-tag", transform: "translate(-39 -3)" },
    svg("rect", { x: -width / 2, y: -16, width, height: 32, rx: 16 }),
    svg("text", {}, text),
  );
}
