// A Session is the player's own game of one deal, and a Walkthrough steps through a solution.

import { gamesOf, isOver, movesOf } from "./lines.js";
import { progressOf, resultOf, saveProgress } from "./progress.js";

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

  /** Return the result as it stood when the game ended, whatever help came after that.
   * @returns {Result} */
  get result() {
    const { result, best } = this.progress;
    const score = this.bank.score(this.game);
    // Earlier releases stored only the best result.
    return [result, best].find((each) => each?.score === score) ?? resultOf(score, this.progress);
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
    const game = this.bank.play(this.game, move);
    const ends = isOver(this.bank, this.deal, game);
    const result = ends ? resultOf(this.bank.score(game), this.progress) : null;
    this.#save({ moves: [...this.moves, move], result });
  }

  /** @param {number} count */
  takeBack(count) {
    this.#save({ moves: this.moves.slice(0, -count), undos: this.progress.undos + count });
  }

  restart() {
    if (this.moves.length === 0) return;
    this.#save({ moves: [], restarted: this.moves, attempts: this.progress.attempts + 1 });
  }

  undoRestart() {
    const { restarted, attempts } = this.progress;
    this.#save({ moves: restarted, restarted: [], attempts: Math.max(attempts - 1, 1) });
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

  /** @param {Bank} bank @param {Deal} deal @param {SolutionKind} kind */
  constructor(bank, deal, kind) {
    const forPoints = deal.pointsSolution ? "pointsSolution" : "foundPointsSolution";
    /** @type {SolutionKind[]} */
    const offered = ["fairSolution", "solution", forPoints];
    const kinds = offered.filter((each) => deal[each]);
    this.kind = kind;
    /** The player can switch to this kind, which is the same if the deal has no other. */
    this.nextKind = kinds[(kinds.indexOf(kind) + 1) % kinds.length];
    this.#line = movesOf(bank, deal, deal[kind]);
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
