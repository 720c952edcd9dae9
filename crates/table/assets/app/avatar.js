// The small round picture beside a name.

import { h, render } from "./dom.js";
import { face } from "./face.js";
import { portraitOf, watchPortraits } from "./portraits.js";

/**
 * @param {string} name
 * @param {string} [tone] Such as "heroes" or "foes". Without one, the name gives it a hue.
 * @param {...string} subjects Whose portrait it shows: the first to have one.
 */
export function avatar(name, tone = "", ...subjects) {
  const words = name.match(/[\p{L}\p{N}]+/gu) ?? ["?"];
  const letters = words.slice(0, 2).map(([first]) => first?.toUpperCase());
  const initials = letters.join("");
  const hue = [...name].reduce((hue, letter) => (hue * 31 + letter.charCodeAt(0) * 59) % 360, 0);
  const props = { class: `avatar ${tone}`, "aria-hidden": true, style: { "--hue": hue } };
  const data = { "data-face": subjects.join(" ") || undefined, "data-initials": initials };
  return h("span", { ...props, ...data }, inside(subjects, initials));
}

/** @type {(subjects: string[], initials?: string) => Node | string | undefined} */
function inside(subjects, initials) {
  const portrait = subjects.length > 0 && portraitOf(...subjects);
  return portrait ? face(portrait) : initials;
}

// They keep themselves fresh, so that no screen need be drawn again for a picture.
watchPortraits(() => {
  for (const it of document.querySelectorAll("span"))
    if (it.dataset.face) render(it, inside(it.dataset.face.split(" "), it.dataset.initials));
});
