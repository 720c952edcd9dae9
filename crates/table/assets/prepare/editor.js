// Editing any key of a creature, a character or a piece of gear.

import { api, attempt } from "../app/api.js";
import { h } from "../app/dom.js";
import { formDialog } from "../app/form-dialog.js";
import { form, only } from "../app/forms.js";
import { merge, replacing } from "../app/merge.js";
import { replaceKeys } from "../app/objects.js";
import { listed } from "../app/words.js";
import { conflict, newerThan } from "./conflicts.js";
import { gearForm } from "./gear-form.js";

/** @import { CampaignDocument, Vocabulary } from "api" */
/** @import { Keys } from "../app/forms.js" */

/**
 * @param {Vocabulary} vocabulary
 * @param {Exclude<CampaignDocument["kind"], "encounter" | "gear"> | "entry"} kind A kind of document, or "entry" for a fighter in an encounter.
 * @param {Keys} body
 * @param {string[]} leaders The names that `commander` can be.
 * @returns {import("../app/forms.js").Field[]}
 */
export function fieldsFor(vocabulary, kind, body, leaders) {
  const choices = [...new Set([...leaders, body.commander ?? []].flat())];
  return only(vocabulary.fighter, vocabulary.forms[kind]).map((field) =>
    field.key === "commander"
      ? { ...field, shape: { type: "choice", choices }, blank: "Nobody" }
      : field,
  );
}

/**
 * @param {string} title
 * @param {Vocabulary} vocabulary
 * @param {Pick<CampaignDocument, "kind" | "body"> & Partial<CampaignDocument>} doc With no id, it is added when saved.
 * @param {string[]} [leaders]
 */
export function edit(title, vocabulary, { id, kind, body, revision = 0, shadows }, leaders = []) {
  if (kind === "encounter") throw new Error("An encounter is edited in the builder.");
  const isInPack = kind === "creature" || kind === "gear";
  /** @type {Keys} */
  const values = structuredClone(body);
  /** @type {(redraw: () => void) => import("../app/dom.js").Child} */
  const fields =
    kind === "gear"
      ? gearForm(values, vocabulary)
      : (redraw) => form(fieldsFor(vocabulary, kind, body, leaders), values, redraw, vocabulary);
  let copies = true;

  const add = async () => {
    if (isInPack && !(shadows && values.name === body.name)) await confirmName(values);
    await api("POST", "documents", { body: { kind, body: values } });
  };
  /**
   * @param {number} id
   * @param {string[]} holders
   */
  const change = async (id, holders) => {
    const edit = { body: replacing(body, values), revision, copies: copies && holders.length > 0 };
    try {
      await api("PATCH", "documents/{id}", { path: { id }, body: edit });
    } catch (error) {
      const now = await newerThan({ id, revision }, error);
      const { merged, clashes } = merge(body, values, now.body);
      replaceKeys(values, merged);
      ({ body, revision } = now);
      const how = clashes ? "except where you changed the same thing" : "with yours on top";
      throw conflict(
        `${now.name} has just been changed elsewhere. The form has those changes now, ${how}: look it over, and save again.`,
      );
    }
  };
  attempt(async () => {
    const uses = id && isInPack && (await api("GET", "documents/{id}/uses", { path: { id } }));
    const holders = uses ? uses.holders.map(({ name }) => name) : [];
    /** @param {() => void} redraw */
    const draw = (redraw) => [
      holders.length > 0 && copiesSwitch(holders, copies, (on) => (copies = on)),
      fields(redraw),
    ];
    const save = () => (id ? change(id, holders) : add());
    formDialog(title, "Save", draw, save, { wide: true, tables: [values] });
  });
}

/**
 * @param {string[]} holders
 * @param {boolean} checked
 * @param {(on: boolean) => void} set
 */
function copiesSwitch(holders, checked, set) {
  /** @param {{target: HTMLInputElement}} event */
  const onchange = ({ target }) => set(target.checked);
  const names = listed(holders);
  return h(
    "label",
    { key: "copies", class: "card row" },
    h(
      "span",
      { class: "field grow" },
      h("span", {}, "Change the copies too"),
      h("small", {}, `${names} ${holders.length > 1 ? "have copies" : "has a copy"} of it.`),
    ),
    h("input", { type: "checkbox", role: "switch", class: "switch", checked, onchange }),
  );
}

/**
 * Asks before something takes the name, and so the place, of one of the game's own.
 * @param {Keys} values
 */
async function confirmName({ list, name = "" }) {
  const { warning } = await api("GET", "namesake", { query: { list, name } });
  if (!warning) return;
  const isMeant = await new Promise((resolve) => {
    const words = () => h("p", {}, warning);
    const onclose = () => resolve(false);
    formDialog(`Replace the game’s ${name}?`, "Replace", words, async () => resolve(true), {
      onclose,
    });
  });
  if (!isMeant) throw conflict(`To keep the game’s ${name} as well, give yours another name.`);
}
