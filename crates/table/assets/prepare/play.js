// A campaign's front page: the GM's encounters, or a player's characters, and the fights.

import { api, attempt, here } from "../app/api.js";
import { avatar } from "../app/avatar.js";
import { h, icon } from "../app/dom.js";
import { confirmThen, notices } from "../app/form-dialog.js";
import { subjectOf } from "../app/portraits.js";
import { textOf } from "../app/forms.js";
import { button, dialog, menu } from "../app/ui.js";
import { storedEncounterNotes } from "../notes/dialogs.js";
import { documentActions, importFile, startFight } from "./actions.js";
import { empty, heading, linkButton, moreButton, screen } from "./common.js";
import { pickMapFile, readMapFile } from "./encounter/map-file.js";
import { all, objectiveInWords } from "./encounter/scenario.js";
import { invite } from "./invite.js";
import { memberCard, vitals, whose } from "./sheet-parts.js";
import { thumbnail } from "./thumbnail.js";

/** @import { FightSummary, EncounterSummary, PartyMember, CampaignOverview } from "api" */
/** @typedef {CampaignOverview & {fights: FightSummary[], encounters: EncounterSummary[]}} Data */

/** A dungeon has more than a card can hold. */
const MOST_FOES = 6;

screen(load, draw, ["party", "players", "preparation", "fights", "fight-started"]);

/** @returns {Promise<Data>} */
async function load() {
  const [overview, { fights }, { encounters }] = await Promise.all([
    api("GET", ""),
    api("GET", "fights"),
    here.isGm ? api("GET", "encounters") : { encounters: [] },
  ]);
  return { ...overview, fights, encounters };
}

/** @param {Data} data */
function draw(data) {
  const { campaign, fights, you } = data;
  const live = fights.filter(({ over }) => !over);
  const actions = here.isGm && [
    button("Invite players", () => invite(), { icon: "qr" }),
    linkButton("Quick fight", `${here.path}/bestiary`, "swords"),
  ];
  return h(
    "div",
    { class: "page" },
    h(
      "div",
      { class: "banner hero" },
      h("p", { class: "eyebrow" }, campaign.title),
      h("h1", {}, campaign.name),
      actions ? h("div", { class: "row wrap" }, actions) : h("p", {}, `Welcome, ${you.name}.`),
    ),
    live.length > 0 &&
      h("ul", { class: "stack" }, live.slice(0, here.isGm ? undefined : 1).map(liveFight)),
    here.isGm ? forGm(data) : forPlayer(data),
  );
}

/** @param {FightSummary} fight */
function liveFight(fight) {
  const { id, name, round } = fight;
  return h(
    "li",
    { key: id, class: "card row live" },
    h("span", { class: "avatar accent" }, icon("swords")),
    h(
      "div",
      { class: "grow" },
      h("p", { class: "eyebrow" }, round > 0 ? `In play · round ${round}` : "In play"),
      h("h2", {}, name),
    ),
    linkButton(here.isGm ? "Resume" : "Join", `${here.path}/fights/${id}`, "play", "primary"),
    here.isGm && fightMenu(fight),
  );
}

/** @param {FightSummary} fight */
function fightMenu({ id, name }) {
  const warning = `${name} and its log go to the bin, in Settings. The encounter stays.`;
  const run = () =>
    confirmThen("Delete this fight?", warning, "Delete", () =>
      api("DELETE", "fights/{fight}", { path: { fight: id } }),
    );
  return moreButton(`the fight ${name}`, () => [
    { label: "Delete", icon: "bin", danger: true, run },
  ]);
}

/** @param {Data} data */
function forPlayer(data) {
  const mine = data.party.filter(({ yours }) => yours);
  const free = data.party.filter(({ kind, player }) => kind === "character" && player === null);
  /** @param {PartyMember[]} members */
  const cards = (members) =>
    h(
      "ul",
      { class: "cards" },
      members.map((it) => memberCard(it, data, it.yours && icon("right"))),
    );
  if (mine.length === 0) {
    return [
      heading(
        "h2",
        "Who will you play?",
        linkButton("Make a character", `${here.path}/party/new`, "plus", "primary"),
      ),
      cards(free),
    ];
  }
  return [
    heading("h2", mine.length > 1 ? "Your characters" : "Your character"),
    cards(mine),
    data.fights.every(({ over }) => over) &&
      h(
        "p",
        { class: "notice accent" },
        icon("info"),
        "You are ready. When the GM starts a fight, this page will take you to it.",
      ),
  ];
}

/** @param {Data} data */
function forGm(data) {
  const past = data.fights.filter(({ over }) => over);
  /** @param {Event} event */
  const add = (event) =>
    menu(event, [
      { label: "Start from nothing", icon: "edit", run: () => attempt(() => create({})) },
      { label: "Copy an example", icon: "book", run: () => attempt(examples) },
      { label: "Import a TOML file", icon: "upload", run: () => importFile() },
      { label: "Import a Universal VTT map", icon: "map", run: () => pickMapFile(createFromMap) },
    ]);
  return h(
    "div",
    { class: "with-aside" },
    h(
      "section",
      { class: "stack" },
      heading("h2", "Encounters", button("New encounter", add, { icon: "plus" })),
      data.encounters.length > 0
        ? h("ul", { class: "cards" }, data.encounters.map(encounterCard))
        : h(
            "div",
            { class: "card" },
            empty(
              "map",
              "No encounters yet",
              "Build one, or pick foes from the bestiary and fight at once.",
            ),
          ),
    ),
    h(
      "aside",
      { class: "stack" },
      heading("h2", "Party", linkButton("Add", `${here.path}/party/new`, "plus", "quiet")),
      data.party.length > 0
        ? h(
            "ul",
            { class: "card rows" },
            data.party.map((member) => memberRow(member, data)),
          )
        : h(
            "p",
            { class: "card muted" },
            "Nobody yet. Invite the players, and they can make their own characters.",
          ),
      past.length > 0 && [
        heading("h2", "Past fights"),
        h("ul", { class: "card rows" }, past.map(pastFight)),
      ],
    ),
  );
}

/**
 * @param {PartyMember} member
 * @param {CampaignOverview} overview
 */
function memberRow(member, overview) {
  const { id, kind, name, sheet } = member;
  return h(
    "li",
    { key: id, class: "linked" },
    avatar(name, kind === "follower" ? "heroes" : "", subjectOf(id)),
    h(
      "div",
      { class: "grow" },
      h("h3", {}, h("a", { class: "cover", href: `${here.path}/party/${id}` }, name)),
      h("p", { class: "muted small" }, whose(member, overview)),
    ),
    vitals({ ...sheet, tracks: sheet.figures ? [] : sheet.tracks.slice(0, 1) }),
  );
}

/** @param {FightSummary} fight */
function pastFight(fight) {
  const link = h("a", { class: "cover grow", href: `${here.path}/fights/${fight.id}` }, fight.name);
  return h("li", { key: fight.id, class: "linked" }, link, fightMenu(fight));
}

/** @param {EncounterSummary} encounter */
function encounterCard(encounter) {
  const { id, name, body, foes } = encounter;
  const href = `${here.path}/encounters/${id}`;
  const description = textOf(body, "description");
  const goals = all(body, "objective").filter(({ side }) => side !== "foes");
  return h(
    "li",
    { key: id, class: "card tile linked" },
    thumbnail(encounter),
    h(
      "div",
      { class: "stack" },
      h("h3", {}, h("a", { class: "cover", href }, name)),
      description && h("p", { class: "muted small clamped" }, description),
      h(
        "p",
        { class: "tags" },
        goals.map((goal) => h("span", { class: "badge accent label" }, objectiveInWords(goal))),
        body.fog === true && h("span", { class: "badge" }, icon("eye-off"), "Fog"),
        foes.slice(0, MOST_FOES).map((foe) => h("span", { class: "badge foes" }, foe)),
        foes.length > MOST_FOES &&
          h("span", { class: "badge foes" }, `${foes.length - MOST_FOES} more`),
        foes.length === 0 && h("span", { class: "badge" }, "No foes"),
      ),
      h(
        "div",
        { class: "row foot" },
        button("Start", () => startFight(id, { seen: [encounter] }), {
          icon: "play",
          class: "primary",
          "aria-label": `Start ${name}`,
        }),
        h("a", { class: "button quiet", href }, "Edit"),
        h("span", { class: "grow" }),
        moreButton(name, () => [
          { label: "Notes", icon: "note", run: () => storedEncounterNotes(id) },
          ...Object.values(documentActions(encounter)),
        ]),
      ),
    ),
  );
}

/** @param {{example?: string}} source */
async function create(source) {
  const { id } = await api("POST", "encounters", { body: source });
  location.assign(`${here.path}/encounters/${id}`);
}

/** @param {File} file */
async function createFromMap(file) {
  const imported = await readMapFile(file);
  if (!imported) return;
  const { name, map, walls, windows, doors, picture, warnings } = imported;
  await attempt(async () => {
    const body = { name, map, walls, windows, doors };
    const { id } = await api("POST", "encounters", { body: { body } });
    await api("PATCH", "documents/{id}", { path: { id }, body: { staging: { picture } } });
    const open = () => location.assign(`${here.path}/encounters/${id}`);
    if (warnings.length === 0) open();
    else dialog(`Imported ${name}`, () => notices(warnings, "warn"), { onclose: open });
  });
}

async function examples() {
  const { examples } = await api("GET", "examples");
  const rows = examples.map(({ example, name, description }) =>
    h(
      "li",
      {},
      h("div", { class: "grow" }, h("h3", {}, name), h("p", { class: "muted small" }, description)),
      button("Copy", () => attempt(() => create({ example })), { "aria-label": `Copy ${name}` }),
    ),
  );
  dialog("Examples", () => h("ul", { class: "rows" }, rows));
}
