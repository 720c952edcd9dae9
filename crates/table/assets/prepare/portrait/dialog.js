// Giving a character or a creature a picture, or taking it away.

import { ApiError, api } from "../../app/api.js";
import { avatar } from "../../app/avatar.js";
import { h, svg } from "../../app/dom.js";
import { notices } from "../../app/form-dialog.js";
import { portraitOf, refreshPortraits, watchPortraits } from "../../app/portraits.js";
import { holdDuring } from "../../app/taps.js";
import { button, dialog } from "../../app/ui.js";
import { Cropper } from "./cropper.js";
import { BadPicture, openPicture } from "./open.js";

const CAMERA = "M3 8h4l2-3h6l2 3h4v11H3zM12 9.5a3.5 3.5 0 1 0 .01 0";

const camera = () =>
  svg(
    "svg",
    { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true },
    svg("path", { d: CAMERA }),
  );

/**
 * An avatar that can be tapped to change it.
 * @param {string} subject
 * @param {string} name
 * @param {string} [tone]
 * @param {...string} kinds Whose face it has until it is given one.
 */
export function portraitButton(subject, name, tone, ...kinds) {
  const label = `Picture of ${name}`;
  const onclick = () => editPortrait(subject, name, tone, ...kinds);
  return h(
    "button",
    { type: "button", class: "portrait-button", title: label, onclick },
    h("span", { class: "unseen" }, label),
    avatar(name, tone, subject, ...kinds),
    h("span", { class: "portrait-hint no-print" }, camera()),
  );
}

/**
 * The same, for a menu.
 * @param {string} subject
 * @param {string} name
 */
export const portraitAction = (subject, name) => ({
  label: "Picture",
  icon: "image",
  run: () => editPortrait(subject, name),
});

/**
 * @param {string} subject
 * @param {string} name
 * @param {string} [tone]
 * @param {...string} kinds
 */
function editPortrait(subject, name, tone, ...kinds) {
  const path = { subject };
  // Only a creature has a side's tone, and one with a name of its own has its kind to fall back on.
  const isOfAKind = Boolean(tone) && kinds.length === 0;
  /** @type {Cropper | undefined} */
  let cropper;
  /** @type {File | undefined} The one that is being opened. */
  let opening;
  /** @type {string[]} */
  let problems = [];

  /** @param {() => Promise<void>} work If it is refused, the dialog says why and keeps the crop. */
  async function attempt(work) {
    problems = [];
    try {
      await holdDuring(work());
    } catch (error) {
      if (!(error instanceof ApiError || error instanceof BadPicture)) throw error;
      problems = [error.message];
    }
    redraw();
  }

  /** @param {File | undefined} file */
  async function take(file) {
    if (!file || opening) return;
    opening = file;
    await attempt(async () => {
      redraw();
      cropper = new Cropper(await openPicture(file).finally(() => (opening = undefined)));
    });
    if (problems.length === 0) cropper?.focus();
  }

  /** @param {() => Promise<unknown>} send */
  const finish = (send) =>
    attempt(async () => {
      await send();
      await refreshPortraits();
      close();
    });
  const remove = () => finish(() => api("DELETE", "portraits/{subject}", { path }));
  const save = () =>
    finish(async () => {
      const body = await cropper?.toBlob();
      if (!body) throw new BadPicture("This browser could not make the picture. Try again.");
      await api("POST", "portraits/{subject}", { path, body });
    });

  // It is in the page, since a phone may drop a loose one while its camera is open.
  const input = h("input", { type: "file", accept: "image/*", hidden: true });
  input.onchange = () => {
    void take(input.files?.[0]);
    input.value = "";
  };
  /** @param {boolean} byCamera A page on plain HTTP has no other way to one. */
  const pick = (byCamera) => () => {
    if (byCamera) input.setAttribute("capture", "environment");
    else input.removeAttribute("capture");
    input.click();
  };

  const sources = () =>
    h(
      "div",
      { key: "sources", class: "row wrap" },
      button(cropper ? "Choose another" : "Choose a picture", pick(false), {
        icon: "image",
        class: cropper ? "small" : "primary",
      }),
      matchMedia("(pointer: coarse)").matches &&
        h(
          "button",
          { type: "button", class: cropper ? "button small" : "button", onclick: pick(true) },
          camera(),
          "Take a photo",
        ),
      !cropper &&
        portraitOf(subject)?.own &&
        button("Remove", remove, { icon: "bin", class: "danger" }),
    );

  /** @param {DragEvent} event */
  const ondrop = (event) => {
    event.preventDefault();
    void take(event.dataTransfer?.files[0]);
  };
  const ondragover = (/** @type {DragEvent} */ event) => event.preventDefault();
  const holder = h("div", { key: "crop" });
  const stopWatching = watchPortraits(() => redraw());
  const { close, redraw } = dialog(
    `Picture of ${name}`,
    ({ close }) => {
      if (cropper && !cropper.element.parentNode) holder.replaceChildren(cropper.element);
      return [
        h(
          "div",
          { class: "portrait-editor stack", ondrop, ondragover },
          input,
          cropper ? holder : avatar(name, tone, subject, ...kinds),
          isOfAKind &&
            h(
              "p",
              { class: "muted small" },
              `Every ${name} in this campaign has it. To give one a face of its own, give it a name first.`,
            ),
          opening && h("p", { class: "muted", role: "status" }, "Opening…"),
          notices(problems),
          sources(),
        ),
        cropper &&
          h(
            "div",
            { key: "actions", class: "dialog-actions" },
            button("Cancel", close, { class: "quiet" }),
            button("Save", save, { class: "primary" }),
          ),
      ];
    },
    { onclose: stopWatching },
  );
}
