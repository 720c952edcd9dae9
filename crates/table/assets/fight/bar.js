// The strip across the top: the round, the forecast and the table's controls.

import { api, attempt, here } from "../app/api.js";
import { byId, h, icon } from "../app/dom.js";
import { button, menu } from "../app/ui.js";
import { percent } from "../app/words.js";
import { meter } from "./glance.js";
import { bringIn, endFight, houseRules, reinforce } from "./gm.js";
import { fightNotes } from "./notes.js";
import { standingOrders } from "./orders.js";
import { isAmidExploring, screen, update } from "./screen.js";
import { gmStep, lookAgain, send } from "./server.js";
import { listWorkable, workable } from "./things.js";

/** @import { FightForecast } from "api" */

/** @param {FightForecast & {version: number}} forecast */
function forecastMeter({ heroes, foes, stalemate, fights, margin, version }) {
  const title =
    `Heroes ${percent(heroes)}, foes ${percent(foes)}, stalemate ${percent(stalemate)}, ` +
    `give or take ${(margin * 100).toFixed(1)} points: ${fights.toLocaleString("en")} fights ` +
    "played on from here by everyone's tactics. Only you see this.";
  return h(
    "div",
    { class: version === screen.state.version ? "forecast" : "forecast stale", title },
    h("span", {}, "Heroes win ", h("b", {}, percent(heroes, { simulated: true }))),
    h("span", {
      class: "forecast-bar",
      style: { "--heroes-share": String(heroes), "--foes-share": String(foes) },
    }),
  );
}

export function swapEyes() {
  const tool = screen.tool?.kind === "fog" ? screen.tool : null;
  update({ asPlayers: !screen.asPlayers, tool, pick: {}, selected: null, thing: null });
  return lookAgain();
}

/** @param {Event} event */
function gmMenu(event) {
  const { state } = screen;
  const going = state.prompt.kind !== "over";
  menu(event, [
    { label: "Notes", icon: "note", run: fightNotes },
    state.gm?.redo && { label: "Redo", icon: "redo", run: () => send({ do: "redo" }) },
    { label: "Standing orders", icon: "sliders", run: standingOrders },
    { label: "Bring in one of the party", icon: "users", run: bringIn },
    { label: "Bring in reinforcements", icon: "plus", run: reinforce },
    going && { label: "Play to the end", icon: "forward", run: () => send({ do: "play-out" }) },
    state.scene?.fog && {
      label: "Uncover or cover the map",
      icon: "map",
      run: () => update({ tool: { kind: "fog", known: true, width: 3 } }),
    },
    workable().length > 0 && { label: "Doors and traps", icon: "wall", run: listWorkable },
    // Painting sends the whole map, of which the players' has only a part.
    state.map !== null &&
      !screen.asPlayers && {
        label: "Paint the map",
        icon: "edit",
        run: () => update({ tool: { kind: "paint", mark: "#" } }),
      },
    {
      label: state.hides_numbers ? "Show players foes’ numbers" : "Keep foes’ numbers from players",
      icon: state.hides_numbers ? "eye" : "eye-off",
      run: () => attempt(() => api("PATCH", "", { body: { hides_numbers: !state.hides_numbers } })),
    },
    { label: "House rules for this fight", icon: "book", run: houseRules },
    going && { label: "End the fight", icon: "flag", run: endFight },
  ]);
}

export function bar() {
  const { state, forecast, offline } = screen;
  // A finished fight takes no commands.
  const gm = state.finished ? undefined : state.gm;
  const quiet = "quiet icon-only";
  const foesPlay = gm?.sides.foes.auto === "everything";
  const toggleFoes = () =>
    send({ do: "orders", side: "foes", auto: foesPlay ? "answers" : "everything" });
  return [
    h(
      "a",
      { class: `button ${quiet}`, href: here.path, "aria-label": "Back to the campaign" },
      icon("left"),
    ),
    h(
      "div",
      { class: "fight-title" },
      h("h1", {}, state.name),
      h(
        "span",
        { class: "badge accent" },
        isAmidExploring()
          ? "Exploring"
          : state.round
            ? `Round ${state.round}`
            : "Rolling for order",
      ),
    ),
    offline && h("span", { class: "badge bad", role: "alert" }, icon("warning"), "Reconnecting"),
    forecast && state.prompt.kind !== "over" && forecastMeter(forecast),
    state.gm &&
      (state.scene?.fog || state.hides_numbers || screen.asPlayers) &&
      button("See what the players see", swapEyes, {
        icon: "eye",
        class: quiet,
        "aria-pressed": screen.asPlayers,
      }),
    gm && [
      h(
        "label",
        { class: "row foes-play" },
        h("input", { type: "checkbox", class: "switch", checked: foesPlay, onchange: toggleFoes }),
        "Foes play themselves",
      ),
      button("Undo", () => send({ do: "undo" }), {
        icon: "undo",
        class: quiet,
        disabled: !gm.undo,
      }),
      button("Redo", () => send({ do: "redo" }), {
        icon: "redo",
        class: `${quiet} redo`,
        disabled: !gm.redo,
      }),
    ],
    button("Chat and handouts", () => byId("talk-button").click(), {
      icon: "chat",
      class: `${quiet} phone-only talk-button`,
    }),
    button("Dice", () => byId("tray-button").click(), {
      icon: "dice",
      class: `${quiet} phone-only`,
    }),
    !gm &&
      !state.finished &&
      Object.keys(state.yours).length > 0 &&
      button("Standing orders", standingOrders, { icon: "sliders", class: quiet }),
    gm && button("GM's tools", gmMenu, { icon: "more", class: quiet }),
  ];
}

/** Challenges, and any other progress that is nobody's own. */
export function tracks() {
  const { tracks, gm, finished } = screen.state;
  return tracks.map((gauge, track) => {
    /** @type {(by: number) => import("api").GmChange | false} */
    const moved = (by) => {
      const { now, full } = screen.state.tracks[track];
      return now + by >= 0 && now + by <= full && { change: "track", track, now: now + by };
    };
    /** @type {(name: string, picture: string, by: number) => Node | false | null | undefined} */
    const step = (name, picture, by) =>
      !finished &&
      gm &&
      button(`${name} ${gauge.label}`, () => gmStep(() => moved(by)), {
        icon: picture,
        class: "quiet small icon-only",
        disabled: !moved(by),
        "data-repeats": true,
      });
    return h(
      "div",
      { class: "track" },
      meter(gauge),
      step("Lower", "minus", -1),
      step("Raise", "plus", 1),
    );
  });
}
