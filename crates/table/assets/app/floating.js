// Floats a menu over the page, as a popover would. Safari 16 has none.

/** Pixels to keep from the edge of the screen, and from the anchor. */
const [MARGIN, GAP] = [8, 4];

/** @type {(() => void) | undefined} */
let closeLatest;

/**
 * Shows an element under its anchor, until Escape, a tap outside it, or focus moving on.
 * @param {HTMLElement} element
 * @param {HTMLElement} anchor
 * @returns {() => void} Closes it.
 */
export function float(element, anchor) {
  closeLatest?.();
  const listening = new AbortController();
  const close = () => {
    const hadFocus = element.contains(document.activeElement);
    listening.abort();
    element.remove();
    if (hadFocus) anchor.focus({ preventScroll: true });
  };
  closeLatest = close;

  /** @param {Event} event */
  const closeIfOutside = (event) => event.composedPath().includes(element) || close();
  /** @param {KeyboardEvent} event */
  const escape = (event) => {
    if (event.key !== "Escape") return;
    // Whatever is under it stays open.
    event.preventDefault();
    event.stopPropagation();
    close();
  };
  const options = { capture: true, signal: listening.signal };
  addEventListener("pointerdown", closeIfOutside, options);
  addEventListener("focusin", closeIfOutside, options);
  addEventListener("keydown", escape, options);

  // An open dialog makes everything outside it inert.
  const dialog = anchor.closest("dialog");
  dialog?.addEventListener("close", close, options);
  (dialog ?? document.body).append(element);
  place(element, anchor.getBoundingClientRect());
  return close;
}

/**
 * @param {HTMLElement} element
 * @param {DOMRect} anchor
 */
function place(element, { right, bottom }) {
  const lowest = innerHeight - element.offsetHeight - MARGIN;
  element.style.left = `${Math.max(MARGIN, right - element.offsetWidth)}px`;
  element.style.top = `${Math.max(MARGIN, Math.min(bottom + GAP, lowest))}px`;
}
