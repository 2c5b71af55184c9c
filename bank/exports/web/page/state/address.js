// The browser's history. What is on show follows from its current entry, so Back always works.
//
// An entry is a link, and a state: the `overlay` that is open, and the `index` of the deal that
// was chosen for a link that names none.

import { targetIn } from "../view/dom.js";

const MOVED = "golfsolve-moved";
let isGoingBack = false;

/** @returns {{overlay?: Overlay, index?: number}} */
export const entryState = () => history.state ?? {};

/** Call `action` whenever the player comes to another entry.
 * @param {() => void} action */
export function onMove(action) {
  addEventListener(MOVED, action);
  addEventListener("popstate", () => {
    isGoingBack = false;
    action();
  });
  addEventListener("click", (event) => {
    const link = targetIn(event, "a[href^='#']")?.getAttribute("href");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    goTo(link);
  });
}

/** An overlay's entry is replaced, so that Back leads to the deal before and not to the overlay.
 * @param {string} link */
export function goTo(link) {
  if (link === (location.hash || "#")) return closeOverlay();
  history[entryState().overlay ? "replaceState" : "pushState"]({}, "", addressOf(link));
  dispatchEvent(new Event(MOVED));
}

/** @param {Overlay} overlay */
export function openOverlay(overlay) {
  history.pushState({ ...entryState(), overlay }, "");
  dispatchEvent(new Event(MOVED));
}

export function closeOverlay() {
  if (!entryState().overlay || isGoingBack) return;
  isGoingBack = true;
  history.back();
}

/** Change the current entry, with no move.
 * @param {{index?: number}} changes */
export function amendEntry(changes, link = location.hash) {
  history.replaceState({ ...entryState(), ...changes }, "", addressOf(link));
}

/** @param {string} link */
export function addressOf(link) {
  const address = new URL(location.href);
  address.hash = link.slice(1);
  return address.href;
}
