// Choosing from a long list, with a search.

import { api, attempt } from "../app/api.js";
import { h, icon } from "../app/dom.js";
import { dialog } from "../app/ui.js";
import { matches, searchBox } from "./common.js";

/** @import { BestiaryEntry } from "api" */

/**
 * @template {{name: string, summary: string, description: string}} Entry
 * @param {string} title
 * @param {Entry[]} entries
 * @param {(entry: Entry) => unknown} picked
 * @param {false | ((name: string) => unknown)} [labelled] Takes a name that none of them has.
 */
export function pick(title, entries, picked, labelled) {
  let query = "";
  dialog(title, ({ close, redraw }) => {
    /** @type {(entry: {name: string, summary: string, description: string}, take: () => unknown) => Node} */
    const row = (entry, take) => {
      const onclick = () => {
        close();
        take();
      };
      return h(
        "button",
        { type: "button", class: "choice row", onclick },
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
    const label = { name, summary: "A new label, which does nothing by itself.", description: "" };
    return [
      searchBox(labelled ? "Search, or type a new label" : "Search", query, (text) => {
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
 * @param {string} title
 * @param {(creature: BestiaryEntry) => unknown} picked
 */
export function pickCreature(title, picked) {
  attempt(async () => pick(title, (await api("GET", "bestiary")).creatures, picked));
}
