// What the fight is waiting for, and the means to answer it.

import { h, icon } from "../app/dom.js";
import { segments } from "../app/fields.js";
import { button } from "../app/ui.js";
import { ENDINGS } from "../app/words.js";
import { TERRAIN_NAMES } from "../map/terrain.js";
import { byHand, countButtons } from "../tray/by-hand.js";
import { swapEyes } from "./bar.js";
import { card, crest } from "./cards.js";
import { finishing } from "./ending.js";
import { explorers, gather } from "./exploring.js";
import { brushControls } from "./fog-brush.js";
import { options } from "./options.js";
import {
  askedFighter,
  fighter,
  isAmidExploring,
  isDeniedNumbers,
  isExploring,
  isFogged,
  screen,
  update,
} from "./screen.js";
import { askForHints, send } from "./server.js";
import { nameOf, stateOf, thingControls, thingInView } from "./things.js";

/** @import { Ending, FighterView } from "api" */
/** @typedef {import("../app/dom.js").Child} Child */

/**
 * @param {Child} picture
 * @param {string} title
 * @param {string | false | undefined} detail
 * @param {...Child} actions
 */
function heading(picture, title, detail, ...actions) {
  return h(
    "header",
    { class: "dock-head" },
    picture,
    h(
      "div",
      { class: "dock-words", role: "status" },
      h("h2", { id: "prompt", tabindex: -1 }, title),
      detail && h("p", { class: detail.length > 30 ? "muted small long" : "muted small" }, detail),
    ),
    h("div", { class: "row" }, ...actions),
  );
}

/** @param {...Child} children */
const panel = (...children) => h("div", { class: "dock-panel" }, ...children);

/** @param {import("./screen.js").Tool} tool */
function toolPanel(tool) {
  const done = button(tool.kind === "place" ? "Cancel" : "Done", () => update({ tool: null }));
  if (tool.kind === "place") {
    return heading(icon("move"), `Place ${fighter(tool.fighter)?.name}`, "Tap a square.", done);
  }
  const how = "Drag across squares. Two fingers pan.";
  if (tool.kind === "fog") {
    return [heading(icon("map"), "Uncover or cover", how, done), panel(brushControls(tool))];
  }
  /** @type {[string, string][]} */
  const brushes = Object.entries(TERRAIN_NAMES).map(([mark, name]) => [name, mark]);
  return [
    heading(icon("edit"), "Paint the map", how, done),
    panel(
      segments("Terrain", brushes, tool.mark, (mark) => update({ tool: { kind: "paint", mark } })),
    ),
  ];
}

/** @param {import("./things.js").Thing} thing */
function thingPanel(thing) {
  const close = button("Done", () => update({ thing: null }));
  return [
    heading(icon("search"), nameOf(thing), stateOf(thing), close),
    panel(thingControls(thing), thing.note && h("p", { class: "muted" }, thing.note)),
  ];
}

/** @param {FighterView | undefined} who */
function exploringPanel(who) {
  const { gm, map } = screen.state;
  if (!who) return heading(icon("map"), "The party is exploring", "");
  return [
    heading(
      crest(who),
      `${who.name} explores`,
      map ? "Tap a square, door or thing." : "Tap an action.",
      map &&
        explorers().length > 1 &&
        button("Gather", gather, {
          class: "small quiet shrinks",
          icon: "users",
          title: `Bring your other heroes up to ${who.name}`,
        }),
      gm &&
        button("Auto", playByTactics, {
          icon: "play",
          class: "small",
          title: "Let tactics make the party's next move (A)",
        }),
    ),
    options(),
  ];
}

function replayPanel() {
  const { gm, turn } = screen.state;
  const next = fighter(turn);
  return [
    heading(icon("play"), "A simulated fight", next && `${next.name} is next.`),
    panel(
      h(
        "div",
        { class: "row wrap" },
        button("Back", () => send({ do: "undo" }), { icon: "left", disabled: !gm?.undo }),
        button("Next action", () => send({ do: "redo" }), { icon: "right", class: "primary" }),
        button("Take over from here", () => send({ do: "take-over" }), { class: "quiet" }),
      ),
    ),
  ];
}

/** @param {Ending} ending */
function endingPanel(ending) {
  const { round, fighters, scene } = screen.state;
  const lost = fighters.filter(
    ({ side, status }) => side === "heroes" && ["down", "dead"].includes(status),
  );
  const toll =
    lost.length > 0 ? `Fallen: ${lost.map(({ name }) => name).join(", ")}.` : "No hero is down.";
  return [
    heading(
      ending === "foes"
        ? h("span", { class: "defeat" }, icon("skull"))
        : icon(ending === "heroes" ? "star" : "scales"),
      ENDINGS[ending],
      [scene?.decided_by?.replace(/\.?$/, "."), round > 0 && `In round ${round}.`, toll]
        .filter(Boolean)
        .join(" "),
    ),
    panel(finishing()),
  ];
}

/** @param {FighterView} who */
function waitingPanel(who) {
  const { prompt, order, turn, yours } = screen.state;
  const doing = { turn: "to act", answer: "to answer", roll: "to roll" }[String(prompt.kind)];
  const at = order.indexOf(turn ?? -1);
  const queue = [...order.slice(at + 1), ...order.slice(0, at + 1)]
    .flatMap((id) => fighter(id) ?? [])
    .filter(({ status }) => status === "standing");
  const ahead = queue.findIndex(({ id }) => id in yours);
  const when = ahead === 0 ? "is next" : `acts after ${ahead} more`;
  const head = heading(
    crest(who),
    `Waiting for ${who.name} ${doing}`,
    "text" in prompt && prompt.text,
  );
  if (isAmidExploring()) {
    return [head, panel(h("p", { class: "muted" }, "Then everyone can explore again."))];
  }
  return [
    head,
    panel(
      h(
        "p",
        { class: "muted" },
        ahead >= 0 && `${queue[ahead].name} ${when}. `,
        screen.state.map &&
          `Tap ${isFogged() || isDeniedNumbers() ? "a hero" : "anyone"} to see where they can go.`,
      ),
      screen.state.map &&
        h(
          "ul",
          { class: "own-cards" },
          screen.state.fighters.filter(({ id }) => id in yours).map((one) => card(one, true)),
        ),
    ),
  ];
}

const rollForMe = () =>
  button("Roll for me", () => send({ do: "auto" }), { icon: "dice", class: "small" });

/**
 * Only the successes of a roll were typed in, and its 1s matter too.
 * @param {FighterView} who
 * @param {{text: string, most: number}} prompt
 */
function onesPanel(who, { text, most }) {
  const counts = countButtons(
    text,
    most,
    (count) => send({ do: "successes", ...count }),
    screen.state.version,
  );
  return [heading(crest(who), "Count the ones", undefined, rollForMe()), panel(counts)];
}

/** @param {FighterView} who */
function askingPanel(who) {
  const { state, hints } = screen;
  const { prompt } = state;
  const player = state.gm?.players[who.id];
  const alone =
    state.gm &&
    !state.scene &&
    !state.fighters.some(({ side, status }) => side !== who.side && status === "standing");
  const theirs = alone
    ? "No enemy stands. Reveal one, bring more in, or end the fight."
    : player && `Over to ${player}, or you.`;
  if (prompt.kind === "roll" && prompt.counts_ones) return onesPanel(who, prompt);
  if (prompt.kind === "roll") {
    return [
      heading(crest(who), `Roll ${prompt.dice}`, prompt.text, rollForMe()),
      panel(
        byHand(prompt, String(state.version), (typed) =>
          send("faces" in typed ? { do: "faces", ...typed } : { do: "successes", ...typed }),
        ),
      ),
    ];
  }
  const isTurn = prompt.kind === "turn";
  const small = { class: "small quiet shrinks" };
  return [
    heading(
      crest(who),
      isTurn ? `${who.name}’${who.name.endsWith("s") ? "" : "s"} turn` : `${who.name} answers`,
      "text" in prompt
        ? prompt.text
        : theirs || (state.map ? "Tap a foe or a square." : "Tap a foe, or an action."),
      !isFogged() &&
        !isDeniedNumbers() &&
        button("Hint", askForHints, {
          ...small,
          icon: "spark",
          disabled: hints === "thinking",
          title: "Each option's chance of winning the fight",
        }),
      isTurn &&
        state.gm &&
        button("Skip", () => send({ do: "skip" }), {
          ...small,
          icon: "skip",
          title: "Skip this turn",
        }),
      button("Auto", playByTactics, {
        icon: "play",
        class: who.side === "foes" ? "small primary auto" : "small auto",
        title: "Leave it to their tactics (A)",
      }),
    ),
    options(),
  ];
}

export const playByTactics = () =>
  send({ do: screen.state.prompt.kind === "turn" ? "play-turn" : "auto" });

export function dock() {
  const { state, tool } = screen;
  const who = askedFighter();
  if (tool && !state.finished) return toolPanel(tool);
  const thing = thingInView();
  if (thing && !state.finished) return thingPanel(thing);
  if (state.gm?.replay && state.gm.redo) return replayPanel();
  if (state.prompt.kind === "over") return endingPanel(state.prompt.ending);
  if (isExploring()) return exploringPanel(who);
  if (who) return state.asked ? askingPanel(who) : waitingPanel(who);
  if (screen.asPlayers) {
    const back = button("See it all", swapEyes, { icon: "eye" });
    return heading(icon("pause"), "The players are waiting", "They cannot see who is next.", back);
  }
  return state.gm
    ? heading(
        icon("pause"),
        "It is up to you",
        "Nobody on the board can act. Reveal someone, bring in reinforcements or end the fight.",
      )
    : heading(icon("pause"), "Waiting for the GM", "");
}
