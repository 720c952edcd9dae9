// The Design page.

import { ApiError, api, attempt, here } from "../app/api.js";
import { h, icon, render } from "../app/dom.js";
import { draft } from "../app/drafts.js";
import { segments } from "../app/fields.js";
import { follow } from "../app/notices.js";
import { keysOf } from "../app/objects.js";
import { button, toast } from "../app/ui.js";
import { heading, main } from "../prepare/common.js";
import { input, select } from "./fields.js";
import { StudyPanel } from "./study.js";
import { TOOLS, firstChange } from "./tools.js";

/** @import { StudyKind } from "api" */

/** @type {[string, string][]} */
const CARE = [
  ["1000", "1,000"],
  ["10000", "10,000"],
  ["100000", "100,000 (slow)"],
];

const asked = new URLSearchParams(location.search);
const [{ encounters }, options] = await Promise.all([
  api("GET", "encounters"),
  api("GET", "studies"),
]);
const panel = new StudyPanel({
  adopt,
  isOfFoes: (varied) => form.dials.some(({ path, side }) => path === varied && side === "foes"),
  actions,
  replay,
});
let kind = keysOf(TOOLS).find((key) => key === asked.get("tool")) ?? "balance";
/** @type {import("./tools.js").Form} */
const form = {
  options,
  encounters,
  encounter: 0,
  dials: [],
  target: "70",
  axes: noAxes(),
  changes: [],
  other: "",
  against: "",
  gear: "",
  over: "",
  weighed: "",
  fights: "1000",
  seed: "",
  redraw: draw,
};
const wanted = form.encounters.find(({ id }) => String(id) === asked.get("encounter"));
await choose((wanted ?? form.encounters[0])?.id ?? 0);

follow(async ({ kind }) => {
  if (kind !== "everything" && kind !== "party" && kind !== "preparation") return;
  form.encounters = (await attempt(() => api("GET", "encounters")))?.encounters ?? form.encounters;
  if (form.encounter && !form.encounters.some(({ id }) => id === form.encounter)) {
    toast("The encounter that you were studying has been deleted.", { bad: true });
    return choose(form.encounters[0]?.id ?? 0);
  }
  await loadDials();
  draw();
});

/** @returns {import("./tools.js").Form["axes"]} */
function noAxes() {
  return [
    { path: "", value: "" },
    { path: "", value: "" },
  ];
}

/** What has been entered for the present encounter. */
function entered() {
  return draft(`form ${form.encounter}`);
}

function keep() {
  const { target, axes, changes, other, against, gear, over, weighed, fights, seed } = form;
  entered().write({ target, axes, changes, other, against, gear, over, weighed, fights, seed });
}

/** @param {number} encounter 0 if there is none. */
async function choose(encounter) {
  Object.assign(form, { encounter, dials: [], axes: noAxes(), changes: [], other: "" });
  panel.clear();
  const before = entered().read();
  Object.assign(form, before);
  await loadDials();
  if (form.encounter !== encounter) return;
  if (!before) form.changes = [firstChange(form.dials)];
  draw();
  void panel.open(`${kind} ${encounter}`);
}

async function loadDials() {
  const id = form.encounter;
  try {
    const { dials } = id ? await api("GET", "encounters/{id}/dials", { path: { id } }) : form;
    if (form.encounter !== id) return;
    /** @param {import("./tools.js").Setting} setting */
    const exists = ({ path }) => dials.some((dial) => dial.path === path);
    const axes = form.axes.map((axis) => (exists(axis) ? axis : { path: "", value: "" }));
    Object.assign(form, { dials, axes, changes: form.changes.filter(exists) });
  } catch (error) {
    // An unfinished encounter has no dials, and a study of it says what it lacks.
    if (!(error instanceof ApiError)) throw error;
  }
}

function draw() {
  const tool = TOOLS[kind];
  keep();
  history.replaceState(null, "", `?tool=${kind}&encounter=${form.encounter}`);
  /** @param {Event} event */
  const onsubmit = async (event) => {
    event.preventDefault();
    const { encounter, fights, seed } = form;
    const care = { fights: Number(fights), seed: seed ? Number(seed) : undefined };
    const question = { encounters: encounter ? [encounter] : [], ...care, ...tool.question(form) };
    await panel.run(kind, question);
    // On a phone the form fills the screen.
    const isOutOfSight = panel.element.getBoundingClientRect().top > innerHeight * 0.7;
    if (isOutOfSight) panel.element.scrollIntoView();
  };
  /** @type {[string, StudyKind][]} */
  const tools = keysOf(TOOLS).map((key) => [TOOLS[key].label, key]);
  /** @type {[string, string][]} */
  const names = form.encounters.map(({ id, name }) => [String(id), name]);
  render(
    main,
    h(
      "div",
      { class: "page studies" },
      heading("h1", "Design"),
      segments("Tool", tools, kind, (key) => {
        kind = key;
        void panel.open(`${kind} ${form.encounter}`);
        draw();
      }),
      h(
        "form",
        { key: kind, class: "card stack", onsubmit, oninput: keep, onchange: keep },
        h("p", { class: "muted" }, tool.blurb),
        h(
          "div",
          { class: "form-grid" },
          select("Encounter", String(form.encounter), names, (id) => choose(Number(id))),
          tool.fields(form),
        ),
        h(
          "div",
          { class: "care" },
          select("Fights per result", form.fights, CARE, (count) => (form.fights = count)),
          input("Seed", form.seed, (typed) => (form.seed = typed), {
            type: "number",
            min: 0,
            placeholder: "Any",
          }),
          h("button", { class: "button primary" }, icon("play"), "Run"),
        ),
      ),
      panel.element,
    ),
  );
}

/**
 * @param {import("../app/forms.js").Keys[]} foes
 * @param {number} revision
 */
async function adopt(foes, revision) {
  const path = { id: form.encounter };
  await api("PATCH", "documents/{id}", { path, body: { revision, body: { foes } } });
  location.assign(`${here.path}/encounters/${path.id}`);
}

/**
 * @param {import("./study.js").Answer} answer
 * @param {number} fight
 */
function replay({ result }, fight) {
  if (!("source" in result)) return undefined;
  const body = { encounter: form.encounter, source: result.source, seed: result.seed };
  return attempt(async () => {
    const { id } = await api("POST", "fights", { body: { ...body, replay: fight } });
    location.assign(`${here.path}/fights/${id}`);
  });
}

/** @param {import("./study.js").Answer} answer */
function actions(answer) {
  const { result, page } = answer;
  return [
    button("Save as a page", () => save(`${kind}.html`, page), { icon: "download" }),
    button("Save as JSON", () => save(`${kind}.json`, JSON.stringify(result, null, 2)), {
      icon: "download",
    }),
    "stories" in result && replayForm(result.fights, (fight) => replay(answer, fight)),
  ];
}

/**
 * @param {number} fights
 * @param {(fight: number) => unknown} replay
 */
function replayForm(fights, replay) {
  const props = { type: "number", min: 0, max: fights - 1, required: true };
  const number = h("input", {
    ...props,
    "aria-label": "Fight to replay",
    placeholder: "Fight number",
  });
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    replay(Number(number.value));
  };
  return h(
    "form",
    { class: "row replay", onsubmit },
    number,
    h("button", { class: "button" }, "Replay"),
  );
}

/**
 * @param {string} name
 * @param {string} text
 */
function save(name, text) {
  const href = URL.createObjectURL(new Blob([text]));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
