// The forms for a door, a zone and each kind of object.

import { offering } from "../../app/controls.js";
import { h } from "../../app/dom.js";
import { form, only, without } from "../../app/forms.js";
import { sameName } from "../../app/words.js";
import { conflict } from "../conflicts.js";
import { entryDialog } from "./entry-dialog.js";
import { heldBy, lootForm, portableLists } from "./loot.js";
import { editAndTell, takeOut } from "./removing.js";
import { all, freeName, labelOf, mentionsOf, rename, rivalsOf } from "./scenario.js";
import { inPlainWords } from "./wording.js";

/** @import { Phrase, Vocabulary } from "api" */
/** @import { Field, Keys } from "../../app/forms.js" */
/** @import { Kind } from "./scenario.js" */
/** @typedef {import("./draft.js").Draft} Draft */

/** These are set on the map. */
const PLACE = ["at", "from", "to", "squares"];

/**
 * The keys of an entry in one of an encounter's lists.
 * @param {Vocabulary} vocabulary
 * @param {string} list
 */
export function fieldsIn(vocabulary, list) {
  const [{ shape }] = only(vocabulary.encounter, [list]);
  return shape.type === "list" && shape.of.type === "table"
    ? shape.of.fields.map(inPlainWords)
    : [];
}

/**
 * Every door, to choose from. One with no name stands as its ends, until `doorNamed` gives it one.
 * @param {Keys} body
 * @returns {Phrase[]}
 */
export const doorChoices = (body) =>
  all(body, "door").map((door) => ({
    key: door.name || endsOf(door),
    words: labelOf("door", door),
  }));

/** @param {Keys} door */
const endsOf = ({ from, to }) => `${from.join(" x ")} to ${to.join(" x ")}`.replaceAll(".", "p");

/**
 * @param {Keys} body
 * @param {string} choice One of `doorChoices`. Anything else comes back as it is.
 * @returns {string}
 */
export function doorNamed(body, choice) {
  const door = all(body, "door").find((door) => !door.name && endsOf(door) === choice);
  return door ? (door.name = freeName(body, "door")) : choice;
}

/** @type {(body: Keys, kind: Kind) => string[]} */
export const namesOf = (body, kind) => all(body, kind).map(({ name }) => name);

/**
 * Offers a list wherever a key names something.
 * @param {Field} field
 * @param {Draft} draft
 * @param {Vocabulary} vocabulary
 * @returns {Field}
 */
function withChoices(field, draft, vocabulary) {
  const { key, shape, mentions } = field;
  const { body, layout } = draft;
  if (key === "challenge") return offering(field, namesOf(body, "challenge"), "None");
  if (key === "doors") return offering(field, doorChoices(body));
  if (field.effects_of) return field;
  const list = mentions ?? (shape.type === "table" && shape.list);
  if (list) {
    const fighters = [...layout.heroes, ...layout.foes].map((entry) => entry?.body ?? {});
    const holders = [...all(body, "chest"), ...all(body, "pile"), ...fighters];
    const held = holders.flatMap((holder) => heldBy(holder, list, vocabulary));
    const names = [...held, ...vocabulary.gear[list].known].map(({ name }) => name);
    return offering(field, names, "None");
  }
  if (shape.type !== "list" || shape.of.type !== "table") return field;
  const fields = shape.of.fields.map((inner) => withChoices(inner, draft, vocabulary));
  return { ...field, shape: { ...shape, of: { ...shape.of, fields } } };
}

/**
 * @param {Draft} draft
 * @param {Vocabulary} vocabulary
 * @param {Kind} kind
 * @param {number | Keys} subject Its place in its list, or the keys that a new one starts with.
 */
export function editThing(draft, vocabulary, kind, subject) {
  const [list, gear] = [`${kind}s`, portableLists(vocabulary)];
  const own = without(fieldsIn(vocabulary, list), PLACE);
  const label = typeof subject === "number" && labelOf(kind, all(draft.body, kind)[subject]);
  entryDialog(draft, list, subject, {
    title: label ? `Edit ${label}` : `New ${kind}`,
    draw(values, redraw) {
      const fields = without(own, gear).map((field) => withChoices(field, draft, vocabulary));
      const lacksDoors = kind === "lever" && all(draft.body, "door").length === 0;
      return [
        form(fields, values, redraw, vocabulary),
        only(own, gear).length > 0 && lootForm(values, redraw, vocabulary),
        lacksDoors && h("p", { class: "notice" }, "There are no doors yet for it to work."),
      ];
    },
    prepare(thing, was) {
      const { body } = draft;
      const rival = rivalsOf(body, kind).find((it) => it !== was && sameName(it.name, thing.name));
      if (rival) throw conflict(`The name ${rival.name} is taken: choose another.`);
      if (was?.name && !thing.name && mentionsOf(body, kind, was.name).length > 0)
        throw conflict("It needs a name, since a lever or a wave names it.");
      if (was?.name && thing.name !== was.name) rename(body, kind, was.name, thing.name);
      thing.doors &&= thing.doors.map((/** @type {string} */ door) => doorNamed(body, door));
    },
    remove: (at) => editAndTell(draft, (body) => takeOut(body, kind, at)),
  });
}
