import { JOKER, KING } from "../cards.js";

/**
 * Tell whether a card of `rank` can be played on a card of rank `top`.
 * @param {import("../types.js").Rules} rules
 * @param {number} rank
 * @param {number} top
 */
export function fits({ level }, rank, top) {
  if (rank === JOKER || top === JOKER) return true;
  if (level === "strict" && top === KING) return false;
  const distance = Math.abs(rank - top);
  return distance === 1 || (level === "relaxed" && distance === KING);
}
