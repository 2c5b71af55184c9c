// A Session is the player's own game of one deal, and a Walkthrough steps through a solution.

import { gamesOf, isOver, movesOf } from "./lines.js";
import { progressOf, saveProgress } from "./progress.js";

export class Session {
  /** @param {Bank} bank @param {Deal} deal */
  constructor(bank, deal) {
    this.bank = bank;
    this.deal = deal;
    this.progress = progressOf(bank, deal);
    if (this.isOver) this.#save({}); // A deal may be over before its first move.
  }

  get moves() {
    return this.progress.moves;
  }

  get game() {
    return gamesOf(this.bank, this.deal, this.moves)[this.moves.length];
  }

  get isOver() {
    return isOver(this.bank, this.deal, this.game);
  }

  /** Return the result. A look at the solution after the game does not make it "with help".
   * @returns {Result} */
  get result() {
    const { best, helped } = this.progress;
    const score = this.bank.score(this.game);
    return best?.score === score ? best : { score, helped };
  }

  get canUndo() {
    return this.moves.length > 0 || this.progress.restarted.length > 0;
  }

  /** Load what another tab has stored, and tell whether that changed the game. */
  catchUp() {
    const before = this.moves.join();
    this.progress = progressOf(this.bank, this.deal);
    return this.moves.join() !== before;
  }

  /** @param {Move} move */
  play(move) {
    this.#save({ moves: [...this.moves, move] });
  }

  /** Take back a move or, from the start, the last restart. */
  undo() {
    if (this.moves.length > 0) this.goBackTo(this.moves.length - 1);
    else this.#save({ moves: this.progress.restarted, restarted: [] });
  }

  /** @param {number} length */
  goBackTo(length) {
    this.#save({ moves: this.moves.slice(0, length) });
  }

  restart() {
    if (this.moves.length > 0) this.#save({ moves: [], restarted: this.moves });
  }

  /** Record that help was used. A restart keeps the record, since the player does not forget. */
  noteHelp() {
    this.#save({ helped: true });
  }

  /** @param {Partial<Progress>} changes */
  #save(changes) {
    this.progress = saveProgress(this.bank, this.deal, changes);
  }
}

export class Walkthrough {
  #line;
  #made = 0;

  /** @param {Bank} bank @param {Deal} deal @param {boolean} isForPoints */
  constructor(bank, deal, isForPoints) {
    this.isForPoints = isForPoints;
    this.#line = movesOf(bank, deal, isForPoints ? deal.pointsSolution : deal.solution);
  }

  get length() {
    return this.#line.length;
  }

  get moves() {
    return this.#line.slice(0, this.#made);
  }

  /** The solution's next move is undefined at its end. */
  get next() {
    return this.#line.at(this.#made);
  }

  /** @param {1 | -1} step */
  step(step) {
    this.#made = Math.min(Math.max(this.#made + step, 0), this.length);
  }
}
