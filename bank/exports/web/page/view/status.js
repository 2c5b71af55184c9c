// The panel under the table. It has room of its own, so it hides no card and comes under no finger.
//
// A message is a line of text. A notice has a title and offers, and stays until it is closed.

import { byId, element } from "./dom.js";

/** How long a message takes the place of a notice's text. */
const MESSAGE_MS = 4000;

let messageTimer = 0;
/** @type {Notice | undefined} */
let noticeOnShow;

/** @param {string} text */
export function say(text) {
  const message = byId("message");
  // The same refusal twice must not look like no answer.
  if (text && text === message.textContent) message.animate({ opacity: [0, 1] }, 300);
  message.textContent = text;
  clearTimeout(messageTimer);
  if (text && noticeOnShow) messageTimer = setTimeout(() => say(""), MESSAGE_MS);
}

/** A line for screen readers, of what others can see.
 * @param {string} text */
export function narrate(text) {
  byId("narration").textContent = text;
}

/** Show a notice, or none.
 * @param {Notice} [notice] */
export function showNotice(notice) {
  noticeOnShow = notice;
  say("");
  byId("status").className = notice ? `notice ${notice.tone ?? ""}` : "";
  for (const id of ["notice-title", "notice-text", "offers", "close-notice"]) {
    byId(id).hidden = !notice;
  }
  byId("notice-title").textContent = notice?.title ?? "";
  byId("notice-text").textContent = notice?.text ?? "";
  byId("offers").replaceChildren(...(notice?.offers ?? []).map(offerButton));
}

/** The last offer is the main one.
 * @param {Offer} offer @param {number} index @param {Offer[]} offers */
function offerButton({ label, action }, index, offers) {
  const button = element("button", index === offers.length - 1 ? { class: "primary" } : {}, label);
  button.addEventListener("click", action);
  return button;
}
