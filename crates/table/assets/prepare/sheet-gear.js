// A sheet's lists: what it carries and knows, and its traits and conditions.

import { here } from "../app/api.js";
import { h } from "../app/dom.js";
import { highest } from "../app/forms.js";
import { button } from "../app/ui.js";
import { sameName, titled } from "../app/words.js";
import { moreButton } from "./common.js";
import { pick, pickGear } from "./picker.js";
import { dropDialog, giveDialog, giveHandle } from "./sheet-giving.js";
import { gearTitle, listsOf } from "./sheet-parts.js";
import { slotsInWords, wearBadge, wearDialog } from "./sheet-things.js";

/** @import { MemberDetails, Track, Vocabulary } from "api" */
/** @import { Child } from "../app/dom.js" */
/** @import { Keys } from "../app/forms.js" */
/** @typedef {(value: number) => Promise<void>} Setter */
/**
 * What the sheet's page lends its lists.
 * @typedef {object} Page
 * @property {Vocabulary} vocabulary
 * @property {import("./sheet-giving.js").Reach} reach
 * @property {boolean} hasHandles Whether things are given by drag too.
 * @property {() => MemberDetails} shown The sheet that is on the screen by now.
 * @property {(seen: MemberDetails, change: (body: Keys) => Keys) => Promise<void>} save
 * @property {(place: string, shown: {label: string, value: number, max?: number}, set: Setter) => Child} counter
 * @property {(track: Track, yours: boolean, set: Setter) => Child} marks
 */

/**
 * @param {MemberDetails} member
 * @param {string} list
 * @param {Page} page
 */
export function gearPanel(member, list, page) {
  const { vocabulary, reach, hasHandles, shown, save, counter, marks } = page;
  const { sheet, yours } = member;
  const { known, fields, singular, bought, wielded, portable } = vocabulary.gear[list];
  const most = highest(fields, "quantity");
  const [pieces, isGear, isCondition] = [
    listsOf(sheet)[list],
    list in sheet.gear,
    list === "conditions",
  ];
  // What is bought is under Growth, and traits and conditions are the GM's to give.
  const free = isGear ? yours && !bought : here.isGm;
  if (!isGear && !free && pieces.length === 0) return undefined;
  const rows = pieces.map((piece, at) => {
    const { name, summary, description, level, quantity, uses, slots, wear, group } = piece;
    /** @param {(held: Keys[], at: number) => Keys[]} change */
    const alter = (change) =>
      save(member, ({ [list]: held = [] }) => {
        // An edit that was still on its way may have moved the piece, or removed it.
        const place = placeOf(held, name, at);
        return place < 0 ? {} : { [list]: change(held, place) };
      });
    /** @param {Keys} keys */
    const set = (keys) => alter((held, at) => held.with(at, { ...held[at], ...keys }));
    const draw = {
      label: "Take in hand",
      icon: "sword",
      run: () => alter((held, at) => [held[at], ...held.toSpliced(at, 1)]),
    };
    const drop = {
      label: "Remove",
      icon: "bin",
      danger: true,
      run: () => alter((held, at) => held.toSpliced(at, 1)),
    };
    const holding = { member, list, index: at, name, quantity: quantity ?? 1 };
    const give = { label: "Give to…", icon: "users", run: () => giveDialog(holding, reach) };
    const canGive = portable && holding.quantity > 0 && (reach.others.length > 0 || reach.store);
    const setWear = wear && {
      label: "Set its wear…",
      icon: "edit",
      run: () => wearDialog(name, wear, (lost) => set({ [wear.key]: lost || undefined })),
    };
    const each = sheet.figures && quantity === undefined ? " each" : "";
    const weight = sheet.load?.counts && typeof slots === "number" && slotsInWords(slots) + each;
    const dropSome = { label: "Drop some…", icon: "down", run: () => dropDialog(holding) };
    const actions = () => [
      wielded && at > 0 && draw,
      canGive && give,
      setWear || undefined,
      portable && holding.quantity > 1 && dropSome,
      portable ? { ...drop, label: holding.quantity > 1 ? "Drop all" : "Drop" } : drop,
    ];
    const about = !group && h("p", { class: "muted small no-print" }, description);
    const isThing = portable && (hasHandles || typeof quantity === "number");
    return h(
      "li",
      { class: isThing && "thing" },
      h(
        "div",
        { class: "grow" },
        h(
          "h3",
          {},
          wear?.broken ? h("span", { class: "broken" }, name) : name,
          " ",
          wielded && at === 0 && h("span", { class: "badge accent" }, "In hand"),
          level && h("span", { class: "badge" }, `${isCondition ? "Severity" : "Level"} ${level}`),
          " ",
          wearBadge(piece),
        ),
        h(
          "p",
          { class: "small" },
          titled(summary.slice(0, 1)),
          summary.slice(1),
          weight &&
            h("span", { class: "muted" }, summary && " · ", h("span", { class: "weight" }, weight)),
        ),
        !isThing && about,
        uses && marks({ ...uses, label: `Uses of ${name}` }, yours, (spent) => set({ spent })),
      ),
      typeof quantity === "number" &&
        (yours
          ? counter(
              `${list} ${at} ${name}`,
              { label: name, value: quantity, max: most },
              (quantity) => set({ quantity }),
            )
          : h("b", {}, `× ${quantity}`)),
      isCondition &&
        free &&
        counter(
          `${list} ${name}`,
          { label: name, value: level ?? 1, max: highest(fields, "severity") },
          (severity) => (severity > 0 ? set({ severity }) : drop.run()),
        ),
      free && canGive && hasHandles && giveHandle(holding, reach),
      free && moreButton(name, actions, "quiet small"),
      isThing && about,
    );
  });
  /** @param {Keys} body */
  const take = (body) =>
    save(shown(), ({ [list]: held = [] }) => ({ [list]: withOneMore(held, body, most) }));
  const offered = known.filter(({ name }) => isGear || !pieces.some((it) => it.name === name));
  /** @param {string} name */
  const label = (name) => take({ name, fades: "never" });
  const add = () =>
    isGear
      ? pickGear(
          list,
          vocabulary.gear[list],
          ({ body }) => take(body),
          (name) => take({ name }),
        )
      : pick(`Add to ${list}`, offered, ({ body }) => take(body), isCondition && label);
  const groups = [...new Set(pieces.map(({ group }) => group ?? ""))].sort().map((group) => [
    group && h("p", { key: group, class: "eyebrow thing-group" }, group),
    h(
      "ul",
      { key: group, class: "rows", "aria-label": group || undefined },
      rows.filter((_, at) => (pieces[at].group ?? "") === group),
    ),
  ]);
  return h(
    "section",
    { key: list, class: isGear || pieces.length > 0 ? "card" : "card no-print" },
    h(
      "div",
      { class: "heading" },
      gearTitle(list),
      free &&
        button("Add", add, {
          icon: "plus",
          class: "quiet small",
          "aria-label": `Add ${singular}`,
        }),
    ),
    rows.length > 0 ? groups : h("p", { class: "muted" }, "None."),
  );
}

/**
 * @param {Keys[]} held
 * @param {Keys} piece It joins its namesakes, in a list that counts them.
 * @param {number} [most]
 */
function withOneMore(held, piece, most = 0) {
  /** @param {Keys} other */
  const together = (other) => (other.quantity ?? 1) + (piece.quantity ?? 1);
  const at = held.findIndex((it) => sameName(it.name, piece.name) && together(it) <= most);
  return at < 0 ? [...held, piece] : held.with(at, { ...held[at], quantity: together(held[at]) });
}

/**
 * @param {Keys[]} held
 * @param {string} name
 * @param {number} at Where it was.
 */
function placeOf(held, name, at) {
  return held[at]?.name === name ? at : held.findIndex((piece) => piece.name === name);
}
