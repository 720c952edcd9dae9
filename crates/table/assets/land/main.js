// The land's page: the party, the map, what there is to do, and the journal.

import { ApiError, here } from "../app/api.js";
import { h, render } from "../app/dom.js";
import { follow } from "../app/notices.js";
import { button } from "../app/ui.js";
import { empty, main } from "../prepare/common.js";
import { bar } from "./bar.js";
import { drawMap, map } from "./board.js";
import { forecasting, keepForecastFresh } from "./forecast.js";
import { journal, latest } from "./journal.js";
import { party } from "./party.js";
import { place } from "./place.js";
import { play, waitingChecks } from "./play.js";
import { preparing } from "./prepare.js";
import { start } from "./start.js";
import { load, refresh, state, watch } from "./state.js";
import { summonsSheet } from "./summons-sheet.js";

// The frame is made once, since a map that was put back would lose the finger that is on it.
const parts = {
  bar: h("header", { class: "land-bar" }),
  party: h("section", { class: "land-party stack", "aria-label": "The party" }),
  latest: h("p", { class: "land-latest", "aria-hidden": true }),
  place: h("div", { class: "land-place" }),
  now: h("div", { class: "land-now stack" }),
  tale: h("div", { class: "land-tale" }),
};
const side = h("div", { class: "land-side" }, parts.now, parts.tale);
const { bar: top, latest: ticker, place: hex, party: travellers } = parts;
const frame = h(
  "div",
  { key: "land", class: "land" },
  top,
  map.element,
  ticker,
  hex,
  side,
  travellers,
);

const PANELS = { travel: play, prepare: preparing, forecast: forecasting };

/** What last called for the GM's eye. */
let called = "";

function draw() {
  const { land, version, trek, meeting } = state.view;
  if (!land) {
    const rest = [here.isGm && waitingChecks(), state.journal.length > 0 && journal()];
    return render(main, h("div", { class: "page narrow" }, start(), rest));
  }
  if (!frame.isConnected) {
    main.replaceChildren(frame);
    map.forget();
  }
  frame.dataset.version = String(version);
  frame.classList.toggle("reading", state.selected !== undefined);
  keepForecastFresh();
  render(parts.bar, bar(land));
  render(parts.party, party());
  render(parts.latest, state.mode === "travel" && latest());
  render(parts.place, place());
  render(parts.now, PANELS[state.mode]());
  render(parts.tale, journal());
  drawMap(land);

  const calling = [meeting?.name, trek.checks.at(-1)?.id, state.mode].join();
  // On a phone it may be a screen away from the button that brought it on.
  const call = parts.now.querySelector(".meeting, .check:last-child");
  if (calling !== called) {
    side.scrollTop = 0;
    if (!document.activeElement?.matches("input")) call?.scrollIntoView({ block: "nearest" });
  }
  called = calling;
}

async function show() {
  try {
    await load();
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    // The stream says that the table is away, and when it is back.
    if (state.view && error.code === "offline") return;
    const retry = button("Try again", show, { class: "primary" });
    render(main, empty("warning", "This cannot be shown", error.message, retry));
  }
}

watch(draw);
if (!here.isGm) {
  const summon = summonsSheet(refresh);
  watch(() => summon(state.view));
}
follow(
  ({ kind }) => ["everything", "land", "party", "preparation", "fights"].includes(kind) && show(),
);
await show();
