// Standing orders: what is left to tactics, and whose dice are rolled by hand.

import { h } from "../app/dom.js";
import { segments } from "../app/fields.js";
import { keysOf } from "../app/objects.js";
import { dialog } from "../app/ui.js";
import { fighter, screen, watch } from "./screen.js";
import { send } from "./server.js";
import { alertSwitch } from "./turn-alert.js";

/** @import { Orders, Side } from "api" */

const CHOICES = {
  nothing: ["Ask me", "Asked on each turn, and how to answer each attack."],
  answers: ["Answer for me", "Asked on each turn. Tactics answer attacks."],
  everything: ["Play for me", "Tactics take the turns too."],
};

/**
 * A dialog that keeps up with the fight.
 * @type {typeof dialog}
 */
export function liveDialog(title, draw, options) {
  const handle = dialog(title, draw, { ...options, onclose: () => stop() });
  const stop = watch(handle.redraw);
  return handle;
}

/**
 * @param {string} name
 * @param {{fighter: number} | {side: Side}} whose
 * @param {Orders} orders
 */
export function ordersFor(name, whose, orders) {
  /** @param {Partial<Orders>} change */
  const give = (change) => send({ do: "orders", ...whose, ...change });
  const choices = segments(
    "Left to tactics",
    keysOf(CHOICES).map((auto) => [CHOICES[auto][0], auto]),
    orders.auto,
    (auto) => give({ auto }),
  );
  const onchange = () => give({ by_hand: !orders.by_hand });
  return h(
    "fieldset",
    { class: "field orders" },
    h("legend", {}, name),
    choices,
    h("small", {}, CHOICES[orders.auto][1]),
    h(
      "label",
      { class: "row" },
      h("input", { type: "checkbox", class: "switch", checked: orders.by_hand, onchange }),
      "Roll real dice, and type them in",
    ),
  );
}

export function standingOrders() {
  liveDialog("Standing orders", () => {
    const { gm, yours } = screen.state;
    if (gm) {
      return [
        ordersFor("Heroes", { side: "heroes" }, gm.sides.heroes),
        ordersFor("Foes", { side: "foes" }, gm.sides.foes),
        h(
          "p",
          { class: "muted small" },
          "Each fighter can have its own too, behind the dots on its card.",
        ),
      ];
    }
    const each = Object.entries(yours).map(([id, orders]) =>
      ordersFor(fighter(Number(id))?.name ?? "", { fighter: Number(id) }, orders),
    );
    return [each, alertSwitch()];
  });
}
