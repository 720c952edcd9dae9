// Splitting a mob that is too large for its commander.

import { api, attempt } from "../../app/api.js";
import { h } from "../../app/dom.js";
import { button } from "../../app/ui.js";

/** @param {import("./draft.js").Draft} draft */
export function splitButtons(draft) {
  /** @param {string} mob */
  const split = (mob) =>
    attempt(async () => {
      await draft.settled();
      const [path, seen] = [{ id: draft.id }, [draft.saved]];
      await api("POST", "encounters/{id}/split", { path, seen, body: { mob } });
      draft.refresh();
      await draft.settled();
    });
  return draft.layout.splits.map(({ mob, keeps }) =>
    h(
      "div",
      { key: `split ${mob}`, class: "row" },
      button("Split", () => split(mob), { class: "small", "aria-label": `Split ${mob}` }),
      h("span", { class: "grow small" }, `Keep ${keeps} of ${mob} under command.`),
    ),
  );
}
