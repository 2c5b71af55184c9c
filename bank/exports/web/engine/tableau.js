import { rankOf } from "./cards.js";

/** A taken slot's cover count is raised by this, which is more than any real count. */
const TAKEN = 64;

/** A mutable tableau, from which a search takes cards and then puts them back. */
export class Tableau {
  /**
   * @param {import("./types.js").Rules} rules
   * @param {import("./types.js").Game} game
   * @param {Int32Array} key Its first two words get a bit for each slot that is taken.
   */
  constructor({ slots }, { tableau }, key) {
    const held = [...slots.keys()].filter((slot) => tableau[slot]);
    this.key = key;
    this.left = held.length;
    this.ranks = tableau.map((card) => (card ? rankOf(card) : 0));
    // To a search, which sees every card, a lock is one more cover.
    const covers = slots.map(({ coveredBy, lockedBy = [] }) => [...coveredBy, ...lockedBy]);
    /** For each slot, this lists the slots that it covers. */
    this.under = slots.map((_, slot) => held.filter((low) => covers[low].includes(slot)));
    /** For each slot, this counts its covers. It is 0 just when the card is there and uncovered. */
    this.coverCounts = covers.map((over) => held.filter((on) => over.includes(on)).length);
    /** @type {number[]} */
    const depths = [];
    /** @type {(slot: number) => number} */
    const depth = (slot) => (depths[slot] ??= Math.max(0, ...this.under[slot].map(depth)) + 1);
    /** The search tries the slots in this order, with the cards that bury the most first. */
    this.slots = held.sort((one, other) => depth(other) - depth(one));
  }

  /** Take a card when `sign` is 1, and put it back when it is -1. */
  take(/** @type {number} */ slot, /** @type {number} */ sign) {
    this.key[slot >> 5] ^= 1 << slot;
    this.left -= sign;
    this.coverCounts[slot] += sign * TAKEN;
    for (const buried of this.under[slot]) this.coverCounts[buried] -= sign;
  }
}
