// The bestiary's lists of what nobody carries, such as terrains and recipes.

import { h } from "../app/dom.js";
import { textOf } from "../app/forms.js";
import { documentActions } from "./actions.js";
import { moreButton } from "./common.js";
import { edit } from "./editor.js";

/** @import { CampaignDocument, Fragment, KnownGear, Vocabulary } from "api" */

/** @type {Record<string, string>} */
const ORIGINS = { core: "The author’s", published: "The author’s", ruling: "Our numbers" };

/**
 * @param {string} name
 * @param {string | null | undefined} description
 * @param {Parameters<typeof moreButton>[1]} actions
 * @param {Node} [picture]
 */
export const cardHeading = (name, description, actions, picture) =>
  h(
    "div",
    {},
    h(
      "div",
      { class: "row" },
      picture,
      h("h2", { class: "grow" }, name),
      moreButton(name, actions, "quiet small"),
    ),
    h("p", { class: "muted small" }, description),
  );

/**
 * Whose an entry is.
 * @param {Fragment} body
 * @param {CampaignDocument | null | undefined} document
 */
export const originBadges = (body, document) => [
  document
    ? h("span", { class: "badge accent" }, "Yours")
    : h("span", { class: "badge" }, ORIGINS[textOf(body, "origin")]),
  document?.shadows && h("span", { class: "badge" }, "Replaces the game’s"),
];

/**
 * @param {string} list
 * @param {KnownGear} entry
 * @param {{vocabulary: Vocabulary, documents: CampaignDocument[]}} campaign
 */
export function entryCard(list, { id, name, description, summary, body }, campaign) {
  const { vocabulary, documents } = campaign;
  const document = documents.find(
    (it) => it.kind === "gear" && !it.deleted && it.body.list === list && it.name === name,
  );
  // Once it is changed it is no longer the author's or ours.
  const own = { ...body, list, origin: undefined };
  const change = () =>
    edit(`Edit ${name}`, vocabulary, document ?? { kind: "gear", body: own, shadows: true });
  const copy = () =>
    edit(`New ${vocabulary.gear[list].singular}`, vocabulary, {
      kind: "gear",
      body: { ...own, name: `${name} 2` },
    });
  const actions = () =>
    document
      ? [
          { label: "Edit", icon: "sliders", run: change },
          ...Object.values(documentActions(document)),
        ]
      : [
          { label: "Edit for this campaign", icon: "sliders", run: change },
          { label: "Make a copy", icon: "copy", run: copy },
        ];
  return h(
    "li",
    { key: `${list} ${id}`, class: "card stack creature" },
    cardHeading(name, description, actions),
    h("p", { class: "small" }, summary.charAt(0).toUpperCase(), summary.slice(1)),
    h("p", { class: "tags foot" }, originBadges(body, document)),
  );
}
