// A whole campaign in one file: saving it, and taking it in.

import { ApiError, api, freshId, url } from "../app/api.js";
import { h } from "../app/dom.js";
import { pickFile, saveFile } from "../app/files.js";
import { notices } from "../app/form-dialog.js";
import { dialog } from "../app/ui.js";
import { upload } from "../app/upload.js";

/** @import { Action } from "../app/ui.js" */

/** @type {{file: string, id: string} | undefined} The last one sent, if it got no answer. */
let unanswered;

/**
 * @param {number} campaign
 * @returns {Action}
 */
export function downloadAction(campaign) {
  const run = () => save(url("GET", "archive", { path: { campaign } }));
  return { label: "Download it all", icon: "download", run };
}

/**
 * It may rightly take minutes, so it is called off only by closing the dialog.
 * @param {string} href
 */
export async function save(href) {
  const fetching = new AbortController();
  const draw = () => [
    h("p", { role: "status" }, "Packing the campaign…"),
    h("progress", { "aria-label": "Packing" }),
  ];
  const { close } = dialog("Downloading", draw, { onclose: () => fetching.abort() });
  const problems = await saveFile(href, fetching.signal);
  if (fetching.signal.aborted) return;
  close();
  if (problems) dialog("Nothing was downloaded", () => notices(problems), { wide: true });
}

/**
 * Asks for a campaign's file of either kind, and says why if it will not do.
 * @param {(campaign: {id: number}) => unknown} imported
 */
export function importCampaign(imported) {
  // A phone greys out every file whose ending it has never heard of.
  const endings = matchMedia("(pointer: coarse)").matches ? "" : ".fracas,.zip,.toml,.txt";
  pickFile(endings, async (file) => {
    try {
      const campaign = (await isArchive(file))
        ? await sendArchive(file)
        : await api("POST", "/api/campaigns/import", { query: { name: file.name }, body: file });
      if (campaign) imported(campaign);
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      const title = error.code === "offline" ? "No answer came" : "Nothing was imported";
      dialog(title, () => notices(error.problems), { wide: true });
    }
  });
}

/** @param {File} file A mail program may have renamed it, and one that cannot be read is neither. */
async function isArchive(file) {
  const start = await file
    .slice(0, 4)
    .text()
    .catch(() => "");
  return start === "PK\x03\x04" || /\.(fracas|zip)$/i.test(file.name);
}

/**
 * @param {File} file
 * @returns {Promise<{id: number} | undefined>}
 */
async function sendArchive(file) {
  // Whoever heard nothing, and picks the same file again, still means one campaign.
  const which = JSON.stringify([file.name, file.size, file.lastModified]);
  const id = unanswered?.file === which ? unanswered.id : freshId();
  unanswered = { file: which, id };
  const terms = { title: "Importing", working: "Checking the campaign", megabytes: 2000, id };
  const campaign = await upload(url("POST", "/api/archives"), file, terms);
  if (campaign) unanswered = undefined;
  return campaign;
}
