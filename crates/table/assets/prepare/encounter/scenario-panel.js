// The scenario as lists: objectives, fog, and everything that is on the map.

import { h, icon } from "../../app/dom.js";
import { assignKey } from "../../app/objects.js";
import { button } from "../../app/ui.js";
import { counted, listed, titled } from "../../app/words.js";
import { moreButton } from "../common.js";
import { lootInWords } from "./loot.js";
import { editObjective, removeObjective } from "./objectives.js";
import { editAndTell, takeOut } from "./removing.js";
import { KINDS, OBJECTS, all, labelOf, objectiveInWords, stateOf } from "./scenario.js";
import { editThing } from "./things.js";
import { pictureFor } from "./tools.js";

/** @import { Vocabulary } from "api" */
/** @import { Keys } from "../../app/forms.js" */
/** @import { Kind } from "./scenario.js" */
/** @typedef {import("./draft.js").Draft} Draft */

/**
 * @param {Draft} draft
 * @param {Vocabulary} vocabulary
 * @param {import("./board.js").Board} board
 */
export function scenarioPanels(draft, vocabulary, board) {
  const { body } = draft;
  const objectives = all(body, "objective").map((objective, at) => {
    const words = objectiveInWords(objective);
    const side = objective.side === "foes" ? "The foes win" : "The heroes win";
    const edit = () => editObjective(draft, vocabulary, at);
    return row(`objective ${at}`, icon("flag"), [words, side], edit, [
      { label: "Remove", icon: "bin", danger: true, run: () => removeObjective(draft, at) },
    ]);
  });
  // An imported map may have hundreds of doors with nothing to tell of them.
  const things = KINDS.flatMap((kind) =>
    all(body, kind).flatMap((thing, at) =>
      kind === "door" && isPlain(thing) ? [] : thingRow(draft, vocabulary, board, kind, at),
    ),
  );
  const plain = all(body, "door").filter(isPlain).length;
  const addChallenge = () => editThing(draft, vocabulary, "challenge", {});
  return [
    panel(
      "Objectives",
      button("Add an objective", () => editObjective(draft, vocabulary), {
        icon: "plus",
        class: "small",
      }),
      objectives.length > 0 && h("ul", { class: "rows" }, objectives),
    ),
    panel(
      "Scenario",
      button("Add a challenge", addChallenge, { icon: "plus", class: "small" }),
      body.map && fogSwitch(draft),
      things.length > 0 && h("ul", { class: "rows" }, things),
      plain > 0 &&
        h(
          "p",
          { class: "muted small" },
          `${counted(plain, "plain door")}. Tap one on the map to name it, lock it or make it secret.`,
        ),
    ),
  ];
}

/** @param {Keys} door */
const isPlain = (door) => !door.name && !door.secret && stateOf(door) !== "locked";

/**
 * @param {string} title
 * @param {Node} action
 * @param {...import("../../app/dom.js").Child} content
 */
function panel(title, action, ...content) {
  const heading = h("div", { class: "heading" }, h("h2", {}, title), action);
  return h(
    "section",
    { key: title, class: "panel stack scenario", "aria-label": title },
    heading,
    content,
  );
}

/** @param {Draft} draft */
function fogSwitch(draft) {
  /** @param {{target: HTMLInputElement}} event */
  const onchange = ({ target }) =>
    draft.edit(() => assignKey(draft.body, "fog", target.checked || undefined));
  const words = [
    h("span", {}, "Fog"),
    h("small", {}, "Players know only what the party has seen."),
  ];
  return h(
    "label",
    { key: "fog", class: "row" },
    h("span", { class: "field grow" }, words),
    h("input", {
      type: "checkbox",
      role: "switch",
      class: "switch",
      checked: draft.body.fog,
      onchange,
    }),
  );
}

/**
 * @param {string} key
 * @param {Node} picture
 * @param {string[]} lines Its name, and a line on it.
 * @param {() => void} edit
 * @param {(import("../../app/ui.js").Action | false)[]} actions
 */
function row(key, picture, [name, line], edit, actions) {
  return h(
    "li",
    { key },
    picture,
    h("div", { class: "grow" }, h("h3", {}, name), h("p", { class: "muted small clamped" }, line)),
    button(`Edit ${name}`, edit, { icon: "edit", class: "quiet small icon-only" }),
    moreButton(name, () => actions, "quiet small"),
  );
}

/**
 * @param {Draft} draft
 * @param {Vocabulary} vocabulary
 * @param {import("./board.js").Board} board
 * @param {Kind} kind
 * @param {number} at
 */
function thingRow(draft, vocabulary, board, kind, at) {
  const thing = all(draft.body, kind)[at];
  const edit = () => editThing(draft, vocabulary, kind, at);
  const remove = () => editAndTell(draft, (body) => takeOut(body, kind, at));
  const lift = () => draft.edit(() => delete all(draft.body, kind)[at].at);
  const lines = [labelOf(kind, thing), summary(kind, thing, vocabulary)];
  return row(`${kind} ${at}`, pictureFor(kind), lines, edit, [
    OBJECTS.includes(kind) &&
      !!draft.body.map && {
        label: thing.at ? "Move" : "Put on a square",
        icon: "move",
        run: () => board.pickUp(kind, at),
      },
    kind === "challenge" && !!thing.at && { label: "Take off its square", icon: "up", run: lift },
    kind === "zone" && { label: "Paint", icon: "zone", run: () => board.paintZone(thing.name) },
    { label: "Remove", icon: "bin", danger: true, run: remove },
  ]);
}

/**
 * @param {Kind} kind
 * @param {Keys} thing
 * @param {Vocabulary} vocabulary
 */
function summary(kind, thing, vocabulary) {
  const { key, challenge, secret, squares, doors, text, effects = [], successes = 1 } = thing;
  const openers = [key, challenge].filter(Boolean).join(" or ");
  const loot = () => lootInWords(thing, vocabulary).join(", ") || "Empty";
  /** @type {Record<Kind, () => unknown[]>} */
  const parts = {
    door: () => [titled(stateOf(thing)), secret && "secret", openers && `needs ${openers}`],
    zone: () => [counted(squares.length, "square")],
    chest: () => [loot(), openers && `needs ${openers}`],
    pile: () => [loot()],
    lever: () => [doors?.length ? `Works ${listed(doors)}` : "Works no door"],
    sign: () => [text || "Blank"],
    trap: () => ["Trap", effects.length > 0 && counted(effects.length, "effect")],
    challenge: () => [counted(successes, "success", "successes")],
  };
  return parts[kind]().filter(Boolean).join(" · ");
}
