// What the browser remembers of each deal: the moves so far, and the best finished score.

import { rules } from "../engine/module.js";

const keyOf = (deal) =>
  ["golfsolve", rules.variant, rules.level, rules.draw, deal.cards.join("")].join(":");

export function progressOf(deal) {
  const fresh = { moves: [], record: null };
  try {
    return { ...fresh, ...JSON.parse(localStorage.getItem(keyOf(deal))) };
  } catch {
    return fresh;
  }
}

export function saveProgress(deal, changes) {
  try {
    localStorage.setItem(keyOf(deal), JSON.stringify({ ...progressOf(deal), ...changes }));
  } catch {
    // Storage is full or forbidden. The game goes on, and only a reload will lose it.
  }
}

/** Whether the player has cleared the deal or, where nobody can, matched its best score. */
export function isBeaten(deal) {
  const { record } = progressOf(deal);
  return record !== null && record <= Math.max(deal.bestScore, 0);
}
