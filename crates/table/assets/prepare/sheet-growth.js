// The ways in which a character can grow, on its sheet.

import { api, attempt } from "../app/api.js";
import { h, icon } from "../app/dom.js";
import { confirmThen } from "../app/form-dialog.js";
import { toast } from "../app/ui.js";
import { counted } from "../app/words.js";
import { withOwnEdits } from "./sheet-edits.js";
import { gearBoughtBy } from "./sheet-parts.js";

/** @import { GrowthOffer, MemberDetails, Vocabulary } from "api" */

/**
 * @param {MemberDetails} member
 * @param {Vocabulary} vocabulary
 */
export function growthPanel(member, vocabulary) {
  const { offers, sheet, id } = member;
  if (offers.length === 0) return undefined;
  const forSale = Object.values(vocabulary.gear).flatMap((list) => (list.bought ? list.known : []));
  /** @param {GrowthOffer} offer */
  const choice = ({ growth, label, cost, refusal }) => {
    const take = async () => {
      const [body, seen] = [{ growth, characters: [id] }, [await withOwnEdits(member)]];
      const { told } = await api("POST", "party/growth", { body, seen });
      toast(told.join(" "));
    };
    const onclick = () => {
      if (refusal) toast(`${refusal}.`, { bad: true });
      else if (cost === null) attempt(take);
      else confirmThen(`Buy ${label}?`, `It costs ${counted(cost, "point")}.`, "Buy", take);
    };
    const piece = forSale.find(({ id }) => id === gearBoughtBy(growth));
    const price = cost !== null && h("span", { class: "badge" }, counted(cost, "point"));
    return h(
      "button",
      { key: label, type: "button", class: "choice", "aria-disabled": !!refusal, onclick },
      h("span", { class: "row" }, h("b", { class: "grow" }, label), price),
      piece && h("small", {}, piece.summary),
    );
  };
  const open = offers.filter(({ refusal }) => !refusal);
  const closed = offers.filter(({ refusal }) => refusal);
  return h(
    "section",
    { key: "growth", class: "card growth" },
    h(
      "div",
      { class: "heading" },
      h("h2", { class: "row" }, icon("star"), "Growth"),
      typeof sheet.points === "number" &&
        h("span", { class: "badge accent" }, `${counted(sheet.points, "point")} to spend`),
    ),
    h("div", { class: "choices no-print" }, open.map(choice)),
    closed.length > 0 &&
      h(
        "details",
        { class: "no-print" },
        h("summary", { class: "muted" }, `Not yet (${closed.length})`),
        h("div", { class: "choices" }, closed.map(choice)),
      ),
  );
}
