// The encounter builder.

import { api, attempt, here } from "../../app/api.js";
import { h, icon, render } from "../../app/dom.js";
import { form, loadVocabulary, only, titled } from "../../app/forms.js";
import { follow } from "../../app/notices.js";
import { button } from "../../app/ui.js";
import { balanceButton } from "../../designer/balance-button.js";
import { documentActions, startFight } from "../actions.js";
import { formDialog, main, moreButton, pageId } from "../common.js";
import { Board } from "./board.js";
import { chancePanel } from "./chance.js";
import { Draft } from "./draft.js";
import { sidePanel } from "./sides.js";

const path = { id: pageId };
const [doc, vocabulary, overview] = await Promise.all([
  api("GET", "documents/{id}", { path }),
  loadVocabulary(),
  api("GET", ""),
]);
let { party, campaign } = overview;
const draft = new Draft(doc, draw);
const board = new Board(draft);
const panels = h("div", { class: "builder-panels" });
const bar = h("div", { class: "builder-bar" });
render(main, h("div", { class: "builder" }, bar, board.element, panels));
draw();

follow(async ({ kind }) => {
  if (kind !== "everything" && kind !== "party") return;
  ({ party, campaign } = (await attempt(() => api("GET", ""))) ?? { party, campaign });
  draft.refresh();
});

addEventListener("keydown", (event) => {
  const typing = event.target instanceof Element && event.target.closest("input, textarea, dialog");
  if (!typing && event.key === "z" && (event.ctrlKey || event.metaKey)) draft.undo();
});
addEventListener("beforeunload", (event) => draft.hasUnsent && event.preventDefault());

function draw() {
  const { name } = draft.body;
  document.title = `${name} · Fracas`;
  /** @param {{target: HTMLInputElement}} event */
  const onchange = ({ target }) =>
    draft.edit(() => (draft.body.name = target.value.trim() || name));
  const start = () => draft.settled().then(() => startFight(pageId));
  const usual = documentActions({ ...doc, name });
  const discard = () =>
    attempt(() => api("DELETE", "documents/{id}", { path }).then(() => location.assign(here.path)));
  render(
    bar,
    h(
      "a",
      { class: "button quiet icon-only", href: here.path, "aria-label": "Back" },
      icon("left"),
    ),
    h(
      "h1",
      { class: "grow" },
      h("span", { class: "unseen" }, "Encounter"),
      h("input", {
        class: "display title",
        "aria-label": "Name",
        maxlength: 100,
        value: name,
        onchange,
      }),
    ),
    h("span", { class: "muted small saved", role: "status" }, draft.isSaved ? "Saved" : "Saving…"),
    button("Undo", () => draft.undo(), {
      icon: "undo",
      class: "quiet icon-only",
      disabled: !draft.canUndo,
    }),
    moreButton("this encounter", () => [
      usual.copy,
      usual.export,
      { ...usual.delete, run: discard },
    ]),
    button("Start", start, { icon: "play", class: "primary", disabled: !!draft.layout.lack }),
  );
  render(
    panels,
    chancePanel(draft, balanceButton(draft)),
    sidePanel(draft, "foes", party, vocabulary),
    sidePanel(draft, "heroes", party, vocabulary),
    terms(),
  );
  board.draw();
}

function terms() {
  const fields = only(vocabulary.encounter, vocabulary.forms.encounter);
  const values = structuredClone(draft.body);
  const simple = fields.filter(({ shape }) => shape.type !== "list");
  const changed = () =>
    draft.edit(() => simple.forEach(({ key }) => (draft.body[key] = values[key])));
  return h(
    "section",
    { key: "terms", class: "panel stack" },
    h("h2", {}, "Details"),
    form(simple, values, changed, vocabulary),
    h(
      "div",
      { class: "row wrap" },
      fields
        .filter(({ shape }) => shape.type === "list")
        .map((field) =>
          button(
            `${titled(field.key)} (${values[field.key]?.length ?? 0})`,
            () => editList(field),
            {
              icon: "flag",
              class: "small",
            },
          ),
        ),
      button("House rules", editRules, { icon: "sliders", class: "small" }),
    ),
  );
}

/** @param {import("../../app/forms.js").Field} field */
function editList(field) {
  const values = structuredClone(draft.body);
  const save = () => draft.edit(() => (draft.body[field.key] = values[field.key]));
  formDialog(
    titled(field.key),
    "Save",
    (redraw) => [h("p", { class: "muted" }, field.help), form([field], values, redraw, vocabulary)],
    save,
  );
}

function editRules() {
  const fields = vocabulary.switches.map((field) => ({
    ...field,
    default: campaign.rules[field.key] ?? field.default,
  }));
  const values = { ...draft.body.rules };
  const save = () => {
    const moved = fields.filter((field) => (values[field.key] ?? field.default) !== field.default);
    const rules = Object.fromEntries(moved.map(({ key }) => [key, values[key]]));
    return draft.edit(() => (draft.body.rules = moved.length > 0 ? rules : undefined));
  };
  const words = h(
    "p",
    { class: "muted" },
    "For this encounter alone. The campaign’s are in Settings.",
  );
  formDialog(
    "House rules",
    "Save",
    (redraw) => [words, form(fields, values, redraw, vocabulary)],
    save,
  );
}
