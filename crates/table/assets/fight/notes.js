// The GM's notes on a fight's encounter, its rooms and its creatures.

import { encounterNotes } from "../notes/dialogs.js";
import { noteField, watchNotes } from "../notes/notes.js";
import { cast } from "./cast.js";
import { screen, update } from "./screen.js";

/** @import { FighterView } from "api" */

watchNotes(() => update());

/** @param {string} name "Raider 2" has the note of every raider. */
const kindOf = (name) => name.replace(/ \d+$/, "");

export function fightNotes() {
  return encounterNotes(screen.state.name, () => {
    const { scene, fighters } = screen.state;
    const heroes = fighters.filter(({ side }) => side === "heroes");
    const trodden = new Set(heroes.flatMap(({ squares }) => squares.map(String)));
    const rooms = (scene?.zones ?? []).map(({ name, squares }) => ({
      name,
      isEntered: squares.some((square) => trodden.has(String(square))),
    }));
    const foes = fighters.filter(({ side, id }) => side === "foes" && id in cast.subjects);
    const creatures = foes.map(({ id, name }) => ({
      subject: cast.subjects[id],
      name: kindOf(name),
    }));
    return { encounter: cast.encounter, rooms, creatures };
  });
}

/** @param {FighterView} one */
export function noteOn({ id, name }) {
  const subject = cast.subjects[id];
  return subject && noteField({ subject }, `Your note on ${kindOf(name)}`);
}
