import { BLOCKS, BLOCK_SIZE, count, epoch, lastDay } from "./bank-data.js";
import { unpackBlock } from "./unpack.js";

// Every day of UTC has this length, so no clock change can move a deal.
const DAY_MS = 24 * 60 * 60 * 1000;
const unpacked = [];

export function dealAt(index) {
  if (!Number.isInteger(index) || index < 0 || index >= count) {
    throw new RangeError(`no deal has index ${index}: the bank has ${count}, counted from 0`);
  }
  const block = Math.floor(index / BLOCK_SIZE);
  unpacked[block] ??= unpackBlock(BLOCKS[block], Math.min(BLOCK_SIZE, count - block * BLOCK_SIZE));
  const date = epoch && utcDate(Date.parse(epoch) + index * DAY_MS);
  return { index, date, ...unpacked[block](index % BLOCK_SIZE) };
}

export function dealOn(day = new Date()) {
  if (!epoch) throw new RangeError("there are no daily deals: export the bank with --epoch");
  const date = day instanceof Date ? utcDate(day) : day;
  if (!date || utcDate(Date.parse(date)) !== date) {
    throw new RangeError(`${day} is not a date of the form YYYY-MM-DD`);
  }
  if (!lastDay) throw new RangeError(`${date} has no deal: the bank is empty`);
  if (date < epoch) throw new RangeError(`${date} has no deal: it is before the epoch, ${epoch}`);
  if (date > lastDay) throw new RangeError(`${date} has no deal: the last one is on ${lastDay}`);
  return dealAt((Date.parse(date) - Date.parse(epoch)) / DAY_MS);
}

/** YYYY-MM-DD, or null for a time that has no such form. */
function utcDate(time) {
  return new Date(time).toJSON()?.match(/^\d{4}-\d\d-\d\d/)?.[0] ?? null;
}
