// These functions make the links to banks and deals, and find what a link leads to.

import { dateInWords } from "../common/words.js";
import { BANKS } from "./banks.js";
import { availableCount, nextUnfinished, todaysDeal } from "./catalog.js";
import { changeInWords, today } from "./clock.js";

/** Return the link that always leads to a deal or, without one, to the bank's current deal.
 * @param {Bank} bank @param {Deal} [deal] */
export function permalink(bank, deal) {
  const link = new URLSearchParams();
  if (BANKS.length > 1) link.set("bank", bank.slug);
  if (deal?.date) link.set("day", deal.date);
  else if (deal) link.set("game", String(deal.index + 1));
  return `#${link}`;
}

/** Return a deal's link. Today's has no date, so that a bookmark of it stays current.
 * @param {Bank} bank @param {Deal} deal */
export const linkTo = (bank, deal) => permalink(bank, deal.date === today() ? undefined : deal);

/** Find the deal that a link leads to, or else the reason why there is none.
 * @param {string} fragment
 * @param {number} [chosenIndex] what was chosen for this link before, if it names no deal
 * @returns {Destination} */
export function followLink(fragment, chosenIndex) {
  const link = new URLSearchParams(fragment.slice(1));
  const bank = link.has("bank") ? BANKS.find(({ slug }) => slug === link.get("bank")) : BANKS[0];
  if (!bank) return { bank: BANKS[0], reason: "That link names no game of this page." };
  if (link.has("day") || link.has("game")) return namedDeal(bank, link);
  if (bank.epoch) return dealOfToday(bank, bank.epoch);
  if (bank.count === 0) return { bank, reason: "This bank has no deals." };
  const isChosen = chosenIndex !== undefined && chosenIndex < bank.count;
  const deal = isChosen ? bank.dealAt(chosenIndex) : nextUnfinished(bank);
  if (deal) return { bank, deal };
  return { bank, title: "All played", reason: "You have played every deal." };
}

/** @param {Bank} bank @param {URLSearchParams} link @returns {Destination} */
function namedDeal(bank, link) {
  const day = link.get("day");
  if (bank.epoch && day && /^\d{4}-\d\d-\d\d$/.test(day) && day > (bank.lastDay ?? "")) {
    return day > today() && bank.hasLaterDays ? notOutYet(bank) : pastTheEnd(bank);
  }
  try {
    const deal = day === null ? bank.dealAt(Number(link.get("game")) - 1) : bank.dealOn(day);
    return deal.index < availableCount(bank) ? { bank, deal } : notOutYet(bank);
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    return { bank, reason: "That link names no deal of this game." };
  }
}

/** @param {Bank} bank @param {string} epoch @returns {Destination} */
function dealOfToday(bank, epoch) {
  if (today() < epoch) {
    return { bank, reason: `The daily deals start on ${dateInWords(epoch)}. ${changeInWords()}` };
  }
  const deal = todaysDeal(bank);
  return deal ? { bank, deal } : pastTheEnd(bank);
}

/** @param {Bank} bank @returns {Destination} */
const notOutYet = (bank) => ({ bank, reason: `That deal is not out yet. ${changeInWords()}` });

/** @param {Bank} bank @returns {Destination} */
function pastTheEnd(bank) {
  if (bank.hasLaterDays) {
    return { bank, reason: "That deal is in a newer copy of this page.", isOutOfDate: true };
  }
  if (!bank.lastDay) return { bank, reason: "This bank has no deals." };
  const verb = bank.lastDay < today() ? "ended" : "end";
  return { bank, reason: `The daily deals ${verb} on ${dateInWords(bank.lastDay)}.` };
}
