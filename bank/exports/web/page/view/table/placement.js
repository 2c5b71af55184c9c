// This locates a game's cards. A card is known by its place in the deal, as names may repeat.

import { fullStock, keysLeft, marksOf } from "../../common/special-cards.js";
import { JOKER_CARD, cardName, plural } from "../../common/words.js";
import { gamesOf } from "../../state/lines.js";

/** @param {Bank} bank @param {Deal} deal @param {readonly Move[]} moves @returns {View} */
export function viewOf(bank, deal, moves) {
  const games = gamesOf(bank, deal, moves);
  const { rules, family } = bank;
  const dealt = rules.slots.length + games[0].waste.length + fullStock(rules);
  const cards = [...deal.cards.slice(0, dealt), ...Array(rules.wilds ?? 0).fill(JOKER_CARD)];
  return { bank, cards, game: games[moves.length], ...family.piles(rules, cards, games) };
}

/** @param {View} view @param {number} place */
function isShown({ bank, game, stock, reserve }, place) {
  if (game.tableau[place]) return bank.isFaceUp(game, place);
  if (bank.rules.slots[place]?.plus || reserve.includes(place)) return false;
  return !stock.includes(place) || (place === stock[0] && bank.family.showsStockTop(bank.rules));
}

/** @param {View} view @param {number} place @returns {Face} */
export function faceOf(view, place) {
  const { slots, wilds = 0 } = view.bank.rules;
  return {
    card: isShown(view, place) ? view.cards[place] : undefined,
    plus: slots[place]?.plus,
    isWild: place >= view.cards.length - wilds,
    marks: marksOf(view, place),
  };
}

/** Interpret a tap. The refusals that all families share are here, and the family does the rest.
 * @param {View} view @param {Target} target @param {number} [chosen] @returns {Outcome} */
export function interpretTap(view, target, chosen) {
  const { bank, game, cards } = view;
  if (bank.score(game) <= 0) return { refusal: "The game is won." };
  if (target === "stock") return bank.family.turn(view);
  if (target === "waste") return { refusal: `That is the waste. ${bank.family.advice(view)}` };
  if (target === "hand") {
    if (game.wilds) return { move: "wild" };
    return { refusal: bank.rules.wilds ? "You have no wild left." : "This game has no wilds." };
  }
  if (bank.family.isFree(view, target)) return bank.family.tap(view, target, chosen);
  const plus = bank.rules.slots[target]?.plus;
  if (plus) return { refusal: `Once uncovered, that adds ${plural(plus, "card")} to the stock.` };
  const keys = game.tableau[target] ? keysLeft(view, target).length : 0;
  if (keys > 0 && bank.isUncovered(game, target)) {
    const wait = keys === 1 ? "the card with its key is" : `the ${keys} cards with its key are`;
    return { refusal: `The ${cardName(cards[target])} is locked until ${wait} gone.` };
  }
  if (!isShown(view, target)) return { refusal: "That card turns up once it is uncovered." };
  return { refusal: `The ${cardName(cards[target])} is covered.` };
}

/** Interpret the drop of a card. `onto` has what it overlaps, the most overlapped first.
 * @param {View} view @param {number} place @param {(number | "waste")[]} onto
 * @returns {Outcome} */
export function interpretDrop(view, place, onto) {
  const { family } = view.bank;
  if (family.isFree(view, place)) return family.drop(view, place, onto);
  if (place === view.hand[0]) {
    if (onto.includes("waste")) return interpretTap(view, "hand");
    return { refusal: "To play a wild, tap it or drop it on the waste." };
  }
  // Another finger may have played the card during the drag.
  if (place !== view.stock[0]) return {};
  if (onto.includes("waste")) return interpretTap(view, "stock");
  return { refusal: "To draw, tap the stock or drag its card to the waste." };
}
