// Keeping what has been typed and not yet saved, through a reload or Back.

import { merge } from "./merge.js";
import { replaceKeys } from "./objects.js";

/**
 * A place for one unsaved thing, which belongs to this tab.
 * @template [Value=any] Anything that JSON can hold.
 * @param {string} name
 * @param {string} [scope] It is this page's alone, unless other pages name the same scope.
 */
export function draft(name, scope = location.pathname) {
  const key = `draft ${scope} ${name}`;
  return {
    /** @returns {Value | undefined} */
    read: () => JSON.parse(sessionStorage.getItem(key) ?? "null") ?? undefined,
    /** @param {Value} value */
    write(value) {
      try {
        sessionStorage.setItem(key, JSON.stringify(value));
      } catch {
        // The storage is full. An older draft must not come back in this one's place.
        sessionStorage.removeItem(key);
      }
    },
    clear: () => sessionStorage.removeItem(key),
  };
}

/**
 * Keeps what is entered in a container's named fields, and puts back what was kept before.
 * @param {Element} container
 * @param {string} name
 * @param {object} [form]
 * @param {Record<string, unknown>[]} [form.tables] What the fields are drawn from, if they edit it
 *   in place. It is kept too, as it says which fields there are.
 * @param {unknown} [form.about] It is put back only while this is the same.
 * @param {() => void} [form.redraw]
 * @returns {() => void} Forgets it.
 */
export function keepFields(container, name, { tables = [], about, redraw } = {}) {
  const fields = () =>
    /** @type {HTMLInputElement[]} */ ([
      ...container.querySelectorAll("input[name]:not([type=file]), textarea[name], select[name]"),
    ]);
  /** @param {HTMLInputElement} field */
  const part = ({ type }) => (type === "checkbox" || type === "radio" ? "checked" : "value");
  /** @param {HTMLInputElement} field */
  const nameOf = (field) =>
    `${field.closest("details")?.querySelector("summary")?.textContent} ${field.name}`;
  /** @param {HTMLInputElement} field Fields may share a name, and others may come between them. */
  const place = (field) => {
    const namesakes = fields().filter((other) => nameOf(other) === nameOf(field));
    return `${nameOf(field)} ${namesakes.indexOf(field)}`;
  };
  const entered = (among = fields()) =>
    Object.fromEntries(among.map((it) => [place(it), it[part(it)]]));
  // The tables have all but what is being typed.
  const typed = () =>
    entered(fields().filter((it) => !tables.length || it === document.activeElement));
  const kept = draft(`fields of ${name}`);
  const [first, earlier] = [structuredClone(tables), kept.read()];
  // So that one thing's new name is never offered to another.
  const subject = JSON.stringify([
    about,
    tables.length > 0 ? tables.map(({ name }) => name) : entered(),
  ]);
  const { merged, clashes } = merge(earlier?.first, earlier?.tables, { ...tables });
  if (earlier?.subject === subject && !clashes) {
    tables.forEach((table, at) => replaceKeys(table, merged[at]));
    redraw?.();
    for (const field of fields()) {
      const value = earlier.entered[place(field)];
      if (value === undefined || value === field[part(field)]) continue;
      Reflect.set(field, part(field), value);
      for (const type of ["input", "change"]) field.dispatchEvent(new Event(type));
    }
  }
  const keep = () =>
    kept.write({ subject, first: { ...first }, tables: { ...tables }, entered: typed() });
  const rows = new MutationObserver(keep);
  rows.observe(container, { subtree: true, childList: true, characterData: true });
  for (const type of ["input", "change"]) container.addEventListener(type, keep);
  return () => {
    rows.disconnect();
    for (const type of ["input", "change"]) container.removeEventListener(type, keep);
    kept.clear();
  };
}
