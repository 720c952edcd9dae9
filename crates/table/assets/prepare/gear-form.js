// The form for a piece of gear, a trait or a condition, with what it does and is worth.

import { ApiError, api } from "../app/api.js";
import { filled, inline, keysIn } from "../app/controls.js";
import { h, render } from "../app/dom.js";
import { setInStep } from "../app/effects.js";
import { notices } from "../app/form-dialog.js";
import { form, only } from "../app/forms.js";

/** @import { GearTried, Vocabulary } from "api" */
/** @import { Keys } from "../app/forms.js" */

/** Milliseconds without a change before it is tried. */
const PAUSE = 200;

/**
 * @param {Keys} values Edited in place.
 * @param {Vocabulary} vocabulary
 * @returns {(redraw: () => void) => import("../app/dom.js").Child}
 */
export function gearForm(values, vocabulary) {
  const list = vocabulary.gear[values.list];
  const { fields, form: keys, sentence, effects: words, endings } = list;
  const main = [
    "name",
    "description",
    "effects",
    ...keysIn(sentence + endings.map(({ words }) => words)),
  ];
  const rest = only(
    fields,
    keys.filter((key) => !main.includes(key)),
  );
  const worth = worthPanel(list.carried);
  return (redraw) => {
    /** @param {string} key */
    const slot = (key) => {
      const [field] = only(fields, [key]);
      const { shape, required } = field;
      const nothing = shape.type === "number" && (shape.min > 0 ? "none" : "no");
      const blank = nothing || (required ? undefined : "any");
      const usual = shape.type === "choice" && key === "effect" ? shape.choices : [];
      const plain = usual.map((key) => ({ key, words: key }));
      const worded = { ...field, blank, words: [...words, ...plain] };
      return inline(worded, values[key], (value) => {
        setInStep(values, key, value, fields);
        redraw();
      });
    };
    /** @param {string} key */
    const part = (key, of = only(fields, [key])) =>
      of.length > 0 && h("div", { key, oninput }, form(of, values, redraw, vocabulary, fields));
    const ending = endings.find(({ key }) => key === values.effect)?.words ?? "";
    return [
      part("label", only(fields, ["name", "description"])),
      sentence
        ? h(
            "div",
            { key: "use", class: "sentence", oninput },
            filled(`${sentence} ${ending}`, slot),
          )
        : part("rest", rest),
      part("effects"),
      worth(values),
      sentence &&
        h(
          "details",
          { key: "more", class: "more-keys" },
          h("summary", {}, "More"),
          part("rest", rest),
        ),
    ];
  };
}

/** @param {{target: HTMLInputElement}} event A number counts as it is typed, so that its worth does. */
function oninput({ target }) {
  if (target.type === "number" && target.value && target.validity.valid)
    target.dispatchEvent(new Event("change"));
}

/**
 * Gives a function that shows a piece's worth, and asks again whenever the piece has changed.
 * @param {boolean} isCarried What nobody carries is only put into words.
 */
function worthPanel(isCarried) {
  const label = isCarried ? "Worth" : "Summary";
  const look = isCarried ? "card worth pinned" : "card worth";
  const element = h("section", { class: look, "aria-label": label, role: "status" });
  let [asked, asking] = ["", new AbortController()];
  /**
   * @param {Keys} gear
   * @param {AbortSignal} signal
   */
  const ask = async (gear, signal) => {
    await new Promise((resolve) => setTimeout(resolve, PAUSE));
    if (signal.aborted || !element.isConnected) return;
    try {
      const reply = await api("POST", "gear/worth", { body: { gear }, signal });
      render(element, isCarried ? tried(reply) : h("p", { class: "does" }, reply.summary));
    } catch (error) {
      if (signal.aborted) return;
      if (!(error instanceof ApiError)) throw error;
      // So that the next change of any key tries again.
      if (error.code === "offline") asked = "";
      render(element, notices(error.problems.slice(0, 2), "warn"));
    }
    element.ariaBusy = "false";
  };
  /** @param {Keys} values */
  return (values) => {
    const gear = {
      ...structuredClone(values),
      name: values.name || "This",
      description: undefined,
    };
    if (JSON.stringify(gear) === asked) return element;
    asking.abort();
    [asked, asking] = [JSON.stringify(gear), new AbortController()];
    element.ariaBusy = "true";
    if (isCarried && !element.hasChildNodes())
      render(element, h("p", { class: "muted" }, "Trying it in a fight…"));
    void ask(gear, asking.signal);
    return element;
  };
}

/** @param {GearTried} reply */
function tried({ summary, sample }) {
  const tone = !sample?.change.significant ? "" : sample.change.value > 0 ? "good" : "bad";
  return [
    h("p", { class: "does" }, summary || "It does nothing yet."),
    sample &&
      h(
        "p",
        { class: "points" },
        h("b", { class: `badge ${tone}` }, sample.points),
        !tone && " No clear difference.",
      ),
    h("p", { class: "muted small" }, sample?.text ?? "Its sample fights last too long to count."),
  ];
}
