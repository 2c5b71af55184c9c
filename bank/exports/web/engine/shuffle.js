import { deckOf } from "./cards.js";

/**
 * Deal a numbered deck: a Fisher-Yates shuffle driven by the Mulberry32 generator.
 * @param {import("./types.js").Rules} rules
 * @param {number} number
 */
export function shuffle(rules, number) {
  if (!Number.isInteger(number) || number < 0 || number > 0xffffffff) {
    throw new RangeError(`a deal number is a whole number from 0 to 4294967295, not ${number}`);
  }
  const random = mulberry32(number);
  const deck = deckOf(rules);
  for (let place = deck.length - 1; place > 0; place--) {
    const other = Math.floor(random() * (place + 1));
    [deck[place], deck[other]] = [deck[other], deck[place]];
  }
  const cards = rules.order?.map((place) => deck[place]) ?? deck;
  // JavaScript lists an object's integer keys in rising order, as the insertions need.
  const fixed = { ...rules.fixed };
  if (rules.waste !== "dealt" && rules.waste !== "empty") fixed[rules.slots.length] = rules.waste;
  for (const card of Object.values(fixed)) cards.splice(cards.indexOf(card), 1);
  for (const [place, card] of Object.entries(fixed)) cards.splice(Number(place), 0, card);
  return cards;
}

/** @param {number} state */
function mulberry32(state) {
  return () => {
    state = (state + 0x6d2b79f5) >>> 0;
    let bits = Math.imul(state ^ (state >>> 15), state | 1);
    bits ^= bits + Math.imul(bits ^ (bits >>> 7), bits | 61);
    return ((bits ^ (bits >>> 14)) >>> 0) / 2 ** 32;
  };
}
