// The status panel has its own room under the table, so it hides no card.
//
// A message is a line of text. A notice has a title and buttons, and stays until it is closed.

import { byId, element } from "../common/dom.js";

/** How long a message takes the place of a notice's text. */
const MESSAGE_MS = 4000;

let messageTimer = 0;
/** This outlasts other messages, so that a slow search never seems to have stopped. */
let busyMessage = "";
/** @type {Notice | undefined} */
let shownNotice;

/** @param {string} text */
export function say(text) {
  const message = byId("message");
  // The same refusal twice must not look like no answer.
  if (text && text === message.textContent) message.animate({ opacity: [0, 1] }, 300);
  message.textContent = text;
  clearTimeout(messageTimer);
  if (shownNotice && text !== busyMessage) {
    messageTimer = setTimeout(() => say(busyMessage), MESSAGE_MS);
  }
}

/** @param {boolean} isBusy */
export function showBusy(isBusy) {
  busyMessage = isBusy ? "Thinking…" : "";
  say(busyMessage);
}

/** Tell screen readers what sighted players can see.
 * @param {string} text */
export const narrate = (text) => byId("narration").replaceChildren(text);

/** Show a notice, or none.
 * @param {Notice} [notice] */
export function showNotice(notice) {
  shownNotice = notice;
  showBusy(false);
  byId("status").className = notice ? `notice ${notice.tone ?? ""}` : "";
  for (const id of ["notice-title", "notice-text", "notice-buttons", "close-notice"]) {
    byId(id).hidden = !notice;
  }
  byId("notice-title").textContent = notice?.title ?? "";
  byId("notice-text").textContent = notice?.text ?? "";
  byId("notice-buttons").replaceChildren(...(notice?.buttons ?? []).map(noticeButton));
}

/** Make a notice's button. The last one is styled as the primary action.
 * @param {NoticeButton} button @param {number} index @param {NoticeButton[]} buttons */
function noticeButton({ label, action }, index, buttons) {
  const button = element("button", index === buttons.length - 1 ? { class: "primary" } : {}, label);
  button.addEventListener("click", action);
  return button;
}
