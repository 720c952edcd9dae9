// Keeping what has been typed and not yet saved, through a reload or Back.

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
 * @returns {() => void} Forgets it.
 */
export function keepFields(container, name) {
  const fields = () =>
    /** @type {HTMLInputElement[]} */ ([
      ...container.querySelectorAll("input[name]:not([type=file]), textarea[name], select[name]"),
    ]);
  /** @param {HTMLInputElement} field */
  const part = ({ type }) => (type === "checkbox" || type === "radio" ? "checked" : "value");
  /** @param {HTMLInputElement} field Fields may share a name, and others may come between them. */
  const place = (field) => {
    const namesakes = fields().filter((other) => other.name === field.name);
    return `${field.name} ${namesakes.indexOf(field)}`;
  };
  const entered = () => Object.fromEntries(fields().map((it) => [place(it), it[part(it)]]));
  const kept = draft(`fields of ${name}`);
  const [blank, earlier] = [JSON.stringify(entered()), kept.read()];
  // Only if the fields began as they do now, so one thing's new name is never offered to another.
  const before = earlier?.blank === blank ? earlier.entered : {};
  for (const field of fields()) {
    const value = before[place(field)];
    if (value === undefined || value === field[part(field)]) continue;
    Reflect.set(field, part(field), value);
    for (const type of ["input", "change"]) field.dispatchEvent(new Event(type));
  }
  container.addEventListener("input", () => kept.write({ blank, entered: entered() }));
  return kept.clear;
}
