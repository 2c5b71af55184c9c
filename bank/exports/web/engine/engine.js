import { deckOf, isUncovered } from "./cards.js";
import { openDeals } from "./deals.js";
import { FAMILIES } from "./families.js";
import { shuffle } from "./shuffle.js";

/** This is more positions than any deal of Golf or TriPeaks has: see golf/search.js. */
const LIMIT = 2e6;

/**
 * @param {import("./types.js").BankData} data
 * @returns {import("./types.js").Bank}
 */
export function openBank(data) {
  const { blockSize, blocks, ...facts } = data;
  return { ...facts, ...openRules(data.rules), ...openDeals(data) };
}

/**
 * @param {import("./types.js").Rules} rules
 * @returns {import("./types.js").Engine}
 */
export function openRules(rules) {
  const { counters, search, ...family } = FAMILIES[rules.family ?? "golf"](rules);
  const deck = deckOf(rules).sort();

  /**
   * Return true if the game has reached the target, and otherwise the first move towards it. Return
   * false if no line reaches the target, and null if the search hits its limit.
   * @param {import("./types.js").Game} game
   * @param {import("./types.js").Goal} goal
   */
  function searchFrom(game, { target = 0, limit = LIMIT } = {}) {
    if (!Number.isFinite(target) || !(limit >= 0)) {
      throw new RangeError(`a target is a score and a limit a count, not ${target} and ${limit}`);
    }
    return family.score(game) <= target || search(game, Math.floor(target), limit);
  }

  return {
    rules,
    ...family,
    shuffle: (number) => shuffle(rules, number),
    newGame(cards) {
      if (!Array.isArray(cards) || `${[...cards].sort()}` !== `${deck}`) {
        throw new TypeError(
          `a game needs an array of all ${deck.length} cards, such as a deal's cards`,
        );
      }
      const size = rules.slots.length;
      const stockStart = rules.waste === "empty" ? size : size + 1;
      const stockEnd = stockStart + rules.stock;
      const reserveSize = rules.slots.reduce((sum, { plus = 0 }) => sum + plus, 0);
      return {
        tableau: cards.slice(0, size),
        waste: cards.slice(size, stockStart),
        stock: cards.slice(stockStart, stockEnd),
        ...(reserveSize && { reserve: cards.slice(stockEnd, stockEnd + reserveSize) }),
        ...counters,
      };
    },
    isUncovered: (game, slot) => isUncovered(rules, game, slot),
    isFaceUp(game, slot) {
      if (!game.tableau[slot] || rules.slots[slot].plus) return false;
      return !rules.slots[slot].faceDown || isUncovered(rules, game, slot);
    },
    points: (game) => (rules.points ? (game.points ?? 0) : null),
    canWin(game, goal) {
      const found = searchFrom(game, goal);
      return found && true;
    },
    hint(game, goal) {
      const found = searchFrom(game, goal);
      return typeof found === "string" ? found : null;
    },
  };
}
