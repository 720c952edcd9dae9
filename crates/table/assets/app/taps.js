// One tap does one thing. A control is held, and ignores taps:
//
// - while the request that it sent is on its way;
// - for a moment after it was tapped;
// - for a moment after it came under the finger, or appeared when the user had done nothing.
//
// Only the last applies to anything in `[data-repeats]`. When a `data-subject` changes, the controls in that
// element count as new, since the same words now mean something else.

import { propOf } from "./dom.js";

const CONTROLS = "button, a[href], summary, label, input[type=checkbox]";
/** Milliseconds: longer than the gap in a double tap, and too short to see a control and aim. */
export const MOMENT = Number(localStorage.getItem("double-tap-time") ?? 400);
/** Milliseconds for which a finger is taken to stay where it was, once nothing is on its way. */
const LINGER = 2000;
/** Milliseconds that the next page may take to come. */
const LEAVING = 5000;
/** Where a second tap may land, in pixels from the first. */
const WOBBLE_PIXELS = 12;
const OFFSETS = [-WOBBLE_PIXELS, 0, WOBBLE_PIXELS];
const WOBBLE = OFFSETS.flatMap((x) => OFFSETS.map((y) => ({ x, y })));

/** @type {Map<Element, number>} How many requests each is waiting for. */
const working = new Map();
/** @type {WeakMap<Element, object>} Each one's latest hold, which alone may end it. */
const held = new WeakMap();
/** @type {Element | undefined} The control to which any request that starts now belongs. */
let cause;
/** @type {{x: number, y: number, under: Map<Element, string>} | undefined} */
let finger;
/** When the user last did something, or got the reply to it. */
let lastActive = -Infinity;
let lastControlTap = { x: 0, y: 0, time: -Infinity };

/**
 * Holds the control that is being tapped, if there is one, until this is over.
 * @template Result
 * @param {Promise<Result>} work
 */
export async function holdDuring(work) {
  const control = cause;
  if (!control) return work;
  working.set(control, (working.get(control) ?? 0) + 1);
  mark(control);
  try {
    return await work;
  } finally {
    const left = (working.get(control) ?? 0) - 1;
    if (left > 0) working.set(control, left);
    else working.delete(control);
    lastActive = performance.now();
    hold([control]);
    setTimeout(() => forget(control));
  }
}

/**
 * For a control whose second tap only does the same again.
 * @param {Element} control
 */
export function release(control) {
  held.delete(control);
  mark(control);
}

/**
 * Whether a tap here is the second of two on a control, which has gone from under the finger.
 * @param {{x: number, y: number}} point
 */
export function fellThrough({ x, y }) {
  const isNear = Math.hypot(x - lastControlTap.x, y - lastControlTap.y) <= 2 * WOBBLE_PIXELS;
  return isNear && performance.now() - lastControlTap.time < MOMENT;
}

/** @param {Element[]} controls */
function hold(controls, time = MOMENT) {
  const token = {};
  for (const control of controls) {
    if (time > 0) held.set(control, token);
    mark(control);
  }
  setTimeout(() => controls.filter((it) => held.get(it) === token).forEach(release), time);
}

/** @param {Element} control */
function forget(control) {
  if (cause === control && !working.has(control)) cause = undefined;
}

/** @param {Element} control Whatever reads the page is told that it will not respond. */
function mark(control) {
  const own = propOf(control, "aria-disabled");
  const why = !own && (working.has(control) ? "working" : held.has(control) && "moment");
  if (why) control.setAttribute("data-held", why);
  else control.removeAttribute("data-held");
  if (why || own) control.setAttribute("aria-disabled", "true");
  else control.removeAttribute("aria-disabled");
}

/** @param {{x: number, y: number}} point Gives the controls there, each with what it means. */
function controlsAt({ x, y }) {
  const found = WOBBLE.flatMap(
    (by) => document.elementFromPoint(x + by.x, y + by.y)?.closest(CONTROLS) ?? [],
  );
  /** @param {Element} control */
  const meaning = (control) =>
    JSON.stringify([
      control.closest("[data-subject]")?.getAttribute("data-subject"),
      control.getAttribute("aria-label") ?? control.textContent,
    ]);
  return new Map(found.map((control) => [control, meaning(control)]));
}

/** @param {MutationRecord} change */
function controlsNewIn({ target, addedNodes, attributeName }) {
  const isWhole = attributeName === "data-subject" || attributeName === "hidden";
  return [...(isWhole ? [target] : addedNodes)]
    .filter((node) => node instanceof Element)
    .flatMap((it) => [...(it.matches(CONTROLS) ? [it] : []), ...it.querySelectorAll(CONTROLS)]);
}

/** @param {MutationRecord[]} changes */
function holdNewcomers(changes) {
  const idle = working.size > 0 ? 0 : performance.now() - lastActive;
  if (idle > MOMENT) hold(changes.flatMap(controlsNewIn));
  if (!finger || idle > LINGER) return;
  const [before, now] = [finger.under, controlsAt(finger)];
  finger.under = now;
  hold([...now.keys()].filter((control) => now.get(control) !== before.get(control)));
}

/** @param {MouseEvent} event */
function admit(event) {
  const control = event.target instanceof Element && event.target.closest(CONTROLS);
  if (!control) return;
  // A key cannot miss its mark, as a finger can.
  const byPointer = event.detail > 0;
  if (byPointer) lastControlTap = { x: event.clientX, y: event.clientY, time: performance.now() };
  if (working.has(control) || (byPointer && held.has(control))) {
    event.preventDefault();
    event.stopImmediatePropagation();
  } else if (!control.matches("a, label") && !control.closest("[data-repeats]")) {
    cause = control;
    setTimeout(() => forget(control));
    // A label passes its tap on to its switch, with no sign that a finger made it.
    if (control instanceof HTMLInputElement) hold([control, ...(control.labels ?? [])]);
    else if (byPointer) hold([control]);
  }
}

/** @param {PointerEvent} event */
function rest({ clientX: x, clientY: y }) {
  lastActive = performance.now();
  finger = { x, y, under: controlsAt({ x, y }) };
}

addEventListener("click", admit, true);
addEventListener("pointerup", rest, true);
addEventListener("keydown", () => (lastActive = performance.now()), true);
addEventListener("beforeunload", () => cause && hold([cause], LEAVING));
new MutationObserver(holdNewcomers).observe(document.body, {
  subtree: true,
  childList: true,
  characterData: true,
  attributeFilter: ["hidden", "open", "aria-label", "data-subject"],
});
