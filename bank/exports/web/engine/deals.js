import { unpackBlock } from "./unpack.js";

// Every day of UTC has this length, so no clock change can move a deal.
const DAY_MS = 24 * 60 * 60 * 1000;

/** @param {import("./types.js").BankData} data */
export function openDeals({ rules, count, epoch, lastDay, hasLaterDays, blockSize, blocks }) {
  /** @type {ReturnType<typeof unpackBlock>[]} */
  const unpacked = [];

  /** @param {number} index */
  function dealAt(index) {
    if (!Number.isInteger(index) || index < 0 || index >= count) {
      throw new RangeError(`no deal has index ${index}: the bank has ${count}, counted from 0`);
    }
    const block = Math.floor(index / blockSize);
    const size = Math.min(blockSize, count - block * blockSize);
    unpacked[block] ??= unpackBlock(rules, blocks[block], size);
    const date = epoch && utcDate(Date.parse(epoch) + index * DAY_MS);
    return { index, date, ...unpacked[block](index % blockSize) };
  }

  /** @param {string | Date} day */
  function dealOn(day = new Date()) {
    if (!epoch) throw new RangeError("there are no daily deals: export the bank with --epoch");
    const date = day instanceof Date ? utcDate(day) : day;
    if (!date || utcDate(Date.parse(date)) !== date) {
      throw new RangeError(`${day} is not a date of the form YYYY-MM-DD`);
    }
    const none = (/** @type {string} */ why) => new RangeError(`${date} has no deal: ${why}`);
    if (!lastDay && !hasLaterDays) throw none("the bank is empty");
    if (date < epoch) throw none(`it is before the epoch, ${epoch}`);
    if (!lastDay || date > lastDay) {
      throw none(hasLaterDays ? "it is not out yet" : `the last one is on ${lastDay}`);
    }
    return dealAt((Date.parse(date) - Date.parse(epoch)) / DAY_MS);
  }

  return { dealAt, dealOn };
}

/**
 * Return a time's date in UTC as YYYY-MM-DD, or null if it has no such form.
 * @param {number | Date} time
 */
function utcDate(time) {
  return new Date(time).toJSON()?.match(/^\d{4}-\d\d-\d\d/)?.[0] ?? null;
}
