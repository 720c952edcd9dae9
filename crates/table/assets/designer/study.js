// Asking the server for a study, and showing its progress and its result.

import { ApiError, api, attempt, url } from "../app/api.js";
import { h, render } from "../app/dom.js";
import { draft } from "../app/drafts.js";
import { follow } from "../app/notices.js";
import { button, sentence } from "../app/ui.js";

/** @import { Fingerprint, StudyEvent, StudyKind, StudyRequest } from "api" */
/** @import { Child } from "../app/dom.js" */
/** @import { Keys } from "../app/forms.js" */
/** @typedef {Extract<StudyEvent, {result: unknown}>} Answer */
/** @typedef {{use?: (index: number) => unknown, replay?: (fight: number) => unknown}} Handlers */
/**
 * What is kept of a study. One without an answer is run again.
 * @typedef {{kind: StudyKind, question: StudyRequest, found?: Fingerprint[], answer?: Answer}} Study
 */
/**
 * What a page does with an answer.
 * @typedef {object} Uses
 * @property {(foes: Keys[], revision: number) => unknown} adopt Takes up the foes that were found.
 * @property {(path: string) => boolean} [isOfFoes] Whether that would take up what was balanced.
 * @property {(answer: Answer) => Child} [actions]
 * @property {(answer: Answer, fight: number) => unknown} [replay]
 */

/** Shows one study at a time, keeps it through a reload, and says when it is out of date. */
export class StudyPanel {
  element = h("div", { class: "stage stack", keep: true });
  #warning = h("div", { class: "outdated", role: "status" });
  #running = new AbortController();
  #uses;
  /** @type {ReturnType<typeof draft<Study>>} */
  #kept = draft("study");
  /** @type {Study | undefined} */
  #shown;

  /** @param {Uses} uses */
  constructor(uses) {
    this.#uses = uses;
    follow(({ kind }) => {
      if (kind === "everything" || kind === "party" || kind === "preparation") void this.#check();
    });
  }

  /** Stops whatever is running, and shows nothing. */
  clear() {
    this.#running.abort();
    this.#shown = undefined;
    render(this.element);
  }

  /**
   * Turns to the study that is kept under a name, and says whether there is one that still holds.
   * @param {string} name
   */
  async open(name) {
    this.clear();
    this.#kept = draft(`study ${name}`);
    const study = this.#kept.read();
    if (!study) return false;
    if (!study.answer) {
      void this.run(study.kind, study.question);
      return true;
    }
    this.#show(study, study.answer);
    return (await this.#check()) !== undefined || this.#shown !== study;
  }

  /**
   * @param {StudyKind} kind
   * @param {StudyRequest} question
   */
  async run(kind, question) {
    this.clear();
    const { signal } = (this.#running = new AbortController());
    const [kept, began] = [this.#kept, performance.now()];
    const cancel = () => {
      kept.clear();
      this.clear();
    };
    /** @param {number} done */
    const progress = (done) =>
      render(
        this.element,
        h(
          "div",
          { class: "row" },
          h("span", { class: "muted small" }, status(done, performance.now() - began)),
          h("progress", { class: "grow", "aria-label": "Progress", value: done }),
          button("Cancel", cancel),
        ),
      );
    progress(0);
    kept.write({ kind, question });
    try {
      // They are taken first, so that an edit in between can only make the answer look too old.
      const found = await fingerprints(question);
      const answer = await ask(kind, question, progress, signal);
      const study = { kind, question, found, answer };
      kept.write(study);
      // An answer that is too large to keep can be had again from its seed.
      if (!kept.read()) kept.write({ kind, question: { ...question, seed: answer.result.seed } });
      this.#show(study, answer);
      void this.#check();
    } catch (error) {
      if (signal.aborted) return;
      const isRefused = error instanceof ApiError && error.code !== "offline";
      if (isRefused) kept.clear();
      const why = isRefused ? error.message : "The table cannot be reached.";
      render(
        this.element,
        h("p", { class: "notice bad", role: "alert" }, h("span", {}, sentence(why))),
      );
    }
  }

  /**
   * @param {Study} study
   * @param {Answer} answer
   */
  #show(study, answer) {
    const [{ result }, { isOfFoes, actions, replay }] = [answer, this.#uses];
    /** @type {Handlers} */
    const handlers = {
      use: (index) => "suggestions" in result && this.#adopt(result.suggestions[index].encounter),
      replay: (fight) => replay?.(answer, fight),
    };
    const use =
      "best" in result &&
      (isOfFoes?.(result.vary) ?? true) &&
      button("Use this", () => this.#adopt(result.encounter), {
        icon: "check",
        class: "primary use",
      });
    this.#shown = study;
    render(this.#warning);
    render(this.element);
    render(
      this.element,
      this.#warning,
      presentation(answer.html, handlers),
      h("div", { class: "row wrap" }, use, actions?.(answer)),
    );
  }

  /** The fingerprints of what was studied, if it is known to be as it was. If not, it says so. */
  async #check() {
    const study = this.#shown;
    if (!study) return undefined;
    let now, why;
    try {
      now = await fingerprints(study.question);
      const same = now.every((it, nth) => it.fingerprint === study.found?.[nth].fingerprint);
      why = !same && "The encounter or its party has changed since this was worked out.";
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      why = ["This may be out of date. ", sentence(error.message)];
    }
    if (study !== this.#shown) return undefined;
    const again = button("Run again", () => this.run(study.kind, study.question), {
      class: "small",
    });
    render(
      this.#warning,
      why && h("p", { class: "notice warn" }, h("span", { class: "grow" }, why), again),
    );
    return why ? undefined : now;
  }

  /** @param {Keys} file */
  #adopt({ foes }) {
    return attempt(async () => {
      const now = await this.#check();
      if (now) await this.#uses.adopt(foes, now[0].revision);
      else this.#warning.scrollIntoView({ block: "nearest" });
    });
  }
}

/** @param {StudyRequest} question */
function fingerprints({ encounters = [] }) {
  return Promise.all(
    encounters.map((id) => api("GET", "encounters/{id}/fingerprint", { path: { id } })),
  );
}

/**
 * @param {number} done The share of the work.
 * @param {number} spent In milliseconds.
 */
function status(done, spent) {
  if (spent < 3000 || done < 0.1) return "Playing fights…";
  const seconds = (spent / 1000 / done) * (1 - done);
  const left = seconds > 90 ? `${Math.round(seconds / 60)} min` : `${Math.ceil(seconds / 5) * 5} s`;
  return `About ${left} left`;
}

/**
 * @param {string} html From the server, which has escaped all that users wrote.
 * @param {Handlers} handlers
 */
function presentation(html, { use, replay }) {
  /** @param {Event} event */
  const onclick = ({ target }) => {
    if (!(target instanceof HTMLElement)) return;
    if (target.dataset.use) use?.(Number(target.dataset.use));
    if (target.dataset.replay) replay?.(Number(target.dataset.replay));
  };
  const element = h("section", { "aria-label": "Result", onclick });
  // eslint-disable-next-line no-restricted-properties -- The server draws and escapes it, as it does a page.
  element.innerHTML = html;
  return element;
}

/**
 * @param {StudyKind} kind
 * @param {StudyRequest} question
 * @param {(done: number) => void} progress
 * @param {AbortSignal} signal Hanging up is what stops the work.
 * @returns {Promise<Answer>}
 */
async function ask(kind, question, progress, signal) {
  const response = await fetch(url("POST", "studies/{kind}", { path: { kind } }), {
    method: "POST",
    signal,
    headers: { "content-type": "application/json", accept: "text/event-stream" },
    body: JSON.stringify(question),
  });
  if (!response.ok || !response.body) {
    // A proxy answers for a table that is away, and not in JSON.
    const away = { error: { code: "offline", message: "The table cannot be reached." } };
    throw new ApiError(response.status, (await response.json().catch(() => away)).error);
  }
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let unread = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    signal.throwIfAborted();
    const lines = (unread + chunk.value).split("\n");
    unread = lines.pop() ?? "";
    for (const line of lines.filter((line) => line.startsWith("data:"))) {
      /** @type {StudyEvent} */
      const event = JSON.parse(line.slice("data:".length));
      if ("error" in event) throw new ApiError(400, event.error);
      if ("result" in event) return event;
      progress(event.progress);
    }
  }
  throw new Error("The stream ended early.");
}
