// A character's live sheet.

import "./fight-banner.js";
import { ApiError, api, attempt, here } from "../app/api.js";
import { avatar } from "../app/avatar.js";
import { h, icon } from "../app/dom.js";
import { field } from "../app/fields.js";
import { formDialog } from "../app/form-dialog.js";
import { subjectOf, watchPortraits } from "../app/portraits.js";
import { loadVocabulary, textOf } from "../app/forms.js";
import { rollCheck } from "../tray/tray.js";
import { counted, percent } from "../app/words.js";
import { documentActions, inTheBin } from "./actions.js";
import { moreButton, nameField, pageId, screen, stepper } from "./common.js";
import { conflict } from "./conflicts.js";
import { edit } from "./editor.js";
import { portraitAction, portraitButton } from "./portrait/dialog.js";
import { editSheet } from "./sheet-edits.js";
import { gearPanel } from "./sheet-gear.js";
import { growthPanel } from "./sheet-growth.js";
import { listsOf, statValue, whose } from "./sheet-parts.js";
import { loadPanel } from "./sheet-things.js";
import { ifInUse, loadTravel, reachesStore, storePanel } from "./store.js";
import { workshopPanel } from "./workshop.js";

/** @import { MemberDetails, CampaignOverview, Track } from "api" */
/** @import { Keys } from "../app/forms.js" */

/** Past this many, a track is a number and not a row of marks. */
const MAX_MARKS = 20;
const path = { id: pageId };
const vocabulary = await loadVocabulary();
/** @type {Map<string, {value: number}>} The last tap on each counter, until it is saved. */
const unsaved = new Map();
/** @type {MemberDetails} The sheet that is on the screen. */
let shown;
const page = screen(load, (data) => "offers" in data.member && draw(data.member, data), [
  "party",
  "players",
  "fights",
  "fight-started",
  "land",
]);
// Those whom a thing can be dragged to are drawn ahead, off the page.
watchPortraits(page.redraw);

async function load() {
  const [member, overview, { fights }, anyTravel] = await Promise.all([
    api("GET", "documents/{id}", { path }),
    api("GET", ""),
    api("GET", "fights"),
    loadTravel(),
  ]);
  const travel = ifInUse(anyTravel, overview);
  const travels = travel?.yours.includes(pageId) && !travel.staying.some(({ id }) => id === pageId);
  const crafts = travels && member.kind === "character";
  // The sheet is worth showing even if the rules refuse it a workshop.
  const workshop = crafts && (await api("GET", "documents/{id}/workshop", { path }).catch(refused));
  return { member, overview, fight: fights.at(0), travel, workshop };
}

/** @param {unknown} error */
function refused(error) {
  if (!(error instanceof ApiError) || error.code === "offline") throw error;
  return undefined;
}

/**
 * @param {MemberDetails} seen
 * @param {(body: Keys) => Keys} change Gives the keys to set.
 */
async function save(seen, change) {
  await attempt(() => editSheet(seen, (body) => ({ body: change(body) })));
  await page.refresh();
}

/**
 * A stepper that shows each tap at once, while it is being saved.
 * @param {string} place Which of the sheet's numbers it is.
 * @param {{label: string, value: number, max?: number}} shown
 * @param {(value: number) => Promise<void>} set
 */
function counter(place, { label, value, max }, set) {
  /** @param {number} value */
  const step = async (value) => {
    const tap = { value };
    unsaved.set(place, tap);
    page.redraw();
    await set(value);
    if (unsaved.get(place) === tap) unsaved.delete(place);
    page.redraw();
  };
  return stepper(label, unsaved.get(place)?.value ?? value, step, { max });
}

/**
 * @param {MemberDetails} member
 * @param {Awaited<ReturnType<typeof load>>} data Its `fight` is the latest.
 */
function draw(member, { overview, fight, travel, workshop }) {
  const { name, sheet, yours } = member;
  shown = member;
  document.title = `${name} · Fracas`;
  if (member.deleted) return inTheBin(member);
  const numbers = sheet.numbers.map(({ label, value, rule }) =>
    h(
      "a",
      { class: "number", href: `${here.path}/rules#${rule}` },
      h("b", {}, value),
      h("span", { class: "eyebrow" }, label),
    ),
  );
  const reach = {
    others: overview.party.filter(({ id }) => id !== member.id),
    store: !!travel && reachesStore(travel, member.id),
  };
  const lent = {
    vocabulary,
    reach,
    hasHandles: !!travel,
    shown: () => shown,
    save,
    counter,
    marks,
  };
  /** @param {string} list */
  const panel = (list) => gearPanel(member, list, lent);
  // Crafting and the store come straight after the last list of things.
  const lists = Object.keys(listsOf(sheet));
  const end = lists.findLastIndex((list) => vocabulary.gear[list].portable) + 1;
  const [things, rest] = [lists.slice(0, end), lists.slice(end)];
  return h(
    "article",
    { class: "page sheet" },
    header(member, overview),
    h(
      "div",
      { class: "stats" },
      sheet.stats.map((stat) => statButton(stat, yours)),
    ),
    fight?.unfinished &&
      h(
        "p",
        { key: "fight", class: "notice no-print" },
        "What a fight costs is written here when it is finished. Anything that you mark is on top of that.",
      ),
    h(
      "section",
      { class: "card condition", "aria-label": "Condition" },
      sheet.tracks.map((track) =>
        h(
          "div",
          { class: "track" },
          h("p", { class: "eyebrow" }, `${track.label} ${track.now} of ${track.full}`),
          marks(track, yours, (lost) => save(member, () => ({ [track.key]: lost }))),
        ),
      ),
      h("div", { class: "numbers" }, numbers),
    ),
    loadPanel(sheet),
    h(
      "div",
      { class: "panels" },
      things.map(panel),
      travel && workshop && workshopPanel(workshop, travel.version),
      travel?.yours.includes(member.id) && storePanel(travel, [member]),
      rest.map(panel),
      growthPanel(member, vocabulary),
    ),
  );
}

/**
 * @param {MemberDetails} member
 * @param {CampaignOverview} overview
 */
function header(member, overview) {
  const { id, name, body, sheet, yours, kind, player } = member;
  const story = textOf(body, "description");
  const usual = documentActions(member);
  const leaders = overview.party.filter(({ kind }) => kind === "character").map(({ name }) => name);
  /** @param {number | null} to */
  const give = (to) => attempt(() => editSheet(member, () => ({ player: to })));
  const handOvers = overview.players
    .filter(({ id }) => here.isGm && kind === "character" && id !== player)
    .map(({ id, name }) => ({ label: `Give to ${name}`, icon: "user", run: () => give(id) }));
  const actions = () => [
    here.isGm && {
      label: "Edit everything",
      icon: "sliders",
      run: () => edit(`Edit ${name}`, vocabulary, member, leaders),
    },
    yours && { label: "Name and story", icon: "edit", run: () => describe(member) },
    yours && portraitAction(subjectOf(id), name),
    { label: "Print", icon: "print", run: () => print() },
    usual.export,
    here.isGm && usual.copy,
    ...handOvers,
    yours &&
      player !== null && {
        label: here.isGm ? "Take from the player" : "Stop playing them",
        icon: "undo",
        run: () => give(null),
      },
    here.isGm && usual.delete,
  ];
  const line = [
    sheet.ancestry,
    sheet.figures && counted(sheet.figures, "figure"),
    whose(member, overview),
  ];
  return h(
    "header",
    { class: "banner portrait" },
    yours ? portraitButton(subjectOf(id), name) : avatar(name, "", subjectOf(id)),
    h(
      "div",
      { class: "grow" },
      h("p", { class: "eyebrow" }, line.filter(Boolean).join(" · ")),
      h("h1", {}, name),
    ),
    moreButton(name, actions, ""),
    story && h("p", { class: "story" }, story),
  );
}

/** @param {MemberDetails} member */
function describe(member) {
  const { name, body } = member;
  const fields = [
    nameField(name),
    field("Story", h("textarea", { name: "description", rows: 4, value: body.description })),
  ];
  let seen = body;
  /** @param {FormData} entered */
  const submit = async (entered) => {
    const changed = [...entered].filter(([key, text]) => text !== textOf(body, key));
    // A wound that is marked while the story is being written is no reason to refuse the story.
    const clashes = changed.some(([key]) => textOf(shown.body, key) !== textOf(seen, key));
    seen = shown.body;
    if (clashes) throw conflict("That has just been changed elsewhere. Save again to replace it.");
    await editSheet(shown, () => ({ body: Object.fromEntries(changed) }));
  };
  formDialog("Name and story", "Save", () => fields, submit);
}

/**
 * @param {MemberDetails["sheet"]["stats"][number]} stat
 * @param {boolean} yours
 */
function statButton(stat, yours) {
  const onclick = () => attempt(async () => rollCheck({ character: pageId, stat: stat.key }));
  return h(
    yours ? "button" : "div",
    yours ? { type: "button", class: "card stat", onclick } : { class: "card stat" },
    yours && h("span", { class: "unseen" }, "Roll "),
    h("span", { class: "display" }, stat.label),
    statValue(stat),
    h(
      "small",
      { class: "muted" },
      yours && icon("dice", "no-print"),
      ` ${percent(stat.chance)} chance`,
    ),
  );
}

/**
 * A mark for each point. Tapping a full one empties it and those after; an empty one fills up to it.
 * @param {Track} track
 * @param {boolean} yours
 * @param {(lost: number) => Promise<void>} set
 */
function marks({ label, symbol, now, full }, yours, set) {
  if (full > MAX_MARKS)
    return yours && counter(label, { label, value: now, max: full }, (to) => set(full - to));
  const each = Array.from({ length: full }, (_, at) => {
    const to = at < now ? at : at + 1;
    const props = { type: "button", class: at < now ? "mark filled" : "mark", disabled: !yours };
    const named = { "aria-label": `${label}: set to ${to}`, onclick: () => set(full - to) };
    return h("button", { ...props, ...named }, icon(symbol));
  });
  return h("div", { class: symbol === "spark" ? "marks" : "marks life" }, each);
}
