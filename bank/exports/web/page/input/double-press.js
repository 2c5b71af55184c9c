// A double click or a double tap is one press, whatever has come to lie under its second half.

import { targetIn } from "../common/dom.js";

const DOUBLE_MS = 350;
const DOUBLE_TAP_PIXELS = 20;

/** The last press that was not ignored. Timing from it lets a long run of taps go on drawing.
 * @type {{time: number, x: number, y: number, repeating?: Element | null}} */
let lastPress = { time: -Infinity, x: 0, y: 0 };
let isSecondHalf = false;

/** Tell whether the press now under way is the second half of a double press. */
export const isSecondPress = () => isSecondHalf;

export function ignoreDoublePresses() {
  let isMouse = true;
  const first = { capture: true };

  // Only mouse events carry a click count, so a finger's double tap is told by its position.
  addEventListener("pointerdown", (event) => {
    isMouse = event.pointerType === "mouse";
    const distance = Math.hypot(event.x - lastPress.x, event.y - lastPress.y);
    if (!isMouse) judgePress(event, distance < DOUBLE_TAP_PIXELS);
  }, first);

  addEventListener("mousedown", (event) => {
    if (isMouse) judgePress(event, event.detail > 1);
  }, first);

  addEventListener("click", (event) => {
    const isByKey = event.detail === 0;
    if (isByKey || !isSecondHalf) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  }, first);
}

/** @param {MouseEvent} event @param {boolean} isSamePlace */
function judgePress(event, isSamePlace) {
  const { timeStamp: time, x, y } = event;
  // Some controls are made for pressing again and again.
  const repeating = targetIn(event, "[data-repeats]");
  const isRepeat = repeating !== null && repeating === lastPress.repeating;
  isSecondHalf = time - lastPress.time < DOUBLE_MS && isSamePlace && !isRepeat;
  if (!isSecondHalf) lastPress = { time, x, y, repeating };
}
