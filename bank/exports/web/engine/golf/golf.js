// The Golf family's rules: play an uncovered card one rank from the waste's top card, or draw.

import { deckOf, isUncovered, rankOf, wasteTop } from "../cards.js";
import { fits } from "./fits.js";
import { searchGolf } from "./search.js";

/** @typedef {import("../types.js").Game} Game */
/** @typedef {import("../types.js").Move} Move */

/**
 * @param {import("../types.js").Rules} rules
 * @returns {import("../types.js").Family}
 */
export function golf(rules) {
  const repeated = new Set(deckOf(rules).filter((card, at, deck) => deck.indexOf(card) < at));
  const isPeak = rules.slots.map((_, slot) => !rules.slots.some((s) => s.coveredBy.includes(slot)));

  /**
   * Return, for each slot, the move that would play its card.
   * @param {Game} game
   */
  function playsOf({ tableau }) {
    return /** @type {Move[]} */ (
      tableau.map((card, slot) => (card && repeated.has(card) ? `${card}@${slot}` : card))
    );
  }

  /**
   * @param {Game} game
   * @returns {Move[]}
   */
  function legalMoves(game) {
    const top = wasteTop(game);
    const plays = playsOf(game).filter((_, slot) => {
      const card = isUncovered(rules, game, slot) && game.tableau[slot];
      return card && (!top || fits(rules, rankOf(card), rankOf(top)));
    });
    const canDraw = top && game.stock.length > 0 && game.tableau.some(Boolean);
    return canDraw && (rules.draw === "any" || plays.length === 0) ? [...plays, "draw"] : plays;
  }

  /**
   * @param {Game} game
   * @param {Move} move
   * @returns {Game}
   */
  function play(game, move) {
    const { tableau, waste, stock } = game;
    const isDraw = move === "draw" || move === stock[0];
    if (!legalMoves(game).includes(isDraw ? "draw" : move)) {
      throw new RangeError(`${move} is not a legal move`);
    }
    const played = playsOf(game).indexOf(move);
    return {
      tableau: tableau.map((card, slot) => (slot === played ? null : card)),
      waste: [...waste, tableau[played] ?? stock[0]],
      stock: isDraw ? stock.slice(1) : stock,
      ...(rules.points && pointsAfter(rules.points, game, played)),
    };
  }

  /**
   * @param {import("../types.js").Points} worth The rules' points table.
   * @param {Game} game
   * @param {number} played The slot, or -1 for a draw.
   */
  function pointsAfter(worth, { tableau, stock, streak = 0, points = 0 }, played) {
    if (played < 0) return { streak: 0, points: points + worth.draw };
    const [last = 0, before = last] = worth.run.slice(-2).reverse();
    points += worth.run[streak] ?? last + (last - before) * (streak + 1 - worth.run.length);
    const peaksGone = tableau.filter((card, slot) => !card && isPeak[slot]).length;
    if (isPeak[played]) points += worth.peaks[peaksGone] ?? 0;
    const isLast = tableau.filter(Boolean).length === 1;
    if (isLast) points += worth.clear + worth.stockLeft * stock.length;
    return { streak: streak + 1, points };
  }

  return {
    counters: rules.points ? { streak: 0, points: 0 } : {},
    legalMoves,
    play,
    // Subtracting from 0 avoids -0, which some formatters print with its sign.
    score: ({ tableau, stock }) => tableau.filter(Boolean).length || 0 - stock.length,
    search(game, target, limit) {
      const slot = searchGolf(rules, game, target, limit);
      return typeof slot === "number" ? (playsOf(game)[slot] ?? "draw") : slot;
    },
  };
}
