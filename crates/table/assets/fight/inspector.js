// One fighter in full, with its standing orders and all that the GM can do to it.

import { h } from "../app/dom.js";
import { button } from "../app/ui.js";
import { isOffBoard } from "../map/fighters.js";
import { crest } from "./cards.js";
import { conditionsAndTraits, giveCondition } from "./conditions.js";
import { edit } from "./editor.js";
import { lifeOf, meter, statsOf } from "./glance.js";
import { notesOn } from "./notes.js";
import { liveDialog, ordersFor } from "./orders.js";
import { fighter, screen, update } from "./screen.js";
import { gmChange, gmStep } from "./server.js";

/** @import { FighterView, Square } from "api" */

/** @param {number} id */
export function inspect(id) {
  liveDialog(fighter(id)?.name ?? "", ({ close }) => {
    const { state } = screen;
    const one = fighter(id);
    if (!one || one.status === "absent") return h("p", {}, "No longer in the fight.");
    const commander = fighter(one.commander)?.name;
    const facts = [
      one.side,
      one.status,
      one.weapon && `${one.weapon} in hand`,
      commander && `follows ${commander}`,
    ];
    const gauges = [
      ...(one.figures.length > 1 ? one.figures : []),
      ...(one.figures.length > 0 && !one.withheld ? [one.life] : []),
      ...one.supplies,
    ];
    return [
      h(
        "div",
        { class: "row" },
        crest(one),
        h(
          "div",
          { class: "grow" },
          lifeOf(one),
          h("p", { class: "muted small" }, facts.filter(Boolean).join(" · ")),
        ),
      ),
      one.description && h("p", { class: "muted" }, one.description),
      statsOf(one),
      gauges.length > 0 && h("div", { class: "gauges" }, gauges.map(meter)),
      conditionsAndTraits(one),
      state.gm && !state.finished && gmActions(one, close),
      state.gm && notesOn(one),
      state.yours[id] &&
        !state.finished &&
        ordersFor("Standing orders", { fighter: id }, state.yours[id]),
    ];
  });
}

/**
 * @param {FighterView} one
 * @param {() => void} close
 */
function gmActions(one, close) {
  const { state, selected } = screen;
  const { id, status } = one;
  const standing = status === "standing";
  const isOnBoard = standing || status === "unaware";
  const isMob = one.figures.length > 0;
  const gauges = isMob ? one.figures : [one.life];
  const queue = state.order.filter(
    (other) => other === id || fighter(other)?.status === "standing",
  );
  /** @type {(label: string, picture: string, run: () => unknown, more?: object) => Node} */
  const action = (label, picture, run, more) =>
    button(label, run, { icon: picture, class: "small", ...more });
  /** @param {() => unknown} run */
  const closing = (run) => () => {
    close();
    run();
  };
  /** @type {(label: string, picture: string, step: number) => Node} */
  const shift = (label, picture, step) => {
    const other = queue[queue.indexOf(id) + step];
    const order = state.order.map((at) => (at === id ? other : at === other ? id : at));
    return action(label, picture, () => gmChange({ change: "reorder", order }), {
      disabled: other === undefined,
    });
  };
  /** @type {(label: string, from?: Square) => Node} */
  const place = (label, from) =>
    action(
      label,
      "move",
      closing(() => update({ tool: { kind: "place", fighter: id, from } })),
    );
  /** @param {string} status */
  const become = (status) =>
    closing(() => gmChange({ change: "edit", fighter: id, state: { status } }));
  const figure = selected?.fighter === id && one.squares.length > 1 && selected.from;
  return h(
    "fieldset",
    { class: "field" },
    h("legend", {}, "The GM’s hand"),
    h(
      "div",
      { class: "gm-actions" },
      action(isMob ? "One fewer" : "Wound", "minus", () => nudge(id, -1), {
        disabled: !isOnBoard,
        "data-repeats": true,
      }),
      action(isMob ? "One more" : "Heal", "plus", () => nudge(id, 1), {
        "data-repeats": true,
        disabled: gauges.every(({ now, full }) => now >= full),
      }),
      action("Condition", "warning", () => giveCondition(one), { disabled: !isOnBoard }),
      action(
        "Edit anything",
        "edit",
        closing(() => edit(one)),
      ),
      shift("Act earlier", "up", -1),
      shift("Act later", "down", 1),
      action(
        "Give the turn",
        "play",
        closing(() => gmChange({ change: "give-turn", fighter: id })),
        { disabled: !standing },
      ),
      state.map && place("Place"),
      figure && place("Place this figure", figure),
      status === "unaware" && action("Wake", "warning", become("standing")),
      standing && state.scene && one.side === "foes" && action("Lull", "moon", become("unaware")),
      isOffBoard(one)
        ? action(
            status === "hidden" ? "Reveal" : "Bring in now",
            "eye",
            closing(() => gmChange({ change: "reveal", fighter: id })),
          )
        : action(
            "Hide",
            "eye-off",
            closing(() => gmChange({ change: "hide", fighter: id })),
            { disabled: !standing },
          ),
      action(
        "Remove",
        "bin",
        closing(() => gmChange({ change: "remove", fighter: id })),
        { class: "small danger" },
      ),
    ),
  );
}

/**
 * Adds to a fighter's life, or to a mob's figures.
 * @param {number} id
 * @param {number} step
 */
function nudge(id, step) {
  gmStep(() => {
    const one = fighter(id);
    if (!one) return undefined;
    const { life, life_key, figures } = one;
    const gauges = figures.length > 0 ? figures : [life];
    const kind = gauges.findIndex(({ now, full }) => (step < 0 ? now > 0 : now < full));
    const counts = gauges.map(({ now }, at) => (at === kind ? now + step : now));
    const state = figures.length > 0 ? { figures: counts } : { [life_key]: counts[0] };
    return kind >= 0 && { change: "edit", fighter: id, state };
  });
}
