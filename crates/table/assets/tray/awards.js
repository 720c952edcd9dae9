// Telling a player what the GM has given their characters.

import { here } from "../app/api.js";
import { toast } from "../app/ui.js";

/** The last award that this browser has shown. */
const KEY = `last-award ${here.id}`;

/** @param {import("api").Award[]} awards Newest first. */
export function announce(awards) {
  const told = awards.findIndex(({ id }) => String(id) === localStorage.getItem(KEY));
  const news = told < 0 ? awards : awards.slice(0, told);
  if (news.length === 0) return;
  localStorage.setItem(KEY, String(news[0].id));
  const run = () => location.assign(`${here.path}/party/${news[0].character}`);
  const sentences = news.map(({ text }) => text).reverse();
  toast(sentences.join(" "), { action: { label: "See the sheet", run } });
}
