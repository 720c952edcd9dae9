// Showing a link as a code to scan.

import { api, attempt, url } from "../app/api.js";
import { h, icon } from "../app/dom.js";
import { follow } from "../app/notices.js";
import { button, dialog, toast } from "../app/ui.js";

/** @import { Links } from "api" */

/** @type {(() => unknown) | undefined} */
let update;
follow(({ kind }) => kind === "players" && update?.());

/** @param {number} [player] Whose own link to show, in place of the invitation. */
export async function invite(player) {
  const first = await attempt(() => api("GET", "links"));
  if (!first) return;
  let links = first;
  const name = links.players.find(({ id }) => id === player)?.name;
  const title = name ? `Link for ${name}` : "Invite players";
  const shown = dialog(title, () => draw(links, player), { onclose: () => (update = undefined) });
  update = () =>
    attempt(async () => {
      links = await api("GET", "links");
      shown.redraw();
    });
}

/**
 * @param {Links} links
 * @param {number} [player]
 */
function draw({ lan, invitation, players }, player) {
  const { link } = players.find(({ id }) => id === player) ?? invitation;
  const box = h("input", { readonly: true, value: link, "aria-label": "Link" });
  // The end of the link is in the address so that the browser fetches a new code for a new link.
  const query = { player, v: link.slice(-4) };
  const code = url("GET", "links/qr", { query });
  const text = player
    ? "This opens their seat on any device, so show it only to them."
    : "Everyone scans this one code, gives a name, and picks or makes a character.";
  return [
    !lan &&
      h(
        "div",
        { class: "notice" },
        icon("info"),
        h(
          "span",
          {},
          "For now only this computer can connect. To let phones in, stop Fracas and run ",
          h("code", {}, "fracas serve --lan"),
          ".",
        ),
      ),
    h("p", { class: "muted" }, text),
    h("img", { class: "qr", src: code, alt: "The link, as a QR code", width: 264, height: 264 }),
    h("div", { class: "row" }, box, button("Copy", copy, { icon: "copy" })),
    !player &&
      h(
        "div",
        { class: "row wrap", "aria-live": "polite" },
        h(
          "span",
          { class: "eyebrow" },
          players.length > 0 ? "At the table" : "Nobody has joined yet",
        ),
        players.map(({ name }) => h("span", { class: "badge good" }, icon("check"), name)),
      ),
  ];
}

/**
 * Plain HTTP has no clipboard API, so this copies a selection.
 * @param {Event} event
 */
function copy({ currentTarget }) {
  if (currentTarget instanceof Element)
    currentTarget.parentElement?.querySelector("input")?.select();
  if (document.execCommand("copy")) toast("Link copied.");
}
