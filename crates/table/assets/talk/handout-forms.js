// The GM's dialogs for a handout: writing it, and choosing who is shown it.

import { ApiError, api, attempt, url } from "../app/api.js";
import { h } from "../app/dom.js";
import { field } from "../app/fields.js";
import { pickFile } from "../app/files.js";
import { formDialog } from "../app/form-dialog.js";
import { button, dialog } from "../app/ui.js";
import { refreshHandouts, talk } from "./state.js";

/** @import { Handout } from "api" */
/** @typedef {{target: HTMLInputElement}} Change */

/** @param {Handout} [old] With none, it writes a new one. */
export function editHandout(old) {
  const fields = { title: old?.title ?? "", text: old?.text ?? "", picture: old?.gm?.picture };
  let revision = old?.gm?.revision;
  /** @type {Promise<unknown> | undefined} */
  let uploading;

  /** @param {() => void} redraw */
  const draw = (redraw) => {
    /** @param {"title" | "text"} name */
    const bound = (name) => ({
      name,
      value: fields[name],
      oninput: (/** @type {Change} */ { target }) => (fields[name] = target.value),
    });
    /** @param {string | null | undefined} picture */
    const setPicture = (picture) => {
      [fields.picture, uploading] = [picture, undefined];
      redraw();
    };
    const choose = () =>
      pickFile("image/png,image/jpeg,image/webp,image/gif", (body) => {
        const sent = attempt(() => api("POST", "pictures", { body }));
        uploading = sent.then((reply) => setPicture(reply?.key ?? fields.picture));
        redraw();
      });
    const key = fields.picture;
    const title = h("input", {
      ...bound("title"),
      required: true,
      maxlength: 100,
      autofocus: true,
    });
    const text = h("textarea", { ...bound("text"), rows: 6 });
    return [
      field("Title", title),
      field("Text", text),
      key &&
        h("img", {
          class: "handout-picture small",
          src: url("GET", "pictures/{key}", { path: { key } }),
          alt: "Its picture",
        }),
      h(
        "div",
        { class: "row wrap" },
        button(uploading ? "Uploading…" : key ? "Change the picture" : "Add a picture", choose, {
          icon: "image",
          disabled: Boolean(uploading),
        }),
        key && button("Remove it", () => setPicture(null), { class: "quiet" }),
      ),
    ];
  };

  const save = async () => {
    await uploading;
    if (!old) return api("POST", "handouts", { body: fields });
    try {
      const body = { ...fields, revision };
      return await api("PATCH", "handouts/{handout}", { path: { handout: old.id }, body });
    } catch (error) {
      await refreshHandouts();
      const now = talk.handouts.find(({ id }) => id === old.id)?.gm?.revision;
      if (!(error instanceof ApiError) || now === undefined || now === revision) throw error;
      revision = now;
      const message = `${error.message} Press Save again to put yours in its place.`;
      throw new ApiError(error.status, { code: "conflict", message });
    }
  };
  formDialog(old ? "Edit the handout" : "New handout", "Save", draw, save, {
    tables: [fields],
    about: old?.id,
  });
}

/** @param {Handout} handout */
export function chooseReaders({ id, title, gm }) {
  const chosen = new Set(gm?.players);
  const isShown = gm?.everyone || chosen.size > 0;
  dialog(`Show ${title}`, ({ close, redraw }) => {
    /** @param {{everyone?: boolean, players?: number[]}} body */
    const show = async (body) => {
      const path = { handout: id };
      if (await attempt(() => api("POST", "handouts/{handout}/show", { path, body }))) close();
    };
    const boxes = talk.people.map(({ id, name }) => {
      const onchange = () => {
        if (!chosen.delete(id)) chosen.add(id);
        redraw();
      };
      const box = h("input", { type: "checkbox", checked: chosen.has(id), onchange });
      return h("label", { key: id, class: "row" }, box, name);
    });
    const players = talk.people.map(({ id }) => id).filter((id) => chosen.has(id));
    return [
      button("Show to everyone", () => show({ everyone: true }), { icon: "eye", class: "primary" }),
      h(
        "p",
        { class: "muted small" },
        "A TV shows it too, for two minutes or until a fight moves on.",
      ),
      boxes.length > 0 && [
        h(
          "fieldset",
          { class: "field" },
          h("legend", {}, "Or only to"),
          h("div", { class: "some-of" }, boxes),
        ),
        button("Show to these", () => show({ players }), { disabled: players.length === 0 }),
      ],
      isShown && button("Take it back", () => show({}), { icon: "eye-off", class: "quiet" }),
    ];
  });
}
