import { rankOf } from "./cards.js";

/** More cards than can lie on a slot. */
const TAKEN = 64;

/** A tableau for a search to take cards from and put them back. */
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
    /** For each slot, those that it covers. */
    this.under = slots.map((_, slot) => held.filter((low) => slots[low].coveredBy.includes(slot)));
    /** For each slot, the cards on it, or TAKEN. So it is 0 just when its card is uncovered. */
    this.blocks = slots.map((_, slot) => held.filter((on) => this.under[on].includes(slot)).length);
    /** @type {number[]} */
    const depths = [];
    /** @type {(slot: number) => number} */
    const depth = (slot) => (depths[slot] ??= Math.max(0, ...this.under[slot].map(depth)) + 1);
    /** The slots in the order to try them: cards that bury the deepest go first. */
    this.slots = held.sort((one, other) => depth(other) - depth(one));
  }

  /** Takes a card with a `sign` of 1, and puts it back with -1. */
  take(/** @type {number} */ slot, /** @type {number} */ sign) {
    this.key[slot >> 5] ^= 1 << slot;
    this.left -= sign;
    this.blocks[slot] += sign * TAKEN;
    for (const buried of this.under[slot]) this.blocks[buried] -= sign;
  }
}
