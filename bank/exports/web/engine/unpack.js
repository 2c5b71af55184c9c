// This unpacks the deals that packing.py packed.

import { DECK } from "./cards.js";
import { shuffle } from "./shuffle.js";

const LETTERS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ*-/!";
const DIGITS = LETTERS + "0123456789 #$%'()+,.:;=?@[]^_`{|}~";
const WORDS = [...DECK, "JK", "draw", "redeal", "wild"];
const TIERS = /** @type {const} */ (["easy", "medium", "hard"]);

/**
 * Return a function that builds the deal in any row of a packed block.
 * @param {import("./types.js").Rules} rules
 * @param {import("./types.js").Block} block
 * @param {number} size
 * @returns {(row: number) => Omit<import("./types.js").Deal, "index" | "date">}
 */
export function unpackBlock(rules, block, size) {
  const scores = unpackIntegers(block.scores, size);
  const proven = block.proven && unpackIntegers(block.proven, size);
  const [tiers, percents, tenths] = block.grades?.map((each) => unpackIntegers(each, size)) ?? [];
  const numbers = [block.firstNumber ?? 0];
  for (const gap of block.gaps ? unpackIntegers(block.gaps, size - 1) : []) {
    numbers.push(numbers[numbers.length - 1] + gap);
  }

  return (row) => ({
    number: (block.gaps ? numbers : block.numbers)?.[row] ?? null,
    id: block.ids?.[row] ?? null,
    cards: unpackWords(block.cards?.[row]) ?? shuffle(rules, numbers[row]),
    score: scores[row],
    bestScore: proven?.[row] === 0 ? null : scores[row],
    solution: unpackWords(block.solutions?.[row]),
    fairSolution: unpackWords(block.fairSolutions?.[row]),
    bestPoints: block.bestPoints?.[row] ?? null,
    pointsSolution: unpackWords(block.pointsSolutions?.[row]),
    foundPoints: block.foundPoints?.[row] ?? null,
    foundPointsSolution: unpackWords(block.foundPointsSolutions?.[row]),
    winChance: tiers?.[row] < TIERS.length ? percents[row] / 100 : null,
    meanScore: tiers?.[row] < TIERS.length ? tenths[row] / 10 : null,
    difficulty: TIERS[tiers?.[row]] ?? null,
  });
}

/**
 * Decode values that are the digits of one large number, lowest digit first.
 * @param {import("./types.js").Integers} column
 * @param {number} length
 */
function unpackIntegers([low, radix, text], length) {
  let packed = 0n;
  for (const mark of text) packed = packed * BigInt(DIGITS.length) + BigInt(DIGITS.indexOf(mark));
  return Array.from({ length }, () => {
    const digit = packed % BigInt(radix);
    packed /= BigInt(radix);
    return low + Number(digit);
  });
}

/**
 * Decode cards or moves. Each is a letter, which "@12", or "+" and a second letter, may follow.
 * @param {string | null} [letters]
 * @returns {any[] | null}
 */
function unpackWords(letters) {
  if (typeof letters !== "string") return null;
  const spell = (/** @type {string} */ letter) => WORDS[LETTERS.indexOf(letter)] ?? letter;
  return (letters.match(/.(@\d+|\+.)?/g) ?? []).map((word) => word.replace(/./g, spell));
}
