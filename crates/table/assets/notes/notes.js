// The GM's notes, as fields that save themselves.

import { ApiError, api, here, quietly } from "../app/api.js";
import { h, icon } from "../app/dom.js";
import { draft } from "../app/drafts.js";
import { inTurn } from "../app/in-turn.js";
import { follow } from "../app/notices.js";
import { button, toast } from "../app/ui.js";
import { watchers } from "../app/watchers.js";

/** @import { Note } from "api" */
/** @typedef {{subject: string, room?: string}} Place What a note is on. */
/** @typedef {Note & {was: string}} Edit With the text that it started from. */

/** Milliseconds after the last key at which a note is saved. */
const PAUSE = 700;

/** @type {Note[]} */
let saved = [];
/** @type {ReturnType<typeof draft<Record<string, Edit>>>} */
const kept = draft("notes", here.path);
/** By `keyOf`, what has been typed and is not yet saved. */
const edits = kept.read() ?? {};
/** @type {Record<string, string>} By `keyOf`, why it was not saved. */
const problems = {};
const { watch, redraw } = watchers();
export { watch as watchNotes };
let timer = 0;

/** @param {Place} place */
const keyOf = ({ subject, room = "" }) => `${subject} ${room}`;

/** @param {Place} place */
const savedText = (place) => saved.find((note) => keyOf(note) === keyOf(place))?.text ?? "";

/** @param {Place} place */
const textOn = (place) => edits[keyOf(place)]?.text ?? savedText(place);

/** @param {string} subject Gives the rooms of it that have a note. */
export const notedRooms = (subject) =>
  saved.filter((note) => note.subject === subject && note.room).map(({ room }) => room);

function changed() {
  kept.write(edits);
  redraw();
}

/** Saves what is waiting, and then reads them all. */
export const syncNotes = inTurn(async () => {
  clearTimeout(timer);
  for (const [key, edit] of Object.entries(edits)) await save(key, edit);
  saved = (await quietly(api("GET", "notes")))?.notes ?? saved;
  changed();
});

/**
 * @param {string} key
 * @param {Edit} edit
 */
async function save(key, edit) {
  try {
    const note = await api("POST", "notes", { body: edit, keepalive: edit.text.length < 5000 });
    saved = [...saved.filter((it) => keyOf(it) !== key), note];
    if (edits[key] === edit) delete edits[key];
    else if (edits[key]) edits[key].was = note.text;
    delete problems[key];
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    // What it was on has been erased.
    if (error.code === "missing") delete edits[key];
    if (!problems[key]) toast(`A note was not saved. ${error.message}`, { bad: true });
    problems[key] = error.message;
  }
}

/**
 * @param {Place} place
 * @param {string} text
 */
function type({ subject, room = "" }, text, was = edits[keyOf({ subject, room })]?.was) {
  const place = { subject, room };
  edits[keyOf(place)] = { ...place, text, was: was ?? savedText(place) };
  clearTimeout(timer);
  timer = setTimeout(syncNotes, PAUSE);
  changed();
}

/** @param {Place} place Where two windows differ, the GM chooses. */
function drawProblem(place) {
  const [key, theirs] = [keyOf(place), savedText(place)];
  const { text, was } = edits[key];
  /** @param {string} chosen */
  const keep = (chosen) => () => type(place, chosen, theirs);
  const choice = was !== theirs && [
    h("p", { class: "prose" }, `There it reads: ${theirs || "(nothing)"}`),
    h(
      "div",
      { class: "row wrap" },
      button("Keep both", keep(`${theirs}\n\n${text}`), { class: "small" }),
      button("Keep mine", keep(text), { class: "small" }),
      button("Keep that", keep(theirs), { class: "small" }),
    ),
  ];
  const words = h("div", { class: "stack" }, problems[key], choice);
  return h("div", { class: "notice bad", role: "alert" }, icon("warning"), words);
}

/**
 * @param {Place} place
 * @param {string} label
 * @param {string | false} [remark] A word or two beside the label.
 */
export function noteField(place, label, remark) {
  const [key, text] = [keyOf(place), textOn(place)];
  const rows = text.split("\n").reduce((sum, line) => sum + Math.ceil((line.length + 1) / 45), 1);
  /** @param {{target: HTMLTextAreaElement}} event */
  const oninput = ({ target }) => {
    // A field that has the focus is not redrawn, so it may be behind another window's change.
    type(place, target.value, edits[key]?.was ?? target.dataset.was);
  };
  const isTyping = document.activeElement?.getAttribute("data-note") === key;
  const shown = isTyping ? document.activeElement : undefined;
  const isBehind =
    shown instanceof HTMLTextAreaElement && !edits[key] && shown.value.trim() !== text;
  const box = h("textarea", {
    "data-note": key,
    "data-was": isBehind ? shown.dataset.was : savedText(place),
    rows: Math.min(rows, 14),
    value: text,
    oninput,
    onblur: () => edits[key] && syncNotes(),
  });
  return h(
    "div",
    { key, class: "stack", "aria-busy": key in edits },
    h(
      "label",
      { class: "field" },
      h("span", {}, label, " ", remark && h("span", { class: "badge accent" }, remark)),
      box,
    ),
    edits[key] && problems[key] && drawProblem(place),
  );
}

if (here.isGm) {
  // A command may copy a note, or move it to a room's new name.
  follow(({ kind }) => ["everything", "notes", "preparation"].includes(kind) && syncNotes());
}
