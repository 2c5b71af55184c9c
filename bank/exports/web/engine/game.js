import { rules } from "./bank-data.js";
import { DECK, RANKS } from "./shuffle.js";

export function newGame(cards) {
  if (cards?.length !== DECK.length || !DECK.every((card) => cards.includes(card))) {
    throw new TypeError("a game needs an array of all 52 cards, such as a deal's cards");
  }
  const size = rules.slots.length;
  const stockStart = rules.waste === "empty" ? size : size + 1;
  return {
    tableau: cards.slice(0, size),
    waste: cards.slice(size, stockStart),
    stock: cards.slice(stockStart, stockStart + rules.stock),
  };
}

export function isUncovered({ tableau }, slot) {
  return Boolean(tableau[slot]) && rules.slots[slot].coveredBy.every((cover) => !tableau[cover]);
}

export function isFaceUp(game, slot) {
  return isUncovered(game, slot) || (Boolean(game.tableau[slot]) && !rules.slots[slot].faceDown);
}

export function legalMoves(game) {
  const top = game.waste.at(-1);
  const plays = game.tableau.filter((card, slot) => isUncovered(game, slot) && fits(card, top));
  const canDraw = top && game.stock.length > 0 && game.tableau.some(Boolean);
  return canDraw && (rules.draw === "any" || plays.length === 0) ? [...plays, "draw"] : plays;
}

export function play(game, move) {
  const { tableau, waste, stock } = game;
  const isDraw = move === "draw" || move === stock[0];
  if (!legalMoves(game).includes(isDraw ? "draw" : move)) {
    throw new RangeError(`${move} is not a legal move`);
  }
  return {
    tableau: tableau.map((card) => (card === move ? null : card)),
    waste: [...waste, isDraw ? stock[0] : move],
    stock: isDraw ? stock.slice(1) : stock,
  };
}

export function score({ tableau, stock }) {
  // Subtracting from 0 avoids -0, which some formatters print with its sign.
  return tableau.filter(Boolean).length || 0 - stock.length;
}

function fits(card, top) {
  if (!top) return true;
  if (rules.level === "strict" && top[0] === "K") return false;
  const distance = Math.abs(RANKS.indexOf(card[0]) - RANKS.indexOf(top[0]));
  return distance === 1 || (rules.level === "relaxed" && distance === RANKS.length - 1);
}
