// Choosing from a long list, with a search.

import { api, attempt } from "../app/api.js";
import { avatar } from "../app/avatar.js";
import { h, icon } from "../app/dom.js";
import { dialog } from "../app/ui.js";
import { matches, searchBox } from "./common.js";

/** @import { BestiaryEntry, GearList, KnownGear } from "api" */
/** @typedef {{name: string, summary: string, description: string, subject?: string}} Listed */

/**
 * @template {Listed} Entry
 * @param {string} title
 * @param {Entry[]} entries
 * @param {(entry: Entry) => unknown} picked
 * @param {false | ((name: string) => unknown)} [labelled] Takes a name that none of them has.
 * @param {string} [noun] What such a name makes.
 */
export function pick(title, entries, picked, labelled, noun = "label") {
  let query = "";
  dialog(title, ({ close, redraw }) => {
    /** @type {(entry: Listed, take: () => unknown) => Node} */
    const row = (entry, take) => {
      const onclick = () => {
        close();
        take();
      };
      return h(
        "button",
        { type: "button", class: "choice row", onclick },
        entry.subject && avatar(entry.name, "foes", entry.subject),
        h(
          "span",
          { class: "grow" },
          h("b", {}, entry.name),
          h("small", {}, entry.summary),
          h("small", { class: "muted" }, entry.description),
        ),
        icon("plus"),
      );
    };
    const found = entries.filter((it) => matches(query, it.name, it.summary, it.description));
    const name = query.trim();
    const isNew = name && !entries.some((it) => it.name.toLowerCase() === name.toLowerCase());
    const label = {
      name,
      summary: `A new ${noun}, which does nothing by itself.`,
      description: "",
    };
    return [
      searchBox(labelled ? `Search, or type a new ${noun}` : "Search", query, (text) => {
        query = text;
        redraw();
      }),
      h(
        "div",
        { class: "picks" },
        found.slice(0, 200).map((entry) => row(entry, () => picked(entry))),
        labelled && isNew && row(label, () => labelled(name)),
        !labelled && found.length === 0 && h("p", { class: "muted" }, "Nothing matches."),
      ),
    ];
  });
}

/**
 * @param {string} list
 * @param {GearList} gear
 * @param {(piece: KnownGear) => unknown} picked
 * @param {(name: string) => unknown} named Takes a plain thing's name, if the list can have those.
 */
export function pickGear(list, { known, plain, singular }, picked, named) {
  pick(`Add to ${list}`, known, picked, plain && named, singular);
}

/**
 * @param {string} title
 * @param {(creature: BestiaryEntry) => unknown} picked
 */
export function pickCreature(title, picked) {
  attempt(async () => pick(title, (await api("GET", "bestiary")).creatures, picked));
}
