// Messages on their way. Each is sent once and in order, through a lost reply or a reload.

import { ApiError, api, freshId, here } from "../app/api.js";
import { draft } from "../app/drafts.js";
import { inTurn } from "../app/in-turn.js";
import { refreshChat } from "./state.js";

/** @typedef {{text: string, to: string}} Typed `to` is a person's id, or empty for everyone. */

/** @type {ReturnType<typeof draft<(Typed & {id: string})[]>>} */
const kept = draft("outbox", here.path);

export class Outbox {
  waiting = kept.read() ?? [];

  /** @param {(message: Typed, why: string) => void} refused */
  constructor(refused) {
    /** Sends what is waiting, until the table cannot be reached. */
    this.flush = inTurn(async () => {
      while (this.waiting.length > 0) {
        const [{ id, text, to }] = this.waiting;
        try {
          await api("POST", "messages", { id, body: { text, to: to ? Number(to) : undefined } });
        } catch (error) {
          if (!(error instanceof ApiError)) throw error;
          if (error.code === "offline") return;
          refused({ text, to }, error.message);
        }
        this.waiting.shift();
        kept.write(this.waiting);
        await refreshChat();
      }
    });
  }

  /** @param {Typed} message */
  add({ text, to }) {
    this.waiting.push({ id: freshId(), text, to });
    kept.write(this.waiting);
    void this.flush();
  }
}
