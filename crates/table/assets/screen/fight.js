// A fight on the shared screen: its map or its two sides, whose turn it is, and what has just happened.

import { h } from "../app/dom.js";
import { ENDINGS } from "../app/words.js";
import { crestOf, lifeOf, tags } from "../fight/glance.js";
import { pool } from "../tray/dice.js";
import { board } from "./stage.js";

/** @import { Cast, FightState, FighterView } from "api" */

const LINES = 4;

/** @param {FightState} state */
function headline({ prompt, fighters, turn }) {
  if (prompt.kind === "over") return ENDINGS[prompt.ending];
  if (prompt.kind === "exploring") return "The party is exploring";
  const asked = fighters.find(({ id }) => id === ("fighter" in prompt ? prompt.fighter : turn));
  return `Waiting for ${asked?.name ?? "the GM"}`;
}

/**
 * @param {FightState} state
 * @param {Cast} cast
 */
export function drawFight(state, cast) {
  const { name, round, map, order, fighters, turn, log, prompt, scene } = state;
  /** @param {FighterView} one */
  const row = (one) =>
    h(
      "li",
      { key: one.id, class: `screen-row ${one.status}`, "aria-current": one.id === turn },
      crestOf(one, fighters, cast),
      h("div", { class: "grow" }, h("b", {}, one.name), tags(one)),
      lifeOf(one),
    );
  const listed = order.flatMap((id) => fighters.find((one) => one.id === id) ?? []);
  // Beside a map there is room only for those who are still in it.
  const active = listed.filter(({ side, status }) => side === "heroes" || status === "standing");
  const ranks = ["heroes", "foes"].map((side) =>
    h(
      "ol",
      { class: side, "aria-label": side },
      listed.filter((one) => one.side === side).map(row),
    ),
  );
  const lines = log.filter(({ kind }) => kind !== "round").slice(-LINES);
  const isInRounds = round > 0 && prompt.kind !== "exploring";
  return {
    stage: map ? board : h("div", { key: "ranks", class: "screen-ranks" }, ranks),
    side: [
      h(
        "header",
        {},
        h("h1", { class: "eyebrow" }, name, isInRounds && ` · round ${round}`),
        h("h2", { role: "status" }, headline(state)),
        scene?.objectives.map(
          ({ side, text }) => side === "heroes" && h("p", { class: "muted" }, text),
        ),
      ),
      h("ol", { class: "screen-list" }, map && active.map(row)),
      h(
        "ol",
        { class: "screen-log" },
        lines.map(({ text, kind, dice, marks }) =>
          h("li", { class: kind }, text, " ", dice && pool(dice, marks)),
        ),
      ),
    ],
  };
}
