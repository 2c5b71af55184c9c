// A page of the picker is a month of dailies or a run of games, with the player's results.

import { element } from "../common/dom.js";
import { dateInWords, dealName, numeral, resultInWords, texts } from "../common/words.js";
import { availableCount } from "../state/catalog.js";
import { today } from "../state/clock.js";
import { linkTo } from "../state/links.js";
import { recordOf } from "../state/progress.js";

const GAMES_PER_PAGE = 35;
const WEEKDAYS = ["Mo", "Tu", "We", "Th", "Fr", "Sa", "Su"];

/** @param {Bank} bank @param {string} tier @param {Deal} [current] @returns {PickerPages} */
export function pickerPages(bank, tier, current) {
  if (bank.epoch) return monthPages(bank, bank.epoch, tier, current);
  return gamePages(bank, tier, current);
}

/** @param {Bank} bank @param {string} tier @param {Deal} [current] @returns {PickerPages} */
function gamePages(bank, tier, current) {
  const indexes = [...Array(bank.count).keys()].filter(
    (index) => !tier || bank.dealAt(index).difficulty === tier,
  );
  return {
    length: Math.ceil(indexes.length / GAMES_PER_PAGE),
    initial: Math.floor(Math.max(indexes.indexOf(current?.index ?? 0), 0) / GAMES_PER_PAGE),
    at(page) {
      const first = page * GAMES_PER_PAGE;
      const deals = indexes.slice(first, first + GAMES_PER_PAGE).map(bank.dealAt);
      const span = `${first + 1} to ${first + deals.length} of ${indexes.length}`;
      return {
        title: deals.length ? span : `No ${tier} deals`,
        cells: deals.map((deal) => dealCell(bank, deal, String(deal.index + 1), current)),
      };
    },
  };
}

/** @param {Bank} bank @param {string} epoch @param {string} tier @param {Deal} [current]
 * @returns {PickerPages} */
function monthPages(bank, epoch, tier, current) {
  const monthOf = (/** @type {string} */ date) =>
    Number(date.slice(0, 4)) * 12 + Number(date.slice(5, 7));
  const latest = bank.dealAt(availableCount(bank) - 1).date ?? today();
  const cell = (/** @type {string} */ date) => {
    const text = String(Number(date.slice(8)));
    if (date < epoch || date > latest) return element("span", {}, text);
    const deal = bank.dealOn(date);
    const link = dealCell(bank, deal, text, current);
    link.classList.toggle("other-tier", Boolean(tier) && deal.difficulty !== tier);
    return link;
  };
  return {
    length: monthOf(latest) - monthOf(epoch) + 1,
    initial: monthOf(current?.date ?? latest) - monthOf(epoch),
    at(page) {
      const dates = datesOfMonth(epoch, page);
      const days = dates.map(cell);
      days[0].style.gridColumn = String(new Date(dates[0]).getUTCDay() || WEEKDAYS.length);
      return {
        title: dateInWords(dates[0], { month: "long", year: "numeric" }),
        cells: [...WEEKDAYS.map((name) => element("b", { "aria-hidden": "true" }, name)), ...days],
      };
    },
  };
}

/** @param {string} epoch @param {number} monthsAfter */
function datesOfMonth(epoch, monthsAfter) {
  const day = new Date(epoch);
  day.setUTCMonth(day.getUTCMonth() + monthsAfter, 1);
  const dates = [];
  do {
    dates.push(day.toISOString().slice(0, 10));
    day.setUTCDate(day.getUTCDate() + 1);
  } while (day.getUTCDate() > 1);
  return dates;
}

/** @param {Bank} bank @param {Deal} deal @param {string} text @param {Deal} [current] */
function dealCell(bank, deal, text, current) {
  const { status, best } = recordOf(bank, deal);
  const result = best && `${status}, your best ${resultInWords(best)}`;
  const label = texts(dealName(deal), deal.difficulty, result).join(", ");
  const attributes = {
    href: linkTo(bank, deal),
    class: status,
    title: label,
    "aria-label": label,
    "aria-current": String(deal.index === current?.index),
    "data-tier": deal.difficulty ?? "",
  };
  const score = best ? [element("small", {}, numeral(best.score) + (best.helped ? "*" : ""))] : [];
  return element("a", attributes, text, ...score);
}
