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
 */
export function pick(title, entries, picked) {
  let query = "";
  dialog(title, ({ close, redraw }) => {
    /** @param {Entry} entry */
    const row = (entry) => {
      const onclick = () => {
        close();
        picked(entry);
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
    return [
      searchBox("Search", query, (text) => {
        query = text;
        redraw();
      }),
      h(
        "div",
        { class: "picks" },
        found.slice(0, 200).map(row),
        found.length === 0 && h("p", { class: "muted" }, "Nothing matches."),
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
