// Making a character. The server says what is allowed, and draws up the sheet as it goes.

import "./fight-banner.js";
import { ApiError, api, attempt, here } from "../app/api.js";
import { avatar } from "../app/avatar.js";
import { h, icon, render } from "../app/dom.js";
import { draft } from "../app/drafts.js";
import { loadVocabulary } from "../app/forms.js";
import { holdDuring } from "../app/taps.js";
import { button, toast } from "../app/ui.js";
import { counted, titled } from "../app/words.js";
import { heading, main } from "./common.js";
import { gearBoughtBy, statBlock, statValue } from "./sheet-parts.js";

/** @import { GearList, KnownGear } from "api" */
/** @import { Keys } from "../app/forms.js" */

const vocabulary = await loadVocabulary();
const kept = draft("character");
let { name = "", typed = false } = kept.read() ?? {};
let shown = await resume();
let working = Promise.resolve();
draw();

/** The choices so far, unless the GM has since taken away something that they need. */
async function resume() {
  try {
    return await api("POST", "characters/preview", { body: kept.read()?.recipe ?? {} });
  } catch (error) {
    if (!(error instanceof ApiError && error.status === 400)) throw error;
    toast(`Your earlier choices no longer fit: ${error.message}`, { bad: true });
    return api("POST", "characters/preview", { body: {} });
  }
}

function changed() {
  kept.write({ recipe: shown.recipe, name, typed });
  draw();
}

/**
 * Tries other choices, after any that are still being tried.
 * @param {(recipe: Keys) => Keys} change Gives the whole of the new recipe.
 * @param {"characters/preview" | "characters/random"} [route]
 */
function choose(change, route = "characters/preview") {
  working = working.then(async () => {
    const body = { ...change(shown.recipe), name };
    shown = (await attempt(() => api("POST", route, { body }))) ?? shown;
    name ||= shown.recipe.name;
    changed();
  });
  void holdDuring(working);
}

function surprise() {
  if (!typed) name = "";
  choose(() => ({}), "characters/random");
}

/** @param {SubmitEvent} event */
async function create(event) {
  event.preventDefault();
  await holdDuring(working);
  const made = await attempt(() => api("POST", "characters", { body: { ...shown.recipe, name } }));
  if (!made) return;
  kept.clear();
  location.replace(`${here.path}/party/${made.id}`);
}

function draw() {
  const { sheet, recipe } = shown;
  /** @param {{target: HTMLInputElement}} event */
  const oninput = ({ target }) => {
    [name, typed] = [target.value, true];
    changed();
  };
  const points =
    typeof sheet.points === "number" &&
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
          Object.values(vocabulary.gear)
            .filter((list) => list.in_creation)
            .map((list) => step(titled(list.key), list.hint, options(list))),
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
        choose(({ dots, ...rest }) => ({
          ...rest,
          dots: dots.with(dots.indexOf(count), dots[at]).with(at, count),
        }));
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

/** @param {GearList} list */
function options(list) {
  const known = list.known.filter(
    ({ body, plain }) => !plain && (!list.bought || body.cost !== undefined),
  );
  return h(
    "div",
    { class: "choices" },
    known.map((piece) => option(list, piece)),
  );
}

/**
 * @param {GearList} list
 * @param {KnownGear} piece
 */
function option({ key, single }, { id, name, summary, description, body }) {
  /** @param {string} held */
  const isThis = (held) => held === id || held === name;
  /** @type {Keys} */
  const recipe = shown.recipe;
  /** @type {string[]} */
  const held = [recipe[key]].flat();
  const count = held.filter(isThis).length;
  const offer = shown.offers.find(({ growth }) => gearBoughtBy(growth) === id);
  const refusal = count === 0 && offer?.refusal;
  // Another tap buys the next level if that is allowed, and otherwise gives it back.
  const more = count === 0 || (offer && !offer.refusal);
  const onclick = () => {
    if (refusal) toast(`${refusal}.`, { bad: true });
    else if (single) choose((recipe) => ({ ...recipe, [key]: id }));
    else
      choose((recipe) => ({
        ...recipe,
        [key]: more
          ? [...recipe[key], id]
          : recipe[key].filter((/** @type {string} */ it) => !isThis(it)),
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
      typeof body.cost === "number" && h("span", { class: "badge" }, counted(body.cost, "point")),
      count > 0 && icon("check"),
    ),
    h("small", {}, summary),
    !single && h("small", { class: "muted" }, description),
  );
}
