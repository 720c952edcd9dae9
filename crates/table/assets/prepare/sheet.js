// A character's live sheet.

import "./fight-banner.js";
import { api, attempt, here } from "../app/api.js";
import { h, icon } from "../app/dom.js";
import { highest, loadVocabulary, textOf } from "../app/forms.js";
import { avatar, button } from "../app/ui.js";
import { rollCheck } from "../tray/tray.js";
import { counted, percent, sameName, titled } from "../app/words.js";
import { documentActions, inTheBin } from "./actions.js";
import { formDialog, moreButton, pageId, screen, stepper } from "./common.js";
import { conflict } from "./conflicts.js";
import { edit } from "./editor.js";
import { editSheet } from "./sheet-edits.js";
import { dropDialog, giveDialog } from "./sheet-giving.js";
import { growthPanel } from "./sheet-growth.js";
import { gearTitle, listsOf, statValue, whose } from "./sheet-parts.js";
import { pick, pickGear } from "./picker.js";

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
const page = screen(
  () => Promise.all([api("GET", "documents/{id}", { path }), api("GET", ""), api("GET", "fights")]),
  ([member, overview, { fights }]) => "offers" in member && draw(member, overview, fights[0]),
  ["party", "players", "fights", "fight-started"],
);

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
 * @param {CampaignOverview} overview
 * @param {import("api").FightSummary | undefined} fight The latest.
 */
function draw(member, overview, fight) {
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
    h(
      "div",
      { class: "panels" },
      Object.keys(listsOf(sheet)).map((list) => gearPanel(member, list, overview.party)),
      growthPanel(member, vocabulary),
    ),
  );
}

/**
 * @param {MemberDetails} member
 * @param {CampaignOverview} overview
 */
function header(member, overview) {
  const { name, body, sheet, yours, kind, player } = member;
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
    avatar(name),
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
    h(
      "label",
      { class: "field" },
      h("span", {}, "Name"),
      h("input", { name: "name", required: true, value: name }),
    ),
    h(
      "label",
      { class: "field" },
      h("span", {}, "Story"),
      h("textarea", { name: "description", rows: 4, value: body.description }),
    ),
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

/**
 * @param {MemberDetails} member
 * @param {string} list
 * @param {CampaignOverview["party"]} party
 */
function gearPanel(member, list, party) {
  const { sheet, yours } = member;
  const { known, fields, singular, bought, wielded, portable } = vocabulary.gear[list];
  const most = highest(fields, "quantity");
  const others = party.filter(({ id }) => id !== member.id);
  const [pieces, isGear, isCondition] = [
    listsOf(sheet)[list],
    list in sheet.gear,
    list === "conditions",
  ];
  // What is bought is under Growth, and traits and conditions are the GM's to give.
  const free = isGear ? yours && !bought : here.isGm;
  if (!isGear && !free && pieces.length === 0) return undefined;
  const rows = pieces.map((piece, at) => {
    const { name, summary, description, level, quantity, uses } = piece;
    /** @param {(held: Keys[], at: number) => Keys[]} change */
    const alter = (change) =>
      save(member, ({ [list]: held = [] }) => {
        // An edit that was still on its way may have moved the piece, or removed it.
        const place = placeOf(held, name, at);
        return place < 0 ? {} : { [list]: change(held, place) };
      });
    /** @param {Keys} keys */
    const set = (keys) => alter((held, at) => held.with(at, { ...held[at], ...keys }));
    const draw = {
      label: "Take in hand",
      icon: "sword",
      run: () => alter((held, at) => [held[at], ...held.toSpliced(at, 1)]),
    };
    const drop = {
      label: "Remove",
      icon: "bin",
      danger: true,
      run: () => alter((held, at) => held.toSpliced(at, 1)),
    };
    const holding = { member, list, index: at, name, quantity: quantity ?? 1 };
    const give = { label: "Give to…", icon: "users", run: () => giveDialog(holding, others) };
    const dropSome = { label: "Drop some…", icon: "down", run: () => dropDialog(holding) };
    const actions = () => [
      wielded && at > 0 && draw,
      portable && holding.quantity > 0 && others.length > 0 && give,
      portable && holding.quantity > 1 && dropSome,
      portable ? { ...drop, label: holding.quantity > 1 ? "Drop all" : "Drop" } : drop,
    ];
    return h(
      "li",
      {},
      h(
        "div",
        { class: "grow" },
        h(
          "h3",
          {},
          name,
          " ",
          wielded && at === 0 && h("span", { class: "badge accent" }, "In hand"),
          level && h("span", { class: "badge" }, `${isCondition ? "Severity" : "Level"} ${level}`),
        ),
        h("p", { class: "small" }, titled(summary.slice(0, 1)), summary.slice(1)),
        h("p", { class: "muted small no-print" }, description),
        uses && marks({ ...uses, label: `Uses of ${name}` }, yours, (spent) => set({ spent })),
      ),
      typeof quantity === "number" &&
        (yours
          ? counter(
              `${list} ${at} ${name}`,
              { label: name, value: quantity, max: most },
              (quantity) => set({ quantity }),
            )
          : h("b", {}, `× ${quantity}`)),
      isCondition &&
        free &&
        counter(
          `${list} ${name}`,
          { label: name, value: level ?? 1, max: highest(fields, "severity") },
          (severity) => (severity > 0 ? set({ severity }) : drop.run()),
        ),
      free && moreButton(name, actions, "quiet small"),
    );
  });
  /** @param {Keys} body */
  const take = (body) =>
    save(shown, ({ [list]: held = [] }) => ({ [list]: withOneMore(held, body, most) }));
  const offered = known.filter(({ name }) => isGear || !pieces.some((it) => it.name === name));
  /** @param {string} name */
  const label = (name) => take({ name, fades: "never" });
  const add = () =>
    isGear
      ? pickGear(
          list,
          vocabulary.gear[list],
          ({ body }) => take(body),
          (name) => take({ name }),
        )
      : pick(`Add to ${list}`, offered, ({ body }) => take(body), isCondition && label);
  return h(
    "section",
    { key: list, class: isGear || pieces.length > 0 ? "card" : "card no-print" },
    h(
      "div",
      { class: "heading" },
      gearTitle(list),
      free &&
        button("Add", add, {
          icon: "plus",
          class: "quiet small",
          "aria-label": `Add ${singular}`,
        }),
    ),
    rows.length > 0 ? h("ul", { class: "rows" }, rows) : h("p", { class: "muted" }, "None."),
  );
}

/**
 * @param {Keys[]} held
 * @param {Keys} piece It joins its namesakes, in a list that counts them.
 * @param {number} [most]
 */
function withOneMore(held, piece, most = 0) {
  /** @param {Keys} other */
  const together = (other) => (other.quantity ?? 1) + (piece.quantity ?? 1);
  const at = held.findIndex((it) => sameName(it.name, piece.name) && together(it) <= most);
  return at < 0 ? [...held, piece] : held.with(at, { ...held[at], quantity: together(held[at]) });
}

/**
 * @param {Keys[]} held
 * @param {string} name
 * @param {number} at Where it was.
 */
function placeOf(held, name, at) {
  return held[at]?.name === name ? at : held.findIndex((piece) => piece.name === name);
}
