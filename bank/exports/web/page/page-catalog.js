// Which deals are on offer, and the links to them. A daily deal is kept back until its day.

import { count, dealAt, dealOn, epoch, lastDay } from "../engine/module.js";
import { isBeaten } from "./page-progress.js";
import { dateInWords } from "./page-words.js";

export const today = () => new Date().toISOString().slice(0, 10);

export const linkTo = (deal) => (deal.date ? `#day=${deal.date}` : `#game=${deal.index + 1}`);

/** How many deals are on offer. They are always the bank's first. */
export function openCount() {
  if (!lastDay || today() >= lastDay) return count;
  return today() < epoch ? 0 : dealOn().index + 1;
}

/** The deal that a link's fragment names, or else the reason why there is none. */
export function followLink(fragment) {
  if (count === 0) return { reason: "This bank has no deals." };
  const link = new URLSearchParams(fragment.slice(1));
  try {
    if (link.has("day")) return ifReleased(dealOn(link.get("day")));
    if (link.has("game")) return ifReleased(dealAt(Number(link.get("game")) - 1));
  } catch (error) {
    if (error instanceof RangeError) return { reason: "That link names no deal of this game." };
    throw error;
  }
  if (!epoch) return { deal: suggestDeal() };
  if (today() < epoch) return { reason: `The daily deals start on ${dateInWords(epoch)}.` };
  if (today() > lastDay) return { reason: `The daily deals ended on ${dateInWords(lastDay)}.` };
  return { deal: dealOn() };
}

function ifReleased(deal) {
  return deal.index < openCount() ? { deal } : { reason: "That deal is not out yet." };
}

/** The indexes of the deals on offer, of one tier if given. */
export function openIndexes(tier) {
  const indexes = Array.from({ length: openCount() }, (_, index) => index);
  return tier ? indexes.filter((index) => dealAt(index).difficulty === tier) : indexes;
}

/**
 * The next deal after `current` that is still unbeaten, or failing that just the next.
 * Games run on from the first, and dailies back from the latest.
 */
export function suggestDeal(tier, current) {
  const open = openCount();
  const direction = epoch ? -1 : 1;
  const start = current?.index ?? (epoch ? open : -1);
  let next;
  for (let step = 1; step <= open; step++) {
    const deal = dealAt((start + direction * step + open) % open);
    if (deal.index === current?.index || (tier && deal.difficulty !== tier)) continue;
    if (!isBeaten(deal)) return deal;
    next ??= deal;
  }
  return next;
}
