// A fighter's part in the scenario: when it arrives, what it guards, and whether it is awake.

import { control, offering } from "../../app/controls.js";
import { h, icon } from "../../app/dom.js";
import { field } from "../../app/fields.js";
import { form, highest, only } from "../../app/forms.js";
import { assignKey } from "../../app/objects.js";
import { entryDialog } from "./entry-dialog.js";
import { doorChoices, doorNamed, namesOf } from "./things.js";
import { inPlainWords } from "./wording.js";

/** @import { Side, Vocabulary } from "api" */
/** @import { Keys } from "../../app/forms.js" */

/** Stands among the names for any round. No name can be only a space. */
const BY_ROUND = " ";

/** @param {Keys} entry */
export function roleBadges({ arrives, guards, unaware }) {
  const wave = typeof arrives === "number" ? `Round ${arrives}` : `After ${arrives}`;
  return [
    ["skip", arrives && wave],
    ["shield", guards && `Guards ${guards}`],
    ["moon", unaware && "Unaware"],
  ].flatMap(([picture, words]) =>
    words ? h("span", { class: "badge" }, icon(picture), words) : [],
  );
}

/**
 * @param {import("./draft.js").Draft} draft
 * @param {Vocabulary} vocabulary
 * @param {{side: Side, at: number, name: string}} entry
 */
export function editRole(draft, vocabulary, { side, at, name }) {
  const [arrives, guards, unaware] = only(vocabulary.fighter, ["arrives", "guards", "unaware"]);
  const others = draft.layout.fighters.filter(
    (it) => !(it.side === side && "entry" in it && it.entry === at),
  );
  entryDialog(draft, side, at, {
    title: `Arrival and posture of ${name}`,
    draw(values, redraw) {
      const zones = namesOf(draft.body, "zone");
      const cues = [
        { key: BY_ROUND, words: "In a later round" },
        ...doorChoices(draft.body).map(({ key, words }) => ({ key, words: `When ${words} opens` })),
        ...zones.map((key) => ({ key, words: `When a hero enters ${key}` })),
        ...others.map(({ name }) => ({ key: name, words: `When ${name} falls` })),
      ];
      /** @param {unknown} cue */
      const set = (cue) => {
        assignKey(values, "arrives", cue === BY_ROUND ? 2 : cue);
        redraw();
      };
      const isByRound = typeof values.arrives === "number";
      const when = offering(arrives, cues, "From the start");
      const max = highest([arrives], "arrives") ?? 1;
      /** @type {typeof arrives} */
      const round = { ...arrives, key: "round", shape: { type: "number", min: 1, max } };
      /** @type {(label: string, entry: Node) => Node} */
      const labelled = (label, entry) => field(label, entry, { key: label, grow: true });
      return [
        h(
          "div",
          { key: "arrives", class: "row" },
          labelled("Arrives", control(when, isByRound ? BY_ROUND : values.arrives, set)),
          isByRound && labelled("Round", control(round, values.arrives, set)),
        ),
        form(
          [offering(inPlainWords(guards), zones, "Nothing"), unaware],
          values,
          redraw,
          vocabulary,
        ),
      ];
    },
    prepare(entry) {
      if (typeof entry.arrives === "string") entry.arrives = doorNamed(draft.body, entry.arrives);
      entry.unaware ||= undefined;
    },
  });
}
