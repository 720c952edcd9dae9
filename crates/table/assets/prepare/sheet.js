// A character's live sheet.

import "./fight-banner.js";
import { api, attempt, here } from "../app/api.js";
import { h, icon } from "../app/dom.js";
import { loadVocabulary, textOf, titled } from "../app/forms.js";
import { avatar, button, toast } from "../app/ui.js";
import { rollCheck } from "../tray/tray.js";
import { counted, percent } from "../app/words.js";
import { documentActions } from "./actions.js";
import { confirmThen, formDialog, moreButton, pageId, screen, stepper } from "./common.js";
import { edit } from "./editor.js";
import { gearBoughtBy, gearTitle, statValue, whose } from "./sheet-parts.js";
import { pick } from "./picker.js";

/** @import { Body, GrowthOffer, MemberDetails, CampaignOverview, Track } from "api" */
/** @import { Keys } from "../app/forms.js" */

/** Past this many, a track is a number and not a row of marks. */
const MAX_MARKS = 20;
const path = { id: pageId };
const vocabulary = await loadVocabulary();
const page = screen(
  () => Promise.all([api("GET", "documents/{id}", { path }), api("GET", "")]),
  ([member, overview]) => "offers" in member && draw(member, overview),
  ["party", "players"],
);

/** @param {Body<"PATCH", "documents/{id}">} body */
const patch = (body) => api("PATCH", "documents/{id}", { path, body });

let saving = Promise.resolve();

/**
 * Changes the sheet as the server has it now, after any change still on its way.
 * @param {(body: Keys) => Keys} change Gives the keys to set.
 */
function save(change) {
  saving = saving.then(async () => {
    await attempt(async () => {
      const { body, revision } = await api("GET", "documents/{id}", { path });
      await patch({ body: change(body), revision });
    });
    await page.refresh();
  });
}

/**
 * @param {MemberDetails} member
 * @param {CampaignOverview} overview
 */
function draw(member, overview) {
  const { name, sheet, yours } = member;
  document.title = `${name} · Fracas`;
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
    member.deleted &&
      h(
        "div",
        { class: "notice no-print" },
        h("span", { class: "grow" }, `${name} is deleted.`),
        button("Restore", () => attempt(() => api("POST", "documents/{id}/restore", { path })), {
          class: "small",
        }),
      ),
    header(member, overview),
    h(
      "div",
      { class: "stats" },
      sheet.stats.map((stat) => statButton(stat, yours)),
    ),
    h(
      "section",
      { class: "card condition", "aria-label": "Condition" },
      sheet.tracks.map((track) =>
        h(
          "div",
          { class: "track" },
          h("p", { class: "eyebrow" }, `${track.label} ${track.now} of ${track.full}`),
          marks(track, yours, (lost) => save(() => ({ [track.key]: lost }))),
        ),
      ),
      h("div", { class: "numbers" }, numbers),
    ),
    h(
      "div",
      { class: "panels" },
      Object.keys(sheet.gear).map((list) => gearPanel(member, list)),
      growthPanel(member),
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
  const give = (to) => attempt(() => patch({ player: to }));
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
function describe({ name, body }) {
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
  formDialog(
    "Name and story",
    "Save",
    () => fields,
    (entered) => patch({ body: Object.fromEntries(entered) }),
  );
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
 * @param {(lost: number) => void} set
 */
function marks({ label, symbol, now, full }, yours, set) {
  if (full > MAX_MARKS) return yours && stepper(label, now, (to) => set(full - to), { max: full });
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
 */
function gearPanel({ sheet, yours }, list) {
  const { known, singular, bought, wielded } = vocabulary.gear[list];
  // What is bought is under Growth.
  const free = yours && !bought;
  /** @param {(held: Keys[]) => Keys[]} change */
  const alter = (change) => save((body) => ({ [list]: change(body[list] ?? []) }));
  const rows = sheet.gear[list].map((piece, at) => {
    const { name, summary, description, level, quantity, uses } = piece;
    /** @param {Keys} keys */
    const set = (keys) => alter((held) => held.with(at, { ...held[at], ...keys }));
    const draw = {
      label: "Take in hand",
      icon: "sword",
      run: () => alter((held) => [held[at], ...held.toSpliced(at, 1)]),
    };
    const drop = {
      label: "Remove",
      icon: "bin",
      danger: true,
      run: () => alter((held) => held.toSpliced(at, 1)),
    };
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
          level && h("span", { class: "badge" }, `Level ${level}`),
        ),
        h("p", { class: "small" }, titled(summary.slice(0, 1)), summary.slice(1)),
        h("p", { class: "muted small no-print" }, description),
        uses && marks({ ...uses, label: `Uses of ${name}` }, yours, (spent) => set({ spent })),
      ),
      typeof quantity === "number" &&
        (yours
          ? stepper(name, quantity, (quantity) => set({ quantity }))
          : h("b", {}, `× ${quantity}`)),
      free && moreButton(name, () => [wielded && at > 0 && draw, drop], "quiet small"),
    );
  });
  const add = () => pick(`Add to ${list}`, known, ({ body }) => alter((held) => [...held, body]));
  return h(
    "section",
    { key: list, class: "card" },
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

/** @param {MemberDetails} member */
function growthPanel({ offers, sheet, id }) {
  if (offers.length === 0) return undefined;
  const forSale = Object.values(vocabulary.gear).flatMap((list) => (list.bought ? list.known : []));
  /** @param {GrowthOffer} offer */
  const choice = ({ growth, label, cost, refusal }) => {
    const take = async () => {
      const { told } = await api("POST", "party/growth", { body: { growth, characters: [id] } });
      toast(told.join(" "));
    };
    const onclick = () => {
      if (refusal) toast(`${refusal}.`, { bad: true });
      else if (cost === null) attempt(take);
      else confirmThen(`Buy ${label}?`, `It costs ${counted(cost, "point")}.`, "Buy", take);
    };
    const piece = forSale.find(({ id }) => id === gearBoughtBy(growth));
    const price = cost !== null && h("span", { class: "badge" }, counted(cost, "point"));
    return h(
      "button",
      { key: label, type: "button", class: "choice", "aria-disabled": !!refusal, onclick },
      h("span", { class: "row" }, h("b", { class: "grow" }, label), price),
      piece && h("small", {}, piece.summary),
    );
  };
  const open = offers.filter(({ refusal }) => !refusal);
  const closed = offers.filter(({ refusal }) => refusal);
  return h(
    "section",
    { key: "growth", class: "card growth" },
    h(
      "div",
      { class: "heading" },
      h("h2", { class: "row" }, icon("star"), "Growth"),
      typeof sheet.points === "number" &&
        h("span", { class: "badge accent" }, `${counted(sheet.points, "point")} to spend`),
    ),
    h("div", { class: "choices no-print" }, open.map(choice)),
    closed.length > 0 &&
      h(
        "details",
        { class: "no-print" },
        h("summary", { class: "muted" }, `Not yet (${closed.length})`),
        h("div", { class: "choices" }, closed.map(choice)),
      ),
  );
}
