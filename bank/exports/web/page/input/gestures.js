// This turns the pointer events of a mouse, a pen or several fingers into taps and drags.

import { targetIn } from "../common/dom.js";
import { isStrayPress } from "./stray-presses.js";

/** A press that stays within this many pixels of its start is a tap. */
const TAP_SLACK = 20;
/** A card follows the pointer once that has moved this many pixels. */
const DRAG_SLACK = 6;
/** A browser sends its click for a tap well within this time. */
const CLICK_DELAY_MS = 1000;

/**
 * @typedef {object} Press
 * @property {PointerEvent} start
 * @property {HTMLElement} thing What was pressed.
 * @property {HTMLElement | undefined} card What a drag moves.
 * @property {DOMRect} home Where that lay.
 * @property {number} farthest How far the pointer has been from its start.
 */

/**
 * @param {HTMLElement} root Its children are the things to tap.
 * @param {object} table
 * @param {(pressed: HTMLElement) => HTMLElement | undefined} table.cardToDrag
 * @param {(tapped: HTMLElement) => void} table.onTap
 * @param {(card: HTMLElement, where: DOMRect) => void} table.onDrop
 */
export function enableGestures(root, { cardToDrag, onTap, onDrop }) {
  /** The presses under way, by pointer id.
   * @type {Map<number, Press>} */
  const presses = new Map();
  let lastRelease = -Infinity;
  const things = `#${root.id} > *`;

  /** End a press, where the pointer is now. Without `end`, the press has no effect.
   * @param {Press} press @param {PointerEvent} [end] */
  function release({ start, thing, card, home, farthest }, end) {
    const where = card?.getBoundingClientRect() ?? home;
    presses.delete(start.pointerId);
    card?.classList.remove("dragged");
    card?.style.removeProperty("transform");
    if (!end || !thing.isConnected) return;
    if (card && farthest > TAP_SLACK) {
      const isPutBack = travel(start, end) <= Math.max(TAP_SLACK, home.width / 2);
      if (!isPutBack) onDrop(card, where);
      return;
    }
    // A covered card answers a drag as it would a tap, with the reason why it stays.
    const isTap = travel(start, end) <= TAP_SLACK || isWithin(end, home) || thing.matches(".card");
    if (isTap && !isStrayPress(start)) onTap(thing);
  }

  /** Find what a pointer is on. A card in flight lands first, so that it catches no tap.
   * @param {PointerEvent} event @returns {HTMLElement | null | undefined} */
  function thingUnder(event) {
    const flights = root.getAnimations({ subtree: true });
    if (flights.length === 0) return targetIn(event, things);
    for (const flight of flights) flight.finish();
    return document.elementFromPoint(event.x, event.y)?.closest(things);
  }

  root.addEventListener("pointerdown", (start) => {
    if (start.button !== 0) return;
    // Taps count in the order in which the fingers land, whichever lifts first.
    for (const press of presses.values()) {
      if (press.start.pointerId === start.pointerId) release(press);
      else if (press.farthest <= TAP_SLACK) release(press, press.start);
    }
    const thing = thingUnder(start);
    if (!thing) return;
    const card = cardToDrag(thing);
    const home = (card ?? thing).getBoundingClientRect();
    presses.set(start.pointerId, { start, thing, card, home, farthest: 0 });
  });

  addEventListener("pointermove", (event) => {
    const press = presses.get(event.pointerId);
    if (!press) return;
    const { start, card, home } = press;
    press.farthest = Math.max(press.farthest, travel(start, event));
    if (!card || press.farthest <= DRAG_SLACK) return;
    // A card that left the felt would make it scroll.
    const felt = (root.parentElement ?? root).getBoundingClientRect();
    const right = clamp(event.x - start.x, felt.left - home.left, felt.right - home.right);
    const down = clamp(event.y - start.y, felt.top - home.top, felt.bottom - home.bottom);
    card.classList.add("dragged");
    card.style.transform = `translate(${right}px, ${down}px)`;
  });

  const onLift = (/** @type {PointerEvent} */ event) => {
    const press = presses.get(event.pointerId);
    if (press || targetIn(event, "#felt")) lastRelease = event.timeStamp;
    if (press) release(press, event.type === "pointerup" ? event : undefined);
  };
  addEventListener("pointerup", onLift);
  addEventListener("pointercancel", onLift);

  // Keys and screen readers click with no pointer. A pointer's own click is too unreliable to use:
  // browsers drop it when a tap slips or two fingers overlap, and send it late on a busy page.
  root.addEventListener("click", (event) => {
    const thing = targetIn(event, things);
    const isByPointer = event.detail > 0 && event.timeStamp - lastRelease < CLICK_DELAY_MS;
    if (thing && !isByPointer) onTap(thing);
  });
}

/** @param {PointerEvent} start @param {PointerEvent} now */
const travel = (start, now) => Math.hypot(now.x - start.x, now.y - start.y);

/** @param {number} value @param {number} low @param {number} high */
const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

/** @param {PointerEvent} event @param {DOMRect} box */
const isWithin = ({ x, y }, box) =>
  x === clamp(x, box.left, box.right) && y === clamp(y, box.top, box.bottom);
