// Importing creatures from a spreadsheet or from pasted text, after showing what was understood.

import { ApiError, api } from "../app/api.js";
import { h, icon } from "../app/dom.js";
import { field } from "../app/fields.js";
import { formDialog, notices } from "../app/form-dialog.js";
import { toast } from "../app/ui.js";
import { counted, titled } from "../app/words.js";

/** @typedef {Extract<import("api").Reply<"POST", "bestiary/import">, {table: unknown}>} Understood */
/** @typedef {import("api").ImportChoices} Choices */

const MAX_ROWS = 50;
const MAX_NOTICES = 8;

export function importCreatures() {
  /** @type {File | undefined} */
  let source;
  /** @type {Understood | undefined} */
  let understood;
  /** @type {string[]} */
  let problems = [];
  /** @type {Choices | undefined} */
  let choices;
  let sheet = "";
  /** @type {Map<string, string>} The key that each column has been given, or "" for none. */
  const meanings = new Map();
  let [pause, latest] = [0, 0];

  /**
   * @param {File} file
   * @param {boolean} preview
   */
  const send = (file, preview) => {
    const columns = [...meanings].map(([column, key]) => `${column}=${key}`).join("\n");
    const query = {
      name: file.name,
      preview,
      sheet: sheet || undefined,
      columns: columns || undefined,
    };
    return api("POST", "bestiary/import", { query, body: file });
  };
  const preview = async () => {
    const ticket = ++latest;
    try {
      const read = source && (await send(source, true));
      if (ticket !== latest) return;
      understood = read && "table" in read ? read : undefined;
      problems = read && "problems" in read ? read.problems : [];
      choices = read?.choices;
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      if (ticket === latest)
        [understood, choices, problems] = [undefined, undefined, error.problems];
    }
    shown.redraw();
  };

  const chooser = h("input", {
    type: "file",
    class: "unseen",
    accept: ".csv,.tsv,.txt,.md,.xlsx,.xlsm,.ods",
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
    name: "pasted",
    rows: 5,
    spellcheck: "false",
    placeholder: "Stat blocks as a blog prints them, or cells copied from a spreadsheet",
  });
  const pasting = field("Or paste text", text);

  /** @param {File | undefined} file */
  const take = (file) => {
    if (!file) return;
    [source, text.value, chosen.textContent] = [file, "", file.name];
    text.rows = 2;
    pickSheet("");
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
    [sheet, text.rows] = ["", 5];
    meanings.clear();
    clearTimeout(pause);
    pause = setTimeout(preview, 400);
  };
  /** @param {string} name */
  const pickSheet = (name) => {
    sheet = name;
    meanings.clear();
    preview();
  };
  /**
   * @param {string} column
   * @param {string} key
   */
  const pickMeaning = (column, key) => {
    meanings.set(column, key);
    preview();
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
    choices && sheetPicker(choices, sheet, pickSheet),
    choices && columnPickers(choices, meanings.size > 0, pickMeaning),
    notices(firstFew(problems)),
    understood && table(understood),
  ];
  const shown = formDialog("Import creatures", "Import", draw, submit, { wide: true });
}

/** @param {string[]} texts */
function firstFew(texts) {
  const more = texts.length - MAX_NOTICES;
  return more > 1 ? [...texts.slice(0, MAX_NOTICES), `And ${more} more.`] : texts;
}

/**
 * @param {Choices} choices
 * @param {string} sheet
 * @param {(sheet: string) => void} pick
 */
function sheetPicker({ sheets }, sheet, pick) {
  const options = sheets.map((name) => [name, name]);
  return (
    sheets.length > 1 && picker("Sheet", [["", "Every visible sheet"], ...options], sheet, pick)
  );
}

/**
 * @param {Choices} choices
 * @param {boolean} hasPicked
 * @param {(column: string, key: string) => void} pick
 */
function columnPickers({ columns, keys }, hasPicked, pick) {
  const pickers = columns.map(({ id, heading, key }) => {
    const options = [...new Set([...keys, key ?? keys[0]])].map((key) => [key, titled(key)]);
    return picker(heading, [["", "Left out"], ...options], key ?? "", (key) => pick(id, key));
  });
  const title = h("summary", {}, "Choose what each column means");
  const grid = h("div", { class: "form-grid" }, pickers);
  // Folded away, they leave what was understood in view.
  const open = hasPicked || columns.every(({ key }) => key !== "name");
  return pickers.length > 0 && h("details", { key: "columns", open }, title, grid);
}

/**
 * @param {string} label
 * @param {string[][]} options Each a value and its words.
 * @param {string} value
 * @param {(value: string) => void} pick
 */
function picker(label, options, value, pick) {
  /** @param {{target: HTMLSelectElement}} event */
  const onchange = ({ target }) => pick(target.value);
  const all = options.map(([value, words]) => h("option", { value }, words));
  const select = h("select", { "aria-label": label, value, onchange }, all);
  return field(label, select, { key: `pick ${label}` });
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
    notices(firstFew(warnings), "warn"),
  ];
}
