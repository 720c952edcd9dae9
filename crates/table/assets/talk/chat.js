// The chat's messages, and the box to write one in.

import { ApiError, api, attempt, here } from "../app/api.js";
import { h, icon } from "../app/dom.js";
import { draft } from "../app/drafts.js";
import { holdDuring } from "../app/taps.js";
import { button, menu, sentence } from "../app/ui.js";
import { openHandout } from "./handouts.js";
import { drawMessage } from "./message.js";
import { redraw, refreshChat, showEarlier, talk } from "./state.js";

/** @import { Message } from "api" */

/** The most of a message that a toast shows. */
const TOAST_LETTERS = 90;

/** @type {ReturnType<typeof draft<{text: string, to: string}>>} */
const kept = draft("chat", here.path);
/** `to` is a person's id, or empty for everyone. */
const typed = kept.read() ?? { text: "", to: "" };
let problem = "";
let isSending = false;

/** @param {Message} message */
export function inWords({ from, to, text, roll }) {
  const letters = [...(roll ? `${roll.expression}: ${roll.total}` : text)];
  const words = letters.slice(0, TOAST_LETTERS).join("") + (letters[TOAST_LETTERS] ? "…" : "");
  if (roll) return `${from} rolled ${to ? "in secret " : ""}${words}`;
  return to ? `${from} whispers: ${words}` : `${from}: ${words}`;
}

/** @param {Partial<typeof typed>} changes */
function type(changes) {
  kept.write(Object.assign(typed, changes));
  problem = "";
  redraw();
}

/** @param {Message} message A whisper is answered with a whisper. Anything half typed keeps its hearer. */
export function replyTo({ sender, recipient }) {
  if (!typed.text) type({ to: recipient === null ? "" : String(sender) });
}

/**
 * What was typed stays in the box until the table has it.
 * @param {HTMLInputElement} box
 * @param {() => void} sent
 */
async function send(box, sent) {
  const { text, to } = typed;
  if (isSending || !text.trim()) return;
  isSending = true;
  try {
    await holdDuring(api("POST", "messages", { body: { text, to: to ? Number(to) : undefined } }));
    // The next message may have been begun meanwhile.
    box.value = typed.text.startsWith(text) ? typed.text.slice(text.length) : typed.text;
    type({ text: box.value });
    void refreshChat().then(sent);
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    problem = error.message;
    redraw();
  } finally {
    isSending = false;
  }
}

/** @param {Message} message */
function row(message) {
  const { id, sender, from, handout, text } = message;
  const remove = () =>
    attempt(() => api("DELETE", "messages/{message}", { path: { message: id } }));
  const actions = [
    talk.people.some((it) => it.id === sender) && {
      label: `Whisper to ${from}`,
      icon: "chat",
      run: () => type({ to: String(sender) }),
    },
    (here.isGm || sender === talk.you) && {
      label: "Delete",
      icon: "bin",
      danger: true,
      run: remove,
    },
  ];
  const look = { icon: "more", class: "quiet small icon-only" };
  return drawMessage(message, {
    action:
      actions.some(Boolean) &&
      button(`More for ${from}’s message`, (it) => menu(it, actions), look),
    content: handout ? button(text, () => openHandout(handout), { icon: "image" }) : undefined,
  });
}

/** @param {() => void} sent */
function composer(sent) {
  /** @typedef {{target: HTMLInputElement}} Typing */
  /** @param {SubmitEvent & {target: HTMLFormElement}} event */
  const onsubmit = (event) => {
    event.preventDefault();
    const box = event.target.querySelector("input");
    if (box) void send(box, sent);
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
      { key: "box", class: "row" },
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

/** @param {() => void} sent Called once a message of this page's own is in the list. */
export function drawChat(sent) {
  const hint = "Nothing has been said. `/r 2d6` rolls, and `/w NAME` whispers.";
  return [
    h(
      "div",
      { key: "messages", class: "messages", role: "log", "aria-label": "Messages", tabindex: 0 },
      talk.earlier && button("Show earlier", showEarlier, { class: "quiet small" }),
      talk.isLoaded && talk.messages.length === 0 && h("p", { class: "muted" }, sentence(hint)),
      h("ol", { class: "message-list" }, talk.messages.map(row)),
    ),
    composer(sent),
  ];
}
