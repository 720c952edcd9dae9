// The backups that the table keeps of a campaign.

import { api, attempt, url } from "../app/api.js";
import { h } from "../app/dom.js";
import { formDialog, notices } from "../app/form-dialog.js";
import { button, toast } from "../app/ui.js";
import { save } from "./archive.js";
import { nameField } from "./common.js";

/** @import { BackupList } from "api" */

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
const DAY = new Intl.DateTimeFormat(undefined, { dateStyle: "medium" });
const TIME = new Intl.DateTimeFormat(undefined, { timeStyle: "medium" });
const LONGEST_NAME = 100;

/** @param {() => unknown} changed */
export function backUpButton(changed) {
  const backUp = async () => {
    const { made } = await api("POST", "backups").finally(changed);
    toast(made ? "Backed up." : "Nothing has changed since the last backup.");
  };
  return button("Back up now", () => attempt(backUp));
}

/** @param {string} why */
export const backupFailure = (why) => notices([`The last backup failed. ${why}`], "warn");

/**
 * @param {string} name The campaign's.
 * @param {BackupList} list
 */
export function backupRows(name, { backups, failure }) {
  const rows = backups.map(({ id: backup, made, bytes }) => {
    const [date, path] = [new Date(made), { backup }];
    const [when, day, time] = [WHEN.format(date), DAY.format(date), TIME.format(date)];
    const size = `${Math.max(0.1, bytes / 1e6).toFixed(1)} MB`;
    return h(
      "li",
      { key: backup },
      h(
        "div",
        { class: "grow" },
        h("h3", {}, day),
        h("p", { class: "muted small" }, `${time} · ${size}`),
      ),
      button(
        `Download the backup of ${when}`,
        () => save(url("GET", "backups/{backup}", { path })),
        {
          icon: "download",
          class: "quiet icon-only",
        },
      ),
      button("Restore", () => restore(backup, name, when), {
        icon: "undo",
        class: "small",
        "aria-label": `Restore the backup of ${when}`,
      }),
    );
  });
  const none = h("li", { key: "none" }, h("p", { class: "muted" }, "There are none yet."));
  return [
    ...(failure ? [h("li", { key: "failure" }, backupFailure(failure))] : []),
    ...(rows.length > 0 ? rows : [none]),
  ];
}

/**
 * @param {number} backup
 * @param {string} name
 * @param {string} when
 */
function restore(backup, name, when) {
  const dated = `${[...name].slice(0, LONGEST_NAME - when.length - 3).join("")} (${when})`;
  const words =
    "It is added as another campaign, and this one stays as it is. Its players scan its own invitation, and ask for their seats back. A TV needs its new link.";
  formDialog(
    `Restore the backup of ${when}?`,
    "Restore",
    () => [h("p", {}, words), nameField(dated)],
    async (entered) => {
      const body = { name: String(entered.get("name")) };
      const { id } = await api("POST", "backups/{backup}/restore", { path: { backup }, body });
      location.assign(`/campaigns/${id}`);
    },
    { about: backup },
  );
}
