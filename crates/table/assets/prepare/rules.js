// Searching the rulebook, whose text the server has put in the page.

import { api, attempt } from "../app/api.js";
import { byId } from "../app/dom.js";
import { counted } from "../app/words.js";

const query = /** @type {HTMLInputElement} */ (byId("query"));
const [book, found, count] = ["book", "found", "count"].map(byId);

/** @param {HTMLElement[] | undefined} results None shows the whole book. */
function show(results) {
  book.hidden = !!results;
  found.hidden = count.hidden = !results;
  count.textContent = results?.length
    ? `${counted(results.length, "rule")} found`
    : "No rule matches.";
  const copies = (results ?? []).map((rule) => /** @type {Element} */ (rule.cloneNode(true)));
  for (const copy of copies) copy.removeAttribute("id");
  found.replaceChildren(...copies);
}

query.oninput = () =>
  attempt(async () => {
    const words = query.value;
    if (!words.trim()) return show(undefined);
    const { rules } = await api("GET", "/api/rules", { query: { q: words } });
    const here = rules.map(({ id }) => document.getElementById(id)).filter((rule) => !!rule);
    if (words === query.value) show(here);
  });

// A link into the book needs the book to be showing.
addEventListener("click", ({ target }) => {
  if (!(target instanceof Element) || !target.closest('a[href^="#"]')) return;
  query.value = "";
  show(undefined);
});
