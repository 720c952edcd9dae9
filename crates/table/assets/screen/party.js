// The shared screen between fights: the party, on its land if it has one.

import { avatar } from "../app/avatar.js";
import { h } from "../app/dom.js";
import { subjectOf } from "../app/portraits.js";
import { vitals } from "../prepare/sheet-parts.js";
import { hexMap } from "./stage.js";

/** @import { CampaignOverview, TravelView } from "api" */

/** @param {CampaignOverview} overview */
function members({ party }) {
  const rows = party.map((member) => {
    const { id, name, sheet } = member;
    return h(
      "li",
      { key: id, class: "screen-row" },
      avatar(name, "", subjectOf(id)),
      h("b", { class: "grow" }, name),
      vitals({ ...sheet, tracks: sheet.figures ? [] : sheet.tracks.slice(0, 1) }),
    );
  });
  return h("ol", { class: "screen-list" }, rows);
}

/** @param {CampaignOverview} overview */
export function drawParty(overview) {
  const { title, name } = overview.campaign;
  return {
    stage: h(
      "div",
      { key: "banner", class: "banner" },
      h("p", { class: "eyebrow" }, title),
      h("h1", {}, name),
    ),
    side: [h("header", {}, h("h2", {}, "The party")), members(overview)],
  };
}

/**
 * @param {CampaignOverview} overview
 * @param {TravelView} travel
 */
export function drawLand(overview, { land, trek }) {
  const heading = h("h2", {}, `Day ${trek.day}, ${trek.time}`);
  return {
    stage: hexMap.element,
    side: [h("header", {}, h("h1", { class: "eyebrow" }, land?.name), heading), members(overview)],
  };
}
