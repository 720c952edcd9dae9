// Asking the server for a study, and showing its progress and its result.

import { ApiError, url } from "../app/api.js";
import { h, render } from "../app/dom.js";
import { button, sentence } from "../app/ui.js";

/** @import { StudyEvent, StudyKind, StudyRequest } from "api" */
/** @typedef {Extract<StudyEvent, {result: unknown}>} Answer */
/** @typedef {{use?: (index: number) => unknown, replay?: (fight: number) => unknown}} Handlers */

/** Shows one study at a time. */
export class StudyPanel {
  element = h("div", { class: "stage stack", keep: true });
  #running = new AbortController();

  /** Stops whatever is running, and shows nothing. */
  clear() {
    this.#running.abort();
    render(this.element);
  }

  /**
   * @param {StudyKind} kind
   * @param {StudyRequest} question
   * @param {(answer: Answer) => {actions?: import("../app/dom.js").Child} & Handlers} finished
   */
  async run(kind, question, finished) {
    this.clear();
    const { signal } = (this.#running = new AbortController());
    const began = performance.now();
    /** @param {number} done */
    const progress = (done) =>
      render(
        this.element,
        h(
          "div",
          { class: "row" },
          h("span", { class: "muted small" }, status(done, performance.now() - began)),
          h("progress", { class: "grow", "aria-label": "Progress", value: done }),
          button("Cancel", () => this.clear()),
        ),
      );
    progress(0);
    try {
      const answer = await ask(kind, question, progress, signal);
      const { actions, ...handlers } = finished(answer);
      render(this.element);
      render(
        this.element,
        presentation(answer.html, handlers),
        h("div", { class: "row wrap" }, actions),
      );
    } catch (error) {
      if (signal.aborted) return;
      const why = error instanceof ApiError ? error.message : "The table cannot be reached.";
      render(
        this.element,
        h("p", { class: "notice bad", role: "alert" }, h("span", {}, sentence(why))),
      );
    }
  }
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
    throw new ApiError(response.status, (await response.json()).error);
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
