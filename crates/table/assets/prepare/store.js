// The camp's store, as the party's page and each sheet show it.

import { api, attempt, here } from "../app/api.js";
import { avatar } from "../app/avatar.js";
import { h, icon } from "../app/dom.js";
import { subjectOf } from "../app/portraits.js";
import { highest, loadVocabulary } from "../app/forms.js";
import { button } from "../app/ui.js";
import { amountDialog, sendSome } from "./amount-dialog.js";
import { moreButton } from "./common.js";
import { draggable } from "./dragging.js";
import { pick } from "./picker.js";
import { editsSent } from "./sheet-edits.js";
import { withQuantity } from "./sheet-parts.js";
import { wearBadge } from "./sheet-things.js";

/** @import { CampaignOverview, Carried, PartyMember, StoreChange, TravelView } from "api" */

export const STORE = "The camp’s store";
/** The most that the dialog offers of something that is not counted. The server may take more. */
const MAX_UNCOUNTED = 20;

/** In a game that has no travel, there is none to load. */
export const loadTravel = async () =>
  "travel" in document.body.dataset ? api("GET", "land") : undefined;

/**
 * Gives the travel back if the campaign makes any use of it. One that does not is shown none of it.
 * @param {TravelView | undefined} travel
 * @param {CampaignOverview} overview
 */
export function ifInUse(travel, { party }) {
  const isStocked = Object.keys(travel?.store.gear ?? {}).length > 0;
  return travel?.land || isStocked || party.some((it) => it.sheet.load?.counts)
    ? travel
    : undefined;
}

/**
 * @param {TravelView} travel
 * @param {number} who
 */
export const reachesStore = ({ store, staying }, who) =>
  here.isGm || store.is_at_hand || staying.some(({ id }) => id === who);

/** @param {StoreChange} body */
const change = (body) => editsSent().then(() => api("POST", "land/store", { body }));

/**
 * @param {TravelView} travel
 * @param {PartyMember[]} members Those whom it is shown for.
 */
export function storePanel(travel, members) {
  const takers = members.filter(({ id }) => travel.yours.includes(id) && reachesStore(travel, id));
  const rows = Object.entries(travel.store.gear).flatMap(([list, pieces]) =>
    pieces.map((piece, index) => row(piece, { list, index }, takers)),
  );
  const stocking = { icon: "plus", class: "quiet small", "aria-label": "Add to the store" };
  return h(
    "section",
    { key: "store", id: "store", class: "card store no-print", "aria-label": STORE },
    h(
      "div",
      { class: "heading" },
      h("h2", { class: "row" }, icon("tent"), STORE),
      here.isGm && button("Add", () => attempt(stock), stocking),
    ),
    !travel.store.is_at_hand &&
      h(
        "p",
        { class: "muted small" },
        "The party is away, so only those at the camp can reach it.",
      ),
    rows.length > 0
      ? h("ul", { class: "rows" }, rows)
      : h("p", { class: "muted" }, "Empty. Things are given to it from a sheet."),
  );
}

/**
 * @param {Carried} piece
 * @param {{list: string, index: number}} place
 * @param {PartyMember[]} takers
 */
function row(piece, place, takers) {
  const { name, summary } = piece;
  const max = piece.quantity ?? 1;
  /** @param {number} quantity */
  const thing = (quantity) => ({ ...place, name, quantity });
  const receivers = takers.map(({ id: who, name }) => ({
    who,
    name,
    send: (/** @type {number} */ quantity) => change({ do: "fetch", who, thing: thing(quantity) }),
  }));
  const question = { title: `Take ${name}`, verb: "Take", max };
  const take = () =>
    receivers.length > 1
      ? amountDialog(question, receivers)
      : sendSome(question, receivers[0].send);
  const targets = receivers.map(({ who, name, send }) => ({
    name,
    get picture() {
      return avatar(name, "", subjectOf(who));
    },
    drop: () => sendSome(question, send),
  }));
  const discard = () =>
    sendSome({ title: `Throw out ${name}`, verb: "Throw out", max }, (quantity) =>
      change({ do: "discard", thing: thing(quantity) }),
    );
  const actions = () => [{ label: "Throw out", icon: "bin", danger: true, run: discard }];
  return h(
    "li",
    { "data-subject": `${name} ${place.index}` },
    h(
      "div",
      { class: "grow" },
      h("h3", {}, withQuantity(piece), " ", wearBadge(piece)),
      summary && h("p", { class: "muted small does" }, summary),
    ),
    receivers.length > 0 &&
      button("Take", take, {
        class: "small",
        "aria-label": `Take ${name}`,
        ...(targets.length > 1 && { icon: "move", ...draggable(name, targets) }),
      }),
    here.isGm && moreButton(`the store’s ${name}`, actions, "quiet small"),
  );
}

async function stock() {
  const lists = Object.entries((await loadVocabulary()).gear).filter(([, it]) => it.portable);
  const pieces = lists.flatMap(([list, { known, fields }]) =>
    known.map((piece) => ({ ...piece, list, max: highest(fields, "quantity") ?? MAX_UNCOUNTED })),
  );
  pick("Add to the store", pieces, ({ list, name, max }) =>
    amountDialog({ title: `Add ${name}`, verb: "Add", max, isLimit: true }, (quantity) =>
      change({ do: "stock", thing: { list, name, quantity } }),
    ),
  );
}
