// The encounter that is being built: edited here at once, and saved and weighed behind the scenes.

import { ApiError, api } from "../../app/api.js";
import { draft } from "../../app/drafts.js";
import { merge, replacing, same } from "../../app/merge.js";
import { toast } from "../../app/ui.js";

/** @import { CampaignDocument, EncounterChance, EncounterLayout, Staging } from "api" */
/** @import { Keys } from "../../app/forms.js" */
/** @typedef {{body: Keys, staging: Staging}} Parts What the builder edits. */

/** The most bytes that a browser will send for a page that has been left. */
const KEEPALIVE_BYTES = 60_000;

export class Draft {
  /** @type {EncounterLayout} */
  layout = {
    heroes: [],
    foes: [],
    fighters: [],
    problems: [],
    warnings: [],
    splits: [],
    own: [],
    lack: null,
  };
  /** @type {EncounterChance | undefined} */
  chance;
  /** Whether `chance` is of an earlier state. */
  stale = true;
  /** Whether `layout` shows every edit. */
  isLaidOut = false;
  /** The same thing has been changed here and elsewhere, and saving waits for the GM's choice. */
  clashes = false;
  /** It is no longer even in the bin. */
  isErased = false;
  /** @type {Keys} */
  body = {};
  /** @type {Staging} */
  staging = { absent: [], reserves: [], places: {} };
  /** As the server last gave it. */
  saved;
  #show;
  #isBehind = false;
  /** @type {Parts | undefined} What is on its way to the server. */
  #sent;
  /** @type {Promise<ApiError | undefined> | undefined} */
  #syncing;
  #weighing = new AbortController();
  /** @type {Parts[]} */
  #history = [];
  /** @type {ReturnType<typeof draft<{saved: CampaignDocument, sent?: Parts, mine: Parts}>>} */
  #unsaved = draft("encounter");

  /**
   * @param {CampaignDocument} doc
   * @param {() => void} show
   */
  constructor(doc, show) {
    this.#show = show;
    const { saved = doc, sent, mine = partsOf(doc) } = this.#unsaved.read() ?? {};
    this.saved = saved;
    this.#take(mine);
    const hasArrived = sent && doc.revision !== saved.revision && !lacks(doc, saved, sent);
    this.clashes = this.#adopt(doc, hasArrived ? sent : partsOf(saved));
  }

  get id() {
    return this.saved.id;
  }

  get isSaved() {
    return !this.#sent && same(this.#parts(), partsOf(this.saved));
  }

  /** Whether it has changes that are not even on their way. */
  get isStuck() {
    return !this.#syncing && !this.isSaved;
  }

  get canUndo() {
    return this.#history.length > 0;
  }

  /**
   * Makes a change that can be undone. Once the server has laid it out, resolves with whether it
   * is still the last change.
   * @param {() => unknown} change
   */
  async edit(change) {
    const saving = this.#change(change);
    const last = this.#history.at(-1);
    const refusal = await saving;
    if (refusal) toast(refusal.message, { bad: true });
    return !!saving && !refusal && this.#history.at(-1) === last;
  }

  /**
   * The same for a dialog, which stays open with what was typed if the change is refused.
   * @param {() => unknown} change
   */
  async submit(change) {
    const refusal = await this.#change(change);
    if (refusal && refusal.code !== "offline") throw refusal;
  }

  /**
   * Makes a change, and offers to take back just that one, whatever is changed after it.
   * @param {string} words
   * @param {() => unknown} change
   * @param {() => unknown} undo
   */
  editAndSay(words, change, undo) {
    void this.edit(change);
    const mark = this.#history.at(-1);
    const run = () =>
      mark && this.#history.includes(mark)
        ? this.edit(undo)
        : toast("That can no longer be undone.", { bad: true });
    toast(words, { action: { label: "Undo", run } });
  }

  undo() {
    const before = this.#history.pop();
    if (!before) return;
    this.#take(before);
    this.#save();
  }

  /** @param {"mine" | "theirs"} winner */
  settleClash(winner) {
    this.clashes = false;
    if (winner === "theirs") this.edit(() => this.#take(partsOf(this.saved)));
    else this.#save();
  }

  /** Resolves when every change so far has been sent, if it can be. */
  async settled() {
    await this.#syncing;
  }

  /** Catches up with changes made elsewhere: to it, to the party or to what it uses. */
  refresh() {
    this.#isBehind = true;
    this.#sync();
  }

  /** @returns {Parts} */
  #parts() {
    return JSON.parse(JSON.stringify({ body: this.body, staging: this.staging }));
  }

  /** @param {Parts} parts */
  #take(parts) {
    // An open menu holds on to the present ones.
    if (!same(parts, this.#parts())) ({ body: this.body, staging: this.staging } = parts);
  }

  /**
   * Takes the server's document, with what has been changed here since `base` on top.
   * @param {CampaignDocument} doc
   * @param {Parts} base
   */
  #adopt(doc, base) {
    const { merged, clashes } = merge(base, this.#parts(), partsOf(doc));
    this.saved = doc;
    this.#take(merged);
    this.#keep();
    return clashes;
  }

  /** Whatever is unsaved outlasts a reload or Back. */
  #keep() {
    if (this.isSaved) this.#unsaved.clear();
    else this.#unsaved.write({ saved: this.saved, sent: this.#sent, mine: this.#parts() });
  }

  /** @param {() => unknown} change */
  #change(change) {
    const before = this.#parts();
    change();
    if (same(before, this.#parts())) return undefined;
    this.#history.push(before);
    return this.#save();
  }

  #save() {
    this.isLaidOut = false;
    this.#keep();
    return this.#sync();
  }

  #sync() {
    this.stale = true;
    this.#weighing.abort();
    this.#syncing ??= this.#catchUp().finally(() => {
      this.#syncing = undefined;
      this.#show();
    });
    this.#show();
    return this.#syncing;
  }

  /** Goes on until the server and the page agree, and gives the last refusal on the way. */
  async #catchUp() {
    let refusal;
    try {
      for (;;) {
        if (this.#canSend) refusal = (await this.#send()) ?? refusal;
        else if (this.#isBehind) await this.#reload();
        else if (await this.#layOut()) return refusal;
      }
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      // It is tried again with the next change, or when the table is back.
      this.isErased = error.status === 404;
      return error;
    }
  }

  get #canSend() {
    return !this.isSaved && !this.clashes && !this.saved.deleted;
  }

  async #send() {
    const { id, revision, body } = this.saved;
    const sent = (this.#sent = this.#parts());
    this.#keep();
    const change = { revision, body: replacing(body, sent.body), staging: sent.staging };
    const keepalive = new Blob([JSON.stringify(change)]).size < KEEPALIVE_BYTES;
    try {
      const saving = api("PATCH", "documents/{id}", { path: { id }, body: change, keepalive });
      // The server may have followed the change up, as when a commander is renamed.
      this.#adopt(await saving.finally(() => (this.#sent = undefined)), sent);
      return undefined;
    } catch (error) {
      if (!(error instanceof ApiError) || error.code === "offline") throw error;
      await this.#reload();
      if (this.saved.revision !== revision) return undefined;
      this.#adopt(this.saved, sent);
      return error;
    }
  }

  async #reload() {
    this.#isBehind = false;
    const doc = await api("GET", "documents/{id}", { path: { id: this.id } });
    const before = partsOf(this.saved);
    // Undoing would undo what was done elsewhere.
    if (!same(before, partsOf(doc))) this.#history = [];
    if (this.#adopt(doc, before)) this.clashes = true;
    if (this.isSaved) this.clashes = false;
  }

  /** Says whether the layout is still the present one. */
  async #layOut() {
    const layout = await api("GET", "encounters/{id}/layout", { path: { id: this.id } });
    if (this.#canSend || this.#isBehind) return false;
    [this.layout, this.isLaidOut] = [layout, this.isSaved];
    this.#weigh();
    return true;
  }

  async #weigh() {
    const { signal } = (this.#weighing = new AbortController());
    const ready = !this.layout.lack && this.layout.problems.length === 0;
    try {
      this.chance = ready
        ? await api("GET", "encounters/{id}/chance", { path: { id: this.id }, signal })
        : undefined;
    } catch (error) {
      if (signal.aborted) return;
      if (!(error instanceof ApiError)) throw error;
      this.chance = undefined;
      this.layout.problems.push(error.message);
    }
    this.stale = !this.isSaved;
    this.#show();
  }
}

/**
 * Whether a change that was sent is missing from a document, which has moved on for another reason.
 * @param {CampaignDocument} doc
 * @param {CampaignDocument} before
 * @param {Parts} sent
 */
function lacks(doc, before, sent) {
  const { merged, clashes } = merge(partsOf(before), sent, partsOf(doc));
  return !clashes && !same(merged, partsOf(doc));
}

/**
 * With every fighter as a table, even one that was written as only a name.
 * @param {CampaignDocument} doc
 * @returns {Parts}
 */
function partsOf(doc) {
  /** @type {Keys} */
  const body = structuredClone(doc.body);
  for (const side of ["heroes", "foes"].filter((side) => body[side]))
    body[side] = Array.from(body[side], (it) => (typeof it === "string" ? { use: it } : it));
  return {
    body,
    staging: { absent: [], reserves: [], places: {}, ...structuredClone(doc.staging) },
  };
}
