// The rules of play and the search share these facts about goals and plus slots.

import { isUncovered } from "../cards.js";

/** @typedef {import("../types.js").Rules} Rules */
/** @typedef {import("../types.js").Game} Game */

/**
 * Tell, for each slot, whether it has a card whose play brings the win one card nearer.
 * @param {Rules} rules
 * @param {Game} game
 */
export function countsForWin({ slots, goal }, { tableau }) {
  const hasGoalSlots = slots.some((slot) => slot.goal);
  return tableau.map((card, slot) => {
    if (!card || slots[slot].plus) return false;
    return goal ? card[0] === goal.rank && card !== "JK" : !hasGoalSlots || !!slots[slot].goal;
  });
}

/**
 * Count the cards that a win still needs.
 * @param {Rules} rules
 * @param {Game} game
 */
export function cardsNeeded(rules, game) {
  if (rules.goal) return game.goalLeft ?? rules.goal.count;
  return countsForWin(rules, game).filter(Boolean).length;
}

/**
 * Empty each plus slot that is uncovered, or becomes so. Count the cards that they add.
 * @param {Rules} rules
 * @param {Game["tableau"][number][]} tableau This is changed in place.
 * @returns {number}
 */
export function emptyPlusSlots(rules, tableau) {
  for (const [slot, { plus }] of rules.slots.entries()) {
    if (!plus || !isUncovered(rules, { tableau }, slot)) continue;
    tableau[slot] = null;
    return plus + emptyPlusSlots(rules, tableau);
  }
  return 0;
}
