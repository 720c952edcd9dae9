// The dialogs in which the GM reads and writes notes.

import { api, attempt } from "../app/api.js";
import { h } from "../app/dom.js";
import { dialog } from "../app/ui.js";
import { noteField, notedRooms, syncNotes, watchNotes } from "./notes.js";

/** @import { Child } from "../app/dom.js" */
/**
 * @typedef {object} Contents What there is to write about in an encounter.
 * @property {number | null} encounter Its document, unless it was never stored.
 * @property {{name: string, isEntered?: boolean}[]} rooms
 * @property {{subject: string, name: string}[]} creatures
 */

/**
 * @param {string} name
 * @param {() => Child} draw
 */
async function open(name, draw) {
  await syncNotes();
  const hint = h("p", { class: "muted small" }, "Only you see these. They save as you type.");
  const onclose = () => {
    stop();
    void syncNotes();
  };
  const shown = dialog(`Notes on ${name}`, () => [hint, draw()], { onclose });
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
  return open(name, () => {
    const { encounter, rooms, creatures } = contents();
    const kinds = new Map(creatures.toReversed().map(({ subject, name }) => [subject, name]));
    const fields = [...kinds].reverse().map(([subject, name]) => noteField({ subject }, name));
    return [encounter !== null && placeFields(encounter, rooms), group("Creatures", fields)];
  });
}

/**
 * @param {number} encounter
 * @param {Contents["rooms"]} rooms
 */
function placeFields(encounter, rooms) {
  const subject = `document:${encounter}`;
  const gone = notedRooms(subject).filter((room) => !rooms.some(({ name }) => name === room));
  /** @param {boolean} entered */
  const fields = (entered) =>
    rooms
      .filter(({ isEntered = false }) => isEntered === entered)
      .map(({ name }) => noteField({ subject, room: name }, name, entered && "The party is here"));
  return [
    fields(true),
    noteField({ subject }, "The encounter"),
    group("Rooms", [
      ...fields(false),
      ...gone.map((room) => noteField({ subject, room }, room, "No longer on the map")),
    ]),
    rooms.length === 0 &&
      h("p", { class: "muted small" }, "To write about a room, mark it as a zone in the builder."),
  ];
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
  const creatures = [...foes, ...heroes].filter((entry) => entry !== null);
  await encounterNotes(name, () => ({ encounter: id, rooms, creatures }));
}
