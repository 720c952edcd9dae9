// The encounter that is being built: edited here at once, and saved and weighed behind the scenes.

import { ApiError, api } from "../../app/api.js";
import { toast } from "../../app/ui.js";
import { replacing } from "../actions.js";

/** @import { CampaignDocument, EncounterChance, EncounterLayout, Staging } from "api" */
/** @import { Keys } from "../../app/forms.js" */

export class Draft {
  /** @type {EncounterLayout} */
  layout = { heroes: [], foes: [], fighters: [], problems: [], warnings: [], lack: null };
  /** @type {EncounterChance | undefined} */
  chance;
  /** Whether `chance` is of an earlier state. */
  stale = true;
  /** @type {Keys} */
  body = {};
  /** @type {Staging} */
  staging = { absent: [], reserves: [], places: {} };
  #saved;
  #show;
  #dirty = false;
  #saving = Promise.resolve();
  #pending = 0;
  #weighing = new AbortController();
  /** @type {string[]} */
  #history = [];

  /**
   * @param {CampaignDocument} doc
   * @param {() => void} show
   */
  constructor(doc, show) {
    this.#saved = doc;
    this.#show = show;
    this.#take(doc);
  }

  get id() {
    return this.#saved.id;
  }

  get #path() {
    return { id: this.id };
  }

  get isSaved() {
    return !this.#dirty && this.#pending === 0;
  }

  get hasUnsent() {
    return this.#dirty;
  }

  get canUndo() {
    return this.#history.length > 0;
  }

  /**
   * Makes a change that can be undone, and resolves once the server has laid it out.
   * @param {() => unknown} change
   */
  edit(change) {
    const before = this.#snapshot();
    change();
    if (this.#snapshot() === before) return Promise.resolve();
    this.#history.push(before);
    return this.#save();
  }

  undo() {
    const before = this.#history.pop();
    if (!before) return;
    this.#take(JSON.parse(before));
    this.#save();
  }

  /** Resolves when every change so far has been sent. */
  settled() {
    return this.#saving;
  }

  /** Catches up with changes made elsewhere, to it or to the party. */
  refresh() {
    return this.#queue(async () => {
      if (!this.#dirty) await this.#reload();
    });
  }

  #snapshot() {
    return JSON.stringify({ body: this.body, staging: this.staging });
  }

  /** @param {Pick<CampaignDocument, "body" | "staging">} doc */
  #take({ body, staging }) {
    this.body = structuredClone(body);
    this.staging = { absent: [], reserves: [], places: {}, ...structuredClone(staging) };
  }

  async #reload() {
    const doc = await api("GET", "documents/{id}", { path: this.#path });
    if (this.#dirty) return;
    if (doc.revision !== this.#saved.revision) this.#history = [];
    this.#saved = doc;
    this.#take(doc);
  }

  #save() {
    this.#dirty = this.stale = true;
    const saved = this.#queue(() => this.#send());
    this.#show();
    return saved;
  }

  async #send() {
    if (!this.#dirty) return;
    this.#dirty = false;
    const { body, revision } = this.#saved;
    try {
      const change = { revision, body: replacing(body, this.body), staging: this.staging };
      this.#saved = await api("PATCH", "documents/{id}", { path: this.#path, body: change });
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      toast(error.message, { bad: true });
      // What could not be sent is kept for when the table is back. What was refused is given up.
      this.#dirty = error.code === "offline";
      if (!this.#dirty) await this.#reload();
    }
  }

  /** @param {() => Promise<void>} work */
  #queue(work) {
    this.#pending++;
    this.#saving = this.#saving.then(async () => {
      try {
        await work();
        await this.#send();
        if (this.#pending === 1) {
          this.layout = await api("GET", "encounters/{id}/layout", { path: this.#path });
          this.#weigh();
        }
      } catch (error) {
        if (!(error instanceof ApiError)) throw error;
      } finally {
        this.#pending--;
        this.#show();
      }
    });
    return this.#saving;
  }

  async #weigh() {
    this.#weighing.abort();
    const { signal } = (this.#weighing = new AbortController());
    const ready = !this.layout.lack && this.layout.problems.length === 0;
    try {
      this.chance = ready
        ? await api("GET", "encounters/{id}/chance", { path: this.#path, signal })
        : undefined;
    } catch (error) {
      if (signal.aborted) return;
      if (!(error instanceof ApiError)) throw error;
      this.chance = undefined;
      this.layout.problems.push(error.message);
    }
    this.stale = false;
    this.#show();
  }
}
