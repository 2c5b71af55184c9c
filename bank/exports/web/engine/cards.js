/** @typedef {import("./types.js").Card} Card */

const RANKS = "A23456789TJQK";
export const KING = 12;
export const JOKER = 13;
export const DECK = /** @type {Card[]} */ (
  [..."CDHS"].flatMap((suit) => [...RANKS].map((rank) => rank + suit))
);

/**
 * Return a card's rank, from 0 for an ace to KING, or JOKER.
 * @param {Card} card
 */
export function rankOf(card) {
  return card === "JK" ? JOKER : RANKS.indexOf(card[0]);
}

/**
 * Return the waste's top card. Older React Native engines lack `Array.prototype.at`.
 * @param {Pick<import("./types.js").Game, "waste">} game
 * @returns {Card | undefined}
 */
export function wasteTop({ waste }) {
  return waste[waste.length - 1];
}

/**
 * Return the rules' cards in their order before the shuffle.
 * @param {import("./types.js").Rules} rules
 * @returns {Card[]}
 */
export function deckOf({ deck, decks = 1, jokers = 0 }) {
  if (deck) return /** @type {Card[]} */ (deck.split(" "));
  return [...Array(decks).fill(DECK).flat(), ...Array(jokers).fill("JK")];
}

/**
 * @param {import("./types.js").Rules} rules
 * @param {Pick<import("./types.js").Game, "tableau">} game
 * @param {number} slot
 */
export function isUncovered({ slots }, { tableau }, slot) {
  return !!tableau[slot] && slots[slot].coveredBy.every((cover) => !tableau[cover]);
}
