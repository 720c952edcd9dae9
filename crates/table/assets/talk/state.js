// The chat and the handouts, as the server last told them.

import { api, here, quietly } from "../app/api.js";
import { inTurn } from "../app/in-turn.js";
import { watchers } from "../app/watchers.js";

/** @import { Handout, Message, Person } from "api" */

export const talk = {
  isLoaded: false,
  /** @type {Message[]} Oldest first. */
  messages: [],
  earlier: false,
  you: 0,
  /** @type {Person[]} */
  people: [],
  /** @type {Handout[]} */
  handouts: [],
};

export const { watch, redraw } = watchers();
/** How many pages of the chat are shown. */
let pages = 1;

export const refreshChat = inTurn(async () => {
  let chat = await quietly(api("GET", "messages"));
  for (let page = 1; page < pages && chat?.earlier; page++) {
    const later = chat.messages;
    chat = await quietly(api("GET", "messages", { query: { before: later[0].id } }));
    chat?.messages.push(...later);
  }
  if (!chat) return;
  Object.assign(talk, chat, { isLoaded: true });
  redraw();
});

export function showEarlier() {
  pages++;
  return refreshChat();
}

export const refreshHandouts = inTurn(async () => {
  Object.assign(talk, await quietly(api("GET", "handouts")));
  redraw();
});

/**
 * How far through the messages this device has got, which all its windows share.
 * @param {string} name
 */
export function mark(name) {
  const key = `${name} ${here.id}`;
  const get = () => Number(localStorage.getItem(key));
  /** @param {number} id Gives whether that is further. */
  const raise = (id) => {
    if (id <= get()) return false;
    localStorage.setItem(key, String(id));
    return true;
  };
  return { get, raise };
}
