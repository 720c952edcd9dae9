// A campaign's house rules, players and links, gear of its own, and bin.

import { api, attempt } from "../app/api.js";
import { avatar } from "../app/avatar.js";
import { byId, h } from "../app/dom.js";
import { control } from "../app/controls.js";
import { confirmThen } from "../app/form-dialog.js";
import { loadVocabulary, only, textOf, without } from "../app/forms.js";
import { button, menu, toast } from "../app/ui.js";
import { titled } from "../app/words.js";
import { documentActions, emptyBin, campaignActions } from "./actions.js";
import { downloadAction } from "./archive.js";
import { backUpButton, backupRows } from "./backups.js";
import { binRows } from "./bin.js";
import { heading, moreButton, screen } from "./common.js";
import { edit } from "./editor.js";
import { invite, shareScreen } from "./invite.js";

/** @import { BackupList, Bin, Campaign, CampaignDocument, CampaignOverview, Vocabulary } from "api" */
/** @typedef {CampaignOverview & {documents: CampaignDocument[], bin: Bin, backups: BackupList, vocabulary: Vocabulary}} Data */

const { rules } = await api("GET", "/api/rules");
/** @type {{refresh: () => Promise<void>, drawn: Promise<void>}} */
const page = screen(load, draw, ["party", "players", "preparation", "fights", "handouts"]);
// The browser looked for the address's part before there was one.
void page.drawn.then(
  () => location.hash === "#gear" && byId("gear").scrollIntoView({ block: "center" }),
);

/** @returns {Promise<Data>} */
async function load() {
  const [overview, { documents }, bin, backups, vocabulary] = await Promise.all([
    api("GET", ""),
    api("GET", "documents"),
    api("GET", "bin"),
    api("GET", "backups"),
    loadVocabulary(),
  ]);
  return { ...overview, documents, bin, backups, vocabulary };
}

/** @param {Data} data */
function draw(data) {
  const { name } = data.campaign;
  const { switches, table_rules } = data.vocabulary;
  const { copy, export: save } = campaignActions(data.campaign);
  const { rename } = campaignActions(data.campaign, () => location.reload());
  const whole = downloadAction(data.campaign.id);
  const discard = () => api("DELETE", "").then(() => location.assign("/"));
  const deleted = data.documents.filter(({ deleted }) => deleted);
  const erase = () => api("DELETE", "bin", { query: { revision: data.bin.revision } });
  const binned = binRows(data.documents, data.bin);
  const question = "Its links stop working. You can restore it from your list of campaigns.";
  return h(
    "div",
    { class: "page narrow" },
    heading("h1", "Settings"),
    optionalRules(data),
    section(
      "House rules",
      "They apply to each fight that starts from now on.",
      undefined,
      without(switches, Object.keys(table_rules)).map((field) => houseRule(field, data.campaign)),
    ),
    section(
      "Players",
      "Each has a link of their own, which opens their seat on any device.",
      button("Invite", () => invite(), { icon: "qr" }),
      players(data),
    ),
    section(
      "What players see",
      "In every fight of this campaign.",
      undefined,
      secrecy(data.campaign),
    ),
    gear(data),
    section(
      "Bin",
      "Whatever is deleted waits here.",
      binned.length > 0 ? emptyBin(erase, deleted) : undefined,
      binned,
    ),
    section(
      "Backups",
      "Fracas keeps a few on this computer, as the campaign changes.",
      backUpButton(() => page.refresh()),
      backupRows(name, data.backups),
    ),
    section("This campaign", `${name} is a campaign of ${data.campaign.title}.`, undefined, [
      h(
        "li",
        { class: "wrap" },
        h(
          "p",
          { class: "muted small" },
          "One file, with its pictures and fights, to import on any computer. It holds nobody’s link.",
        ),
        button(whole.label, whole.run, { icon: whole.icon }),
      ),
      h(
        "li",
        { class: "wrap" },
        [rename, copy, save].map(({ label, icon, run }) => button(label, run, { icon })),
        button("Delete", () => confirmThen(`Delete ${name}?`, question, "Delete", discard), {
          icon: "bin",
          class: "danger",
        }),
      ),
    ]),
  );
}

/**
 * @param {string} title
 * @param {string} hint
 * @param {HTMLElement | undefined} action
 * @param {HTMLElement[]} rows
 */
function section(title, hint, action, rows) {
  const words = h(
    "div",
    { class: "grow" },
    h("h2", {}, title),
    h("p", { class: "muted small" }, hint),
  );
  return h(
    "section",
    { class: "card stack" },
    h("div", { class: "row" }, words, action),
    rows.length > 0 && h("ul", { class: "rows ruled" }, rows),
  );
}

/** @param {Data} data The switches that a new campaign has on, and an older one may not know of. */
function optionalRules({ campaign, vocabulary: { switches, table_rules: rules } }) {
  const fields = only(switches, Object.keys(rules));
  if (fields.length === 0) return undefined;
  const turnOn = () => attempt(() => api("PATCH", "", { body: { rules } }));
  const areOn = fields.every(({ key }) => campaign.rules[key] === rules[key]);
  return section(
    "Optional rules",
    "A new campaign has them on. An older one, or one from a file, plays without them until you turn them on.",
    areOn ? undefined : button("Turn all on", turnOn, { class: "primary" }),
    fields.map((field) => houseRule(field, campaign, false)),
  );
}

/**
 * @param {import("../app/forms.js").Field} field
 * @param {Campaign} campaign
 * @param {boolean} [isMarked] Whether it is marked as a house rule once it is moved.
 */
function houseRule(field, { game, rules: moved }, isMarked = true) {
  const { key, help, shape } = field;
  const rule = rules.find(
    (rule) => rule.game === game && rule.switches.some((it) => it.key === `rules.${key}`),
  );
  /** @param {unknown} value */
  const set = async (value) => {
    await attempt(() =>
      api("PATCH", "", {
        body: { rules: { [key]: value === field.default ? null : (value ?? null) } },
      }),
    );
    page.refresh();
  };
  const input = control(field, moved[key] ?? field.default, set);
  input.setAttribute("aria-label", titled(key));
  return h(
    "li",
    { key, class: shape.type === "list" && "stacked" },
    h(
      "div",
      { class: "grow" },
      h(
        "h3",
        {},
        titled(key),
        " ",
        isMarked && key in moved && h("span", { class: "badge accent" }, "House rule"),
      ),
      h(
        "p",
        { class: "muted small" },
        help.replaceAll("`", ""),
        " ",
        rule && h("a", { href: `rules#${rule.id}` }, "Read the rule"),
      ),
    ),
    shape.type === "list" ? input : h("div", { class: "setting" }, input),
  );
}

/** @param {Campaign} campaign */
function secrecy({ hides_numbers }) {
  /** @type {(title: string, text: string, ...controls: HTMLElement[]) => HTMLElement} */
  const row = (title, text, ...controls) =>
    h(
      "li",
      { class: "wrap" },
      h("div", { class: "grow" }, h("h3", {}, title), h("p", { class: "muted small" }, text)),
      controls,
    );
  const toggle = () =>
    attempt(() => api("PATCH", "", { body: { hides_numbers: !hides_numbers } })).then(page.refresh);
  const title = "Keep foes’ numbers secret";
  return [
    row(
      title,
      "Players see only that a foe is hurt: not its life, its stats or its dice, and no odds or hints against it.",
      h("input", {
        type: "checkbox",
        role: "switch",
        class: "switch",
        "aria-label": title,
        checked: hides_numbers,
        onchange: toggle,
      }),
    ),
    row(
      "A shared screen",
      "A link for a TV, which shows only what every player may see.",
      button("Show its link", shareScreen, { icon: "screen" }),
    ),
  ];
}

/** @param {Data} data */
function players({ players, party }) {
  const rows = players.map(({ id, name }) => {
    const plays = party.filter(({ player }) => player === id).map(({ name }) => name);
    const path = { player: id };
    const renew = () => api("POST", "players/{player}/link", { path }).then(() => invite(id));
    const remove = () => api("DELETE", "players/{player}", { path });
    return h(
      "li",
      { key: id },
      avatar(name),
      h(
        "div",
        { class: "grow" },
        h("h3", {}, name),
        h(
          "p",
          { class: "muted small" },
          plays.length > 0 ? `Plays ${plays.join(", ")}` : "No character yet",
        ),
      ),
      moreButton(name, () => [
        { label: "Show their link", icon: "qr", run: () => invite(id) },
        {
          label: "Replace their link",
          icon: "link",
          run: () =>
            confirmThen(
              "Replace this link?",
              `${name} is shut out on every device until they open the new one.`,
              "Replace",
              renew,
            ),
        },
        {
          label: "Remove from the table",
          icon: "bin",
          danger: true,
          run: () =>
            confirmThen(
              `Remove ${name}?`,
              "Their link stops working, and their characters stay. To keep them from joining again, revoke the invitation too.",
              "Remove",
              remove,
            ),
        },
      ]),
    );
  });
  return [
    ...rows,
    revoker(
      "invitation",
      "Those who have joined stay, and nobody else can use the old code.",
      "invitation",
    ),
    revoker(
      "GM’s link",
      "This browser stays in, and every other is shut out. Fracas prints the new link when it next starts.",
      "/api/gm/link",
    ),
  ];
}

/**
 * @param {string} what
 * @param {string} text
 * @param {"invitation" | "/api/gm/link"} route
 */
function revoker(what, text, route) {
  const [title, named] = [`The ${what}`, `the ${what}`];
  const revoke = () =>
    api("POST", route).then(() => toast("Revoked, and replaced with a new one."));
  return h(
    "li",
    { key: route },
    h("div", { class: "grow" }, h("h3", {}, title), h("p", { class: "muted small" }, text)),
    button("Revoke", () => confirmThen(`Revoke ${named}?`, text, "Revoke", revoke), {
      class: "small",
      "aria-label": `Revoke ${named}`,
    }),
  );
}

/** @param {Data} data */
function gear({ documents, vocabulary }) {
  /** @param {Event} event */
  const add = (event) =>
    menu(
      event,
      Object.entries(vocabulary.gear).map(([list, { singular }]) => ({
        label: titled(singular),
        run: () => edit(`New ${singular}`, vocabulary, { kind: "gear", body: { list } }),
      })),
    );
  const rows = documents
    .filter(({ kind, deleted }) => kind === "gear" && !deleted)
    .map((piece) => {
      const { id, name, body } = piece;
      const { known, singular } = vocabulary.gear[textOf(body, "list")];
      const summary = known.find((it) => it.name === name)?.summary;
      const change = {
        label: "Edit",
        icon: "sliders",
        run: () => edit(`Edit ${name}`, vocabulary, piece),
      };
      return h(
        "li",
        { key: id },
        h(
          "div",
          { class: "grow" },
          h(
            "h3",
            {},
            name,
            " ",
            h("span", { class: "badge" }, singular),
            " ",
            piece.shadows && h("span", { class: "badge" }, "Replaces the game’s"),
          ),
          h("p", { class: "muted small" }, summary),
        ),
        moreButton(name, () => [change, ...Object.values(documentActions(piece))]),
      );
    });
  return section(
    "Your own gear, traits and conditions",
    "They are offered beside the game’s. Whoever takes one has a copy.",
    button("New", add, { id: "gear", icon: "plus", "aria-label": "New gear" }),
    rows,
  );
}
