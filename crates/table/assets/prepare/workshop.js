// Crafting and mending from a sheet. Any roll that it calls for comes as one of the trek's checks.

import { api, attempt } from "../app/api.js";
import { h, icon } from "../app/dom.js";
import { button, toast } from "../app/ui.js";
import { counted, listed } from "../app/words.js";
import { editsSent } from "./sheet-edits.js";

/** @import { RecipeView, TravelOffer, Workshop } from "api" */

/**
 * @param {Workshop} workshop
 * @param {number} version That of the trek.
 */
export function workshopPanel({ recipes, mend }, version) {
  /** @type {(offer: TravelOffer, of: string, look?: string) => Node} */
  const offered = ({ label, action, refusal }, of, look = "") => {
    const act = async () => {
      await editsSent();
      const { told } = await api("POST", "land/actions", { body: { action, version } });
      if (told.length > 0) toast(told.join(" "));
    };
    const named = { "aria-label": `${label}: ${of}`, disabled: refusal !== null };
    return button(label, () => attempt(act), { class: `small ${look}`, ...named });
  };
  const [stocked, rest] = [true, false].map((is) => recipes.filter((it) => it.is_stocked === is));
  const reasons = stocked.map(hindrance);
  const shared = new Set(reasons.filter((why, nth) => why && reasons.indexOf(why) < nth));
  /** @param {RecipeView} recipe */
  const ready = (recipe) => {
    const { name, make, fine } = recipe;
    const why = hindrance(recipe);
    const note = !shared.has(why) && (why ?? fine?.gloss);
    return h(
      "li",
      { key: name, class: "thing" },
      words(recipe),
      offered(make, name, "primary"),
      note && h("p", { class: "row wrap muted small" }, fine && !why && offered(fine, name), note),
    );
  };
  const mending =
    mend.gloss &&
    h(
      "li",
      { key: "mend" },
      h(
        "div",
        { class: "grow" },
        h("h3", {}, `Worn: ${mend.gloss}`),
        mend.refusal && h("p", { class: "muted small" }, mend.refusal),
      ),
      offered(mend, mend.gloss),
    );
  return h(
    "section",
    { key: "workshop", class: "card workshop no-print", "aria-label": "Crafting" },
    h("div", { class: "heading" }, h("h2", { class: "row" }, icon("edit"), "Crafting")),
    [...shared].map((why) => h("p", { key: why, class: "muted small" }, why)),
    h("ul", { key: "ready", class: "rows" }, mending, stocked.map(ready)),
    stocked.length === 0 && h("p", { class: "muted" }, "The materials at hand make nothing."),
    rest.length > 0 &&
      h(
        "details",
        { key: "lacking", class: "more-keys" },
        h("summary", {}, `What ${counted(rest.length, "more thing")} would take`),
        h(
          "ul",
          { class: "rows" },
          rest.map((recipe) => h("li", { key: recipe.name }, words(recipe))),
        ),
      ),
  );
}

/** @param {RecipeView} recipe Why it cannot be made, or else why not finely. */
const hindrance = ({ make, fine }) =>
  make.refusal ?? (fine?.refusal ? `${fine.label}: ${fine.refusal}` : undefined);

/** @param {RecipeView} recipe */
function words({ name, summary, time, materials }) {
  const lacking = materials
    .filter(({ held, needed }) => held < needed)
    .map(({ name, held, needed }) => `${needed - held} ${name}`);
  const takes = [...materials.map(({ name, needed }) => `${needed} ${name}`), time];
  return h(
    "div",
    { class: "grow" },
    h(
      "h3",
      {},
      name,
      " ",
      lacking.length > 0 && h("span", { class: "badge warn" }, `Lacks ${listed(lacking)}`),
    ),
    summary && h("p", { class: "small does" }, summary),
    h("p", { class: "muted small" }, `Takes ${listed(takes)}`),
  );
}
