// Telling taps, long presses, strokes, pans and pinches apart.

/** @typedef {import("./svg.js").Point} Point */

/**
 * What one pointer does between going down and coming up.
 * @typedef {object} Stroke
 * @property {(to: Point, from: Point) => void} move
 * @property {(at: Point | null) => void} [end] With no point if it was called off.
 */

/**
 * @typedef {object} Listener
 * @property {(at: Point) => Stroke | null} begin With no stroke, the pointer pans.
 * @property {(at: Point, isPointed: boolean) => void} [tap] It is pointed if it was long, or with
 *   Alt, Ctrl or Command.
 * @property {(at: Point) => boolean} [hold] If it takes a long press up, that can then only pan.
 * @property {(at: Point | null) => void} [hover]
 */

/** Pixels that a finger may wander and still be tapping. */
const SLOP = 7;
/** Milliseconds after which a press is a long one. */
const LONG = 550;

/**
 * Turns pointer and wheel events into taps, strokes, pans and pinches.
 * @param {GlobalEventHandlers & Pick<Element, "setPointerCapture">} element
 * @param {Pick<import("./camera.js").Camera, "pan" | "zoom">} camera
 * @param {Listener} listener
 * @returns {() => boolean} Whether any pointer is down.
 */
export function listen(element, camera, listener) {
  /** @type {Map<number, Point>} */
  const down = new Map();
  /** @type {Stroke} */
  const panning = { move: (to, from) => camera.pan(to.x - from.x, to.y - from.y) };
  /** @type {Stroke | null} Null for as long as it may yet be a tap. */
  let stroke = null;
  let [timer, isLong] = [0, false];
  /** @type {(event: MouseEvent) => Point} */
  const pointOf = (event) => ({ x: event.clientX, y: event.clientY });
  /** @type {(a: Point, b: Point) => number} */
  const apart = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

  element.addEventListener("pointerdown", (event) => {
    element.setPointerCapture(event.pointerId);
    down.set(event.pointerId, pointOf(event));
    stroke?.end?.(null);
    stroke = down.size > 1 || event.button > 0 ? panning : null;
    clearTimeout(timer);
    isLong = false;
    timer = setTimeout(() => {
      isLong = true;
      if (!stroke && listener.hold?.(pointOf(event))) stroke = panning;
    }, LONG);
  });

  element.addEventListener("pointermove", (event) => {
    const [from, to] = [down.get(event.pointerId), pointOf(event)];
    if (!from) return listener.hover?.(to);
    if (!stroke && apart(from, to) < SLOP) return;
    down.set(event.pointerId, to);
    const other = [...down.values()].find((point) => point !== to);
    if (other) {
      camera.pan((to.x - from.x) / 2, (to.y - from.y) / 2);
      const middle = { x: (to.x + other.x) / 2, y: (to.y + other.y) / 2 };
      camera.zoom(apart(to, other) / (apart(from, other) || 1), middle);
    } else {
      stroke ??= listener.begin(from) ?? panning;
      stroke.move(to, from);
    }
  });

  /** @param {PointerEvent} event */
  const lift = (event) => {
    if (!down.delete(event.pointerId) || down.size > 0) return;
    clearTimeout(timer);
    const at = event.type === "pointerup" ? pointOf(event) : null;
    if (stroke) stroke.end?.(at);
    else if (at) listener.tap?.(at, isLong || event.altKey || event.ctrlKey || event.metaKey);
    stroke = null;
  };
  element.addEventListener("pointerup", lift);
  element.addEventListener("pointercancel", lift);
  element.addEventListener("pointerleave", () => listener.hover?.(null));
  // Or Chromium starts an unseen fling after a quick stroke, and spends the next tap on stopping it.
  element.addEventListener("touchmove", (event) => event.preventDefault(), { passive: false });
  element.addEventListener("contextmenu", (event) => event.preventDefault());

  /** @param {WheelEvent} event */
  const wheel = (event) => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
    // A trackpad reports a pinch as a wheel with Ctrl, in much smaller steps.
    camera.zoom(Math.exp(-pixels * (event.ctrlKey ? 0.01 : 0.002)), pointOf(event));
  };
  element.addEventListener("wheel", wheel, { passive: false });
  return () => down.size > 0;
}
