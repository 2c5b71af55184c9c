// The catalog knows which deals are available, and which to play next. A daily deal is held back
// until its day.

import { today } from "./clock.js";
import { isUnfinished, recordOf } from "./progress.js";
import { settings } from "./storage.js";

/** Count the available deals, which are always the first ones of the bank.
 * @param {Bank} bank */
export function availableCount({ count, epoch, lastDay, dealOn }) {
  if (!epoch || !lastDay || today() >= lastDay) return count;
  return today() < epoch ? 0 : dealOn(today()).index + 1;
}

/** @param {Bank} bank */
export function todaysDeal({ epoch, lastDay, dealOn }) {
  return epoch && lastDay && epoch <= today() && today() <= lastDay ? dealOn(today()) : undefined;
}

/** Tell whether today's deal is in a newer copy of the page.
 * @param {Bank} bank */
export const isOutOfDate = (bank) =>
  bank.hasLaterDays && today() >= (bank.epoch ?? "") && !todaysDeal(bank);

/** Return the bank to play from now, which before a site's first day is its practice.
 * @param {Bank} bank */
export const bankInPlay = (bank) => (today() < (bank.epoch ?? "") && bank.practice) || bank;

/** A site's first days may come from a bank without grades, so the latest deal decides.
 * @param {Bank} bank */
export const isGraded = (bank) => bank.count > 0 && bank.dealAt(bank.count - 1).difficulty !== null;

/** Return the tier that the player chose, or "" for all.
 * @param {Bank} bank */
export const chosenTier = (bank) => (isGraded(bank) ? settings().tier : "");

/** Find the next unfinished deal, in one tier if `tier` is not "".
 * @param {Bank} bank @param {string} tier @param {Deal} [current] */
export function nextInTier(bank, tier, current) {
  const fits = (/** @type {Deal} */ deal) => !tier || deal.difficulty === tier;
  return findNext(bank, current, (deal) => fits(deal) && isUnfinished(bank, deal));
}

/** Find the next unfinished deal, in the chosen tier while that has any.
 * @param {Bank} bank @param {Deal} [current] */
export function nextUnfinished(bank, current) {
  const tier = chosenTier(bank);
  return (tier ? nextInTier(bank, tier, current) : undefined) ?? nextInTier(bank, "", current);
}

/** @param {Bank} bank @param {Deal} [current] */
export const nextLost = (bank, current) =>
  findNext(bank, current, (deal) => recordOf(bank, deal).status === "lost");

/** Search forwards through numbered games, and backwards through dailies.
 * @param {Bank} bank @param {Deal | undefined} current @param {(deal: Deal) => boolean} isWanted */
function findNext(bank, current, isWanted) {
  const open = availableCount(bank);
  const direction = bank.epoch ? -1 : 1;
  const start = current?.index ?? (bank.epoch ? open : -1);
  for (let step = 1; step <= open; step++) {
    const deal = bank.dealAt((start + direction * step + open) % open);
    if (deal.index !== current?.index && isWanted(deal)) return deal;
  }
  return undefined;
}
