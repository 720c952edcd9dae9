// Showing a link as a code to scan.

import { api, attempt, here, url } from "../app/api.js";
import { h, icon } from "../app/dom.js";
import { draft } from "../app/drafts.js";
import { field } from "../app/fields.js";
import { follow } from "../app/notices.js";
import { button, dialog, toast } from "../app/ui.js";
import { listed } from "../app/words.js";

/** @import { Links, TableAddress } from "api" */
/** @import { Child } from "../app/dom.js" */

/** @type {(() => unknown) | undefined} */
let update;
follow(({ kind }) => (kind === "players" || kind === "everything") && update?.());

/** The origin that the GM picked, which holds for every link that this tab shows. */
const picked = draft("address", "invitations");

/** @param {number} [player] Whose own link to show, in place of the invitation. */
export async function invite(player) {
  const first = await attempt(() => api("GET", "links"));
  if (!first) return;
  const name = first.players.find(({ id }) => id === player)?.name;
  open(name ? `Link for ${name}` : "Invite players", first, (links, { redraw, close }) => {
    const { invitation, players } = links;
    const { link } = players.find(({ id }) => id === player) ?? invitation;
    const text = player
      ? "This opens their seat on any device, so show it only to them."
      : "Everyone scans this one code, gives a name, and picks or makes a character.";
    const present = players.filter(({ arrived }) => arrived);
    const absent = players.filter(({ arrived }) => !arrived).map(({ name }) => name);
    const nobody = absent.length > 0 ? "Nobody is here yet" : "Nobody has joined yet";
    const toScreen = () => {
      close();
      return shareScreen();
    };
    return [
      drawLink(links, { link, text, query: { player } }, redraw),
      !player && [
        h(
          "div",
          { class: "row wrap", "aria-live": "polite" },
          h("span", { class: "eyebrow" }, present.length > 0 ? "At the table" : nobody),
          present.map(({ name }) => h("span", { class: "badge good" }, icon("check"), name)),
        ),
        absent.length > 0 &&
          h(
            "p",
            { class: "muted small", "aria-live": "polite" },
            `Not here yet: ${listed(absent)}. Anyone whose link is gone scans this code, gives the same name, and asks for their seat back.`,
          ),
        button("A link for a TV", toScreen, { icon: "screen", class: "quiet small" }),
      ],
    ];
  });
}

export async function shareScreen() {
  const first = await attempt(async () => {
    const links = await api("GET", "links");
    return { ...links, screen: links.screen ?? (await api("POST", "screen")) };
  });
  if (!first) return;
  const text =
    "Open this on a TV, or in a window that you cast or drag to one. It shows only what every player may see, and has no controls.";
  const renew = () =>
    attempt(() => api("POST", "screen").then(() => toast("Revoked, and replaced with a new one.")));
  open("A shared screen", first, (links, { redraw }) => [
    drawLink(
      links,
      { link: (links.screen ?? first.screen).link, text, query: { screen: true } },
      redraw,
    ),
    h(
      "div",
      { class: "row wrap" },
      h(
        "a",
        { class: "button", href: `${here.path}/screen`, target: "_blank" },
        icon("screen"),
        "Open it here",
      ),
      button("Revoke the link", renew, { class: "quiet danger" }),
    ),
  ]);
}

/**
 * A dialog that keeps up with the links.
 * @param {string} title
 * @param {Links} links
 * @param {(links: Links, dialog: {close: () => void, redraw: () => void}) => Child} draw
 */
function open(title, links, draw) {
  const refresh = () =>
    attempt(async () => {
      links = await api("GET", "links");
      shown.redraw();
    });
  const onclose = () => update === refresh && (update = undefined);
  const shown = dialog(title, (handle) => draw(links, handle), { onclose });
  update = refresh;
}

/**
 * @param {Links} links
 * @param {{link: string, text: string, query: {player?: number, screen?: boolean}}} shown
 * @param {() => void} redraw
 */
function drawLink({ lan, addresses }, { link: usual, text, query }, redraw) {
  const origin = (addresses.find((it) => it.origin === picked.read()) ?? addresses[0])?.origin;
  const link = new URL(new URL(usual).pathname, origin ?? usual).href;
  const box = h("input", { readonly: true, value: link, "aria-label": "Link" });
  // The end of the link is in the address so that the browser fetches a new code for a new link.
  const versioned = { ...query, origin, v: link.slice(-4) };
  const code = url("GET", "links/qr", { query: versioned });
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
  return field("Address", h("select", { value: current, onchange }, options), {
    note: "If a phone cannot open the link, try another.",
  });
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
