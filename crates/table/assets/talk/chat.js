// The chat's messages, and the box to write one in.

import { api, attempt, here } from "../app/api.js";
import { h, icon } from "../app/dom.js";
import { draft } from "../app/drafts.js";
import { button, menu, sentence, toast } from "../app/ui.js";
import { openHandout } from "./handouts.js";
import { drawMessage } from "./message.js";
import { Outbox } from "./outbox.js";
import { redraw, showEarlier, talk } from "./state.js";

/** @import { Message } from "api" */

/** The most of a message that a toast shows. */
const TOAST_LETTERS = 90;

/** @type {ReturnType<typeof draft<import("./outbox.js").Typed>>} */
const kept = draft("chat", here.path);
const typed = kept.read() ?? { text: "", to: "" };
let problem = "";

const box = () => document.querySelector(".composer")?.querySelector("input");

// What is refused goes back in the box, in front of anything typed since.
export const outbox = new Outbox(({ text, to }, why) => {
  const input = box();
  type({ text: `${text} ${typed.text}`.trim(), to: to || typed.to }, why);
  if (input?.offsetParent) input.value = typed.text;
  else toast(why, { bad: true });
});

/** @param {Message} message */
export function inWords({ from, to, text, roll }) {
  const letters = [...(roll ? `${roll.expression}: ${roll.total}` : text)];
  const words = letters.slice(0, TOAST_LETTERS).join("") + (letters[TOAST_LETTERS] ? "…" : "");
  if (roll) return `${from} rolled ${to ? "in secret " : ""}${words}`;
  return to ? `${from} whispers: ${words}` : `${from}: ${words}`;
}

/** @param {Partial<typeof typed>} changes */
function type(changes, refusal = "") {
  kept.write(Object.assign(typed, changes));
  problem = refusal;
  redraw();
}

/** @param {Message} message A whisper is answered with one. Nothing makes a whisper public unasked. */
export function replyTo({ sender, recipient }) {
  if (recipient !== null) type({ to: String(sender) });
}

/** @param {Message} message */
function row(message) {
  const { id, sender, from, handout, text, roll } = message;
  const remove = () =>
    attempt(() => api("DELETE", "messages/{message}", { path: { message: id } }));
  const actions = [
    talk.people.some((it) => it.id === sender) && {
      label: `Whisper to ${from}`,
      icon: "chat",
      run: () => type({ to: String(sender) }),
    },
    (here.isGm || (sender === talk.you && !roll)) && {
      label: "Delete",
      icon: "bin",
      danger: true,
      run: remove,
    },
  ];
  const look = { icon: "more", class: "quiet small icon-only" };
  const isWhisperToYou = message.recipient === talk.you && sender !== talk.you && !handout;
  const reply = () => {
    replyTo(message);
    box()?.focus();
  };
  return drawMessage(message, {
    action:
      actions.some(Boolean) &&
      button(`More for ${from}’s message`, (it) => menu(it, actions), look),
    footer: isWhisperToYou && button("Whisper back", reply, { class: "small" }),
    content: handout ? button(text, () => openHandout(handout), { icon: "image" }) : undefined,
  });
}

/** @param {() => void} sent */
function composer(sent) {
  /** @typedef {{target: HTMLInputElement}} Typing */
  /** @param {SubmitEvent} event */
  const onsubmit = (event) => {
    event.preventDefault();
    const input = box();
    if (!input || !typed.text.trim()) return;
    outbox.add(typed);
    input.value = "";
    type({ text: "" });
    sent();
  };
  // A whisper to someone who has left must not turn into a message to all.
  const hasLeft = typed.to && !talk.people.some(({ id }) => String(id) === typed.to);
  const people = [
    h("option", { value: "" }, "To everyone"),
    talk.people.map(({ id, name }) => h("option", { value: id }, `Whisper to ${name}`)),
    hasLeft && h("option", { value: typed.to }, "Someone who has left"),
  ];
  return h(
    "form",
    { key: "composer", class: typed.to ? "composer stack whisper" : "composer stack", onsubmit },
    problem && h("div", { class: "notice bad", role: "alert" }, icon("warning"), sentence(problem)),
    h(
      "select",
      {
        "aria-label": "Who reads it",
        value: typed.to,
        onchange: (/** @type {Typing} */ { target }) => type({ to: target.value }),
      },
      people,
    ),
    h(
      "div",
      // Sending empties the box, so a second tap does no harm, and the next message need not wait.
      { key: "box", class: "row", "data-repeats": true },
      h("input", {
        "aria-label": "Message",
        placeholder: "Say something, or /r 2d6",
        autocomplete: "off",
        enterkeyhint: "send",
        value: typed.text,
        oninput: (/** @type {Typing} */ { target }) => type({ text: target.value }),
      }),
      h("button", { class: "button primary icon-only", "aria-label": "Send" }, icon("send")),
    ),
  );
}

/** @param {() => void} sent Called when this page sends a message. */
export function drawChat(sent) {
  const hint = "Nothing has been said. `/r 2d6` rolls, and `/w NAME` whispers.";
  return [
    h(
      "div",
      { key: "messages", class: "messages", role: "log", "aria-label": "Messages", tabindex: 0 },
      talk.earlier && button("Show earlier", showEarlier, { class: "quiet small" }),
      talk.isLoaded && talk.messages.length === 0 && h("p", { class: "muted" }, sentence(hint)),
      h("ol", { class: "message-list" }, talk.messages.map(row)),
      outbox.waiting.map(({ id, text }) =>
        h("p", { key: id, class: "sending muted prose" }, `Sending: ${text}`),
      ),
    ),
    composer(sent),
  ];
}
