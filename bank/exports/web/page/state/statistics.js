// This sums up a player's results in one bank. Each deal counts once, with its best score.

import { availableCount } from "./catalog.js";
import { today } from "./clock.js";
import { recordOf } from "./progress.js";

/** Each bar of the spread counts the scores up to one of these. Par has a bar to itself. */
const BAR_ENDS = [-10, -6, -3, -1, 0, 2, 5, 10, Infinity];

/** @param {Bank} bank */
export function statisticsOf(bank) {
  /** @type {number[]} */
  const scores = [];
  let [won, streak, longestStreak] = [0, 0, 0];
  for (let index = 0, count = availableCount(bank); index < count; index++) {
    const deal = bank.dealAt(index);
    const { status, best } = recordOf(bank, deal);
    const isFinished = status === "won" || status === "lost";
    if (isFinished && best) scores.push(best.score);
    if (status === "won") {
      won++;
      longestStreak = Math.max(longestStreak, ++streak);
    } else if (deal.date ? endsStreak(bank, deal.date) : isFinished) streak = 0;
  }
  return { played: scores.length, won, streak, longestStreak, bars: histogram(scores) };
}

/** A day without a win ends a streak, unless it is not over yet or its deal was replaced.
 * @param {Bank} bank @param {string} date */
const endsStreak = (bank, date) => date < today() && !bank.withdrawn.includes(date);

/** Count the scores of each range, from the best range that has any to the worst.
 * @param {number[]} scores @returns {Bar[]} */
function histogram(scores) {
  const [lowest, highest] = [Math.min(...scores), Math.max(...scores)];
  return BAR_ENDS.map((to, bar) => {
    const from = (BAR_ENDS[bar - 1] ?? -Infinity) + 1;
    return { from, to, count: scores.filter((score) => from <= score && score <= to).length };
  }).filter(({ from, to }) => scores.length > 0 && lowest <= to && from <= highest);
}
