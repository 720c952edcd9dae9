// The Design page.

import { ApiError, api, attempt, here } from "../app/api.js";
import { h, icon, render } from "../app/dom.js";
import { keysOf } from "../app/objects.js";
import { button } from "../app/ui.js";
import { heading, main } from "../prepare/common.js";
import { input, segments, select } from "./fields.js";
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
const panel = new StudyPanel();
let kind = keysOf(TOOLS).find((key) => key === asked.get("tool")) ?? "balance";
let fights = "1000";
let seed = "";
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
  redraw: draw,
};
const wanted = form.encounters.find(({ id }) => String(id) === asked.get("encounter"));
await choose((wanted ?? form.encounters[0])?.id ?? 0);

/** @returns {import("./tools.js").Form["axes"]} */
function noAxes() {
  return [
    { path: "", value: "" },
    { path: "", value: "" },
  ];
}

/** @param {number} encounter 0 if there is none. */
async function choose(encounter) {
  Object.assign(form, { encounter, dials: [], axes: noAxes(), changes: [], other: "" });
  panel.clear();
  try {
    const { dials } = encounter
      ? await api("GET", "encounters/{id}/dials", { path: { id: encounter } })
      : form;
    if (form.encounter === encounter) Object.assign(form, { dials, changes: [firstChange(dials)] });
  } catch (error) {
    // An unfinished encounter has no dials, and a study of it says what it lacks.
    if (!(error instanceof ApiError)) throw error;
  }
  draw();
}

function draw() {
  const tool = TOOLS[kind];
  history.replaceState(null, "", `?tool=${kind}&encounter=${form.encounter}`);
  /** @param {Event} event */
  const onsubmit = async (event) => {
    event.preventDefault();
    const { encounter } = form;
    const care = { fights: Number(fights), seed: seed ? Number(seed) : undefined };
    const question = { encounters: encounter ? [encounter] : [], ...care, ...tool.question(form) };
    await panel.run(kind, question, (answer) => finished(answer, encounter));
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
        panel.clear();
        draw();
      }),
      h(
        "form",
        { key: kind, class: "card stack", onsubmit },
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
          select("Fights per result", fights, CARE, (count) => (fights = count)),
          input("Seed", seed, (typed) => (seed = typed), {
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
 * @param {import("./study.js").Answer} answer
 * @param {number} encounter
 */
function finished({ result, page }, encounter) {
  /** @param {import("../app/forms.js").Keys} file */
  const adopt = ({ foes }) =>
    attempt(async () => {
      const path = { id: encounter };
      const { revision } = await api("GET", "documents/{id}", { path });
      await api("PATCH", "documents/{id}", { path, body: { revision, body: { foes } } });
      location.assign(`${here.path}/encounters/${encounter}`);
    });
  /** @param {number} replay */
  const replay = (replay) =>
    attempt(async () => {
      const { id } = await api("POST", "fights", {
        body: { encounter, seed: result.seed, replay },
      });
      location.assign(`${here.path}/fights/${id}`);
    });
  const balance = "best" in result ? result : undefined;
  const varied = form.dials.find(({ path }) => path === balance?.vary);
  return {
    use: (/** @type {number} */ index) =>
      "suggestions" in result && adopt(result.suggestions[index].encounter),
    replay,
    actions: [
      balance &&
        varied?.side === "foes" &&
        button("Use this", () => adopt(balance.encounter), { icon: "check", class: "primary" }),
      button("Save as a page", () => save(`${kind}.html`, page), { icon: "download" }),
      button("Save as JSON", () => save(`${kind}.json`, JSON.stringify(result, null, 2)), {
        icon: "download",
      }),
      "stories" in result && replayForm(result.fights, replay),
    ],
  };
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
