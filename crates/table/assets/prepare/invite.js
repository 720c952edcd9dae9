// Showing a link as a code to scan.

import { api, attempt, url } from "../app/api.js";
import { h, icon } from "../app/dom.js";
import { draft } from "../app/drafts.js";
import { follow } from "../app/notices.js";
import { button, dialog, toast } from "../app/ui.js";

/** @import { Links, TableAddress } from "api" */

/** @type {(() => unknown) | undefined} */
let update;
follow(({ kind }) => (kind === "players" || kind === "everything") && update?.());

/** The origin that the GM picked, which holds for every link that this tab shows. */
const picked = draft("address", "invitations");

/** @param {number} [player] Whose own link to show, in place of the invitation. */
export async function invite(player) {
  const first = await attempt(() => api("GET", "links"));
  if (!first) return;
  let links = first;
  const name = links.players.find(({ id }) => id === player)?.name;
  const title = name ? `Link for ${name}` : "Invite players";
  const shown = dialog(title, ({ redraw }) => draw(links, player, redraw), {
    onclose: () => (update = undefined),
  });
  update = () =>
    attempt(async () => {
      links = await api("GET", "links");
      shown.redraw();
    });
}

/**
 * @param {Links} links
 * @param {number | undefined} player
 * @param {() => void} redraw
 */
function draw({ lan, addresses, invitation, players }, player, redraw) {
  const usual = (players.find(({ id }) => id === player) ?? invitation).link;
  const origin = (addresses.find((it) => it.origin === picked.read()) ?? addresses[0])?.origin;
  const link = new URL(new URL(usual).pathname, origin ?? usual).href;
  const box = h("input", { readonly: true, value: link, "aria-label": "Link" });
  // The end of the link is in the address so that the browser fetches a new code for a new link.
  const query = { player, origin, v: link.slice(-4) };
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
    addresses.length > 1 && addressField(addresses, origin, redraw),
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
 * @param {TableAddress[]} addresses
 * @param {string | undefined} current
 * @param {() => void} redraw
 */
function addressField(addresses, current, redraw) {
  /** @param {{target: HTMLSelectElement}} event */
  const onchange = ({ target }) => {
    picked.write(target.value);
    redraw();
  };
  const options = addresses.map(({ origin, interface: name }) =>
    h("option", { value: origin }, `${new URL(origin).hostname} (${name ?? "from anywhere"})`),
  );
  return h(
    "label",
    { class: "field" },
    h("span", {}, "Address"),
    h("select", { value: current, onchange }, options),
    h("small", {}, "If a phone cannot open the link, try another."),
  );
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
