// What waits in a campaign's bin.

import { api, attempt } from "../app/api.js";
import { h, icon } from "../app/dom.js";
import { button } from "../app/ui.js";
import { counted } from "../app/words.js";

/** @import { Bin, CampaignDocument } from "api" */

/**
 * @param {CampaignDocument[]} documents All of them.
 * @param {Bin} bin
 */
export function binRows(documents, { fights, handouts, pictures }) {
  const megabytes = Math.max(0.1, pictures.bytes / 1e6).toFixed(1);
  const unused = `${counted(pictures.count, "picture")} that nothing shows (${megabytes} MB)`;
  return [
    ...documents
      .filter(({ deleted }) => deleted)
      .map(({ id, kind, name }) =>
        row(id, name, kind, () => api("POST", "documents/{id}/restore", { path: { id } })),
      ),
    ...fights.map(({ id: fight, name }) =>
      row(fight, name, "fight", () => api("POST", "fights/{fight}/restore", { path: { fight } })),
    ),
    ...handouts.map(({ id: handout, title }) =>
      row(handout, title, "handout", () =>
        api("POST", "handouts/{handout}/restore", { path: { handout } }),
      ),
    ),
    ...(pictures.count > 0 ? [h("li", { key: "pictures" }, icon("bin"), h("p", {}, unused))] : []),
  ];
}

/**
 * @param {number} id
 * @param {string} name
 * @param {string} kind
 * @param {() => Promise<unknown>} restore
 */
function row(id, name, kind, restore) {
  return h(
    "li",
    { key: `${kind}/${id}` },
    icon("bin"),
    h("h3", { class: "grow" }, name, " ", h("span", { class: "badge" }, kind)),
    button("Restore", () => attempt(restore), {
      icon: "undo",
      class: "small",
      "aria-label": `Restore ${name}`,
    }),
  );
}
