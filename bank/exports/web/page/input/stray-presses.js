// A quick second press is stray if the first one changed what lies under the finger: it was not
// meant for the button that has just appeared there, or for Draw that has turned into Redeal.
// Every other press counts, however quick.

import { targetIn } from "../common/dom.js";

const QUICK_MS = 400;
/** Two presses this close together were aimed at one spot. */
const FINGER_PIXELS = 48;

/** @type {{time: number, x: number, y: number, control?: Element | null}} */
let previous = { time: -Infinity, x: 0, y: 0 };
/** The system counts a mouse's repeated clicks. This is undefined after a finger or a pen.
 * @type {number | undefined} */
let clickCount;

/** Judge a press before it takes effect. Call this once for each press.
 * @param {MouseEvent} event */
export function isStrayPress({ timeStamp: time, x, y }) {
  const isNear = Math.hypot(x - previous.x, y - previous.y) < FINGER_PIXELS;
  const isRepeat = isNear && time - previous.time < QUICK_MS && clickCount !== 1;
  const control = controlAt(x, y);
  const hasChanged = () => controlAt(previous.x, previous.y) !== previous.control;
  if (isRepeat && control !== previous.control && hasChanged()) {
    previous.time = time; // A drumming finger stays ignored until it pauses.
    return true;
  }
  previous = { time, x, y, control: control?.closest("#felt") ?? control };
  return false;
}

/** Stop stray clicks on buttons and links. gestures.js does the same for the table. */
export function ignoreStrayClicks() {
  let isMouse = true;
  const first = { capture: true };
  addEventListener("pointerdown", (event) => {
    isMouse = event.pointerType === "mouse";
    clickCount = undefined;
  }, first);
  addEventListener("mousedown", (event) => {
    if (isMouse) clickCount = event.detail;
  }, first);
  addEventListener("click", (event) => {
    const isByKey = event.detail === 0;
    if (isByKey || targetIn(event, "#felt") || !isStrayPress(event)) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  }, first);
}

/** The whole table counts as one control, since its cards always come and go, but Redeal does not.
 * @param {number} x @param {number} y */
function controlAt(x, y) {
  const node = document.elementFromPoint(x, y);
  return node?.closest(".redeal, #felt") ?? node?.closest("label, button, a") ?? node;
}
