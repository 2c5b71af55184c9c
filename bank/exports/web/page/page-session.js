// One sitting at a deal: the player's own game, and the solution while it is on show.

import { legalMoves, newGame, play, score } from "../engine/module.js";
import { progressOf, saveProgress } from "./page-progress.js";

export class Session {
  #ownMoves;
  /** Null unless the solution is on show. */
  #solutionMoves = null;

  constructor(deal) {
    this.deal = deal;
    this.#ownMoves = restoredMoves(deal);
  }

  get inSolution() {
    return this.#solutionMoves !== null;
  }

  get moves() {
    return this.#solutionMoves ?? this.#ownMoves;
  }

  get game() {
    return this.moves.reduce(play, newGame(this.deal.cards));
  }

  /** The solution's next move, while it is on show and has one. */
  get hint() {
    const card = this.inSolution ? this.deal.solution[this.moves.length] : undefined;
    return card && card === this.game.stock[0] ? "draw" : card;
  }

  get isOver() {
    return !this.inSolution && legalMoves(this.game).length === 0;
  }

  /** Make a move if it is allowed, and say whether it was. */
  tryMove(move) {
    const allowed = this.inSolution ? [this.hint] : legalMoves(this.game);
    if (!move || !allowed.includes(move)) return false;
    this.moves.push(move);
    this.#save();
    return true;
  }

  takeBack(howMany) {
    this.moves.splice(-howMany);
    this.#save();
  }

  showSolution(show) {
    this.#solutionMoves = show ? [] : null;
  }

  #save() {
    if (this.inSolution) return;
    let { record } = progressOf(this.deal);
    if (this.isOver) record = Math.min(record ?? Infinity, score(this.game));
    saveProgress(this.deal, { moves: this.moves, record });
  }
}

function restoredMoves(deal) {
  const { moves } = progressOf(deal);
  try {
    moves.reduce(play, newGame(deal.cards));
    return moves;
  } catch {
    return []; // They were saved under other rules of the same name.
  }
}
