// The small round picture beside a name.

import { h, render } from "./dom.js";
import { face } from "./face.js";
import { portraitOf, watchPortraits } from "./portraits.js";
import { initials } from "./words.js";

/**
 * @param {string} name
 * @param {string} [tone] Such as "heroes" or "foes". Without one, the name gives it a hue.
 * @param {...string} subjects Whose portrait it shows: the first to have one.
 */
export function avatar(name, tone = "", ...subjects) {
  const letters = initials(name);
  const hue = [...name].reduce((hue, letter) => (hue * 31 + letter.charCodeAt(0) * 59) % 360, 0);
  const props = { class: `avatar ${tone}`, "aria-hidden": true, style: { "--hue": hue } };
  const data = { "data-face": subjects.join(" ") || undefined, "data-initials": letters };
  return h("span", { ...props, ...data }, inside(subjects, letters));
}

/** @type {(subjects: string[], letters?: string) => Node | string | undefined} */
function inside(subjects, letters) {
  const portrait = subjects.length > 0 && portraitOf(...subjects);
  return portrait ? face(portrait) : letters;
}

// They keep themselves fresh, so that no screen need be drawn again for a picture.
watchPortraits(() => {
  for (const it of document.querySelectorAll("span"))
    if (it.dataset.face) render(it, inside(it.dataset.face.split(" "), it.dataset.initials));
});
