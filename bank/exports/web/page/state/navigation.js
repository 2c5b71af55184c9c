// This wraps the browser's history. What is shown follows from the current entry, so Back works.
//
// An entry has a link and a state. The state holds the `overlay` that is open, the `cards` of the
// deal whose solution that is, and the `index` of the deal chosen for a link that names none.

import { targetIn } from "../common/dom.js";

const NAVIGATED = "golfsolve-navigated";
let isGoingBack = false;
let isFollowingLink = false;

/** @returns {EntryState} */
export const entryState = () => history.state ?? {};

/** Call `action` whenever the player comes to another entry, or follows a link to this one.
 * @param {(isByLink: boolean) => void} action */
export function onVisit(action) {
  const visit = () => {
    const isByLink = isFollowingLink;
    isGoingBack = isFollowingLink = false;
    action(isByLink);
  };
  addEventListener(NAVIGATED, visit);
  addEventListener("popstate", visit);
  addEventListener("click", (event) => {
    const link = targetIn(event, "a[href^='#']")?.getAttribute("href");
    if (!link || event.defaultPrevented) return;
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    goTo(link);
  });
}

/** Follow a link. It replaces an overlay's entry, so that Back leads to the previous deal.
 * @param {string} link */
export function goTo(link) {
  const isSameLink = link === (location.hash || "#");
  const { overlay } = entryState();
  isFollowingLink = true;
  if (isSameLink && overlay) return closeOverlay();
  if (!isSameLink) history[overlay ? "replaceState" : "pushState"]({}, "", addressOf(link));
  dispatchEvent(new Event(NAVIGATED));
}

/** Follow a link in a fresh copy of the page.
 * @param {string} link */
export function reloadAt(link) {
  history.replaceState({}, "", addressOf(link));
  location.reload();
}

/** @param {Overlay} overlay @param {string} [cards] */
export function openOverlay(overlay, cards) {
  history.pushState({ ...entryState(), overlay, cards }, "");
  dispatchEvent(new Event(NAVIGATED));
}

export function closeOverlay() {
  if (!entryState().overlay || isGoingBack) return;
  isGoingBack = true;
  history.back();
}

/** Change the current entry without navigating.
 * @param {EntryState} changes */
export function amendEntry(changes, link = location.hash) {
  history.replaceState({ ...entryState(), ...changes }, "", addressOf(link));
}

/** @param {string} link */
export function addressOf(link) {
  const address = new URL(location.href);
  address.hash = link.slice(1);
  return address.href;
}
