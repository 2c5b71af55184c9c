// This is how the page plays the Golf family: a card goes on the waste, or one is drawn, or
// a wild is played.

import {
  fullStock, goalCards, hasGoal, keysLeft, specialCardsInWords,
} from "../common/special-cards.js";
import { JOKER_CARD, cardName, numeral, texts } from "../common/words.js";

const KINGS_AND_ACES = {
  classic: "A queen goes on a king, and a 2 on an ace. Kings and aces do not wrap.",
  relaxed: "Kings and aces wrap: each goes on the other.",
  strict: "Nothing goes on a king, and only a 2 goes on an ace.",
};

/** @type {Family} */
export const golfFamily = {
  hasPasses: false,
  showsStockTop: () => false,

  aim(rules) {
    if (rules.goal) return `Clear ${goalCards(rules, rules.goal.count)} from the table`;
    return hasGoal(rules) ? "Clear the gold cards" : "Clear the table";
  },

  // Cards may repeat, so only the order of play tells which lies where.
  piles(rules, _cards, games) {
    let next = rules.slots.length;
    const places = (length = 0) => Array.from({ length }, () => next++);
    const [waste, stock] = [places(games[0].waste.length), places(rules.stock)];
    const [reserve, hand] = [places(games[0].reserve?.length), places(rules.wilds)];
    games.slice(1).forEach((game, made) => {
      const before = games[made];
      const slot = game.tableau.findIndex(
        (card, place) => card !== before.tableau[place] && !rules.slots[place].plus,
      );
      if (slot >= 0) waste.push(slot);
      else waste.push(...(game.wilds === before.wilds ? stock : hand).splice(0, 1));
      stock.push(...reserve.splice(0, game.stock.length - stock.length));
    });
    return { waste, stock, reserve, hand };
  },

  isFree(view, place) {
    const { bank, game } = view;
    const isUncovered = place < game.tableau.length && bank.isUncovered(game, place);
    return isUncovered && keysLeft(view, place).length === 0;
  },

  placesOf({ game }, move) {
    if (move === "draw" || move === "wild") return [];
    const [card, slot] = move.split("@");
    return [slot ? Number(slot) : game.tableau.findIndex((other) => other === card)];
  },

  tap(view, place) {
    const { bank, game, cards } = view;
    const move = bank.legalMoves(game).find((legal) => this.placesOf(view, legal)[0] === place);
    return move ? { move } : { refusal: whyNoPlay(bank.rules, cards[place], game) };
  },

  drop(view, place, onto) {
    if (onto.includes("waste")) return this.tap(view, place);
    return { refusal: "To play a card, tap it or drop it on the waste." };
  },

  turn({ bank, game }) {
    if (bank.legalMoves(game).includes("draw")) return { move: "draw" };
    if (fullStock(bank.rules) === 0) return { refusal: "This game has no stock." };
    if (game.stock.length === 0) {
      const refusal = texts(
        "The stock is empty.",
        game.reserve?.length && "Uncover a plus card to add to it.",
        game.wilds && "You can still play a wild.",
      ).join(" ");
      return { refusal };
    }
    if (game.waste.length === 0) return { refusal: "Play any uncovered card first." };
    return { refusal: "You may draw only when no card can be played." };
  },

  moveInWords(view, move) {
    if (move === "wild") return "play a wild";
    const [place] = this.placesOf(view, move);
    return move === "draw" ? move : `play the ${cardName(view.cards[place])}`;
  },

  advice({ game }) {
    const top = game.waste.at(-1);
    if (!top || top === JOKER_CARD) return "Play any uncovered card.";
    return "Play a card one rank above or below the waste.";
  },

  rulesInWords(rules, cards) {
    const when = rules.draw === "stuck" ? "only when no card can be played" : "at any time";
    const hasStock = fullStock(rules) > 0;
    const counted = hasGoal(rules) ? "that the goal still needs" : "left on the table";
    const won = hasGoal(rules) ? "the goal is reached" : "the table is clear";
    return texts(
      "Tap an uncovered card, or drag it to the waste, when it is one rank above or below the " +
        "waste’s top card. Suits do not matter.",
      KINGS_AND_ACES[rules.level],
      cards.includes(JOKER_CARD) && "A joker goes on any card, and any card on a joker.",
      rules.waste === "empty" && "The waste starts empty: play any uncovered card first.",
      hasStock && `Tap the stock to draw, ${when}. You go through it once.`,
      ...specialCardsInWords(rules).full,
      `Your score is the number of cards ${counted}. Lower is better, and par is 0.`,
      hasStock && `Once ${won}, each card left in the stock scores −1.`,
      rules.points && pointsInWords(rules.points),
    );
  },
};

/** @param {Rules} rules @param {Card} card @param {Game} game */
function whyNoPlay({ level }, card, { waste }) {
  const top = waste[waste.length - 1];
  let why = "it must be one rank above or below";
  if (level === "strict" && top[0] === "K") why = "nothing goes on a king";
  else if (["AK", "KA"].includes(card[0] + top[0])) why = "kings and aces do not wrap";
  return `The ${cardName(card)} does not go on the ${cardName(top)}: ${why}.`;
}

/** @param {NonNullable<Rules["points"]>} pointsTable */
function pointsInWords({ run, peaks, draw, clear, stockLeft }) {
  const parts = texts(
    run.length > 0 && `the cards of a streak, which a draw ends, ${runInWords(run)}`,
    peaks.length > 0 && `the cards that cover no other, in turn, ${peaks.map(numeral).join(", ")}`,
    draw && `a draw, ${numeral(draw)}`,
    clear && `a win, ${numeral(clear)}`,
    stockLeft && `each card left in the stock after a win, ${numeral(stockLeft)}`,
  );
  return `Points: ${parts.join("; ") || "none"}.`;
}

/** Show how a streak's points continue, which is by the list's last difference.
 * @param {readonly number[]} run */
function runInWords(run) {
  const last = run[run.length - 1];
  return `${[...run, 2 * last - (run.at(-2) ?? last)].map(numeral).join(", ")} and so on`;
}
