// This keeps the player's progress on each deal. The docs describe the stored form.

import { gamesOf, isOver, winningScore } from "./lines.js";
import { load, store } from "./storage.js";

export const KEY_PREFIX = "golfsolve:2:";

/** @type {Progress} */
const UNPLAYED = {
  moves: [], restarted: [], helped: false, undos: 0, attempts: 1,
  ended: false, result: null, best: null, points: null,
};

/** @param {Bank} bank @param {Deal} deal @returns {Progress} */
export function progressOf(bank, deal) {
  const progress = storedProgress(bank, deal);
  const legal = (/** @type {Move[]} */ moves) => (areLegal(bank, deal, moves) ? moves : []);
  return { ...progress, moves: legal(progress.moves), restarted: legal(progress.restarted) };
}

/** Return a deal's status and best result. This replays no game, so it suits years of deals.
 * @param {Bank} bank @param {Deal} deal @returns {{status: DealStatus, best: Result | null}} */
export function recordOf(bank, deal) {
  const { best, ended } = storedProgress(bank, deal);
  if (!best) return { status: "new", best };
  if (best.score <= winningScore(deal)) return { status: "won", best };
  return { status: ended ? "lost" : "begun", best };
}

/** Return what is stored, whose moves may be illegal.
 * @param {Bank} bank @param {Deal} deal @returns {Progress} */
function storedProgress(bank, deal) {
  const [stored, old] = [load(progressKey(bank, deal)), fromVersion1(bank, deal)];
  if (!stored) return old ?? UNPLAYED;
  const progress = validated(stored);
  // An entry of version 1 that was loaded from a file may have the better result.
  return { ...progress, best: better(progress.best, old?.best ?? null) };
}

/** Combine two stored entries of one deal, so that no record and no use of help is lost.
 * @param {unknown} ownEntry @param {unknown} otherEntry @returns {Progress} */
export function mergedProgress(ownEntry, otherEntry) {
  const [own, other] = [validated(ownEntry), validated(otherEntry)];
  const points = [own.points, other.points].flatMap((most) => most ?? []);
  return {
    ...(own.moves.length > 0 ? own : other),
    helped: own.helped || other.helped,
    undos: Math.max(own.undos, other.undos),
    attempts: Math.max(own.attempts, other.attempts),
    ended: own.ended || other.ended,
    best: better(own.best, other.best),
    points: points.length > 0 ? Math.max(...points) : null,
  };
}

/** Replace each field that is missing, as in an earlier release's entry, or damaged.
 * @param {any} entry @returns {Progress} */
function validated(entry) {
  const { moves, restarted, helped, ended, result, best, points } = entry ?? {};
  const validResult = (/** @type {any} */ stored) =>
    Number.isInteger(stored?.score)
      ? { score: stored.score, helped: stored.helped ?? null, ...validCounts(stored) }
      : null;
  return {
    moves: Array.isArray(moves) ? moves : [],
    restarted: Array.isArray(restarted) ? restarted : [],
    helped: helped === true,
    ...validCounts({ attempts: restarted?.length ? 2 : 1, ...entry }),
    ended: ended === true,
    result: validResult(result),
    best: validResult(best),
    points: Number.isInteger(points) ? Math.max(points, 0) : null,
  };
}

/** @param {any} stored */
const validCounts = ({ undos, attempts }) => ({
  undos: Number.isInteger(undos) && undos > 0 ? undos : 0,
  attempts: Number.isInteger(attempts) && attempts > 1 ? attempts : 1,
});

/** Return the result with the lower score, or the first if they are equal.
 * @param {Result | null} first @param {Result | null} second */
const better = (first, second) =>
  !first || (second && second.score < first.score) ? second : first;

/** Return the result that a score would be now.
 * @param {number} score @param {Progress} progress @returns {Result} */
export function resultOf(score, { helped, undos, attempts }) {
  return { score, helped, undos, attempts };
}

/** Apply changes to what is stored now, so that no record set in another tab is lost.
 * @param {Bank} bank @param {Deal} deal @param {Partial<Progress>} changes */
export function saveProgress(bank, deal, changes) {
  const progress = withRecords(bank, deal, { ...progressOf(bank, deal), ...changes });
  store(progressKey(bank, deal), progress);
  return progress;
}

/** Tell whether the player has neither won the deal nor played it to a dead end.
 * @param {Bank} bank @param {Deal} deal */
export const isUnfinished = (bank, deal) => ["new", "begun"].includes(recordOf(bank, deal).status);

/** Update the best score and the most points. A player may stop anywhere, so any position counts.
 * @param {Bank} bank @param {Deal} deal @param {Progress} progress @returns {Progress} */
function withRecords(bank, deal, progress) {
  const { moves, best, points } = progress;
  const game = gamesOf(bank, deal, moves)[moves.length];
  const ended = progress.ended || isOver(bank, deal, game);
  if (moves.length === 0 && !ended) return progress;
  return {
    ...progress,
    ended,
    best: better(best, resultOf(bank.score(game), progress)),
    // A player can keep 0 points by making no move, so the most is never less.
    points: game.points === undefined ? null : Math.max(game.points, points ?? 0),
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
  if (!moves || !areLegal(bank, deal, moves) || (ended && record < deal.score)) return null;
  const best = ended ? resultOf(record, UNPLAYED) : null;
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
const progressKey = (bank, deal) => `${KEY_PREFIX}${bank.rulesHash}:${deal.cards.join("")}`;
