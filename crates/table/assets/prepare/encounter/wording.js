// What the scenario's forms call each key. The vocabulary's own help is for those who write files.

/** @import { Field } from "../../app/forms.js" */

/** @type {Record<string, [label: string, help: string]>} */
const WORDS = {
  state: ["Starts", "As usual, it is locked if something unlocks it, and otherwise closed."],
  key: ["Key", "An item that unlocks it, and is used up."],
  challenge: ["Challenge", "Completing this unlocks it, with no key."],
  doors: ["Doors that it works", "A pull opens those that are shut, and shuts the rest."],
  text: ["What it says", ""],
  size: ["Size", "How many squares it covers each way."],
  successes: ["Successes needed", "Those of every attempt add up."],
  attempts: ["Attempts allowed", "Leave it empty for no limit."],
  cost: ["Note on the cost", "For you to apply, such as “ten minutes”."],
  takes: ["Price of an attempt", "Fracas takes this from whoever tries, each time."],
  life: ["Life lost", ""],
  item: ["Item used up", "Nobody can try without one."],
  condition: ["Condition gained", ""],
  "on-failure": ["Only on a failure", "An attempt with any success pays nothing."],
  defeat: ["Whom to defeat", "All of those that you tick."],
  survive: ["Rounds to survive", "Someone must be standing at the end of the last."],
  reach: ["Zone to reach", ""],
  who: ["Who must get there", "With nobody ticked, everyone standing must."],
  hold: ["Zone to hold", "Someone must be in it, and no enemy."],
  rounds: ["Rounds in a row", ""],
  complete: ["Challenge to complete", ""],
  guards: ["Guards", "Left to its tactics, it stays in or next to this zone."],
};

/**
 * A field with a plain label and help, as are any within it. A game's own keys keep theirs.
 * @param {Field} field
 * @returns {Field}
 */
export function inPlainWords(field) {
  const [label, help = field.help] = WORDS[field.key] ?? [];
  const { shape } = field;
  if (field.effects_of || shape.type !== "list" || shape.of.type !== "table")
    return { ...field, label, help };
  const of = { ...shape.of, fields: shape.of.fields.map(inPlainWords) };
  return { ...field, label, help, shape: { ...shape, of } };
}
