// The fight screen.

import { h, render } from "../app/dom.js";
import { button } from "../app/ui.js";
import { bar, tracks } from "./bar.js";
import { drawBoard } from "./board.js";
import { ranks, roster } from "./cards.js";
import { dock, playByTactics } from "./dock.js";
import { followAftermath } from "./ending.js";
import { latest, log, logKey } from "./log.js";
import { objectives } from "./objectives.js";
import {
  askedFighter,
  isAmidExploring,
  isExploring,
  root,
  screen,
  subject,
  update,
  watch,
} from "./screen.js";
import { connect, send } from "./server.js";
import { alertOnTurns } from "./turn-alert.js";

const title = document.title;
const toggleLog = () => update({ logOpen: !screen.logOpen });
/** @type {number | null | undefined} */
let shown;
/** @type {Element | null} */
let chipShown = null;

function layout() {
  const { state, logOpen, busy } = screen;
  return h(
    "div",
    {
      class: `fight ${state.map ? "mapped" : "unmapped"}${isAmidExploring() ? " explored" : ""}`,
      "data-version": state.version,
      "aria-busy": busy,
    },
    h("div", { class: "fight-bar" }, bar()),
    state.map && roster(),
    h(
      "div",
      { key: "stage", class: "stage" },
      state.map ? h("div", { key: "board", id: "board", keep: true }) : ranks(),
      objectives(),
      h(
        "div",
        { key: "tracks", class: "tracks", tabindex: state.tracks.length > 1 ? 0 : undefined },
        tracks(),
      ),
    ),
    h(
      "div",
      { key: "latest", class: "latest" },
      h("div", { class: "grow" }, latest()),
      button("Log", toggleLog, {
        icon: logOpen ? "close" : "list",
        class: "quiet icon-only",
        "aria-expanded": logOpen,
      }),
    ),
    h(
      "section",
      {
        key: "dock",
        class: ["dock", state.asked && "asked", isExploring() && "exploring"]
          .filter(Boolean)
          .join(" "),
        "aria-labelledby": "prompt",
        "data-subject": subject(),
      },
      dock(),
    ),
    h(
      "section",
      { key: "log", class: logOpen ? "log open" : "log", "aria-label": "Log", tabindex: 0 },
      logKey(),
      log(),
    ),
  );
}

function draw() {
  const { state } = screen;
  const focused = document.activeElement?.closest(".dock");
  render(root, layout());
  drawBoard();
  // The button that was pressed has gone, and the keyboard would start again from the top.
  if (focused && document.activeElement === document.body)
    document.getElementById("prompt")?.focus();
  // Whoever answers an attack wants to see their own card, not the attacker's.
  const who = askedFighter()?.id ?? state.turn;
  if (who !== shown) {
    shown = who;
    root
      .querySelector(`.roster > [data-fighter="${who}"], .queue > [aria-current=true]`)
      ?.scrollIntoView({ block: "nearest", inline: "center" });
  }
  // The likeliest action, or a hint's, may be past the end of the row.
  const chip = root.querySelector(".chip[aria-pressed=true]");
  if (chip !== chipShown) chip?.scrollIntoView({ block: "nearest", inline: "nearest" });
  chipShown = chip;
  document.title = state.asked && !state.gm && !isExploring() ? `Your move · ${title}` : title;
}

/** @param {number} number Counted from 1. */
function pressOption(number) {
  const option = root.querySelectorAll("button.way")[number - 1];
  if (option instanceof HTMLElement) option.click();
}

/** @param {KeyboardEvent} event */
function shortcut(event) {
  const { state } = screen;
  const elsewhere =
    event.target instanceof Element &&
    event.target.closest(
      "input:not([type=checkbox]), textarea, select, dialog, .menu, .side-panel",
    );
  if (elsewhere || event.altKey || event.repeat) return;
  const key = event.key.toLowerCase();
  if (event.ctrlKey || event.metaKey) {
    const step = key === "y" || event.shiftKey ? "redo" : "undo";
    if (!["y", "z"].includes(key) || !state.gm?.[step]) return;
    void send({ do: step });
  } else if (key === "escape")
    update({ pick: {}, selected: null, tool: null, thing: null, logOpen: false });
  else if (key === "a" && state.asked && (state.gm || !isExploring())) void playByTactics();
  else if (/^[1-9]$/.test(key)) pressOption(Number(key));
  else return;
  event.preventDefault();
}

watch(draw);
draw();
connect();
followAftermath();
alertOnTurns();
document.addEventListener("keydown", shortcut);
