// These animations explain a move or a refusal. None runs for a player who asks for less motion.

const SHAKE = { transform: [0, -8, 8, -4, 0].map((percent) => `translateX(${percent}%)`) };
const SWELL = { transform: ["none", "scale(1.25)", "none"] };
const FLIGHT_MS = 550;
/** The cards that a plus card adds set off one after another, all within this time. */
const DEPARTURES_MS = 360;

/** @param {Element} node @param {PropertyIndexedKeyframes} frames
 * @param {KeyframeAnimationOptions} timing */
function animate(node, frames, timing) {
  if (!matchMedia("(prefers-reduced-motion: reduce)").matches) node.animate(frames, timing);
}

/** @param {Element} node */
export const shake = (node) => animate(node, SHAKE, { duration: 280 });

/** Draw the eye to something.
 * @param {Element} node */
export const swell = (node) => animate(node, SWELL, { duration: 450, iterations: 2 });

/** Fly cards from a point to where they now lie.
 * @param {HTMLElement[]} cards @param {number[]} start */
export function flyFrom(cards, [left, top]) {
  cards.forEach((card, index) => {
    const frames = { translate: [`${left}px ${top}px`, card.style.translate], zIndex: [199, 199] };
    const delay = (DEPARTURES_MS * index) / cards.length;
    animate(card, frames, { duration: FLIGHT_MS, delay, easing: "ease-in-out", fill: "backwards" });
  });
}
