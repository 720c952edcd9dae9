// The party: characters and followers, a night's rest and awards.

import "./fight-banner.js";
import { ApiError, api, attempt, here } from "../app/api.js";
import { h } from "../app/dom.js";
import { field } from "../app/fields.js";
import { formDialog } from "../app/form-dialog.js";
import { loadVocabulary } from "../app/forms.js";
import { button, menu, toast } from "../app/ui.js";
import { documentActions, importFile } from "./actions.js";
import { empty, heading, linkButton, moreButton, screen, stepper } from "./common.js";
import { edit } from "./editor.js";
import { memberCard } from "./sheet-parts.js";
import { pickCreature } from "./picker.js";
import { ifInUse, loadTravel, storePanel } from "./store.js";

/** @import { Growth, PartyMember, CampaignOverview } from "api" */

const page = screen(() => Promise.all([api("GET", ""), loadTravel()]), draw, [
  "party",
  "players",
  "land",
]);
// The browser looked for the address's part before there was one.
void page.drawn.then(
  () => location.hash === "#store" && document.getElementById("store")?.scrollIntoView(),
);

/** @param {[CampaignOverview, import("api").TravelView | undefined]} data */
function draw([overview, anyTravel]) {
  const travel = ifInUse(anyTravel, overview);
  const characters = overview.party.filter(({ kind }) => kind === "character");
  const followers = overview.party.filter(({ kind }) => kind === "follower");
  /** @param {PartyMember} member */
  const card = (member) =>
    memberCard(
      member,
      overview,
      here.isGm && moreButton(member.name, () => Object.values(documentActions(member))),
    );
  /** @param {Event} event */
  const more = (event) =>
    menu(event, [
      { label: "Add a follower", icon: "users", run: () => addFollower(characters) },
      { label: "Import a character", icon: "upload", run: () => importFile() },
    ]);
  return h(
    "div",
    { class: "page" },
    heading(
      "h1",
      "Party",
      here.isGm &&
        characters.length > 0 && [
          button("Night’s rest", () => attempt(() => grow("rest", overview.party)), {
            icon: "moon",
          }),
          button("Awards", () => attempt(() => award(characters)), { icon: "star" }),
        ],
      linkButton("New character", `${here.path}/party/new`, "plus", "primary"),
      here.isGm && button("More for the party", more, { icon: "more", class: "icon-only more" }),
    ),
    characters.length > 0
      ? h("ul", { class: "cards" }, characters.map(card))
      : empty(
          "users",
          "No characters yet",
          "Making one takes a minute, or one tap if you leave it to chance.",
        ),
    followers.length > 0 && [
      heading("h2", "Followers"),
      h("ul", { class: "cards" }, followers.map(card)),
    ],
    travel && storePanel(travel, overview.party),
  );
}

/**
 * @param {Growth} growth
 * @param {PartyMember[]} seen Those who grow, as they were shown.
 */
async function grow(growth, seen) {
  const body = { growth, characters: seen.map(({ id }) => id) };
  const { told } = await api("POST", "party/growth", { body, seen });
  toast(growth === "rest" ? "Everyone wakes rested." : told.join(" "));
}

/** @param {PartyMember[]} characters */
async function award(characters) {
  const first = await api("GET", "documents/{id}", { path: { id: characters[0].id } });
  const offers = "offers" in first ? first.offers : [];
  const gifts = offers.filter(({ cost }) => cost === null);
  let points = 3;
  const who = characters.map(({ id, name }) =>
    h(
      "label",
      { class: "row" },
      h("span", { class: "grow" }, name),
      h("input", {
        type: "checkbox",
        role: "switch",
        class: "switch",
        name: "who",
        value: id,
        checked: true,
      }),
    ),
  );
  const list = h(
    "fieldset",
    { class: "field" },
    h("legend", {}, "Who"),
    h("div", { class: "stack" }, who),
  );
  const choice = h(
    "select",
    { name: "gift" },
    gifts.map(({ label }, at) => h("option", { value: at }, label)),
  );
  const gift = field("Award", choice);
  /** @param {() => void} redraw */
  const what = (redraw) =>
    gifts.length > 0
      ? gift
      : h(
          "div",
          { class: "row" },
          h("b", { class: "grow" }, "Points each"),
          stepper(
            "Points each",
            points,
            (to) => {
              points = to;
              redraw();
            },
            { min: 1, max: 100 },
          ),
        );
  let seen = characters;
  /** @param {FormData} entered */
  const give = async (entered) => {
    const growth = gifts[Number(entered.get("gift"))]?.growth ?? { award: points };
    const chosen = seen.filter(({ id }) => entered.getAll("who").includes(String(id)));
    try {
      await grow(growth, chosen);
    } catch (error) {
      // Once the GM has been told that a sheet has changed, Give is meant for it as it now is.
      if (error instanceof ApiError && error.code === "conflict")
        seen = (await api("GET", "")).party;
      throw error;
    }
  };
  formDialog("Awards", "Give", (redraw) => [what(redraw), list], give);
}

/** @param {PartyMember[]} characters */
function addFollower(characters) {
  pickCreature("Add a follower", async ({ body }) => {
    const vocabulary = await loadVocabulary();
    const led = vocabulary.fighter.some(({ key }) => key === "commander") && characters[0];
    const follower = led ? { ...body, commander: led.name } : body;
    edit(
      "New follower",
      vocabulary,
      { kind: "follower", body: follower },
      characters.map(({ name }) => name),
    );
  });
}
