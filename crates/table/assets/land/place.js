// What is known of one hex, and the GM's key to it.

import { api, attempt, here } from "../app/api.js";
import { h, icon } from "../app/dom.js";
import { field } from "../app/fields.js";
import { formDialog } from "../app/form-dialog.js";
import { button } from "../app/ui.js";
import { listed } from "../app/words.js";
import { lookOf, swatch } from "./glyphs.js";
import { offerButton } from "./offers.js";
import { edit, hexNamed, load, redraw, state, terrainNamed } from "./state.js";

/** @import { HexView, KeyView } from "api" */

/** @param {HexView} hex */
const nameOf = ({ at, name }) => name ?? (at === state.view.land?.camp ? "The camp" : undefined);

/** @param {HexView} hex In a line. */
export const describe = (hex) =>
  [hex.at, hex.terrain, nameOf(hex), !hex.known && "unknown to the players"]
    .filter(Boolean)
    .join(" · ");

/** @param {string} at As an edit gives it. */
function presentKey(at) {
  const { name, key } = hexNamed(at) ?? {};
  return { at, name: name ?? "", note: key?.note ?? "", encounter: key?.encounter?.id };
}

/** @type {Promise<unknown> | undefined} So that a double tap opens one dialog. */
let opening;

/** @param {HexView} hex */
export async function keyDialog({ at, name = "", key }) {
  if (opening) return;
  const asked = attempt(() => api("GET", "encounters"));
  opening = asked;
  const reply = await asked.finally(() => (opening = undefined));
  if (!reply) return;
  const { note = "", encounter: keyed, cleared = false } = key ?? {};
  const binned = keyed?.deleted ? [{ id: keyed.id, name: `${keyed.name} (in the bin)` }] : [];
  const options = [...reply.encounters, ...binned].map(({ id, name }) =>
    h("option", { value: id }, name),
  );
  const title = h("input", { name: "name", maxlength: 100, autocomplete: "off", value: name });
  const text = h("textarea", { name: "note", rows: 4, maxlength: 2000, value: note });
  const choice = h(
    "select",
    { name: "encounter", value: keyed?.id },
    h("option", { value: "" }, "None"),
    options,
  );
  const won = h("input", {
    type: "checkbox",
    role: "switch",
    class: "switch",
    name: "won",
    checked: cleared,
  });
  const wonRow = h(
    "label",
    { class: "row", hidden: !keyed },
    h("span", { class: "grow" }, "The party has won it"),
    won,
  );
  choice.onchange = () => (wonRow.hidden = !choice.value);
  const fields = [
    field("Name", title, { note: "Players see it once they know the hex." }),
    field("Note", text, { note: "For you alone." }),
    field("Encounter", choice, { note: "It waits here until it is won." }),
    wonRow,
  ];
  const save = async () => {
    const encounter = choice.value ? Number(choice.value) : undefined;
    const changes = {
      ...(title.value !== name && { name: title.value }),
      ...(text.value !== note && { note: text.value }),
      ...(encounter !== keyed?.id && { encounter }),
    };
    // Another window may have changed the rest since this form was opened.
    await load();
    if (Object.keys(changes).length > 0)
      await edit({ do: "key", key: { ...presentKey(at), ...changes } });
    const now = hexNamed(at)?.key;
    const isDecided = won.checked !== cleared || "encounter" in changes;
    if (isDecided && now?.encounter && won.checked !== now.cleared)
      await edit({ do: "clear", at, cleared: won.checked });
  };
  formDialog(`Key ${at}`, "Save", () => fields, save);
}

/** @param {KeyView} key */
const secrets = ({ note, encounter, cleared }) =>
  (note || encounter) &&
  h(
    "div",
    { class: "secrets stack" },
    note && h("p", {}, h("span", { class: "badge" }, icon("eye-off"), "GM only"), " ", note),
    encounter &&
      h(
        "p",
        { class: "row wrap" },
        icon("swords"),
        encounter.deleted
          ? encounter.name
          : h("a", { href: `${here.path}/encounters/${encounter.id}` }, encounter.name),
        encounter.deleted && h("span", { class: "badge warn" }, "In the bin"),
        cleared && h("span", { class: "badge good" }, "Won"),
      ),
  );

/** The hex that was tapped, or else the party's. */
export function place() {
  const { land, terrains, trek } = state.view;
  const hex = hexNamed(state.selected) ?? hexNamed(land?.party);
  if (!hex) return undefined;
  const [terrain, isHere] = [terrainNamed(hex.terrain), hex.at === land?.party];
  const offers = [...trek.offers, ...trek.spreading].filter(
    ({ action }) => "to" in action && action.to === hex.at,
  );
  const back = () => {
    state.selected = undefined;
    redraw();
  };
  const facts = [
    !terrain && "This terrain has been deleted.",
    terrain?.impassable && "Impassable.",
    terrain?.materials.length && `It has ${listed(terrain.materials)}.`,
    !terrain?.impassable && `${hex.influence ? "Within" : "Beyond"} the tribe’s influence.`,
    !hex.known && "The players do not know it yet.",
    !trek.quiet.includes(hex.at) &&
      terrain?.encounters.length &&
      `Its wandering encounters come on a roll of ${terrain.frequency} or less.`,
  ];
  const look = "quiet small icon-only";
  const title = h(
    "div",
    { class: "row" },
    swatch(lookOf(terrains, hex.terrain)),
    h(
      "div",
      { class: "grow" },
      h("p", { class: "eyebrow" }, isHere ? `The party is in ${hex.at}` : hex.at),
      h("h3", {}, [nameOf(hex), hex.terrain].filter(Boolean).join(" · ")),
    ),
    here.isGm && button(`Key ${hex.at}`, () => keyDialog(hex), { icon: "edit", class: look }),
    !isHere && button("Back to the party’s hex", back, { icon: "close", class: look }),
  );
  const store =
    hex.at === land?.camp && h("a", { href: `${here.path}/party#store` }, "The camp’s store");
  return h(
    "section",
    { class: "place-card", "aria-label": "The hex", tabindex: 0 },
    h(
      "div",
      { class: "stack" },
      title,
      h("p", { class: "muted small" }, facts.filter(Boolean).join(" "), " ", store),
    ),
    h(
      "div",
      { class: "stack" },
      isHere && trek.carcasses.map((text) => h("p", { class: "notice good" }, icon("meat"), text)),
      hex.key && secrets(hex.key),
      state.mode === "travel" && offers.map((offer) => offerButton(offer)),
    ),
  );
}
