// A field reports its value only when it is left, and a page may be left first.

/** Milliseconds without a key after which a long text is taken as it stands. */
const PAUSE = 600;

/**
 * Has the fields in a container report what is typed in them before the page goes. A name or a
 * number may make no sense until it is whole, so only a long text reports during a pause.
 * @param {HTMLElement} container
 * @param {() => void} changed Is called when the answer changes.
 * @returns {() => boolean} Whether a field has something that it has not reported.
 */
export function watchTyping(container, changed) {
  /** @type {Element | undefined} */
  let field;
  let timer = 0;
  const report = () => field?.dispatchEvent(new Event("change", { bubbles: true }));
  /** @param {Element | undefined} typedIn */
  const set = (typedIn) => {
    clearTimeout(timer);
    if (typedIn?.matches("textarea")) timer = window.setTimeout(report, PAUSE);
    if (field === typedIn) return;
    field = typedIn;
    changed();
  };
  container.addEventListener("input", ({ target }) => {
    if (target instanceof Element && target.matches("textarea, input:not([type=checkbox])"))
      set(target);
  });
  container.addEventListener("change", () => set(undefined));
  container.addEventListener("focusout", report);
  addEventListener("pagehide", report);
  document.addEventListener("visibilitychange", () => document.hidden && report());
  return () => field !== undefined;
}
