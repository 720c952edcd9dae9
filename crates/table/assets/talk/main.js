// The panel of chat and handouts, which is on every page of a campaign.

import { h, render } from "../app/dom.js";
import { segments } from "../app/fields.js";
import { follow } from "../app/notices.js";
import { panel } from "../app/panel.js";
import { button, toast } from "../app/ui.js";
import { drawChat, inWords, outbox, replyTo } from "./chat.js";
import { drawHandouts, openHandout } from "./handouts.js";
import { mark, refreshChat, refreshHandouts, talk, watch } from "./state.js";

/** @import { Message } from "api" */

/** Pixels from the end of the chat within which it follows new messages. */
const NEAR_THE_END = 40;

const [read, opened] = [mark("read"), mark("handout opened")];
let tab = "Chat";
/** @type {number | undefined} The newest message that this page has known of. */
let newest;
/** @type {HTMLElement | undefined} The toast that tells of it. */
let announced;

const { element, show, close } = panel("talk", "Chat and handouts", () => {
  announced?.remove();
  draw(true);
});

/** @param {string} name */
function showTab(name) {
  tab = name;
  show();
}

function draw(toTheEnd = false) {
  const isReading = !element.hidden && tab === "Chat" && !document.hidden;
  if (isReading) read.raise(talk.messages.at(-1)?.id ?? 0);
  const unread = talk.messages.filter(({ id, sender }) => id > read.get() && sender !== talk.you);
  // The fight has a button of its own on a phone, so the count is left where both can show it.
  document.body.style.setProperty("--unread", unread.length > 0 ? `"${unread.length}"` : "none");
  if (element.hidden) return;

  const before = element.querySelector(".messages");
  const below = before ? before.scrollHeight - before.scrollTop - before.clientHeight : 0;
  const first = before?.querySelector("li");
  const tabs = segments(
    "Show",
    ["Chat", "Handouts"].map((name) => [name, name]),
    tab,
    showTab,
    { class: "segments grow" },
  );
  render(
    element,
    h(
      "header",
      { class: "row" },
      tabs,
      button("Close the chat", close, { icon: "close", class: "quiet icon-only" }),
    ),
    tab === "Chat" ? drawChat(() => draw(true)) : drawHandouts(),
  );
  const list = element.querySelector(".messages");
  if (!list) return;
  if (toTheEnd || below < NEAR_THE_END) list.scrollTop = list.scrollHeight;
  else if (list.querySelector("li") !== first)
    list.scrollTop = list.scrollHeight - list.clientHeight - below;
}

/** @param {Message} message */
function announce(message) {
  if (!element.hidden && tab === "Chat") return;
  const run = () => {
    replyTo(message);
    showTab("Chat");
  };
  announced = toast(inWords(message), {
    action: { label: "Reply", run },
    icon: "chat",
    verbatim: true,
  });
}

function bringNews() {
  const others = talk.messages.filter(({ sender }) => sender !== talk.you);
  const last = others.findLast(({ handout }) => !handout);
  if (last && newest !== undefined && last.id > newest) announce(last);
  if (talk.isLoaded) newest = talk.messages.at(-1)?.id ?? 0;

  // A handout opens once on each device, even one that was asleep when it was shown.
  const shown = others.findLast(({ handout }) => handout);
  const isFetched = talk.handouts.some(({ id }) => id === shown?.handout);
  if (shown?.handout && isFetched && !document.hidden && opened.raise(shown.id))
    openHandout(shown.handout);
}

document.head.append(h("link", { rel: "stylesheet", href: "/assets/talk/talk.css" }));
watch(() => {
  bringNews();
  draw();
});
addEventListener("storage", () => draw());
follow(({ kind }) => {
  if (kind === "everything") void outbox.flush();
  if (["everything", "chat", "handouts", "players"].includes(kind)) void refreshChat();
  if (kind === "everything" || kind === "handouts") void refreshHandouts();
});
