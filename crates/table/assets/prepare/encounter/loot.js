// The gear in a chest or a pile. Known gear is kept by name, so that it follows the original.

import { h } from "../../app/dom.js";
import { highest } from "../../app/forms.js";
import { button } from "../../app/ui.js";
import { sameName, titled } from "../../app/words.js";
import { stepper } from "../common.js";
import { pickGear } from "../picker.js";
import { withQuantity } from "../sheet-parts.js";
import { setList } from "./scenario.js";

/** @import { Vocabulary } from "api" */
/** @import { Keys } from "../../app/forms.js" */

/** @type {(piece: Keys | string) => Keys} */
const asTable = (piece) => (typeof piece === "string" ? { use: piece } : piece);

/**
 * What some keys hold of one list, with what each piece leaves to the gear that it uses.
 * @param {Keys} holder
 * @param {string} list
 * @param {Vocabulary} vocabulary
 * @returns {{name: string, quantity: number}[]}
 */
export function heldBy(holder, list, vocabulary) {
  return Array.from(holder[list] ?? [], asTable).map(({ use, name, quantity }) => {
    const known = vocabulary.gear[list].known.find(({ id }) => sameName(id, use));
    return {
      name: name ?? known?.name ?? titled(use ?? ""),
      quantity: quantity ?? known?.body.quantity ?? 1,
    };
  });
}

/** @param {Vocabulary} vocabulary The lists of gear that can lie about. */
export const portableLists = ({ gear }) => Object.keys(gear).filter((list) => gear[list].portable);

/**
 * "Small key", "Coins × 30".
 * @param {Keys} holder
 * @param {Vocabulary} vocabulary
 */
export const lootInWords = (holder, vocabulary) =>
  portableLists(vocabulary)
    .flatMap((list) => heldBy(holder, list, vocabulary))
    .map(withQuantity);

/**
 * @param {Keys} holder Edited in place.
 * @param {() => void} changed
 * @param {Vocabulary} vocabulary
 */
export function lootForm(holder, changed, vocabulary) {
  const lists = portableLists(vocabulary).map((list) => {
    const gear = vocabulary.gear[list];
    const [held, max] = [heldBy(holder, list, vocabulary), highest(gear.fields, "quantity")];
    /** @type {(Keys | string)[]} */
    const pieces = holder[list] ?? [];
    /** @param {(Keys | string)[]} pieces */
    const set = (pieces) => {
      setList(holder, list, pieces);
      changed();
    };
    /** @type {(at: number, quantity: number) => void} */
    const count = (at, quantity) => set(pieces.with(at, { ...asTable(pieces[at]), quantity }));
    /** @type {(name: string, piece: Keys | string) => void} */
    const add = (name, piece) => {
      const at = held.findIndex((it) => sameName(it.name, name) && it.quantity < (max ?? 0));
      if (at < 0) set([...pieces, piece]);
      else count(at, held[at].quantity + 1);
    };
    const rows = held.map(({ name, quantity }, at) =>
      h(
        "li",
        { key: `${list} ${at}` },
        h("b", { class: "grow" }, name),
        max && stepper(`Number of ${name}`, quantity, (to) => count(at, to), { min: 1, max }),
        button(`Remove ${name}`, () => set(pieces.toSpliced(at, 1)), {
          icon: "close",
          class: "quiet small icon-only",
        }),
      ),
    );
    const choose = () =>
      pickGear(
        list,
        gear,
        ({ id, name }) => add(name, id),
        (name) => add(name, { name }),
      );
    return { rows, more: button(`Add ${gear.singular}`, choose, { icon: "plus", class: "small" }) };
  });
  return h(
    "fieldset",
    { key: "loot", class: "field loot" },
    h("legend", {}, "Holds"),
    h(
      "ul",
      { class: "rows" },
      lists.map(({ rows }) => rows),
    ),
    h(
      "div",
      { class: "row wrap" },
      lists.map(({ more }) => more),
    ),
  );
}
