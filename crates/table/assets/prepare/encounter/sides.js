// Who is in the encounter: the party, allies and foes.

import { avatar } from "../../app/avatar.js";
import { h, icon } from "../../app/dom.js";
import { formDialog } from "../../app/form-dialog.js";
import { subjectOf } from "../../app/portraits.js";
import { form, highest } from "../../app/forms.js";
import { merge, same } from "../../app/merge.js";
import { button } from "../../app/ui.js";
import { counted, titled } from "../../app/words.js";
import { moreButton, stepper } from "../common.js";
import { conflict } from "../conflicts.js";
import { fieldsFor } from "../editor.js";
import { pickCreature } from "../picker.js";
import { portraitButton } from "../portrait/dialog.js";
import { placeOf } from "./entry-dialog.js";
import { briefly, planned } from "./removing.js";
import { editRole, roleBadges } from "./roles.js";
import { ROLE_KEYS, forget } from "./scenario.js";

/** @import { PartyMember, LayoutToken, Side, Vocabulary } from "api" */
/** @import { Keys } from "../../app/forms.js" */
/** @typedef {import("./draft.js").Draft} Draft */

/**
 * @param {Draft} draft
 * @param {Side} side
 * @param {PartyMember[]} party
 * @param {Vocabulary} vocabulary
 */
export function sidePanel(draft, side, party, vocabulary) {
  const isFoes = side === "foes";
  const title = isFoes ? "Add a foe" : "Add an ally";
  const add = () =>
    pickCreature(title, ({ use }) =>
      draft.edit(() => {
        /** @type {Keys[]} */
        const entries = (draft.body[side] ??= []);
        const alike = entries.find(
          (entry) =>
            entry.use === use && !["mob", "name", "hidden", ...ROLE_KEYS].some((key) => entry[key]),
        );
        if (alike) setCount(alike, (alike.count ?? 1) + 1);
        else entries.push({ use });
      }),
    );
  /** @type {Keys[]} */
  const entries = draft.body[side] ?? [];
  const rows = [
    ...(isFoes ? [] : party.map((member) => memberRow(draft, member))),
    ...entries.map((_, at) => entryRow(draft, side, at, vocabulary)),
  ];
  return h(
    "section",
    { key: side, class: "panel" },
    h(
      "div",
      { class: "heading" },
      h("h2", {}, isFoes ? "Foes" : "Heroes"),
      button(title, add, {
        icon: "plus",
        class: isFoes && rows.length === 0 ? "small primary" : "small",
      }),
    ),
    rows.length > 0 && h("ul", { class: "rows" }, rows),
  );
}

/**
 * Whether the server has laid the encounter out without someone who is listed.
 * @param {Draft} draft
 * @param {(fighter: LayoutToken) => boolean} isThem
 */
function isLeftOut({ layout: { fighters }, isLaidOut }, isThem) {
  return isLaidOut && fighters.length > 0 && !fighters.some(isThem);
}

/**
 * @param {Keys} entry
 * @param {number} count
 */
function setCount(entry, count) {
  if (Array.isArray(entry.at?.[0])) entry.at = entry.at.slice(0, count);
  if (count === 1) delete entry.count;
  else entry.count = count;
}

/**
 * @param {Draft} draft
 * @param {PartyMember} member
 */
function memberRow(draft, { id, name, body, sheet, player }) {
  const { absent, reserves } = draft.staging;
  const present = !absent.includes(id) && (player !== null || !reserves.includes(id));
  const onchange = () =>
    draft.edit(() => {
      const others = absent.filter((other) => other !== id);
      draft.staging.reserves = reserves.filter((other) => other !== id);
      draft.staging.absent = present ? [...others, id] : others;
    });
  const leftBehind = body.commander && isLeftOut(draft, (it) => "member" in it && it.member === id);
  const [{ now, full, label }] = sheet.tracks;
  const line = sheet.figures
    ? counted(sheet.figures, "figure")
    : now < full
      ? `${label} ${now} of ${full}`
      : sheet.summary;
  return h(
    "li",
    { key: `member ${id}`, class: present ? undefined : "absent" },
    avatar(name, "heroes", subjectOf(id)),
    h(
      "div",
      { class: "grow" },
      h("h3", {}, name),
      h(
        "p",
        { class: "muted small" },
        !present ? "Sits this one out" : leftBehind ? `Stays with ${body.commander}` : line,
      ),
    ),
    h("input", {
      type: "checkbox",
      role: "switch",
      class: "switch",
      "aria-label": `${name} fights`,
      checked: present,
      onchange,
    }),
  );
}

/**
 * @param {Draft} draft
 * @param {Side} side
 * @param {number} at
 * @param {Vocabulary} vocabulary
 */
function entryRow(draft, side, at, vocabulary) {
  /** @type {Keys} */
  const entry = draft.body[side][at];
  const aligned = draft.layout[side].length === draft.body[side].length;
  const known = aligned ? draft.layout[side][at] : undefined;
  const name = entry.name ?? known?.name ?? titled(entry.use ?? "fighter");
  const mob = entry.mob ?? known?.body.mob;
  /** @param {(entry: Keys) => unknown} change */
  const edit = (change) => draft.edit(() => change(draft.body[side][at]));
  const remove = () => {
    // The list may have changed elsewhere since its menu was opened.
    const place = placeOf(listed, at, draft.body[side] ?? []);
    if (place < 0) return;
    const names = tokens.map(({ name }) => name);
    const { said, make, unmake } = planned(draft, (body) =>
      names.flatMap((name) => forget(body, "fighter", name)),
    );
    draft.editAndSay(
      briefly([`Took ${name} out.`, ...said]),
      () => {
        make();
        draft.body[side].splice(place, 1);
      },
      () => {
        (draft.body[side] ??= []).splice(place, 0, structuredClone(entry));
        unmake();
      },
    );
  };
  const band = () =>
    edit((it) => {
      it.mob = Math.max(2, it.count ?? 5);
      setCount(it, 1);
    });
  const disband = () =>
    edit((it) => {
      setCount(it, Math.min(it.mob, highest(vocabulary.fighter, "count") ?? it.mob));
      for (const key of ["mob", "commander", "frontage"]) delete it[key];
    });
  /** @param {LayoutToken} token */
  const isThis = (token) => token.side === side && "entry" in token && token.entry === at;
  const tokens = draft.layout.fighters.filter(isThis);
  const leaders = draft.layout.fighters
    .filter((it) => it.side === side && !isThis(it) && it.squares.length <= 1)
    .map(({ name }) => name);
  const hasMobs = vocabulary.fighter.some(({ key }) => key === "mob");
  const listed = [...draft.body[side]];
  /** @type {(keys: Keys, before: Keys) => Promise<void>} */
  const change = (keys, before) =>
    draft.submit(() => {
      const place = placeOf(listed, at, draft.body[side] ?? []);
      if (place < 0) throw conflict(`${name} has just been taken out of this encounter elsewhere.`);
      const now = { ...draft.body[side][place], ...draft.layout[side][place]?.body };
      for (const [key, value] of Object.entries(keys)) {
        // An emptied list must be said, or the creature's own would come back.
        const emptied = Array.isArray(before[key]) ? [] : undefined;
        draft.body[side][place][key] = merge(before[key], value, now[key]).merged ?? emptied;
      }
    });
  const actions = () => [
    {
      label: "Edit",
      icon: "sliders",
      run: () => editEntry(entry, known?.body ?? {}, vocabulary, leaders, change),
    },
    hasMobs && !mob && { label: "Make them a mob", icon: "users", run: band },
    typeof entry.mob === "number" && { label: "Split the mob up", icon: "user", run: disband },
    {
      label: entry.hidden ? "Show from the start" : "Hide until revealed",
      icon: entry.hidden ? "eye" : "eye-off",
      run: () => edit((it) => (it.hidden = !it.hidden || undefined)),
    },
    {
      label: "Arrival and posture",
      icon: "skip",
      run: () => editRole(draft, vocabulary, { side, at, name }),
    },
    { label: "Remove", icon: "bin", danger: true, run: remove },
  ];
  const number =
    typeof mob === "number"
      ? stepper(
          `Figures of ${name}`,
          mob,
          (to) => (to > 0 ? edit((it) => (it.mob = to)) : remove()),
          { max: highest(vocabulary.fighter, "mob") },
        )
      : !mob &&
        stepper(
          `Number of ${name}`,
          entry.count ?? 1,
          (to) => (to > 0 ? edit((it) => setCount(it, to)) : remove()),
          { max: highest(vocabulary.fighter, "count") },
        );
  const badges = roleBadges(entry);
  const replaced = isLeftOut(draft, isThis);
  const kind = Array.isArray(mob) ? `Mob of ${known?.sheet.figures ?? "several kinds"}` : "Mob";
  const line = mob
    ? [kind, entry.commander && `under ${entry.commander}`].filter(Boolean).join(" ")
    : known?.sheet.summary;
  return h(
    "li",
    { key: `entry ${at}` },
    known ? faceOf(known, side) : avatar(name, side),
    h(
      "div",
      { class: "grow" },
      h(
        "h3",
        {},
        name,
        " ",
        entry.hidden && h("span", { class: "badge" }, icon("eye-off"), "Hidden"),
      ),
      h("p", { class: "muted small" }, replaced ? "The party’s own take their place" : line),
      badges.length > 0 && h("p", { class: "tags" }, badges),
    ),
    !replaced && number,
    moreButton(name, actions, "quiet small"),
  );
}

/**
 * Shows every key, and keeps in the entry only those that it had or that are changed.
 * @param {Keys} entry
 * @param {Keys} spelled The entry with its `use` spelled out.
 * @param {Vocabulary} vocabulary
 * @param {string[]} leaders
 * @param {(changes: Keys, before: Keys) => Promise<void>} save
 */
function editEntry(entry, spelled, vocabulary, leaders, save) {
  const before = { ...entry, ...spelled };
  const values = structuredClone(before);
  const fields = fieldsFor(vocabulary, "entry", values, leaders);
  const submit = () => {
    const changed = fields.filter(({ key }) => !same(values[key], before[key]));
    return save(Object.fromEntries(changed.map(({ key }) => [key, values[key]])), before);
  };
  formDialog(
    `Edit ${values.name ?? "fighter"}`,
    "Save",
    (redraw) => form(fields, values, redraw, vocabulary),
    submit,
    { wide: true, tables: [values], about: entry },
  );
}

/**
 * @param {import("api").ResolvedEntry} entry
 * @param {string} side
 */
const faceOf = ({ subjects: [own, ...kinds] }, side) =>
  portraitButton(own.subject, own.name, side, ...kinds.map(({ subject }) => subject));
