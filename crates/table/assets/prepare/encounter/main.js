// The encounter builder.

import { api, attempt, here } from "../../app/api.js";
import { h, icon, render } from "../../app/dom.js";
import { formDialog } from "../../app/form-dialog.js";
import { form, loadVocabulary, only } from "../../app/forms.js";
import { merge } from "../../app/merge.js";
import { follow } from "../../app/notices.js";
import { button, toast } from "../../app/ui.js";
import { balanceButton } from "../../designer/balance-button.js";
import { storedEncounterNotes } from "../../notes/dialogs.js";
import { documentActions, inTheBin, startFight } from "../actions.js";
import { empty, linkButton, main, moreButton, pageId } from "../common.js";
import { conflict } from "../conflicts.js";
import { Board } from "./board.js";
import { chancePanel } from "./chance.js";
import { Draft } from "./draft.js";
import { acceptDrops } from "./map-file.js";
import { takeFile } from "./map-menu.js";
import { scenarioPanels } from "./scenario-panel.js";
import { sidePanel } from "./sides.js";
import { watchTyping } from "./typing.js";

const path = { id: pageId };
const [doc, vocabulary, overview] = await Promise.all([
  api("GET", "documents/{id}", { path }),
  loadVocabulary(),
  api("GET", ""),
]);
let { party, campaign } = overview;
const draft = new Draft(doc, draw);
const board = new Board(draft, vocabulary, draw);
const panels = h("div", { class: "builder-panels" });
const bar = h("div", { class: "builder-bar" });
const builder = h("div", { key: "builder", class: "builder" }, bar, board.element, panels);
const isTyping = watchTyping(builder, draw);
acceptDrops(board.element, (file) => takeFile(draft, file));
draft.refresh();

follow(async ({ kind }) => {
  if (kind === "everything" || kind === "party")
    ({ party, campaign } = (await attempt(() => api("GET", ""))) ?? { party, campaign });
  else if (kind !== "preparation") return;
  draft.refresh();
});

addEventListener("keydown", (event) => {
  const typing = event.target instanceof Element && event.target.closest("input, textarea, dialog");
  if (!typing && event.key === "z" && (event.ctrlKey || event.metaKey)) draft.undo();
});
addEventListener("beforeunload", (event) => draft.isStuck && event.preventDefault());

/**
 * An action on the encounter as the page shows it, which the server must have first.
 * @param {() => unknown} run
 */
function onceSaved(run) {
  return () =>
    attempt(async () => {
      await draft.settled();
      if (draft.isSaved) await run();
      else toast("Your last changes are not saved yet.", { bad: true });
    });
}

function draw() {
  const { name } = draft.body;
  document.title = `${name} · Fracas`;
  if (draft.isErased) return render(main, erased());
  if (draft.saved.deleted) return render(main, inTheBin(draft.saved));
  render(main, builder);
  /** @param {{target: HTMLInputElement}} event */
  const onchange = ({ target }) =>
    draft.edit(() => (draft.body.name = target.value.trim() || name));
  const start = onceSaved(() => startFight(pageId, { seen: [draft.saved] }));
  /** @param {"copy" | "export"} key */
  const usual = (key) => ({
    ...documentActions(draft.saved)[key],
    run: onceSaved(() => documentActions(draft.saved)[key].run()),
  });
  const discard = onceSaved(async () => {
    await api("DELETE", "documents/{id}", { path, seen: [draft.saved] });
    location.assign(here.path);
  });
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
    h(
      "span",
      { class: draft.isStuck ? "muted small saved stuck" : "muted small saved", role: "status" },
      status(),
    ),
    button("Undo", () => draft.undo(), {
      icon: "undo",
      class: "quiet icon-only",
      disabled: !draft.canUndo,
    }),
    button(
      "Notes",
      onceSaved(() => storedEncounterNotes(pageId)),
      {
        icon: "note",
        class: "quiet icon-only",
      },
    ),
    moreButton("this encounter", () => [
      usual("copy"),
      usual("export"),
      { ...documentActions(draft.saved).delete, run: discard },
    ]),
    button("Start", start, { icon: "play", class: "primary", disabled: !!draft.layout.lack }),
    draft.clashes && clash(),
  );
  render(
    panels,
    chancePanel(draft, balanceButton(draft)),
    sidePanel(draft, "foes", party, vocabulary),
    sidePanel(draft, "heroes", party, vocabulary),
    board.showsScenario && scenarioPanels(draft, vocabulary, board),
    terms(),
  );
  board.draw();
}

function status() {
  if (draft.isStuck) return "Not saved";
  if (isTyping()) return "Typing…";
  return draft.isSaved ? "Saved" : "Saving…";
}

function erased() {
  const back = linkButton("Back", here.path, "left");
  return empty("bin", `${draft.saved.name} is gone`, "The bin has been emptied.", back);
}

function clash() {
  return h(
    "div",
    { key: "clash", class: "notice clash", role: "alert" },
    h(
      "p",
      { class: "grow" },
      h("b", {}, "Changed in two places. "),
      "What you changed was also changed elsewhere. This page shows yours, unsaved.",
    ),
    h(
      "div",
      { class: "row" },
      button("Keep mine", () => draft.settleClash("mine"), { class: "small primary" }),
      button("Use the other", () => draft.settleClash("theirs"), { class: "small" }),
    ),
  );
}

/** @param {import("api").OwnEntry} entry */
function ownEntry({ list, index, name }) {
  const drop = () => draft.edit(() => draft.body[list].splice(index, 1));
  return h(
    "div",
    { key: `${list} ${name}`, class: "row" },
    h(
      "p",
      { class: "muted small grow" },
      `It has its own ${name}, which changes to the campaign’s do not reach.`,
    ),
    button("Use the campaign’s", drop, {
      class: "small",
      disabled: !draft.isLaidOut,
      "aria-label": `Use the campaign’s ${name}`,
    }),
  );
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
    h("div", {}, button("House rules", editRules, { icon: "sliders", class: "small" })),
    draft.layout.own.map(ownEntry),
  );
}

/**
 * For a dialog that edits one key. Its change goes on top of any made elsewhere while it is open.
 * @param {string} key
 * @param {object} nothing What the key holds when it is left out.
 * @returns {(value: unknown) => Promise<void>}
 */
function submitting(key, nothing) {
  const before = structuredClone(draft.body[key] ?? nothing);
  let isWarned = false;
  return (value) => {
    const { merged, clashes } = merge(before, value, draft.body[key] ?? nothing);
    if (clashes && !isWarned) {
      isWarned = true;
      throw conflict("That has just been changed elsewhere. Save again to replace it.");
    }
    const isEmpty = Object.values(merged ?? {}).every((it) => it === undefined);
    return draft.submit(() => (draft.body[key] = isEmpty ? undefined : merged));
  };
}

function editRules() {
  const fields = vocabulary.switches.map((field) => ({
    ...field,
    default: campaign.rules[field.key] ?? field.default,
  }));
  const [values, submit] = [{ ...draft.body.rules }, submitting("rules", {})];
  const save = () => {
    const moved = fields.filter((field) => (values[field.key] ?? field.default) !== field.default);
    const rules = Object.fromEntries(moved.map(({ key }) => [key, values[key]]));
    return submit(rules);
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
    { tables: [values] },
  );
}
