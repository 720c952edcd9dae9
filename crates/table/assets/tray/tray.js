// The dice tray, which is on every page of a campaign.

import { ApiError, api, attempt, here } from "../app/api.js";
import { byId, h, icon, render } from "../app/dom.js";
import { follow } from "../app/notices.js";
import { sendOnce } from "../app/send-once.js";
import { button, toast } from "../app/ui.js";
import { callCard, callForm, callTitle } from "./calls.js";
import { chart } from "./chart.js";
import { counted } from "../app/words.js";
import { die, pool, typedFaces } from "./dice.js";

/** @import { CallView, DiceError, DiceExample, DiceOddsReply, RollEntry, RollTerm, StatRoll } from "api" */

const SIDES = [4, 6, 8, 10, 12, 20];
/** @param {DiceExample[]} fromGames */
const examples = (fromGames) => [
  ["4d6kh3", "keep the highest three (kl, dh and dl too)"],
  ["3d10>=7", "count the dice that pass"],
  ...fromGames.map(({ expression, meaning }) => [expression, meaning]),
  ["3d6!", "explode on the top face"],
  ["2d6ro1", "reroll ones once (rr: until it stops)"],
  ["(1d4)d6 + 4dF + d%", "sums, brackets and other dice"],
];
/** The most dice that one roll draws. */
const MAX_DRAWN = 60;

const tray = {
  /** @type {RollEntry[]} */
  rolls: [],
  /** @type {CallView[]} */
  calls: [],
  challenge: false,
  /** @type {DiceExample[]} */
  examples: [],
  dice: "",
  faces: "",
  byHand: false,
  secret: false,
  /** @type {DiceOddsReply | null} */
  answer: null,
};
let loaded = false;
/** @type {AbortController | undefined} */
let asking;

const opener = byId("tray-button");
const panel = h("aside", { id: "tray", class: "tray", "aria-label": "Dice tray", hidden: true });

/** @param {boolean} open */
function show(open) {
  panel.hidden = !open;
  opener.setAttribute("aria-expanded", String(open));
  draw();
}

/** @param {Partial<typeof tray>} changes */
function set(changes) {
  Object.assign(tray, changes);
  draw();
}

async function refresh() {
  const fresh = await api("GET", "rolls").catch(() => undefined);
  if (!fresh) return;
  // A call opens the tray once, and not again on every page.
  const call = fresh.calls.find(({ members }) => members.some((it) => it.yours && it.to_roll));
  const called = call && call.id > Number(sessionStorage.getItem("last-call"));
  if (called) sessionStorage.setItem("last-call", String(call.id));
  const [newest] = fresh.rolls;
  if (called && !here.isGm) show(true);
  else if (loaded && panel.hidden && newest && newest.id !== tray.rolls[0]?.id) {
    const action = { label: "Show", run: () => show(true) };
    toast(`${newest.who} rolled ${newest.label}: ${newest.outcome ?? result(newest)}`, { action });
  }
  loaded = true;
  set(fresh);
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

/** @param {(id: string) => Promise<RollEntry>} send */
async function roll(send) {
  if (await attempt(() => sendOnce(send))) await refresh();
}

/**
 * @param {number} call
 * @param {StatRoll} body
 */
const rollForCall = (call, body) =>
  roll((id) => api("POST", "calls/{call}/attempts", { path: { call }, body: { id, ...body } }));

/**
 * Rolls a stat of a character or follower, and shows it.
 * @param {{character: number, stat: string}} check
 */
export async function rollCheck(check) {
  show(true);
  const { secret } = tray;
  await roll((id) => api("POST", "checks", { body: { id, ...check, secret } }));
  panel.querySelector(".roll")?.scrollIntoView({ block: "nearest" });
}

/** @param {RollEntry} rolled */
const result = ({ roll, pool }) =>
  roll ? roll.total.toLocaleString("en") : counted(pool?.successes ?? 0, "success", "successes");

/** @param {RollTerm} term */
function drawTerm({ sides, fudge, dice, unlisted }) {
  const drawn = dice.slice(0, MAX_DRAWN).map(({ face, kept, exploded, passed }) => {
    const looks = [!kept && "dropped", kept && passed && "passed", exploded && "exploded"];
    return die(fudge ? "−0+"[face + 1] : face, fudge ? 6 : sides, looks.filter(Boolean).join(" "));
  });
  const more = dice.length - drawn.length + unlisted;
  return h("span", { class: "dice" }, drawn, more > 0 && `and ${more.toLocaleString("en")} more`);
}

/** @param {RollEntry} rolled */
function drawRoll(rolled) {
  const { id, who, label, secret, by_hand, outcome } = rolled;
  return h(
    "li",
    { key: id, class: "roll" },
    h(
      "div",
      { class: "stack grow" },
      h(
        "p",
        { class: "row wrap small" },
        h("b", {}, who),
        h("span", { class: "muted" }, label),
        by_hand && h("span", { class: "badge" }, "by hand"),
        secret && h("span", { class: "badge warn" }, icon("eye-off"), "GM only"),
      ),
      rolled.pool
        ? pool(rolled.pool, rolled.marks)
        : h("div", { class: "row wrap" }, rolled.roll?.terms.map(drawTerm)),
      outcome && h("p", { class: "small" }, outcome),
    ),
    rolled.roll && h("b", { class: "total" }, result(rolled)),
  );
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
 * @param {"byHand" | "secret"} key
 */
function toggle(label, key) {
  const onchange = () => set({ [key]: !tray[key] });
  const input = h("input", { type: "checkbox", class: "switch", checked: tray[key], onchange });
  return h("label", { class: "row small" }, input, label);
}

function rollForm() {
  const { dice, faces, byHand, secret, answer } = tray;
  /** @typedef {{target: HTMLInputElement}} Typing */
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    const body = { dice, secret, faces: byHand ? typedFaces(faces) : undefined };
    void roll((id) => api("POST", "rolls", { body: { id, ...body } }));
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
      { class: "dice-buttons" },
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
      toggle("Rolled by hand", "byHand"),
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
      tray.calls.map((call) => callCard(call, rollForCall, draw)),
      rollForm(),
      h("div", { role: "log" }, h("ol", { class: "rolls" }, tray.rolls.map(drawRoll))),
    ),
  );
}

function close() {
  show(false);
  opener.focus();
}

document.head.append(h("link", { rel: "stylesheet", href: "/assets/tray/tray.css" }));
byId("main").before(panel);
panel.addEventListener("keydown", (event) => event.key === "Escape" && close());
opener.setAttribute("aria-controls", "tray");
opener.onclick = () => {
  show(Boolean(panel.hidden));
  // On a phone that would cover the tray with the keyboard.
  if (matchMedia("(pointer: fine)").matches) panel.querySelector("input")?.focus();
};
show(false);
follow(({ kind }) => (kind === "rolls" || kind === "everything") && refresh());
