// The adviser asks a Web Worker whether a game can be won, so that no search blocks the page.

import { byId } from "../common/dom.js";
import { gamesOf, movesOf, winningScore } from "../state/lines.js";

/** @type {Advice} */
const UNKNOWN = { canWin: null, move: null, movesBack: 0 };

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
    // On the solution's line there is nothing to search for, however large the deal.
    const solution = movesOf(bank, deal, deal.solution);
    const departure = moves.findIndex((move, made) => move !== solution[made]);
    if (departure < 0) {
      return onAdvice({ canWin: true, move: solution[moves.length] ?? null, movesBack: 0 });
    }
    const [games, target] = [gamesOf(bank, deal, moves), winningScore(deal)];
    this.#search({ rules: bank.rules, games, target, winnable: departure }, onAdvice);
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
