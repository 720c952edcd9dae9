// The bestiary: finding and editing creatures, and picking some for a fight at once.

import { api, attempt, url } from "../app/api.js";
import { h } from "../app/dom.js";
import { draft } from "../app/drafts.js";
import { segments } from "../app/fields.js";
import { highest, loadVocabulary, textOf } from "../app/forms.js";
import { button, menu } from "../app/ui.js";
import { titled } from "../app/words.js";
import { creatureNotes } from "../notes/dialogs.js";
import { documentActions, download, importFile, startFight } from "./actions.js";
import { cardHeading, entryCard, originBadges } from "./bestiary-lists.js";
import { empty, heading, linkButton, matches, screen, searchBox, stepper } from "./common.js";
import { edit } from "./editor.js";
import { portraitButton } from "./portrait/dialog.js";
import { statBlock } from "./sheet-parts.js";
import { importCreatures } from "./spreadsheet.js";

/** @import { BestiaryEntry } from "api" */

/** More than this are found by searching. */
const MAX_SHOWN = 120;
const CREATURES = "creatures";

let query = "";
const [keptPicks, asMobs] = [draft("picked"), draft("as mobs")];
/** @type {Map<string | number, number>} */
const picked = new Map(keptPicks.read());
const { fighter: fields, gear } = await loadVocabulary();
const hasMobs = fields.some(({ key }) => key === "mob");
/** The lists that it has beside the creatures. The address's part says which is shown. */
const otherLists = Object.keys(gear).filter((list) => !gear[list].carried);
const page = screen(load, draw, ["preparation"]);
addEventListener("hashchange", page.refresh);

async function load() {
  const list = otherLists.find((list) => location.hash === `#${list}`);
  if (!list) return api("GET", "bestiary");
  const [vocabulary, { documents }] = await Promise.all([
    loadVocabulary(),
    api("GET", "documents"),
  ]);
  return { list, vocabulary, documents };
}

/** @param {Awaited<ReturnType<typeof load>>} data */
function draw(data) {
  if ("creatures" in data) return drawCreatures(data);
  const { list, vocabulary } = data;
  const { known, singular } = vocabulary.gear[list];
  const found = known.filter((it) => matches(query, it.name, it.description, it.summary));
  const add = () => edit(`New ${singular}`, vocabulary, { kind: "gear", body: { list } });
  return h(
    "div",
    { class: "page" },
    heading("h1", "Bestiary", button(`New ${singular}`, add, { icon: "plus", class: "primary" })),
    finder(list),
    found.length > 0
      ? h(
          "ul",
          { class: "cards" },
          found.map((entry) => entryCard(list, entry, data)),
        )
      : empty("search", `No ${singular} matches`, "Try another word, or make one."),
  );
}

/** @param {string} shown Which list. */
function finder(shown) {
  const lists = [CREATURES, ...otherLists];
  /** @param {string} list */
  const show = (list) => {
    query = "";
    location.hash = list;
  };
  return [
    lists.length > 1 &&
      segments(
        "Lists",
        lists.map((list) => [titled(list), list]),
        shown,
        show,
        { key: "lists" },
      ),
    searchBox(`Search ${shown}`, query, (text) => {
      query = text;
      page.redraw();
    }),
  ];
}

/** @param {BestiaryEntry} creature What it is picked by, which a rename leaves alone. */
const idOf = ({ use, document }) => document?.id ?? use;

/** @param {{creatures: BestiaryEntry[]}} data */
function drawCreatures({ creatures }) {
  const found = creatures
    .filter(({ name, description, body }) =>
      matches(query, name, description, textOf(body, "nature")),
    )
    .toSorted((one, other) => Number(!one.document) - Number(!other.document));
  /** @param {Event} event */
  const transfer = (event) =>
    menu(event, [
      { label: "Import a pack (TOML)", icon: "upload", run: () => importFile() },
      {
        label: "Export a spreadsheet (CSV)",
        icon: "download",
        run: () => download(url("GET", "bestiary/export", { query: { format: "csv" } })),
      },
      {
        label: "Export your own as a pack",
        icon: "download",
        run: () => download(url("GET", "bestiary/export", { query: { format: "toml" } })),
      },
    ]);
  return h(
    "div",
    { class: "page" },
    heading(
      "h1",
      "Bestiary",
      linkButton("Gear and traits", "settings#gear", "spark"),
      button("Import", importCreatures, { icon: "upload" }),
      button("New creature", () => open("New creature", { kind: "creature", body: {} }), {
        icon: "plus",
        class: "primary",
      }),
      button("More for the bestiary", transfer, { icon: "more", class: "icon-only more" }),
    ),
    finder(CREATURES),
    found.length > 0
      ? h("ul", { class: "cards" }, found.slice(0, MAX_SHOWN).map(card))
      : empty("search", "No creature matches", "Try another word, or make one."),
    found.length > MAX_SHOWN &&
      h("p", { class: "muted" }, `Search to find the other ${found.length - MAX_SHOWN}.`),
    lineUp(creatures.filter((creature) => picked.has(idOf(creature)))),
  );
}

/**
 * @param {string} title
 * @param {Parameters<typeof edit>[2]} doc
 */
function open(title, doc) {
  attempt(async () => edit(title, await loadVocabulary(), doc));
}

/** @param {BestiaryEntry} creature */
function card(creature) {
  const { use, subject, name, description, body, sheet, document } = creature;
  const count = picked.get(idOf(creature)) ?? 0;
  /** @param {number} to */
  const set = (to) => {
    if (to > 0) picked.set(idOf(creature), to);
    else picked.delete(idOf(creature));
    keptPicks.write([...picked]);
    page.redraw();
  };
  // Once its numbers are changed they are no longer the author's or ours.
  const own = { ...body, origin: undefined };
  const notes = { label: "Notes", icon: "note", run: () => creatureNotes(subject, name) };
  const actions = () =>
    document
      ? [
          { label: "Edit", icon: "sliders", run: () => open(`Edit ${name}`, document) },
          notes,
          ...Object.values(documentActions(document)),
        ]
      : [
          {
            label: "Edit for this campaign",
            icon: "sliders",
            run: () => open(`Edit ${name}`, { kind: "creature", body: own, shadows: true }),
          },
          notes,
          {
            label: "Make a copy",
            icon: "copy",
            run: () =>
              open("New creature", { kind: "creature", body: { ...own, name: `${name} 2` } }),
          },
        ];
  return h(
    "li",
    { key: use, class: count > 0 ? "card stack creature chosen" : "card stack creature" },
    cardHeading(name, description, actions, portraitButton(subject, name, "foes")),
    statBlock(sheet),
    h(
      "div",
      { class: "row foot" },
      h(
        "p",
        { class: "tags grow" },
        originBadges(body, document),
        sheet.figures && h("span", { class: "badge" }, `Mob of ${sheet.figures}`),
        Number(body.size) > 1 && h("span", { class: "badge" }, `Size ${body.size}`),
      ),
      count > 0
        ? stepper(name, count, set, { max: highest(fields, "count") })
        : button("Add", () => set(1), {
            icon: "plus",
            class: "small",
            "aria-label": `Add ${name} to the fight`,
          }),
    ),
  );
}

/** @param {BestiaryEntry[]} creatures */
function lineUp(creatures) {
  if (creatures.length === 0) return undefined;
  const foes = creatures.map((it) => ({ ...it, count: Number(picked.get(idOf(it))) }));
  const words = foes
    .map(({ name, count }) => (count === 1 ? name : `${count} × ${name}`))
    .join(", ");
  const several = foes.some(({ count }) => count > 1);
  /** @param {(id: number) => unknown} then */
  const prepare = (then) =>
    attempt(async () => {
      const entries = foes.map(({ use, body, count }) =>
        count === 1 ? { use } : { use, [asMobs.read() && !body.mob ? "mob" : "count"]: count },
      );
      const body = { name: [...words].slice(0, 90).join(""), foes: entries };
      const { id } = await api("POST", "encounters", { body: { body } });
      keptPicks.clear();
      await then(id);
    });
  const onchange = () => asMobs.write(!asMobs.read());
  /** @param {number} id */
  const build = (id) => location.assign(`encounters/${id}`);
  /** @param {number} id If it cannot start, the builder says what it lacks. */
  const fight = async (id) => (await startFight(id)) || build(id);
  return h(
    "section",
    { key: "line-up", class: "card line-up", "aria-label": "Quick fight" },
    h(
      "div",
      { class: "grow" },
      h("p", { class: "eyebrow" }, "The party against"),
      h("b", {}, words),
    ),
    hasMobs &&
      several &&
      h(
        "label",
        { class: "row" },
        h("input", {
          type: "checkbox",
          role: "switch",
          class: "switch",
          checked: asMobs.read(),
          onchange,
        }),
        "As mobs",
      ),
    h(
      "div",
      { class: "row" },
      button("Prepare", () => prepare(build), {
        icon: "map",
      }),
      button("Fight", () => prepare(fight), { icon: "swords", class: "primary" }),
    ),
  );
}
