// This locates a game's cards. A card is known by its place in the deal, as names may repeat.

import { cardName } from "../../common/words.js";
import { gamesOf } from "../../state/lines.js";

/** @param {Bank} bank @param {Deal} deal @param {readonly Move[]} moves @returns {View} */
export function viewOf(bank, deal, moves) {
  const games = gamesOf(bank, deal, moves);
  const { cards } = deal;
  return { bank, cards, game: games[moves.length], ...bank.family.piles(cards, games) };
}

/** @param {View} view @param {number} place */
export function isShown({ bank, game, stock }, place) {
  if (game.tableau[place]) return bank.isFaceUp(game, place);
  return !stock.includes(place) || (place === stock[0] && bank.family.showsStockTop(bank.rules));
}

/** Interpret a tap. The refusals that all families share are here, and the family does the rest.
 * @param {View} view @param {Target} target @param {number} [chosen] @returns {Outcome} */
export function interpretTap(view, target, chosen) {
  const { bank, game, cards } = view;
  if (bank.score(game) <= 0) return { refusal: "The game is won." };
  if (target === "stock") return bank.family.turn(view);
  if (target === "waste") return { refusal: `That is the waste. ${bank.family.advice(view)}` };
  if (bank.family.isFree(view, target)) return bank.family.tap(view, target, chosen);
  if (!isShown(view, target)) return { refusal: "That card turns up once it is uncovered." };
  return { refusal: `The ${cardName(cards[target])} is covered.` };
}

/** Interpret the drop of a card. `onto` has what it overlaps, the most overlapped first.
 * @param {View} view @param {number} place @param {(number | "waste")[]} onto
 * @returns {Outcome} */
export function interpretDrop(view, place, onto) {
  const { family } = view.bank;
  if (family.isFree(view, place)) return family.drop(view, place, onto);
  // Another finger may have played the card during the drag.
  if (place !== view.stock[0]) return {};
  if (onto.includes("waste")) return interpretTap(view, "stock");
  return { refusal: "To draw, tap the stock or drag its card to the waste." };
}
