// Dragging a thing to whoever is to have it. The places to drop it come to the finger, since on a
// phone they would be off the screen.

import { h } from "../app/dom.js";

/** @import { Child } from "../app/dom.js" */
/** @typedef {{name: string, picture: Child, drop: () => unknown}} Target */

/** Pixels that a press may wander, and still be a tap. */
const SLACK = 8;

/**
 * The props that let a button be dragged as well as tapped.
 * @param {string} name What is dragged.
 * @param {Target[]} targets
 */
export function draggable(name, targets) {
  /** @param {PointerEvent} press */
  const onpointerdown = (press) => {
    if (press.isPrimary && press.button === 0 && targets.length > 0) track(press, name, targets);
  };
  return { onpointerdown, "data-draggable": true };
}

/**
 * @param {PointerEvent} press
 * @param {string} name
 * @param {Target[]} targets
 */
function track(press, name, targets) {
  const places = targets.map(({ name, picture }) =>
    h("li", { class: "drop-target" }, picture, h("span", {}, name)),
  );
  // On the far half of the screen, so that a slip of the finger gives nothing away.
  const side = press.clientY > innerHeight / 2 ? "top" : "bottom";
  const dock = h(
    "div",
    { class: `card drop-dock ${side}` },
    h("p", { class: "eyebrow" }, `Drop ${name} on`),
    h("ul", { class: "drop-targets" }, places),
  );
  const ghost = h("div", { class: "drag-ghost" }, name);
  const listening = new AbortController();
  const options = { signal: listening.signal };

  /** @param {PointerEvent} event */
  const placeAt = ({ clientX, clientY }) =>
    places.findIndex((place) => place.contains(document.elementFromPoint(clientX, clientY)));
  const end = () => {
    listening.abort();
    dock.remove();
    ghost.remove();
  };
  /** @param {PointerEvent} event */
  const move = (event) => {
    if (event.pointerId !== press.pointerId) return;
    const distance = Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY);
    if (!dock.isConnected && distance <= SLACK) return;
    if (!dock.isConnected) document.body.append(dock, ghost);
    ghost.style.translate = `${event.clientX}px ${event.clientY}px`;
    const over = placeAt(event);
    places.forEach((place, at) => place.classList.toggle("over", at === over));
  };
  /** @param {PointerEvent} event */
  const release = (event) => {
    if (event.pointerId !== press.pointerId) return;
    const target = targets[placeAt(event)];
    if (dock.isConnected) swallowClick();
    end();
    target?.drop();
  };
  addEventListener("pointermove", move, options);
  addEventListener("pointerup", release, options);
  addEventListener("pointercancel", end, options);
  addEventListener("keydown", ({ key }) => key === "Escape" && end(), options);
}

/** A drag that ends where it began would also be a tap. */
function swallowClick() {
  /** @param {Event} event */
  const swallow = (event) => event.stopPropagation();
  addEventListener("click", swallow, true);
  setTimeout(() => removeEventListener("click", swallow, true));
}
