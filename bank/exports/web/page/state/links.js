// These functions make the links to banks and deals, and find what a link leads to.

import { dateInWords, texts } from "../common/words.js";
import { BANKS, SITE } from "./banks.js";
import { availableCount, bankInPlay, nextUnfinished, todaysDeal } from "./catalog.js";
import { changeInWords, today } from "./clock.js";

/** Return the link that always leads to a deal or, without one, to the bank's current deal.
 * @param {Bank} bank @param {Deal} [deal] */
export function permalink(bank, deal) {
  const link = new URLSearchParams();
  // A site may gain games, so its links always name theirs.
  if (SITE || BANKS.length > 1) link.set("bank", bank.slug);
  if (deal?.date) link.set("day", deal.date);
  else if (deal) link.set(bank.practiceFor ? "practice" : "game", String(deal.index + 1));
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
  const named = link.has("bank") ? bankNamed(link.get("bank")) : BANKS[0];
  if (!named) return { bank: BANKS[0], reason: "That link names no game of this page." };
  if (link.has("day") || link.has("game")) return namedDeal(named, link);
  const bank = bankInPlay(named);
  if (link.has("practice")) {
    return bank.practiceFor ? namedDeal(bank, link) : { bank, reason: "Practice is over." };
  }
  if (bank.epoch) return dealOfToday(bank, bank.epoch);
  if (bank.count === 0) return { bank, reason: "This bank has no deals." };
  const isChosen = chosenIndex !== undefined && chosenIndex < bank.count;
  const deal = isChosen ? bank.dealAt(chosenIndex) : nextUnfinished(bank);
  if (deal) return { bank, deal };
  const reason = texts("You have played every deal.", bank.practiceFor && startInWords(bank));
  return { bank, title: "All played", reason: reason.join(" ") };
}

/** A site's games go by their ids, but the links of an exported page still lead to them.
 * @param {string | null} name */
const bankNamed = (name) =>
  BANKS.find(({ slug }) => slug === name) ?? BANKS.find(({ rulesSlug }) => rulesSlug === name);

/** @param {Bank} bank @param {URLSearchParams} link @returns {Destination} */
function namedDeal(bank, link) {
  const day = link.get("day");
  if (bank.epoch && day && /^\d{4}-\d\d-\d\d$/.test(day) && day > (bank.lastDay ?? "")) {
    return day > today() && bank.hasLaterDays ? notOutYet(bank) : pastTheEnd(bank);
  }
  try {
    const number = Number(link.get("game") ?? link.get("practice"));
    const deal = day === null ? bank.dealAt(number - 1) : bank.dealOn(day);
    return deal.index < availableCount(bank) ? { bank, deal } : notOutYet(bank);
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    return { bank, reason: "That link names no deal of this game." };
  }
}

/** @param {Bank} bank @param {string} epoch @returns {Destination} */
function dealOfToday(bank, epoch) {
  if (today() < epoch) return { bank, reason: `${startInWords(bank)} ${changeInWords()}` };
  const deal = todaysDeal(bank);
  return deal ? { bank, deal } : pastTheEnd(bank);
}

/** @param {Bank} bank @returns {Destination} */
const notOutYet = (bank) => ({ bank, reason: `That deal is not out yet. ${changeInWords()}` });

/** @param {Bank} bank @returns {Destination} */
function pastTheEnd(bank) {
  if (bank.hasLaterDays) {
    return { bank, reason: "That deal is in a newer copy of this page.", needsReload: true };
  }
  if (!bank.lastDay) return { bank, reason: "This bank has no deals." };
  const verb = bank.lastDay < today() ? "ended" : "end";
  return { bank, reason: `The daily deals ${verb} on ${dateInWords(bank.lastDay)}.` };
}

/** @param {Bank} bank */
export const startInWords = (bank) =>
  `The daily deals start on ${dateInWords((bank.practiceFor ?? bank).epoch ?? "")}.`;
