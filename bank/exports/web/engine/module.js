import { count, epoch, lastDay, rules, source } from "./bank-data.js";
import { dealAt, dealOn } from "./deals.js";
import { isFaceUp, isUncovered, legalMoves, newGame, play, score } from "./game.js";
import { shuffle } from "./shuffle.js";

export {
  rules, source, count, epoch, lastDay,
  shuffle, dealAt, dealOn,
  newGame, isUncovered, isFaceUp, legalMoves, play, score,
};
