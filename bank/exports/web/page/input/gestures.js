// This turns the pointer events of a mouse, a pen or a finger into taps and drags on the table.

import { targetIn } from "../common/dom.js";
import { isSecondPress } from "./double-press.js";

/** A press that ends within this many pixels of its start is a tap. */
const TAP_SLACK = 20;
/** A card follows the pointer once that has moved this many pixels. */
const DRAG_SLACK = 6;

/**
 * @param {HTMLElement} root its children are the things to tap, and `.free` ones can be dragged
 * @param {(tapped: HTMLElement) => void} onTap
 * @param {(card: HTMLElement, where: DOMRect) => void} onDrop
 */
export function enableGestures(root, onTap, onDrop) {
  /** @type {{thing: HTMLElement, start: PointerEvent, box: DOMRect} | null} */
  let press = null;
  /** Browsers differ on whether a tap that slips is a click, so `pointerup` handles it instead. */
  let isClickHandled = false;
  const thingAt = (/** @type {Event} */ event) => targetIn(event, `#${root.id} > *`);

  root.addEventListener("pointerdown", (event) => {
    const thing = thingAt(event);
    if (!thing || !event.isPrimary || event.button !== 0) return;
    press = { thing, start: event, box: thing.getBoundingClientRect() };
    thing.setPointerCapture(event.pointerId);
  });

  root.addEventListener("pointermove", (event) => {
    if (event.pointerId !== press?.start.pointerId || !press.thing.matches(".free")) return;
    const { thing, start, box } = press;
    if (travel(start, event) > DRAG_SLACK) thing.classList.add("dragged");
    if (!thing.matches(".dragged")) return;
    // A card that left the felt would make it scroll.
    const felt = (root.parentElement ?? root).getBoundingClientRect();
    const right = within(event.x - start.x, felt.left - box.left, felt.right - box.right);
    const down = within(event.y - start.y, felt.top - box.top, felt.bottom - box.bottom);
    thing.style.transform = `translate(${right}px, ${down}px)`;
  });

  const letGo = (/** @type {PointerEvent} */ event) => {
    if (event.pointerId !== press?.start.pointerId) return;
    const { thing, start } = press;
    const [wasDragged, where] = [thing.matches(".dragged"), thing.getBoundingClientRect()];
    press = null;
    thing.classList.remove("dragged");
    thing.style.transform = "";
    if (event.type === "pointercancel") return;
    isClickHandled = true;
    if (wasDragged && travel(start, event) > TAP_SLACK) onDrop(thing, where);
    // A covered card answers a drag as it would a tap, with the reason why it stays.
    else if (!isSecondPress() && (travel(start, event) <= TAP_SLACK || thing.matches(".card"))) {
      onTap(thing);
    }
  };
  addEventListener("pointerup", letGo);
  addEventListener("pointercancel", letGo);

  // Keys and screen readers click with no pointer.
  root.addEventListener("click", (event) => {
    const thing = thingAt(event);
    if (thing && (event.detail === 0 || !isClickHandled)) onTap(thing);
    isClickHandled = false;
  });
}

/** @param {PointerEvent} start @param {PointerEvent} now */
const travel = (start, now) => Math.hypot(now.x - start.x, now.y - start.y);

/** @param {number} value @param {number} low @param {number} high */
const within = (value, low, high) => Math.min(Math.max(value, low), high);
