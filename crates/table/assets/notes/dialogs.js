// The dialogs in which the GM reads and writes notes.

import { api, attempt } from "../app/api.js";
import { h } from "../app/dom.js";
import { button, dialog } from "../app/ui.js";
import { noteField, notedRooms, syncNotes, watchNotes } from "./notes.js";

/** @import { Child } from "../app/dom.js" */
/**
 * @typedef {object} Contents What there is to write about in an encounter.
 * @property {number | null} encounter Its document, unless it was never stored.
 * @property {{name: string, isEntered?: boolean}[]} rooms
 * @property {import("api").NamedSubject[]} creatures
 */

/**
 * @param {string} name
 * @param {(redraw: () => void) => Child} draw
 */
async function open(name, draw) {
  await syncNotes();
  const hint = h("p", { class: "muted small" }, "Only you see these. They save as you type.");
  const onclose = () => {
    stop();
    void syncNotes();
  };
  const shown = dialog(`Notes on ${name}`, ({ redraw }) => [hint, draw(redraw)], { onclose });
  const stop = watchNotes(shown.redraw);
}

/**
 * @param {string} subject
 * @param {string} name
 */
export const creatureNotes = (subject, name) => open(name, () => noteField({ subject }, "Note"));

/**
 * @param {string} name
 * @param {() => Contents} contents
 */
export function encounterNotes(name, contents) {
  /** @type {string[]} Rooms that have been named here, and may have no note yet. */
  const named = [];
  return open(name, (redraw) => {
    /** @param {string} room */
    const add = (room) => {
      named.push(room);
      redraw();
    };
    const { encounter, rooms, creatures } = contents();
    const kinds = new Map(creatures.map(({ subject, name }) => [subject, name]));
    const fields = [...kinds].map(([subject, name]) => noteField({ subject }, name));
    return [
      encounter !== null && placeFields(encounter, rooms, named, add),
      group("Creatures", fields),
    ];
  });
}

/**
 * @param {number} encounter
 * @param {Contents["rooms"]} zones
 * @param {string[]} named
 * @param {(room: string) => void} add
 */
function placeFields(encounter, zones, named, add) {
  const subject = `document:${encounter}`;
  // A field must not go from under the GM who has just emptied it.
  named.push(...notedRooms(subject).filter((room) => !named.includes(room)));
  const entered = zones.filter(({ isEntered }) => isEntered).map(({ name }) => name);
  const all = new Set([...zones.map(({ name }) => name), ...named]);
  const others = [...all].filter((room) => !entered.includes(room));
  return [
    entered.map((room) => noteField({ subject, room }, room, "The party is here")),
    noteField({ subject }, "The encounter"),
    group("Rooms", [...others.map((room) => noteField({ subject, room }, room)), roomAdder(add)]),
  ];
}

/** @param {(room: string) => void} add */
function roomAdder(add) {
  /** @param {Event} event */
  const submit = ({ target }) => {
    const box = target instanceof Element && target.parentElement?.querySelector("input");
    if (!box || !box.value.trim()) return;
    const room = box.value.trim();
    box.value = "";
    add(room);
    const fields = box.closest("dialog")?.querySelectorAll("textarea") ?? [];
    [...fields].find(({ dataset }) => dataset.note?.endsWith(` ${room}`))?.focus();
  };
  const input = h("input", {
    "aria-label": "A room’s name",
    placeholder: "A room’s name",
    maxlength: 100,
    onkeydown: (/** @type {KeyboardEvent} */ event) => {
      if (event.key !== "Enter") return;
      event.preventDefault();
      submit(event);
    },
  });
  return h("div", { key: "adder", class: "row" }, input, button("Add the room", submit));
}

/**
 * @param {string} title
 * @param {Child[]} fields
 */
const group = (title, fields) =>
  fields.length > 0 && [h("h3", { key: title, class: "eyebrow" }, title), fields];

/**
 * For an encounter as it is stored.
 * @param {number} id
 */
export async function storedEncounterNotes(id) {
  const path = { id };
  const loaded = await attempt(() =>
    Promise.all([
      api("GET", "documents/{id}", { path }),
      api("GET", "encounters/{id}/layout", { path }),
    ]),
  );
  if (!loaded) return;
  const [{ name, body }, { heroes, foes }] = loaded;
  const rooms = Array.isArray(body.zones) ? body.zones : [];
  const creatures = [...foes, ...heroes].flatMap((entry) => entry?.subjects ?? []);
  await encounterNotes(name, () => ({ encounter: id, rooms, creatures }));
}
