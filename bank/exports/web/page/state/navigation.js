// This wraps the browser's history. What is shown follows from the current entry, so Back works.
//
// An entry has a link and a state. The state holds the `overlay` that is open, and the `index` of
// the deal that was chosen for a link that names none.

import { targetIn } from "../common/dom.js";

const NAVIGATED = "golfsolve-navigated";
let isGoingBack = false;

/** @returns {{overlay?: Overlay, index?: number}} */
export const entryState = () => history.state ?? {};

/** Call `action` whenever the player comes to another entry.
 * @param {() => void} action */
export function onVisit(action) {
  addEventListener(NAVIGATED, action);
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

/** Follow a link. It replaces an overlay's entry, so that Back leads to the previous deal.
 * @param {string} link */
export function goTo(link) {
  if (link === (location.hash || "#")) return closeOverlay();
  history[entryState().overlay ? "replaceState" : "pushState"]({}, "", addressOf(link));
  dispatchEvent(new Event(NAVIGATED));
}

/** @param {Overlay} overlay */
export function openOverlay(overlay) {
  history.pushState({ ...entryState(), overlay }, "");
  dispatchEvent(new Event(NAVIGATED));
}

export function closeOverlay() {
  if (!entryState().overlay || isGoingBack) return;
  isGoingBack = true;
  history.back();
}

/** Change the current entry without navigating.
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
