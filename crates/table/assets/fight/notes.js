// The GM's notes on a fight's encounter, its rooms and its creatures.

import { encounterNotes } from "../notes/dialogs.js";
import { noteField, watchNotes } from "../notes/notes.js";
import { cast } from "./cast.js";
import { screen, update } from "./screen.js";

/** @import { FighterView } from "api" */

watchNotes(() => update());

export function fightNotes() {
  return encounterNotes(screen.state.name, () => {
    const { scene, fighters } = screen.state;
    const heroes = fighters.filter(({ side }) => side === "heroes");
    const trodden = new Set(heroes.flatMap(({ squares }) => squares.map(String)));
    const rooms = (scene?.zones ?? []).map(({ name, squares }) => ({
      name,
      isEntered: squares.some((square) => trodden.has(String(square))),
    }));
    const foes = fighters.filter(({ side }) => side === "foes");
    const creatures = foes.flatMap(({ id }) => cast.subjects[id] ?? []);
    return { encounter: cast.encounter, rooms, creatures };
  });
}

/** @param {FighterView} one */
export const notesOn = ({ id }) =>
  cast.subjects[id]?.map(({ subject, name }) => noteField({ subject }, `Your note on ${name}`));
