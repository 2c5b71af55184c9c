// This is how the page plays Pyramid: a king goes alone, and other cards are chosen in pairs.

import { cardName, texts } from "../common/words.js";

const PAIR_SUM = 13;
const TURNS = ["draw", "redeal"];

/** @type {Family} */
export const pyramidFamily = {
  hasPasses: true,
  showsStockTop: (rules) => rules.stockTop === "up",
  aim: (rules) => (rules.level === "strict" ? "Remove every card" : "Clear the table"),

  piles(_rules, cards, games) {
    const { waste, stock } = games[games.length - 1];
    const placeOf = (/** @type {Card} */ card) => cards.indexOf(card);
    return { waste: waste.map(placeOf), stock: stock.map(placeOf), reserve: [], hand: [] };
  },

  isFree(view, place) {
    const { bank, game, waste, stock } = view;
    if (place >= game.tableau.length) {
      return place === waste.at(-1) || (place === stock[0] && this.showsStockTop(bank.rules));
    }
    // At the relaxed level, a card may leave together with the one that covers it.
    const isInPair = (/** @type {Move} */ move) => this.placesOf(view, move).includes(place);
    return (
      bank.isUncovered(game, place) ||
      (bank.isFaceUp(game, place) && bank.legalMoves(game).some(isInPair))
    );
  },

  placesOf({ cards }, move) {
    const names = TURNS.includes(move) ? [] : move.split("+");
    return names.map((name) => cards.findIndex((card) => card === name));
  },

  tap(view, place, chosen) {
    const card = view.cards[place];
    if (pipsOf(card) === PAIR_SUM) return { move: card };
    if (place === chosen) return {};
    if (chosen !== undefined) return { ...pairUp(view, chosen, place), chosen: place };
    const wanted = PAIR_SUM - pipsOf(card);
    return { chosen: place, prompt: `Pair the ${cardName(card)} with ${rankInWords(wanted)}.` };
  },

  drop(view, place, onto) {
    if (pipsOf(view.cards[place]) === PAIR_SUM) return { move: view.cards[place] };
    const tries = onto.flatMap((other) => (other === "waste" ? [] : [pairUp(view, place, other)]));
    const paired = tries.find(({ move }) => move);
    if (paired) return paired;
    if (place === view.stock[0] && onto.includes("waste")) return { move: "draw" };
    return tries[0] ?? { refusal: "Drop a card on one that makes 13 with it." };
  },

  turn({ bank, game }) {
    const move = bank.legalMoves(game).find((legal) => TURNS.includes(legal));
    if (move) return { move };
    if (bank.rules.stock === 0) return { refusal: "This game has no stock." };
    if (game.waste.length === 0) return { refusal: "The stock and the waste are empty." };
    return { refusal: "The stock is empty, and that was the last pass." };
  },

  moveInWords(view, move) {
    const names = this.placesOf(view, move).map((place) => `the ${cardName(view.cards[place])}`);
    return [move, `remove ${names[0]}`, `pair ${names.join(" with ")}`][names.length];
  },

  advice: () => "Choose two cards that add up to 13, or a king.",

  rulesInWords(rules) {
    const { level, stock, passes = 1 } = rules;
    const stockTop = this.showsStockTop(rules) ? " and the stock’s" : "";
    return texts(
      "Tap two cards that add up to 13, or drag one to the other. A king goes alone. An ace " +
        "is 1, a jack 11 and a queen 12. Suits do not matter.",
      `You may use the uncovered cards${stock > 0 ? `, the waste’s top card${stockTop}` : ""}.`,
      level === "relaxed" && "A card may also pair with the only card that covers it.",
      stock > 0 && "Draw moves the stock’s next card to the waste.",
      stock > 0 &&
        (passes > 1
          ? `With the stock empty, Redeal turns the waste over. You have ${passes} passes.`
          : "You go through the stock once."),
      `Your score is the number of cards left${level === "strict" ? "" : " on the table"}. ` +
        "Lower is better, and par is 0.",
      passes > 1 && "In a win, each redeal that you did not use scores −1.",
    );
  },
};

/** @param {Card} card */
const pipsOf = (card) => "A23456789TJQK".indexOf(card[0]) + 1;

/** @param {number} pips */
const rankInWords = (pips) =>
  ({ 1: "an ace", 8: "an 8", 11: "a jack", 12: "a queen" })[pips] ?? `a ${pips}`;

/** @param {View} view @param {number} one @param {number} other @returns {Outcome} */
function pairUp({ bank, game, cards }, one, other) {
  const [first, second] = [cards[one], cards[other]];
  const either = [`${first}+${second}`, `${second}+${first}`];
  const move = bank.legalMoves(game).find((legal) => either.includes(legal));
  if (move) return { move };
  const sum = pipsOf(first) + pipsOf(second);
  if (sum === PAIR_SUM) return { refusal: "A covered card pairs only with the card on it." };
  return { refusal: `The ${cardName(first)} and the ${cardName(second)} make ${sum}, not 13.` };
}
