// The form for what a side plays for.

import { control, offering } from "../../app/controls.js";
import { h } from "../../app/dom.js";
import { field } from "../../app/fields.js";
import { form, only } from "../../app/forms.js";
import { replaceKeys } from "../../app/objects.js";
import { conflict } from "../conflicts.js";
import { entryDialog } from "./entry-dialog.js";
import { editAndTell } from "./removing.js";
import { all, objectiveInWords, setList } from "./scenario.js";
import { fieldsIn, namesOf } from "./things.js";

/** @import { Vocabulary } from "api" */
/** @import { Field, Keys } from "../../app/forms.js" */
/** @typedef {import("./draft.js").Draft} Draft */

/** Each goal's key, the keys that it starts with, and what to do if there is nothing to choose. */
const GOALS = [
  { key: "defeat", words: "Defeat", start: { defeat: [] }, lack: "Add an enemy first." },
  { key: "survive", words: "Survive", start: { survive: 5 } },
  { key: "reach", words: "Reach a zone", start: { reach: "" }, lack: "Paint a zone first." },
  {
    key: "hold",
    words: "Hold a zone",
    start: { hold: "", rounds: 3 },
    lack: "Paint a zone first.",
  },
  {
    key: "complete",
    words: "Challenge",
    start: { complete: "" },
    lack: "Add a challenge first.",
  },
];

/** @type {Record<string, string[]>} */
const EXTRA_KEYS = { reach: ["who"], hold: ["rounds"] };

/** @type {Field} */
const GOAL = { key: "goal", help: "", default: "defeat", required: true, shape: { type: "text" } };

/**
 * @param {Draft} draft
 * @param {number} index
 */
export const removeObjective = (draft, index) =>
  editAndTell(draft, (body) => {
    const words = objectiveInWords(all(body, "objective")[index]);
    setList(body, "objectives", all(body, "objective").toSpliced(index, 1));
    return [`Took “${words}” out.`];
  });

/**
 * @param {Draft} draft
 * @param {Vocabulary} vocabulary
 * @param {number} [index] Without it, a new one.
 */
export function editObjective(draft, vocabulary, index) {
  const fields = fieldsIn(vocabulary, "objectives");
  /** @param {Keys} values */
  const goalOf = (values) => GOALS.find(({ key }) => values[key] !== undefined) ?? GOALS[0];
  /** @type {(values: Keys) => Record<string, string[]>} */
  const choices = ({ side = "heroes" }) => {
    const { body, layout } = draft;
    /** @param {boolean} isOwn */
    const fighters = (isOwn) =>
      layout.fighters.filter((it) => (it.side === side) === isOwn).map(({ name }) => name);
    const [zones, complete] = [namesOf(body, "zone"), namesOf(body, "challenge")];
    return { defeat: fighters(false), who: fighters(true), reach: zones, hold: zones, complete };
  };
  entryDialog(draft, "objectives", index ?? {}, {
    title: index === undefined ? "New objective" : "Edit objective",
    draw(values, redraw) {
      const [goal, names] = [goalOf(values), choices(values)];
      /** @param {unknown} key */
      const setGoal = (key) => {
        const start = GOALS.find((it) => it.key === key)?.start;
        replaceKeys(values, { side: values.side, ...structuredClone(start) });
        redraw();
      };
      /** @param {unknown} side Names on one side mean nothing for the other. */
      const setSide = (side) => {
        Object.assign(values, { side, defeat: undefined, who: undefined });
        redraw();
      };
      // The goal is known by its key, so emptying that must not take it away.
      const changed = () => {
        values[goal.key] ??= structuredClone(Reflect.get(goal.start, goal.key));
        redraw();
      };
      const shown = only(fields, [goal.key, ...(EXTRA_KEYS[goal.key] ?? [])]).map((field) => ({
        ...(names[field.key] ? offering(field, names[field.key]) : field),
        required: true,
      }));
      /** @type {(label: string, entry: Node) => Node} */
      const labelled = (label, entry) => field(label, entry, { grow: true });
      return [
        h(
          "div",
          { key: "goal", class: "row" },
          labelled("Side", control(only(fields, ["side"])[0], values.side, setSide)),
          labelled("Goal", control(offering(GOAL, GOALS), goal.key, setGoal)),
        ),
        form(shown, values, changed, vocabulary),
        names[goal.key]?.length === 0 && h("p", { class: "notice" }, goal.lack),
      ];
    },
    prepare(objective) {
      const { key } = goalOf(objective);
      if (key === "defeat" && !objective.defeat?.length) throw conflict("Choose whom to defeat.");
    },
    remove: (at) => removeObjective(draft, at),
  });
}
