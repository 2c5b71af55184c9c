// The Golf family's rules: play an uncovered card one rank from the waste's top card, draw,
// or put a wild on the waste.

import { deckOf, isUncovered, rankOf, wasteTop } from "../cards.js";
import { fits } from "./fits.js";
import { searchGolf } from "./search.js";
import { cardsNeeded, countsForWin, emptyPlusSlots } from "./special-cards.js";

/** @typedef {import("../types.js").Game} Game */
/** @typedef {import("../types.js").Move} Move */

/**
 * @param {import("../types.js").Rules} rules
 * @returns {import("../types.js").Family}
 */
export function golf(rules) {
  const repeated = new Set(deckOf(rules).filter((card, at, deck) => deck.indexOf(card) < at));
  const covers = rules.slots.flatMap((slot) => slot.coveredBy);
  const isPeak = rules.slots.map(({ plus }, slot) => !plus && !covers.includes(slot));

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
    if (!cardsNeeded(rules, game)) return [];
    const top = wasteTop(game);
    const moves = playsOf(game).filter((_, slot) => {
      const isLocked = rules.slots[slot].lockedBy?.some((key) => game.tableau[key]);
      const card = !isLocked && isUncovered(rules, game, slot) && game.tableau[slot];
      return card && (!top || fits(rules, rankOf(card), rankOf(top)));
    });
    const mayDraw = rules.draw === "any" || moves.length === 0;
    if (mayDraw && top && game.stock.length > 0) moves.push("draw");
    if (game.wilds ?? rules.wilds) moves.push("wild");
    return moves;
  }

  /**
   * @param {Game} game
   * @param {Move} move
   * @returns {Game}
   */
  function play(game, move) {
    const { tableau, waste, stock, reserve = [], wilds = rules.wilds ?? 0 } = game;
    const isDraw = move === "draw" || move === stock[0];
    if (!legalMoves(game).includes(isDraw ? "draw" : move)) {
      throw new RangeError(`${move} is not a legal move`);
    }
    const played = playsOf(game).indexOf(move);
    const left = tableau.map((card, slot) => (slot === played ? null : card));
    const added = emptyPlusSlots(rules, left);
    const counted = countsForWin(rules, game)[played] ? 1 : 0;
    const after = {
      tableau: left,
      waste: [...waste, isDraw ? stock[0] : (tableau[played] ?? "JK")],
      stock: [...stock.slice(+isDraw), ...reserve.slice(0, added)],
      ...(game.reserve && { reserve: reserve.slice(added) }),
      ...(rules.wilds && { wilds: wilds - +(move === "wild") }),
      ...(rules.goal && { goalLeft: cardsNeeded(rules, game) - counted }),
    };
    return rules.points ? { ...after, ...pointsAfter(rules.points, game, after, played) } : after;
  }

  /**
   * @param {import("../types.js").Points} worth The rules' points table.
   * @param {Game} game
   * @param {Game} after
   * @param {number} played The slot, or -1 for a draw or a wild.
   */
  function pointsAfter(worth, { tableau, stock, streak = 0, points = 0 }, after, played) {
    if (after.stock.length < stock.length) return { streak: 0, points: points + worth.draw };
    if (played < 0) return { streak, points };
    const [last = 0, before = last] = worth.run.slice(-2).reverse();
    points += worth.run[streak] ?? last + (last - before) * (streak + 1 - worth.run.length);
    const peaksGone = tableau.filter((card, slot) => !card && isPeak[slot]).length;
    if (isPeak[played]) points += worth.peaks[peaksGone] ?? 0;
    if (!cardsNeeded(rules, after)) points += worth.clear + worth.stockLeft * after.stock.length;
    return { streak: streak + 1, points };
  }

  return {
    counters: {
      ...(rules.wilds && { wilds: rules.wilds }),
      ...(rules.goal && { goalLeft: rules.goal.count }),
      ...(rules.points && { streak: 0, points: 0 }),
    },
    legalMoves,
    play,
    // Subtracting from 0 avoids -0, which some formatters print with its sign.
    score: (game) => cardsNeeded(rules, game) || 0 - game.stock.length,
    search(game, target, limit) {
      const first = searchGolf(rules, game, target, limit);
      return typeof first === "number" ? playsOf(game)[first] : first;
    },
  };
}
