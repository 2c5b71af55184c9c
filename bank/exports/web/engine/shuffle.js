import { rules } from "./bank-data.js";

export const RANKS = "A23456789TJQK";
export const DECK = [..."CDHS"].flatMap((suit) => [...RANKS].map((rank) => rank + suit));

export function shuffle(number) {
  if (!Number.isInteger(number) || number < 0 || number > 0xffffffff) {
    throw new RangeError(`a deal number is a whole number from 0 to 4294967295, not ${number}`);
  }
  const random = mulberry32(number);
  const cards = [...DECK];
  for (let place = cards.length - 1; place > 0; place--) {
    const other = Math.floor(random() * (place + 1));
    [cards[place], cards[other]] = [cards[other], cards[place]];
  }
  if (DECK.includes(rules.waste)) {
    cards.splice(cards.indexOf(rules.waste), 1);
    cards.splice(rules.slots.length, 0, rules.waste);
  }
  return cards;
}

function mulberry32(seed) {
  let state = seed;
  return () => {
    state = (state + 0x6d2b79f5) >>> 0;
    let bits = Math.imul(state ^ (state >>> 15), state | 1);
    bits ^= bits + Math.imul(bits ^ (bits >>> 7), bits | 61);
    return ((bits ^ (bits >>> 14)) >>> 0) / 2 ** 32;
  };
}
