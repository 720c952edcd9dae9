// The list of handouts, and reading one.

import { api, attempt, here } from "../app/api.js";
import { h, icon } from "../app/dom.js";
import { button, dialog, menu, toast } from "../app/ui.js";
import { listed } from "../app/words.js";
import { chooseReaders, editHandout } from "./handout-forms.js";
import { talk, watch } from "./state.js";

/** @import { Handout } from "api" */

/** @type {(() => void) | undefined} Closes the one that is being read. */
let closeOpen;

/** @param {number} id */
export function openHandout(id) {
  const find = () => talk.handouts.find((it) => it.id === id);
  const draw = () => {
    const { url, text, title } = find() ?? { text: "The GM has taken this back." };
    return [
      url &&
        h(
          "a",
          { href: url, target: "_blank", title: "Open the picture by itself" },
          h("img", { class: "handout-picture", src: url, alt: title }),
        ),
      text && h("p", { class: "prose", dir: "auto" }, text),
    ];
  };
  closeOpen?.();
  const title = find()?.title ?? "Handout";
  const shown = dialog(title, draw, { wide: true, onclose: () => stop() });
  const stop = watch(() => {
    if ((find()?.title ?? title) === title) return shown.redraw();
    stop();
    openHandout(id);
  });
  closeOpen = shown.close;
}

/** @param {NonNullable<Handout["gm"]>} details */
function readers({ everyone, players }) {
  const names = talk.people.filter(({ id }) => players.includes(id)).map(({ name }) => name);
  if (everyone) return "Shown to everyone";
  return names.length > 0 ? `Shown to ${listed(names)}` : "Not shown";
}

/** @param {Handout} handout */
async function discard({ id, title }) {
  const path = { handout: id };
  const run = () => attempt(() => api("POST", "handouts/{handout}/restore", { path }));
  await api("DELETE", "handouts/{handout}", { path });
  toast(`Deleted ${title}.`, { action: { label: "Undo", run }, verbatim: true });
}

/** @param {Handout} handout */
function row(handout) {
  const { id, title, url, gm } = handout;
  const actions = [
    { label: "Edit", icon: "edit", run: () => editHandout(handout) },
    { label: "Delete", icon: "bin", danger: true, run: () => attempt(() => discard(handout)) },
  ];
  return h(
    "li",
    { key: id, class: "row" },
    h(
      "button",
      { type: "button", class: "handout row grow", onclick: () => openHandout(id) },
      url ? h("img", { src: url, alt: "", loading: "lazy" }) : icon("note"),
      h("span", { class: "grow" }, h("b", {}, title), gm && h("small", {}, readers(gm))),
    ),
    gm && [
      button("Show", () => chooseReaders(handout), {
        class: "small",
        "aria-label": `Show ${title}`,
      }),
      button(`More for ${title}`, (event) => menu(event, actions), {
        icon: "more",
        class: "quiet small icon-only",
      }),
    ],
  );
}

export function drawHandouts() {
  const hint = here.isGm
    ? "A letter, a map or a face, to show to some players or all."
    : "Whatever the GM shows you is kept here.";
  return h(
    "div",
    { key: "handouts", class: "handouts stack" },
    here.isGm && button("New handout", () => editHandout(), { icon: "plus" }),
    talk.handouts.length > 0
      ? h("ul", { class: "stack" }, talk.handouts.map(row))
      : h("p", { class: "muted" }, hint),
  );
}
