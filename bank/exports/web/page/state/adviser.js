// Asks a worker whether a game can be won, so that no search ever holds up the page.

import { byId } from "../view/dom.js";
import { gamesOf, goalOf, movesOf } from "./lines.js";

/** @type {Advice} */
const UNKNOWN = { canWin: null, move: null, wayBack: 0 };

export class Adviser {
  /** @type {Worker | null} */
  #worker = null;
  #isBusy = false;
  #script = URL.createObjectURL(
    new Blob([`${byId("engine").textContent}\n${byId("worker").textContent}`], {
      type: "text/javascript",
    }),
  );

  /** `onAdvice` is not called if another question or `cancel` comes first.
   * @param {Bank} bank @param {Deal} deal @param {readonly Move[]} moves
   * @param {(advice: Advice) => void} onAdvice */
  ask(bank, deal, moves, onAdvice) {
    this.cancel();
    // On the solution's line there is nothing to search for, however large the deal.
    const solution = movesOf(bank, deal, deal.solution);
    const departure = moves.findIndex((move, made) => move !== solution[made]);
    if (departure < 0) {
      return onAdvice({ canWin: true, move: solution[moves.length] ?? null, wayBack: 0 });
    }
    const games = gamesOf(bank, deal, moves);
    this.#search({ rules: bank.rules, games, target: goalOf(deal), winnable: departure }, onAdvice);
  }

  /** A search cannot be interrupted, but its worker can be ended. */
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
