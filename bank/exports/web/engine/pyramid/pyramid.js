// Pyramid's rules: remove an available king, or two available cards that add up to 13; or draw, or
// redeal.

import { KING, rankOf, wasteTop } from "../cards.js";
import { searchPyramid } from "./search.js";

/** @typedef {import("../types.js").Card} Card */
/** @typedef {import("../types.js").Game} Game */
/** @typedef {import("../types.js").Move} Move */

/**
 * @param {import("../types.js").Rules} rules
 * @returns {import("../types.js").Family}
 */
export function pyramid(rules) {
  const allRedeals = (rules.passes ?? 1) - 1;

  /** @param {Game} game */
  function score({ tableau, waste, stock, redeals = allRedeals }) {
    const inPiles = rules.level === "strict" ? waste.length + stock.length : 0;
    // Subtracting from 0 avoids -0, which some formatters print with its sign.
    return tableau.filter(Boolean).length + inPiles || 0 - redeals;
  }

  /**
   * @param {Game} game
   * @returns {Move[]}
   */
  function legalMoves(game) {
    if (score(game) <= 0) return [];
    const { tableau, waste, stock, redeals = allRedeals } = game;
    const cards = [...tableau, wasteTop(game), rules.stockTop === "up" ? stock[0] : null];
    /** Tell whether nothing covers a place of `cards`, apart from a partner that may. */
    const isFree = (/** @type {number} */ place, partner = -1) =>
      (rules.slots[place]?.coveredBy ?? []).every(
        (cover) => !tableau[cover] || (rules.level === "relaxed" && cover === partner),
      );
    /** @type {Move[]} */
    const moves = [];
    cards.forEach((card, place) => {
      if (!card) return;
      if (rankOf(card) === KING && isFree(place)) moves.push(card);
      cards.forEach((other, later) => {
        const isPair = other && later > place && rankOf(card) + rankOf(other) === KING - 1;
        if (isPair && isFree(place, later) && isFree(later, place)) moves.push(`${card}+${other}`);
      });
    });
    if (stock.length > 0) moves.push("draw");
    else if (redeals > 0 && waste.length > 0) moves.push("redeal");
    return moves;
  }

  /**
   * Return the move as `legalMoves` spells it, or undefined if it is not legal.
   * @param {Game} game
   * @param {Move} move
   */
  function spelled(game, move) {
    const reversed = String(move).split("+").reverse().join("+");
    return legalMoves(game).find((legal) => legal === move || legal === reversed);
  }

  /**
   * @param {Game} game
   * @param {Move} move
   * @returns {Game}
   */
  function play(game, move) {
    if (!spelled(game, move)) throw new RangeError(`${move} is not a legal move`);
    const { tableau, waste, stock, redeals = allRedeals } = game;
    if (move === "redeal") return { tableau, waste: [], stock: waste, redeals: redeals - 1 };
    if (move === "draw") {
      return { tableau, waste: [...waste, stock[0]], stock: stock.slice(1), redeals };
    }
    const stays = (/** @type {Card} */ card) => !move.split("+").includes(card);
    return {
      tableau: tableau.map((card) => (card && stays(card) ? card : null)),
      waste: waste.filter(stays),
      stock: stock.filter(stays),
      redeals,
    };
  }

  return {
    counters: { redeals: allRedeals },
    legalMoves,
    play,
    score,
    search(game, target, limit) {
      const found = searchPyramid(rules, { redeals: allRedeals, ...game }, target, limit);
      if (!found) return found;
      // Until the line's first removal can be made, it takes kings and goes through the stock.
      const moves = legalMoves(game);
      const king = moves.find((move) => move[0] === "K");
      return king ?? spelled(game, found) ?? moves[moves.length - 1];
    },
  };
}
