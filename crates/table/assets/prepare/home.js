// The GM's campaigns.

import { api, attempt } from "../app/api.js";
import { h } from "../app/dom.js";
import { confirmThen, formDialog } from "../app/form-dialog.js";
import { button } from "../app/ui.js";
import { counted } from "../app/words.js";
import { startFight, campaignActions } from "./actions.js";
import { downloadAction, importCampaign } from "./archive.js";
import { backupFailure } from "./backups.js";
import { empty, heading, linkButton, moreButton, nameField, screen } from "./common.js";

/** @import { CampaignList, CampaignSummary } from "api" */

/** @type {{refresh: () => Promise<void>}} */
const page = screen(() => api("GET", "/api/campaigns"), draw);

/** @param {{id: number}} campaign */
const enter = ({ id }) => location.assign(`/campaigns/${id}`);

/** @param {CampaignList} data */
function draw({ campaigns, games, bin_revision: revision }) {
  const kept = campaigns.filter(({ deleted }) => !deleted);
  const deleted = campaigns.filter(({ deleted }) => deleted);
  const erase = () => api("DELETE", "/api/bin", { query: { revision } }).finally(page.refresh);
  const loss = "These campaigns will be gone for good, and so will their backups.";
  const emptyBin = button(
    "Empty the bin",
    () => confirmThen("Empty the bin?", loss, "Empty", () => attempt(erase)),
    { class: "small danger" },
  );
  return h(
    "div",
    { class: "page" },
    heading(
      "h1",
      "Your campaigns",
      button("Import", () => importCampaign(enter), { icon: "upload" }),
      button("New campaign", () => create(games), { icon: "plus", class: "primary" }),
    ),
    kept.length > 0
      ? h("ul", { class: "cards large" }, kept.map(card))
      : empty("map", "No campaigns", "Start one, or restore one from below."),
    deleted.length > 0 &&
      h(
        "details",
        { class: "card" },
        h("summary", {}, `Deleted campaigns (${deleted.length})`),
        h("ul", { class: "rows" }, deleted.map(binned), h("li", {}, emptyBin)),
      ),
    h(
      "p",
      { class: "muted small colophon" },
      "Everything is saved on this computer as you go. Fracas is unofficial: ",
      h("a", { href: "/rules#credits" }, "the games are their authors’"),
      ".",
    ),
  );
}

/** @param {CampaignSummary} campaign */
function card({ id, game, title, name, characters, encounters, opening, ...more }) {
  const { in_play: fight, backup_failure: failure } = more;
  const path = `/campaigns/${id}`;
  const { rename, copy, ...others } = campaignActions({ id, name }, page.refresh);
  return h(
    "li",
    { key: id, class: "card tile", "data-game": game },
    h("a", { class: "banner", href: path }, h("p", { class: "eyebrow" }, title), h("h2", {}, name)),
    h(
      "div",
      { class: "stack" },
      h(
        "div",
        { class: "row" },
        h(
          "p",
          { class: "muted grow" },
          `${counted(characters, "character")} · ${counted(encounters, "encounter")}`,
        ),
        moreButton(name, () => [rename, copy, downloadAction(id), ...Object.values(others)]),
      ),
      failure && backupFailure(failure),
      h(
        "div",
        { class: "row wrap" },
        h("a", { class: fight || opening ? "button" : "button primary", href: path }, "Open"),
        fight &&
          linkButton(
            `Resume ${fight.name}`,
            `${path}/fights/${fight.id}`,
            "play",
            "primary opening",
          ),
        !fight &&
          opening &&
          button(`Play ${opening.name}`, () => startFight(opening.id, { campaign: id }), {
            icon: "swords",
            class: "primary opening",
          }),
      ),
    ),
  );
}

/** @param {CampaignSummary} campaign */
function binned({ id, name, title }) {
  const restore = () => api("POST", "restore", { path: { campaign: id } }).then(page.refresh);
  return h(
    "li",
    { key: id },
    h("span", { class: "grow" }, name, " ", h("span", { class: "badge" }, title)),
    button("Restore", () => attempt(restore), { icon: "undo", class: "small" }),
  );
}

/** @param {CampaignList["games"]} games */
function create(games) {
  const choices = games.map(({ game, title }, at) =>
    h(
      "label",
      { class: "banner game-choice", "data-game": game },
      h("input", { type: "radio", name: "game", value: game, checked: at === 0 }),
      h("span", { class: "display" }, title),
    ),
  );
  const fields = [
    nameField(""),
    h("fieldset", { class: "field" }, h("legend", {}, "Game"), choices),
    h(
      "label",
      { class: "row" },
      h("span", { class: "grow" }, "Start with ready-made heroes and encounters"),
      h("input", { type: "checkbox", role: "switch", class: "switch", name: "sample" }),
    ),
  ];
  formDialog(
    "New campaign",
    "Create",
    () => fields,
    (entered) => {
      const { game } = games.find(({ game }) => game === entered.get("game")) ?? games[0];
      const body = { game, name: String(entered.get("name")), sample: entered.has("sample") };
      return api("POST", "/api/campaigns", { body }).then(enter);
    },
  );
}
