// The adviser asks a Web Worker whether a game can be won, so that no search blocks the page.

import { byId } from "../common/dom.js";
import { closestLine, gamesOf, winningScore } from "../state/lines.js";

/** @type {Advice} */
const UNKNOWN = { canWin: null, move: null };

export class Adviser {
  /** @type {Worker | null} */
  #worker = null;
  #isBusy = false;
  #script = URL.createObjectURL(
    new Blob([`${byId("engine").textContent}\n${byId("worker").textContent}`], {
      type: "text/javascript",
    }),
  );

  /** Ask about a game. `onAdvice` is not called if another question or `cancel` comes first.
   * @param {Bank} bank @param {Deal} deal @param {readonly Move[]} moves
   * @param {(advice: Advice) => void} onAdvice */
  ask(bank, deal, moves, onAdvice) {
    this.cancel();
    // On a stored line there is nothing to search for, however large the deal.
    const { line, followed, isFair } = closestLine(bank, deal, moves);
    const move = line[followed] ?? null;
    if (followed === moves.length) return onAdvice({ canWin: true, move, isFair });
    const [games, target] = [gamesOf(bank, deal, moves), winningScore(deal)];
    this.#search({ rules: bank.rules, games, target, known: { index: followed, move } }, onAdvice);
  }

  /** Stop any search. It cannot be interrupted, so its worker is terminated. */
  cancel() {
    if (!this.#isBusy) return;
    this.#worker?.terminate();
    this.#worker = null;
    this.#isBusy = false;
  }

  /** @param {Question} question @param {(advice: Advice) => void} onAdvice */
  #search(question, onAdvice) {
    try {
      this.#worker ??= new Worker(this.#script);
    } catch {
      return onAdvice(UNKNOWN); // The page's host may forbid workers.
    }
    const worker = this.#worker;
    this.#isBusy = true;
    worker.onmessage = ({ data }) => {
      if (worker !== this.#worker) return;
      this.#isBusy = false;
      onAdvice(data);
    };
    worker.onerror = () => {
      if (worker !== this.#worker) return;
      this.cancel();
      onAdvice(UNKNOWN);
    };
    worker.postMessage(question);
  }
}
