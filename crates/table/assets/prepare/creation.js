// Making a character. The server says what is allowed, and draws up the sheet as it goes.

import "./fight-call.js";
import { api, attempt, here } from "../app/api.js";
import { h, icon, render } from "../app/dom.js";
import { loadVocabulary, titled } from "../app/forms.js";
import { avatar, button, toast } from "../app/ui.js";
import { counted } from "../app/words.js";
import { heading, main } from "./common.js";
import { statBlock, statValue } from "./parts.js";

/** @typedef {import("./types.js").Keys} Keys */
/** @typedef {import("../app/forms.js").Piece} Piece */
/** @typedef {{recipe: Keys, sheet: import("./types.js").Sheet, offers: import("./types.js").Offer[]}} Preview */

/** @type {Record<string, string>} */
const HINTS = {
  ancestries: "It sets the virtue that you are best at.",
  weapons: "The first that you pick is in hand.",
  powers: "Points that you do not spend are kept.",
};

const vocabulary = await loadVocabulary();
/** @type {Preview} */
let shown = await api("POST", "characters/preview", {});
let name = "";
let typed = false;
let creating = false;
let working = Promise.resolve();
draw();

/**
 * Tries other choices, after any that are still being tried.
 * @param {(recipe: Keys) => Keys} change
 */
function choose(change, route = "characters/preview") {
  working = working.then(async () => {
    const recipe = { ...shown.recipe, name, ...change(shown.recipe) };
    shown = (await attempt(() => api("POST", route, recipe))) ?? shown;
    name ||= shown.recipe.name;
    draw();
  });
}

function surprise() {
  if (!typed) name = "";
  const blank = { ancestry: null, dots: null, weapons: [], items: [], spells: [], powers: [] };
  choose(() => blank, "characters/random");
}

/** @param {SubmitEvent} event */
async function create(event) {
  event.preventDefault();
  if (creating) return;
  creating = true;
  await working;
  const made = await attempt(() => api("POST", "characters", { ...shown.recipe, name }));
  if (made) location.replace(`${here.path}/party/${made.id}`);
  else creating = false;
}

function draw() {
  const { sheet, recipe } = shown;
  /** @param {{target: HTMLInputElement}} event */
  const oninput = ({ target }) => {
    [name, typed] = [target.value, true];
    draw();
  };
  const points =
    sheet.points !== undefined &&
    h("span", { class: "badge accent" }, `${counted(sheet.points, "point")} left`);
  render(
    main,
    h(
      "form",
      { class: "page", onsubmit: create },
      heading("h1", "New character", button("Surprise me", surprise, { icon: "dice" })),
      h(
        "div",
        { class: "with-aside" },
        h(
          "div",
          { class: "stack steps" },
          step(
            "Name",
            "",
            h("input", {
              "aria-label": "Name",
              placeholder: "What are they called?",
              required: true,
              maxlength: 100,
              autocomplete: "off",
              value: name,
              oninput,
            }),
          ),
          recipe.dots && step("Stats", "Each number goes to a different stat.", dots(recipe.dots)),
          Object.keys(vocabulary.gear).map((list) =>
            step(
              list === "ancestries" ? "Ancestry" : titled(list),
              HINTS[list] ?? "Take any that your GM allows.",
              options(list),
            ),
          ),
        ),
        h(
          "aside",
          { class: "card stack preview", "aria-label": "The sheet so far" },
          h(
            "div",
            { class: "row person" },
            avatar(name),
            h(
              "div",
              { class: "grow" },
              h("h2", {}, name || "Nameless"),
              h("p", { class: "muted small" }, sheet.ancestry),
            ),
          ),
          statBlock(sheet),
          h(
            "div",
            { class: "row finish" },
            points,
            h("button", { class: "button primary large grow" }, icon("check"), "Create character"),
          ),
        ),
      ),
    ),
  );
}

/**
 * @param {string} title
 * @param {string} hint
 * @param {import("../app/dom.js").Child} content
 */
function step(title, hint, content) {
  const words = h("div", {}, h("h2", {}, title), hint && h("p", { class: "muted small" }, hint));
  return h("section", { key: title, class: "card stack", "aria-label": title }, words, content);
}

/** @param {number[]} dealt Giving a stat a number swaps it with the stat that had that number. */
function dots(dealt) {
  return shown.sheet.stats.map((stat, at) => {
    /** @param {number} count */
    const option = (count) => {
      const onclick = () =>
        choose(({ dots }) => ({ dots: dots.with(dots.indexOf(count), dots[at]).with(at, count) }));
      return h(
        "button",
        {
          type: "button",
          "aria-label": `${stat.label} ${count}`,
          "aria-pressed": dealt[at] === count,
          onclick,
        },
        count,
      );
    };
    const help = vocabulary.fighter.find(({ key }) => key === stat.key)?.help;
    return h(
      "div",
      { class: "row" },
      h(
        "div",
        { class: "grow" },
        h("h3", { class: "row" }, stat.label, statValue(stat)),
        h("p", { class: "muted small" }, help),
      ),
      h("div", { class: "segments dealing" }, dealt.toSorted().map(option)),
    );
  });
}

/** @param {string} list */
function options(list) {
  const known = vocabulary.gear[list].known.filter(
    ({ body }) => list !== "powers" || body.cost !== undefined,
  );
  return h(
    "div",
    { class: "choices" },
    known.map((piece) => option(list, piece)),
  );
}

/**
 * @param {string} list
 * @param {Piece} piece
 */
function option(list, { id, name, summary, description, body }) {
  const single = list === "ancestries";
  /** @param {string} held */
  const isThis = (held) => held === id || held === name;
  /** @type {string[]} */
  const held = single ? [shown.recipe.ancestry] : shown.recipe[list];
  const count = held.filter(isThis).length;
  const offer = shown.offers.find(({ growth }) => growth.buy === id);
  const refusal = count === 0 && offer?.refusal;
  // Another tap buys the next level if that is allowed, and otherwise gives it back.
  const more = count === 0 || (offer && !offer.refusal);
  const onclick = () => {
    if (refusal) toast(`${refusal}.`, { bad: true });
    else if (single) choose(() => ({ ancestry: id }));
    else
      choose((recipe) => ({
        [list]: more
          ? [...recipe[list], id]
          : recipe[list].filter((/** @type {string} */ it) => !isThis(it)),
      }));
  };
  return h(
    "button",
    {
      type: "button",
      class: "choice",
      "aria-pressed": count > 0,
      "aria-disabled": !!refusal,
      onclick,
    },
    h(
      "span",
      { class: "row" },
      h("b", { class: "grow" }, name, count > 1 && ` ${count}`),
      body.cost !== undefined && h("span", { class: "badge" }, counted(body.cost, "point")),
      count > 0 && icon("check"),
    ),
    h("small", {}, summary),
    !single && h("small", { class: "muted" }, description),
  );
}
