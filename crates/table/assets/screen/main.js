// The shared screen: whatever the whole table is looking at, with no controls.

import { api, quietly } from "../app/api.js";
import { byId, h, render } from "../app/dom.js";
import { inTurn } from "../app/in-turn.js";
import { follow } from "../app/notices.js";
import { drawMessage } from "../talk/message.js";
import { drawRoll } from "../tray/rolls.js";
import { drawFight } from "./fight.js";
import { drawLand, drawParty } from "./party.js";
import { battleMap, drawMap, hexMap } from "./stage.js";

/** @import { CampaignOverview, Cast, FightState, Handout, Message, RollEntry, TravelView } from "api" */

/** Milliseconds for which a handout takes the place of all else, and the least if play goes on. */
const [HANDOUT_TIME, HANDOUT_GLANCE] = [120_000, 10_000];
/** How many of the latest rolls, and of the latest messages, are shown. */
const LATEST = 2;
/** By part, how small its type may get, in percent. The list also scrolls to whoever's turn it is. */
const SMALLEST_TYPE = { ".screen-handout > div": 40, ".screen-ranks > ol": 40, ".screen-list": 70 };

const table = {
  /** @type {CampaignOverview | undefined} */
  overview: undefined,
  /** @type {{id: number, state: FightState, cast: Cast} | undefined} */
  fight: undefined,
  /** @type {TravelView | undefined} */
  travel: undefined,
  /** @type {Message[]} */
  messages: [],
  /** @type {Handout[]} */
  handouts: [],
  /** @type {RollEntry[]} */
  rolls: [],
};
/** @type {number | undefined} Of several fights, the one in which something last happened. */
let active;
/** The last roll before the latest fight began, which is of no more interest. */
let staleRoll = 0;
/** @type {{message: number, from: number, until: number} | undefined} */
let showing;

/** @param {() => Promise<Partial<typeof table>>} read */
const part = (read) =>
  inTurn(async () => {
    Object.assign(table, await quietly(read()));
    draw();
  });

const refreshParty = part(async () => ({ overview: await api("GET", "") }));
const refreshRolls = part(async () => ({ rolls: (await api("GET", "rolls")).rolls }));
const refreshLand = part(async () =>
  "travel" in document.body.dataset ? { travel: await api("GET", "land") } : {},
);

const refreshFight = part(async () => {
  const { fights } = await api("GET", "fights");
  // One that is over stays up until the GM finishes it, or starts another.
  const open = fights.filter(({ over, unfinished }, at) => !over || (unfinished && at === 0));
  const id = (open.find((it) => it.id === active) ?? open[0])?.id;
  if (id === undefined) return { fight: undefined };
  const path = { fight: id };
  const [state, cast] = await Promise.all([
    api("GET", "fights/{fight}", { path }),
    api("GET", "fights/{fight}/cast", { path }),
  ]);
  return { fight: { id, state, cast } };
});

const refreshTalk = part(async () => {
  const [{ messages }, { handouts }] = await Promise.all([
    api("GET", "messages"),
    api("GET", "handouts"),
  ]);
  const shown = messages.findLast(({ handout }) => handout);
  if (shown && shown.id > (showing?.message ?? 0)) {
    // A TV's clock may be wrong, so it is trusted only for what was shown before this page opened.
    const from = showing ? Date.now() : shown.made * 1000;
    showing = { message: shown.id, from, until: Infinity };
    limitHandout(HANDOUT_TIME);
  }
  showing ??= { message: 0, from: 0, until: 0 };
  return { messages, handouts };
});

/** @param {number} time Since it was shown. */
function limitHandout(time) {
  if (!showing || showing.until <= showing.from + time) return;
  showing.until = showing.from + time;
  setTimeout(draw, showing.until - Date.now() + 50);
}

function drawHandout() {
  const shown = table.messages.find(({ id }) => id === showing?.message);
  const handout = table.handouts.find(({ id }) => id === shown?.handout);
  if (!handout || Date.now() > (showing?.until ?? 0)) return undefined;
  const { title, url, text } = handout;
  return h(
    "section",
    { key: "handout", class: "screen-handout" },
    url && h("img", { src: url, alt: "" }),
    h(
      "div",
      { class: "stack" },
      h("h2", {}, title),
      text && h("p", { class: "prose", dir: "auto" }, text),
    ),
  );
}

/**
 * Nobody can scroll a TV, so its type gets smaller.
 * @param {Element} part
 * @param {number} smallest
 */
function shrinkToFit(part, smallest) {
  if (!(part instanceof HTMLElement)) return;
  for (let percent = 100; percent >= smallest; percent -= 5) {
    part.style.fontSize = `${percent}%`;
    part.classList.toggle("crowded", percent < 70);
    if (part.scrollHeight <= part.clientHeight && part.scrollWidth <= part.clientWidth) return;
  }
}

function draw() {
  const { overview, fight, travel, messages, rolls } = table;
  if (!overview) return;
  const { stage, side } = fight
    ? drawFight(fight.state, fight.cast)
    : travel?.land
      ? drawLand(overview, travel)
      : drawParty(overview);
  const said = messages.filter(({ handout }) => !handout).slice(-LATEST);
  const rolled = rolls.filter(({ id }) => id > staleRoll).slice(0, fight ? 1 : LATEST);
  render(
    byId("main"),
    h("div", { key: "stage", class: "screen-stage" }, stage),
    h(
      "div",
      { key: "side", class: "screen-side" },
      side,
      h(
        "div",
        { key: "talk", class: "screen-talk" },
        h(
          "ol",
          { class: "message-list" },
          said.map((it) => drawMessage(it)),
        ),
        h("ol", { class: "rolls" }, rolled.map(drawRoll)),
      ),
    ),
    drawHandout(),
  );
  if (fight) drawMap(fight);
  else if (travel?.land) hexMap.draw(travel.land, travel.terrains, { steps: [], alarmed: false });
  if (!hexMap.element.isConnected) hexMap.forget();
  for (const [parts, smallest] of Object.entries(SMALLEST_TYPE))
    for (const part of byId("main").querySelectorAll(parts)) shrinkToFit(part, smallest);
  byId("main").querySelector("[aria-current=true]")?.scrollIntoView({ block: "nearest" });
}

/** @type {[() => Promise<void>, import("api").Notice["kind"][]][]} Each with what outdates it. */
const PARTS = [
  [refreshParty, ["party", "players"]],
  [refreshFight, ["fights", "fight-started", "fight-changed", "party", "portraits"]],
  [refreshLand, ["land", "party"]],
  [refreshTalk, ["chat", "handouts"]],
  [refreshRolls, ["rolls"]],
];

follow((notice) => {
  if (notice.kind === "fight-started" || notice.kind === "fight-changed") {
    active = notice.fight;
    limitHandout(HANDOUT_GLANCE);
    if (notice.kind === "fight-started") staleRoll = table.rolls[0]?.id ?? 0;
  }
  if (notice.kind === "ping" && notice.fight === table.fight?.id)
    battleMap.ping(notice.square, notice.name);
  for (const [refresh, kinds] of PARTS)
    if (notice.kind === "everything" || kinds.includes(notice.kind)) void refresh();
});
