// The GM's dialogs: late arrivals, reinforcements, house rules and calling an end.

import { api, attempt } from "../app/api.js";
import { h } from "../app/dom.js";
import { segments } from "../app/fields.js";
import { form, loadVocabulary, only } from "../app/forms.js";
import { replacing } from "../app/merge.js";
import { keysOf } from "../app/objects.js";
import { button, dialog } from "../app/ui.js";
import { ENDINGS } from "../app/words.js";
import { screen } from "./screen.js";
import { gmChange, path, send } from "./server.js";

/** @import { BestiaryEntry, Side } from "api" */

export async function bringIn() {
  const reply = await attempt(() => api("GET", "fights/{fight}/absentees", { path }));
  if (!reply) return;
  dialog("Bring in one of the party", ({ close }) => {
    if (reply.absentees.length === 0) return h("p", {}, "The whole party is in this fight.");
    const rows = reply.absentees.map((member) =>
      recruit(member, async () => (await send({ do: "bring-in", member: member.id })) && close()),
    );
    return h("ul", { class: "recruits", style: { height: "auto" } }, rows);
  });
}

/**
 * @param {{name: string, summary: string}} who
 * @param {() => unknown} add
 */
function recruit({ name, summary }, add) {
  return h(
    "li",
    { key: name, class: "row" },
    h("div", { class: "grow" }, h("b", {}, name), h("p", { class: "muted small" }, summary)),
    button("Add", add, { icon: "plus", class: "small", "aria-label": `Add ${name}` }),
  );
}

export async function reinforce() {
  const loaded = await attempt(() => Promise.all([api("GET", "bestiary"), loadVocabulary()]));
  if (!loaded) return;
  const [{ creatures }, vocabulary] = loaded;
  const hasMobs = vocabulary.fighter.some(({ key }) => key === "mob");
  const wanted = {
    words: "",
    number: "1",
    side: /** @type {Side} */ ("foes"),
    hidden: false,
    unaware: false,
    mob: false,
  };
  const canBeUnaware = () => Boolean(screen.state.scene) && wanted.side === "foes";
  dialog("Reinforcements", ({ close, redraw }) => {
    /** @param {Partial<typeof wanted>} changes */
    const set = (changes) => {
      Object.assign(wanted, changes);
      redraw();
    };
    /** @param {BestiaryEntry} creature */
    const bring = async ({ use }) => {
      const { number, side, hidden, mob } = wanted;
      const unaware = (canBeUnaware() && wanted.unaware) || undefined;
      const entry = { use, hidden, unaware, [mob ? "mob" : "count"]: Number(number) };
      if (await send({ do: "reinforce", entry, side })) close();
    };
    /** @type {(label: string, key: "hidden" | "unaware" | "mob") => Node} */
    const toggle = (label, key) =>
      h(
        "label",
        { key, class: "row" },
        h("input", {
          type: "checkbox",
          class: "switch",
          checked: wanted[key],
          onchange: () => set({ [key]: !wanted[key] }),
        }),
        label,
      );
    /** @type {(key: "words" | "number", props: object) => Node} */
    const input = (key, props) =>
      h("input", {
        ...props,
        value: wanted[key],
        oninput: (/** @type {{target: HTMLInputElement}} */ { target }) =>
          set({ [key]: target.value }),
      });
    /** @type {[string, Side][]} */
    const sides = [
      ["With the foes", "foes"],
      ["With the heroes", "heroes"],
    ];
    const found = creatures.filter(({ name, description }) =>
      `${name} ${description}`.toLowerCase().includes(wanted.words.toLowerCase()),
    );
    const rows = found.map((creature) => recruit(creature, () => bring(creature)));
    return [
      segments("Side", sides, wanted.side, (side) => set({ side })),
      h(
        "div",
        { class: "row wrap toggles" },
        h(
          "label",
          { class: "row how-many" },
          "How many",
          input("number", { type: "number", min: 1 }),
        ),
        toggle("Hidden", "hidden"),
        canBeUnaware() && toggle("Unaware", "unaware"),
        hasMobs && toggle("As one mob", "mob"),
      ),
      input("words", {
        type: "search",
        placeholder: "Search the bestiary",
        "aria-label": "Search the bestiary",
      }),
      h(
        "ul",
        { class: "recruits" },
        rows.length > 0 ? rows : h("li", { class: "muted" }, "No creature fits."),
      ),
    ];
  });
}

export async function houseRules() {
  const loaded = await attempt(() =>
    Promise.all([api("GET", "fights/{fight}/setup", { path }), loadVocabulary()]),
  );
  if (!loaded) return;
  const [setup, vocabulary] = loaded;
  const rules = { ...Object(setup.rules) };
  const fields = only(vocabulary.encounter, vocabulary.forms.fight_terms);
  const first = Object.fromEntries(fields.map(({ key }) => [key, setup[key]]));
  const terms = structuredClone(first);
  /** @type {Parameters<typeof dialog>[1]} */
  const draw = ({ close, redraw }) => {
    /** @param {Event} event */
    const onsubmit = async (event) => {
      event.preventDefault();
      // Only what was touched, in case another window has changed the rest.
      const keys = { ...replacing(first, terms), rules: replacing(Object(setup.rules), rules) };
      if (await gmChange({ change: "terms", keys })) close();
    };
    return h(
      "form",
      { class: "stack", onsubmit },
      form(vocabulary.switches, rules, redraw, vocabulary),
      form(fields, terms, redraw, vocabulary),
      h("div", { class: "dialog-actions" }, h("button", { class: "button primary" }, "Save")),
    );
  };
  dialog("House rules for this fight", draw, { tables: [rules, terms] });
}

export function endFight() {
  dialog("End the fight", ({ close }) =>
    keysOf(ENDINGS).map((ending) =>
      button(ENDINGS[ending], async () => (await gmChange({ change: "end", ending })) && close(), {
        class: "large",
      }),
    ),
  );
}
