// The tale of the trek, with the latest line first.

import { api, attempt, here } from "../app/api.js";
import { h, icon } from "../app/dom.js";
import { draft } from "../app/drafts.js";
import { confirmThen } from "../app/form-dialog.js";
import { grouped } from "../app/objects.js";
import { button } from "../app/ui.js";
import { form, ruleLink, typing } from "./parts.js";
import { edit, redraw, state } from "./state.js";

/** @import { NumberedLine } from "api" */

const note = typing("note");
/** Kept with the note, so that a reload cannot give a secret away. */
const secrecy = draft("note is secret", here.path);

function noteForm() {
  const secret = Boolean(secrecy.read());
  const write = () =>
    attempt(async () => {
      const text = note.read();
      await edit({ do: "note", text, secret });
      if (note.read() === text) note.clear();
    });
  const toggle = () => {
    secrecy.write(!secret);
    redraw();
  };
  const placeholder = secret ? "A secret note" : "A note for all to read";
  return form(
    { key: "note", class: "row" },
    write,
    note.input({
      "aria-label": "A note for the journal",
      placeholder,
      required: true,
      maxlength: 2000,
    }),
    button("Keep the note secret", toggle, {
      icon: secret ? "eye-off" : "eye",
      class: "icon-only",
      "aria-pressed": secret,
    }),
    h("button", { class: "button" }, "Write"),
  );
}

/** @param {NumberedLine} line */
const entry = ({ index, text, rule, dice = [], secret }) =>
  h(
    "li",
    { key: index, class: secret ? "secret" : undefined },
    h(
      "div",
      { class: "grow" },
      h("p", {}, text, secret && [" ", h("span", { class: "badge" }, icon("eye-off"), "GM only")]),
      dice.map((handful) => h("p", { class: "handful" }, icon("dice"), h("span", {}, handful))),
    ),
    ruleLink(rule),
  );

function days() {
  // By when each was begun, since the GM may have set the time back.
  return grouped(state.journal, ({ day }) => String(day))
    .reverse()
    .map((lines) =>
      h(
        "section",
        { key: lines[0].day },
        h("h3", {}, `Day ${lines[0].day}`),
        h("ol", { class: "entries", reversed: true }, lines.toReversed().map(entry)),
      ),
    );
}

function showEarlier() {
  return attempt(async () => {
    const before = state.journal[0].index;
    const { lines } = await api("GET", "land/journal", { query: { before } });
    if (state.journal[0]?.index === before) state.journal = [...lines, ...state.journal];
    redraw();
  });
}

function clear() {
  const text =
    "Every line goes, for you and the players. Neither this nor anything before it can then be undone.";
  confirmThen("Clear the journal?", text, "Clear it", () => edit({ do: "clear-journal" }));
}

/** The last thing that the players have been told, to stand over the map. */
export function latest() {
  const line = state.journal.findLast(({ secret }) => !secret);
  return line && h("span", { key: line.index }, line.text);
}

export function journal() {
  const [first] = state.journal;
  return h(
    "section",
    { key: "journal", class: "journal stack", "aria-label": "Journal" },
    h(
      "div",
      { class: "row" },
      h("h2", { class: "grow" }, "Journal"),
      here.isGm &&
        first &&
        button("Clear the journal", clear, { icon: "bin", class: "quiet small icon-only" }),
    ),
    here.isGm && noteForm(),
    first ? days() : h("p", { class: "muted" }, "Nothing has happened yet."),
    first?.index > 0 && button("Show earlier days", showEarlier, { key: "earlier" }),
  );
}
