// Each tool's form, and the question that it asks.

import { h } from "../app/dom.js";
import { button } from "../app/ui.js";
import { titled } from "../app/words.js";
import { another, choicesOf, dialOptions, input, select, worded } from "./fields.js";

/** @import { Dial, StudyKind, StudyOptions, StudyRequest } from "api" */
/** @typedef {{path: string, value: string}} Setting */
/**
 * What has been entered. `axes` are what is varied, and `changes` what is compared.
 * @typedef {object} Form
 * @property {StudyOptions} options
 * @property {{id: number, name: string}[]} encounters
 * @property {number} encounter
 * @property {Dial[]} dials
 * @property {string} target
 * @property {[Setting, Setting]} axes
 * @property {Setting[]} changes
 * @property {string} other
 * @property {string} against
 * @property {string} gear
 * @property {string} over
 * @property {string} weighed
 * @property {string} fights
 * @property {string} seed
 * @property {() => void} redraw
 */
/**
 * @typedef {object} Tool
 * @property {string} label
 * @property {string} blurb
 * @property {(form: Form) => import("../app/dom.js").Child} fields
 * @property {(form: Form) => StudyRequest} question
 */

/** The encounters that one study takes. */
const MOST = 20;

/** @type {Record<StudyKind, Tool>} */
export const TOOLS = {
  balance: {
    label: "Balance",
    blurb: "Turn one number until the heroes have the chance that you want.",
    fields: (form) => [target(form), axis(form, 0, "Vary", "The commonest foe")],
    question: ({ target, axes }) => ({ target: `${target}%`, vary: spelled([axes[0]]) }),
  },
  suggest: {
    label: "Suggest",
    blurb: "Find foes in the bestiary for this encounter’s heroes and map.",
    fields: target,
    question: ({ target }) => ({ target: `${target}%` }),
  },
  compare: {
    label: "Compare",
    blurb:
      "See what a house rule, other tactics or another encounter changes, and what is only noise.",
    fields: comparisons,
    question: ({ encounter, other, changes }) => ({
      encounters: other ? [encounter, Number(other)] : [encounter],
      with: spelled(changes),
    }),
  },
  sweep: {
    label: "Sweep",
    blurb: "Try every value of one thing for a line, or of two for a heat map.",
    fields: (form) => [
      axis(form, 0, "Vary", form.dials[0]?.label ?? ""),
      axis(form, 1, "And also", "Nothing else"),
    ],
    question: ({ axes: [one, other], dials }) => ({
      vary: spelled([{ ...one, path: one.path || (dials[0]?.path ?? "") }, other]),
    }),
  },
  builds: {
    label: "Builds",
    blurb: "Rank every starting character.",
    fields: (form) => [
      select(
        "Against",
        form.against,
        [
          ["", "Each other, in duels"],
          ["encounter", "The encounter, as its first hero"],
        ],
        (against) => (form.against = against),
      ),
      form.options.build_gear.length > 0 &&
        select(
          `Each ${form.options.build_base} with`,
          form.gear,
          form.options.build_gear.map((gear, at) => [at === 0 ? "" : gear, `All ${gear}`]),
          (gear) => (form.gear = gear),
        ),
    ],
    question: ({ against, encounter, gear }) => ({
      encounters: against ? [encounter] : [],
      gear: gear || undefined,
    }),
  },
  audit: {
    label: "Audit",
    blurb: "See what each piece of gear wins for its cost, and what each action is worth.",
    fields: (form) => [
      select(
        "Over",
        form.over,
        [
          ["", "This encounter"],
          [
            "all",
            form.encounters.length > MOST ? `The first ${MOST} encounters` : "Every encounter",
          ],
        ],
        (over) => (form.over = over),
      ),
      select(
        "Weigh",
        form.weighed,
        ["", ...form.options.audit_gear].map((list) => [
          list,
          list ? `Only ${list}` : ["Actions", ...form.options.audited].join(", "),
        ]),
        (list) => (form.weighed = list),
      ),
    ],
    question: ({ over, encounters, weighed }) => ({
      ...(over && { encounters: encounters.slice(0, MOST).map(({ id }) => id) }),
      gear: weighed || undefined,
    }),
  },
  report: {
    label: "Report",
    blurb: "Everything about one encounter, on a page that you can post.",
    fields: () => [],
    question: () => ({}),
  },
};

/** @param {Setting[]} settings */
function spelled(settings) {
  const chosen = settings.filter(({ path }) => path);
  return chosen.map(({ path, value }) => (value.trim() ? `${path}=${value}` : path));
}

/** @param {Form} form */
function target(form) {
  const words = form.options.targets.map(({ word, percent }) =>
    h("option", { value: percent }, titled(word)),
  );
  const props = { type: "number", min: 1, max: 99, required: true, list: "targets" };
  return [
    input("Heroes’ chance, %", form.target, (target) => (form.target = target), props),
    h("datalist", { id: "targets" }, words),
  ];
}

/**
 * @param {Form} form
 * @param {0 | 1} nth
 * @param {string} label
 * @param {string} usual What is varied if nothing is chosen.
 */
function axis(form, nth, label, usual) {
  const setting = form.axes[nth];
  return [
    select(label, setting.path, [["", usual], ...dialOptions(form.dials)], (path) => {
      form.axes[nth] = { path, value: "" };
      form.redraw();
    }),
    setting.path &&
      input("Values", setting.value, (value) => (setting.value = value), {
        placeholder: choicesOf(form.dials.find(({ path }) => path === setting.path))
          ? "All of them"
          : "Any, or 2..12",
      }),
  ];
}

/** @param {Form} form */
function comparisons(form) {
  /** @param {string} wanted */
  const dial = (wanted) => form.dials.find(({ path }) => path === wanted);
  const rows = form.changes.map((change, index) => {
    const choices = choicesOf(dial(change.path));
    /** @param {string} value */
    const set = (value) => (change.value = value);
    const remove = () => {
      form.changes.splice(index, 1);
      form.redraw();
    };
    return h(
      "div",
      { class: "whole change" },
      select("Change", change.path, dialOptions(form.dials), (path) => {
        form.changes[index] = { path, value: another(dial(path)) };
        form.redraw();
      }),
      choices
        ? select(
            "To",
            change.value,
            choices.map((choice) => [choice, worded(choice)]),
            set,
          )
        : input("To", change.value, set, { type: "number", min: 0, required: true }),
      button("Remove this change", remove, { icon: "close", class: "quiet icon-only" }),
    );
  });
  const add = () => {
    form.changes.push(firstChange(form.dials));
    form.redraw();
  };
  const others = form.encounters.filter(({ id }) => id !== form.encounter);
  /** @type {[string, string][]} */
  const options = others.map(({ id, name }) => [String(id), name]);
  return [
    select(
      "Beside",
      form.other,
      [["", "No other encounter"], ...options],
      (other) => (form.other = other),
    ),
    rows,
    h("div", { class: "whole" }, button("Add a change", add, { icon: "plus", class: "small" })),
  ];
}

/** @param {Dial[]} dials */
export function firstChange(dials) {
  const rules = dials.filter((dial) => dial.switch);
  const dial = rules.findLast(({ shape }) => shape.type === "flag") ?? rules[0];
  return { path: dial?.path ?? "", value: another(dial) };
}
