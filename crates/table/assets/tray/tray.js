// The dice tray, which is on every page of a campaign.

import { ApiError, api, attempt, here } from "../app/api.js";
import { h, icon, render } from "../app/dom.js";
import { draft } from "../app/drafts.js";
import { follow } from "../app/notices.js";
import { panel as floatingPanel } from "../app/panel.js";
import { button, toast } from "../app/ui.js";
import { announce } from "./awards.js";
import { callCard, callForm, callTitle } from "./calls.js";
import { chart } from "./chart.js";
import { typedFaces } from "./dice.js";
import { drawRoll, result } from "./rolls.js";

/** @import { AttemptRequest, CallView, DiceError, DiceExample, DiceOddsReply, RollEntry } from "api" */

const SIDES = [4, 6, 8, 10, 12, 20];
/** @param {DiceExample[]} fromGames */
const examples = (fromGames) => [
  ["4d6kh3", "keep the highest three (kl, dh and dl too)"],
  ["3d10>=7", "count the dice that pass"],
  ...fromGames.map(({ expression, meaning }) => [expression, meaning]),
  ["3d6!", "explode on the top face"],
  ["2d6ro1", "reroll ones once (rr: until it stops)"],
  ["(1d4)d6 + 4dF + d%", "sums, brackets and other dice"],
  ["{d8,d6}kh1[axe] # to hit", "the best of some totals, a label and a comment"],
];

const typed = draft("tray", here.path);
const tray = {
  /** @type {RollEntry[]} */
  rolls: [],
  /** @type {CallView[]} */
  calls: [],
  challenge: false,
  /** @type {DiceExample[]} */
  examples: [],
  dice: String(typed.read()?.dice ?? ""),
  faces: String(typed.read()?.faces ?? ""),
  /** @type {DiceOddsReply | null} */
  answer: null,
};
let [asked, answered] = [0, 0];
/** How many of this page's own rolls are on their way. */
let rolling = 0;
/** @type {AbortController | undefined} */
let asking;

const {
  element: panel,
  show,
  close,
} = floatingPanel("tray", "Dice tray", () => {
  if (tray.dice && !tray.answer) void type(tray.dice);
  draw();
});

/**
 * A switch stays as it was left, on every page and in every window, so no secret is told by surprise.
 * @typedef {"secret" | "by-hand"} Switch
 * @param {Switch} name
 */
const isOn = (name) => localStorage.getItem(`${name} ${here.id}`) === "true";

/** @param {Partial<typeof tray>} changes */
function set(changes) {
  Object.assign(tray, changes);
  typed.write({ dice: tray.dice, faces: tray.faces });
  draw();
}

async function refresh() {
  const ticket = ++asked;
  const fresh = await api("GET", "rolls").catch(() => undefined);
  if (!fresh || ticket < answered) return;
  const [newest] = fresh.rolls;
  const isNew = answered > 0 && newest && newest.id !== tray.rolls[0]?.id;
  answered = ticket;
  set(fresh);
  if (isNew) bringRoll(newest);
  bringCall();
  announce(fresh.awards);
}

/** @param {RollEntry} rolled One's own is scrolled to. Another's must not move the tray unasked. */
function bringRoll(rolled) {
  if (rolling > 0) return reveal(placeOf(rolled));
  if (!panel.hidden && isInView(placeOf(rolled))) return;
  const run = () => {
    show();
    reveal(placeOf(rolled));
  };
  const words = `${rolled.who} rolled ${rolled.label}: ${rolled.outcome ?? result(rolled)}`;
  toast(words, { action: { label: "Show", run } });
}

/** A call opens a player's tray once, and not again on every page. */
function bringCall() {
  const call = tray.calls.find(({ members }) => members.some((it) => it.yours && it.to_roll));
  if (!call || call.id <= Number(sessionStorage.getItem(`last-call ${here.id}`))) return;
  sessionStorage.setItem(`last-call ${here.id}`, String(call.id));
  if (!here.isGm) show();
  reveal(`[data-call="${call.id}"]`);
}

/** @param {RollEntry} rolled Gives a selector for it: in its call if that is open, or in the list. */
const placeOf = ({ id, call, character }) =>
  `[data-call="${call}"] [data-member="${character}"], [data-roll="${id}"]`;

/** @param {string} selector */
const reveal = (selector) => panel.querySelector(selector)?.scrollIntoView({ block: "nearest" });

/** @param {string} selector */
function isInView(selector) {
  const [part, frame] = [selector, ".tray-body"].map((it) =>
    panel.querySelector(it)?.getBoundingClientRect(),
  );
  return part && frame && part.top >= frame.top && part.bottom <= frame.bottom;
}

/** @param {string} dice */
async function type(dice) {
  asking?.abort();
  const { signal } = (asking = new AbortController());
  set(dice.trim() ? { dice } : { dice, answer: null });
  await new Promise((resolve) => setTimeout(resolve, 180));
  if (signal.aborted || !dice.trim()) return;
  try {
    set({ answer: await api("GET", "odds", { query: { dice }, signal }) });
  } catch (error) {
    if (!signal.aborted && !(error instanceof ApiError)) throw error;
  }
}

/**
 * A second tap on a die makes it two.
 * @param {number} sides
 */
function addDie(sides) {
  const last = tray.dice.match(new RegExp(`(^|\\+ ?)(\\d*)d${sides}$`));
  if (!last) return type(`${tray.dice}${tray.dice.trim() && " + "}1d${sides}`);
  return type(`${tray.dice.slice(0, last.index)}${last[1]}${Number(last[2] || 1) + 1}d${sides}`);
}

/** @param {() => Promise<RollEntry>} send */
async function roll(send) {
  rolling++;
  await attempt(() => send().then(refresh));
  rolling--;
}

/**
 * @param {number} call
 * @param {AttemptRequest} request
 */
function rollForCall(call, request) {
  const body = { ...request, secret: isOn("secret") };
  return roll(() => api("POST", "calls/{call}/attempts", { path: { call }, body }));
}

/**
 * Rolls a stat of a character or follower, and shows it.
 * @param {{character: number, stat: string}} check
 */
export function rollCheck(check) {
  show();
  const body = { ...check, secret: isOn("secret") };
  return roll(() => api("POST", "checks", { body }));
}

/** @param {DiceError} problem */
function drawProblem({ message, mends }) {
  const offers = mends.map(({ expression, meaning }) => example([expression, meaning]));
  return h("div", { class: "notice" }, icon("info"), h("div", { class: "stack" }, message, offers));
}

/** @param {string[]} pair An expression and its meaning. */
function example([expression, meaning]) {
  const props = { type: "button", class: "example", onclick: () => type(expression) };
  return h("button", props, h("code", {}, expression), meaning);
}

/**
 * @param {string} label
 * @param {Switch} name
 */
function toggle(label, name) {
  /** @param {{target: HTMLInputElement}} event */
  const onchange = ({ target }) => {
    localStorage.setItem(`${name} ${here.id}`, String(target.checked));
    draw();
  };
  const input = h("input", { type: "checkbox", class: "switch", checked: isOn(name), onchange });
  return h("label", { class: "row small" }, input, label);
}

function rollForm() {
  const { dice, faces, answer } = tray;
  const [secret, byHand] = [isOn("secret"), isOn("by-hand")];
  /** @typedef {{target: HTMLInputElement}} Typing */
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    const body = { dice, secret, faces: byHand ? typedFaces(faces) : undefined };
    void roll(() => api("POST", "rolls", { body }));
  };
  const plain = { required: true, autocomplete: "off", autocapitalize: "off", spellcheck: "false" };
  const dieButtons = SIDES.map((sides) =>
    h(
      "button",
      { type: "button", "aria-label": `Add a d${sides}`, onclick: () => addDie(sides) },
      h("span", { class: `die d${sides}`, "data-face": sides }),
    ),
  );
  return h(
    "form",
    { class: "stack", onsubmit },
    h(
      "div",
      { class: "dice-buttons", "data-repeats": true },
      dieButtons,
      button("Clear the dice", () => type(""), { icon: "bin", class: "quiet icon-only" }),
    ),
    h(
      "div",
      { class: "row" },
      h("input", {
        ...plain,
        "aria-label": "Dice to roll",
        placeholder: "2d6 + 1",
        value: dice,
        oninput: (/** @type {Typing} */ { target }) => type(target.value),
      }),
      h("button", { class: "button primary" }, byHand ? "Total" : "Roll"),
    ),
    byHand &&
      h("input", {
        ...plain,
        "aria-label": "The faces that you rolled",
        placeholder: "The faces, such as 3 5",
        value: faces,
        oninput: (/** @type {Typing} */ { target }) => set({ faces: target.value }),
      }),
    h(
      "div",
      { class: "row wrap toggles" },
      toggle("GM only", "secret"),
      toggle("Rolled by hand", "by-hand"),
    ),
    answer && ("odds" in answer ? chart(answer.odds, draw) : drawProblem(answer.problem)),
    !dice &&
      h(
        "details",
        { class: "small" },
        h("summary", {}, "What can I type?"),
        examples(tray.examples).map(example),
      ),
  );
}

function draw() {
  if (panel.hidden) return;
  render(
    panel,
    h(
      "header",
      { class: "row" },
      h("h2", { class: "grow" }, "Dice"),
      here.isGm &&
        button(callTitle(tray), callForm, {
          icon: "flag",
          class: "small",
        }),
      button("Close the tray", close, { icon: "close", class: "quiet icon-only" }),
    ),
    h(
      "div",
      { class: "tray-body stack" },
      tray.calls.map((call) => callCard(call, isOn("secret"), rollForCall, draw)),
      rollForm(),
      h("div", { role: "log" }, h("ol", { class: "rolls" }, tray.rolls.map(drawRoll))),
    ),
  );
}

document.head.append(h("link", { rel: "stylesheet", href: "/assets/tray/tray.css" }));
addEventListener("storage", draw);
follow(({ kind }) => ["rolls", "party", "everything"].includes(kind) && refresh());
