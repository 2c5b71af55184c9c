// Which deals are on offer, and which to play next. A daily deal is kept back until its day.

import { today } from "./clock.js";
import { isWaiting, progressOf, standingOf } from "./progress.js";
import { settings } from "./storage.js";

/** How many deals are on offer. They are always the bank's first.
 * @param {Bank} bank */
export function openCount({ count, epoch, lastDay, dealOn }) {
  if (!epoch || !lastDay || today() >= lastDay) return count;
  return today() < epoch ? 0 : dealOn(today()).index + 1;
}

/** @param {Bank} bank */
export function todaysDeal({ epoch, lastDay, dealOn }) {
  return epoch && lastDay && epoch <= today() && today() <= lastDay ? dealOn(today()) : undefined;
}

/** @param {Bank} bank */
export const isGraded = (bank) => bank.count > 0 && bank.dealAt(0).difficulty !== null;

/** The tier that the player chose, or "" for all.
 * @param {Bank} bank */
export const chosenTier = (bank) => (isGraded(bank) ? settings().tier : "");

/** The next deal that waits to be played, of one tier if given.
 * @param {Bank} bank @param {string} tier @param {Deal} [current] */
export function nextInTier(bank, tier, current) {
  const fits = (/** @type {Deal} */ deal) => !tier || deal.difficulty === tier;
  return findNext(bank, current, (deal) => fits(deal) && isWaiting(bank, deal));
}

/** The next deal that waits to be played, in the chosen tier while that has any.
 * @param {Bank} bank @param {Deal} [current] */
export function nextWaiting(bank, current) {
  const tier = chosenTier(bank);
  return (tier ? nextInTier(bank, tier, current) : undefined) ?? nextInTier(bank, "", current);
}

/** @param {Bank} bank @param {Deal} [current] */
export const nextLost = (bank, current) =>
  findNext(bank, current, (deal) => standingOf(deal, progressOf(bank, deal)) === "lost");

/** Games run on from the first, and dailies back from the latest.
 * @param {Bank} bank @param {Deal | undefined} current @param {(deal: Deal) => boolean} isWanted */
function findNext(bank, current, isWanted) {
  const open = openCount(bank);
  const direction = bank.epoch ? -1 : 1;
  const start = current?.index ?? (bank.epoch ? open : -1);
  for (let step = 1; step <= open; step++) {
    const deal = bank.dealAt((start + direction * step + open) % open);
    if (deal.index !== current?.index && isWanted(deal)) return deal;
  }
  return undefined;
}
