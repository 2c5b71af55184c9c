import { DECK, shuffle } from "./shuffle.js";

const CARD_LETTERS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
const TIERS = ["easy", "medium", "hard"];

/** A function that makes the deal in any row of a packed block. */
export function unpackBlock(block, size) {
  const [bestScores, gaps, tiers, winPercents, meanTenths] = [
    block.bestScores, block.gaps, block.tiers, block.winPercents, block.meanTenths,
  ].map((column) => column && unpackIntegers(column, size));
  const numbers = block.numbers ?? [block.firstNumber];
  while (numbers.length < size) numbers.push(numbers.at(-1) + gaps[numbers.length - 1]);

  return (row) => ({
    number: numbers[row],
    id: block.ids?.[row] ?? null,
    cards: block.cards ? unpackCards(block.cards[row]) : shuffle(numbers[row]),
    bestScore: bestScores[row],
    solution: block.solutions ? unpackCards(block.solutions[row]) : null,
    winChance: tiers ? winPercents[row] / 100 : null,
    meanScore: tiers ? meanTenths[row] / 10 : null,
    difficulty: tiers ? TIERS[tiers[row]] : null,
  });
}

/** The values are the digits of one huge number, lowest digit first. */
function unpackIntegers([low, radix, base64], size) {
  let packed = 0n;
  for (const byte of atob(base64)) packed = (packed << 8n) | BigInt(byte.charCodeAt(0));
  return Array.from({ length: size }, () => {
    const digit = packed % BigInt(radix);
    packed /= BigInt(radix);
    return low + Number(digit);
  });
}

function unpackCards(letters) {
  return [...letters].map((letter) => DECK[CARD_LETTERS.indexOf(letter)]);
}
