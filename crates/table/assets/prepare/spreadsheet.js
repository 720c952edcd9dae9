// Importing creatures from a spreadsheet or from pasted text, after showing what was understood.

import { ApiError, api } from "../app/api.js";
import { h, icon } from "../app/dom.js";
import { titled } from "../app/forms.js";
import { toast } from "../app/ui.js";
import { counted } from "../app/words.js";
import { formDialog, notices } from "./common.js";

/** @typedef {Extract<import("api").Reply<"POST", "bestiary/import">, {table: unknown}>} Understood */

const MAX_ROWS = 50;

export function importCreatures() {
  /** @type {File | undefined} */
  let source;
  /** @type {Understood | undefined} */
  let understood;
  /** @type {string[]} */
  let problems = [];
  let pause = 0;

  /**
   * @param {File} file
   * @param {boolean} preview
   */
  const send = (file, preview) =>
    api("POST", "bestiary/import", { query: { name: file.name, preview }, body: file });
  /** @param {File | undefined} file */
  const preview = async (file) => {
    try {
      const read = file && (await send(file, true));
      if (file === source) {
        understood = read && "table" in read ? read : undefined;
        problems = read && "problems" in read ? read.problems : [];
      }
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      if (file === source) [understood, problems] = [undefined, error.problems];
    }
    shown.redraw();
  };

  const chooser = h("input", {
    type: "file",
    class: "unseen",
    accept: ".csv,.tsv,.txt,.xlsx,.ods",
  });
  const chosen = h("b", {}, "Choose a spreadsheet");
  const zone = h(
    "label",
    { class: "drop-zone" },
    icon("upload"),
    chosen,
    h("small", { class: "muted" }, "CSV, TSV, Excel or OpenDocument, or drop it here"),
    chooser,
  );
  const text = h("textarea", {
    rows: 5,
    spellcheck: "false",
    placeholder: "Stat blocks as a blog prints them, or cells copied from a spreadsheet",
  });
  const pasting = h("label", { class: "field" }, h("span", {}, "Or paste text"), text);

  /** @param {File | undefined} file */
  const take = (file) => {
    if (!file) return;
    [source, text.value, chosen.textContent] = [file, "", file.name];
    preview(file);
  };
  chooser.onchange = () => take(chooser.files?.[0]);
  zone.ondragover = (event) => event.preventDefault();
  zone.ondrop = (event) => {
    event.preventDefault();
    take(event.dataTransfer?.files[0]);
  };
  text.oninput = () => {
    source = text.value.trim() ? new File([text.value], "") : undefined;
    [chooser.value, chosen.textContent] = ["", "Choose a spreadsheet"];
    clearTimeout(pause);
    pause = setTimeout(() => preview(source), 400);
  };

  const submit = async () => {
    if (!source)
      throw new ApiError(400, {
        code: "bad-request",
        message: "Choose a file, or paste some text.",
      });
    const read = await send(source, false);
    if ("message" in read && read.message) toast(read.message);
  };
  const draw = () => [
    zone,
    pasting,
    notices(problems.slice(0, 8)),
    understood && table(understood),
  ];
  const shown = formDialog("Import creatures", "Import", draw, submit, { wide: true });
}

/** @param {Understood} understood */
function table({ table: [headings, ...rows], ignored, warnings }) {
  const cut = rows.length > MAX_ROWS ? `, of which the first ${MAX_ROWS} are shown` : "";
  const left = ignored.length > 0 ? ` Left out: ${ignored.join(", ")}.` : "";
  return [
    h(
      "p",
      { role: "status" },
      h("b", {}, `Found ${counted(rows.length, "creature")}${cut}.`),
      left,
    ),
    h(
      "div",
      {
        key: "table",
        class: "scroller small",
        tabindex: 0,
        role: "region",
        "aria-label": "What was understood",
      },
      h(
        "table",
        {},
        h(
          "thead",
          {},
          h(
            "tr",
            {},
            headings.map((heading) => h("th", {}, titled(heading))),
          ),
        ),
        h(
          "tbody",
          {},
          rows.slice(0, MAX_ROWS).map((row) =>
            h(
              "tr",
              {},
              row.map((cell) => h("td", {}, cell)),
            ),
          ),
        ),
      ),
    ),
    notices(warnings.slice(0, 8), "warn"),
  ];
}
