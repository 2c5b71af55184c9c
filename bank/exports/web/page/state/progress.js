// This keeps the player's progress on each deal. The docs describe the stored form.

import { gamesOf, isOver, winningScore } from "./lines.js";
import { load, store } from "./storage.js";

/** @type {Progress} */
const UNPLAYED = {
  moves: [], restarted: [], helped: false, ended: false, best: null, points: null,
};

/** @param {Bank} bank @param {Deal} deal @returns {Progress} */
export function progressOf(bank, deal) {
  const stored = load(progressKey(bank, deal)) ?? fromVersion1(bank, deal);
  if (!stored) return UNPLAYED;
  const { moves, restarted, helped, ended, best, points } = stored;
  return {
    moves: areLegal(bank, deal, moves) ? moves : [],
    restarted: areLegal(bank, deal, restarted) ? restarted : [],
    helped: helped === true,
    ended: ended === true,
    best: Number.isInteger(best?.score) ? { score: best.score, helped: best.helped ?? null } : null,
    points: Number.isInteger(points) ? points : null,
  };
}

/** Apply changes to what is stored now, so that no record set in another tab is lost.
 * @param {Bank} bank @param {Deal} deal @param {Partial<Progress>} changes */
export function saveProgress(bank, deal, changes) {
  const progress = withRecords(bank, deal, { ...progressOf(bank, deal), ...changes });
  store(progressKey(bank, deal), progress);
  return progress;
}

/** @param {Deal} deal @param {Progress} progress @returns {DealStatus} */
export function statusOf(deal, { best, ended }) {
  if (!best) return "new";
  if (best.score <= winningScore(deal)) return "won";
  return ended ? "lost" : "begun";
}

/** Tell whether the player has neither won the deal nor played it to a dead end.
 * @param {Bank} bank @param {Deal} deal */
export const isUnfinished = (bank, deal) =>
  ["new", "begun"].includes(statusOf(deal, progressOf(bank, deal)));

/** Update the best score and the most points. A player may stop anywhere, so any position counts.
 * @param {Bank} bank @param {Deal} deal @param {Progress} progress @returns {Progress} */
function withRecords(bank, deal, progress) {
  const { moves, helped, best, points } = progress;
  const game = gamesOf(bank, deal, moves)[moves.length];
  const ended = progress.ended || isOver(bank, deal, game);
  if (moves.length === 0 && !ended) return progress;
  const score = bank.score(game);
  return {
    ...progress,
    ended,
    best: best && best.score <= score ? best : { score, helped },
    points: game.points === undefined ? null : Math.max(game.points, points ?? -Infinity),
  };
}

/** Read an entry of version 1, which kept the moves and the best finished score under the name of
 * the rules.
 * @param {Bank} bank @param {Deal} deal @returns {Progress | null} */
function fromVersion1(bank, deal) {
  const { variant, level, draw } = bank.rules;
  const { moves, record } =
    load(["golfsolve", variant, level, draw, deal.cards.join("")].join(":")) ?? {};
  const ended = Number.isInteger(record);
  // An entry that is impossible here comes from other rules of the same name.
  if (!areLegal(bank, deal, moves) || (ended && record < deal.score)) return null;
  const best = ended ? { score: record, helped: null } : null;
  const progress = withRecords(bank, deal, { ...UNPLAYED, moves, ended, best });
  return { ...progress, best: progress.best && { ...progress.best, helped: null } };
}

/** @param {Bank} bank @param {Deal} deal @param {any} moves */
function areLegal(bank, deal, moves) {
  try {
    return Boolean(gamesOf(bank, deal, moves));
  } catch {
    return false;
  }
}

/** @param {Bank} bank @param {Deal} deal */
const progressKey = (bank, deal) => `golfsolve:2:${bank.rulesHash}:${deal.cards.join("")}`;
