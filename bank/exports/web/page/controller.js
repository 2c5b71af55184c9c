// The controller of the deal on the table takes the player's actions, and updates the views.

import { byId, keepingFocus } from "./common/dom.js";
import { dealName, numeral, plural, resultInWords, texts, wasteInWords } from "./common/words.js";
import { winningScore } from "./state/lines.js";
import { permalink } from "./state/links.js";
import { addressOf } from "./state/navigation.js";
import { Session, Walkthrough } from "./state/session.js";
import { settings } from "./state/storage.js";
import { showHeader, showScores } from "./view/header.js";
import { aimOf } from "./view/help.js";
import { lostNotice, resultNotice } from "./view/notices.js";
import { narrate, say, showNotice } from "./view/status.js";
import { interpretTap, viewOf } from "./view/table/placement.js";
import { showToolbar } from "./view/toolbar.js";

/** @typedef {import("./hints/adviser.js").Adviser} Adviser */
/** @typedef {import("./view/table/table.js").CardTable} CardTable */

export class DealController {
  #table;
  #adviser;
  /** This is undefined unless the solution is shown.
   * @type {Walkthrough | undefined} */
  #walkthrough;
  /** @type {Highlights} */
  #highlights = {};

  /** @param {Bank} bank @param {Deal} deal
   * @param {CardTable} table @param {Adviser} adviser */
  constructor(bank, deal, table, adviser) {
    this.bank = bank;
    this.deal = deal;
    this.session = new Session(bank, deal);
    this.#table = table;
    this.#adviser = adviser;
    table.deal(this.#view);
    this.#redraw();
  }

  get inSolution() {
    return this.#walkthrough !== undefined;
  }

  get #view() {
    return viewOf(this.bank, this.deal, (this.#walkthrough ?? this.session).moves);
  }

  /**
   * Load any moves made in another tab, and tell whether there were some. Every action starts with
   * this, since a tab that slept has missed the `storage` events.
   */
  catchUp() {
    const hasMoved = this.session.catchUp();
    showScores(this.#view, this.deal, this.session.progress);
    if (!hasMoved || this.inSolution) return false;
    this.#redraw();
    say("This game went on in another tab.");
    return true;
  }

  /** @param {Target} target */
  tap(target) {
    if (this.catchUp()) return;
    this.#apply(interpretTap(this.#view, target, this.#highlights.chosen), target);
  }

  /** @param {number} place @param {(number | "waste")[]} onto */
  drop(place, onto) {
    if (!this.catchUp()) this.#apply(this.bank.family.drop(this.#view, place, onto), place);
  }

  undo() {
    if (this.catchUp()) return;
    if (!this.session.canUndo) return say("There is nothing to undo.");
    const undoesRestart = this.session.moves.length === 0;
    this.session.undo();
    this.#redraw();
    if (undoesRestart) say("You are back in the game that you restarted.");
  }

  restart() {
    if (this.catchUp()) return;
    if (this.session.moves.length === 0) return say("This is the start of the game.");
    this.session.restart();
    this.#redraw();
    say("Restarted. Undo brings your game back.");
  }

  hint() {
    if (this.catchUp()) return;
    if (this.session.result.score <= winningScore(this.deal)) return say("The game is won.");
    say("Thinking…");
    this.#ask(({ canWin, move, movesBack }) => {
      if (canWin === false) return this.#warn(movesBack);
      if (!move) return say("Unknown: the search could not settle this position.");
      this.session.noteHelp();
      this.#highlight({ hint: move });
      say(`Hint: ${this.bank.family.moveInWords(this.#view, move)}.`);
    });
  }

  /** From a dead end, go straight back to a position that can be won. */
  rewind() {
    say("Thinking…");
    this.#ask(({ movesBack }) =>
      movesBack ? this.#goBack(movesBack) : say("Unknown: the search could not find the way back."),
    );
  }

  async share() {
    const { bank, deal, session } = this;
    const link = addressOf(permalink(bank, deal));
    const result = resultInWords(session.result);
    const text = session.isOver ? `${bank.name}, ${dealName(deal)}: ${result}. ${link}` : link;
    try {
      await navigator.clipboard.writeText(text);
      say(session.isOver ? "Your result and the link are copied." : "The link is copied.");
    } catch {
      say(link); // Pages served over plain HTTP have no clipboard.
    }
  }

  /** @param {boolean} isOpen */
  showSolution(isOpen, isForPoints = false) {
    this.#walkthrough = isOpen ? new Walkthrough(this.bank, this.deal, isForPoints) : undefined;
    if (isOpen) this.session.noteHelp();
    this.#redraw();
  }

  switchSolution() {
    this.showSolution(true, !this.#walkthrough?.isForPoints);
  }

  /** @param {1 | -1} step */
  stepSolution(step) {
    this.#walkthrough?.step(step);
    this.#redraw();
  }

  /** Put back a chosen card, and close the notice. */
  dismiss() {
    this.#highlight({});
    this.notify(undefined);
  }

  /** @param {Notice | undefined} notice */
  notify(notice) {
    this.#keepingFocus(() => showNotice(notice));
  }

  /** @param {Outcome} answer @param {Target} target */
  #apply({ move, chosen, refusal, prompt }, target) {
    const walkthrough = this.#walkthrough;
    if (move && !walkthrough) return this.#play(move);
    if (move && move === walkthrough?.next) return this.stepSolution(1);
    this.#highlight({ hint: this.#highlights.hint, chosen: move ? undefined : chosen });
    if (move || refusal) this.#table.shake(target);
    if (move) say(`The solution goes another way. ${this.#defaultMessage()}`);
    else say(refusal ?? prompt ?? this.#defaultMessage());
  }

  /** @param {Move} move */
  #play(move) {
    const { warn } = settings();
    if (warn) this.session.noteHelp(); // To hear no warning tells the player something too.
    this.session.play(move);
    this.#redraw();
    if (warn && !this.session.isOver) {
      this.#ask(({ canWin, movesBack }) => canWin === false && this.#warn(movesBack));
    }
  }

  /** @param {(advice: Advice) => void} onAdvice */
  #ask(onAdvice) {
    this.#adviser.ask(this.bank, this.deal, this.session.moves, (advice) => {
      if (!this.catchUp()) onAdvice(advice);
    });
  }

  /** @param {number} movesBack */
  #warn(movesBack) {
    this.session.noteHelp();
    this.notify(lostNotice(this.deal, movesBack, () => this.catchUp() || this.#goBack(movesBack)));
  }

  /** @param {number} movesBack */
  #goBack(movesBack) {
    this.session.noteHelp();
    this.session.goBackTo(this.session.moves.length - movesBack);
    this.#redraw();
    say(`You went back ${plural(movesBack, "move")}. From here it can be done.`);
  }

  /** @param {Highlights} highlights */
  #highlight(highlights) {
    this.#highlights = highlights;
    this.#table.show(this.#view, highlights);
  }

  #redraw() {
    const { bank, deal, session } = this;
    const view = this.#view;
    const actions = {
      restart: () => this.restart(),
      rewind: () => this.rewind(),
      share: () => this.share(),
    };
    const hasResult = session.isOver && !this.inSolution;
    this.#adviser.cancel();
    this.#keepingFocus(() => {
      showHeader(bank, deal);
      showScores(view, deal, session.progress);
      showNotice(hasResult ? resultNotice(session, actions) : undefined);
      showToolbar(session, this.#walkthrough);
      byId("fanfare").toggleAttribute("hidden", !hasResult || bank.score(view.game) > 0);
      this.#highlight({ hint: this.#walkthrough?.next });
    });
    say(this.#defaultMessage());
    const points = view.game.points !== undefined && `Points ${numeral(view.game.points)}.`;
    const score = `Score ${numeral(bank.score(view.game))}.`;
    narrate(texts(`${wasteInWords(view.game)}.`, score, points).join(" "));
  }

  /** Apply a change, and move the focus if its element disappears. The focus never goes to a
   * notice's button, which a key that was playing cards would go on to press.
   * @param {() => void} change */
  #keepingFocus(change) {
    const fallback = (/** @type {Element} */ gone) => {
      if (this.inSolution) return byId("step-on");
      if (gone.closest("#solution-tools")) return byId("show-solution");
      if (this.session.isOver) return byId("status");
      return this.#table.controlNear(gone) ?? this.#table.controls()[0] ?? byId("status");
    };
    keepingFocus(change, fallback);
  }

  /** Return the status line's default text. */
  #defaultMessage() {
    const { bank, deal, session } = this;
    const view = this.#view;
    if (!this.#walkthrough) {
      const isStart = session.moves.length === 0 && !session.isOver;
      return isStart ? `${aimOf(bank, deal)}. ${bank.family.advice(view)}` : "";
    }
    const { next, moves, length, isForPoints } = this.#walkthrough;
    const step = `Move ${moves.length + 1} of ${length}`;
    if (next) return `${step}: ${bank.family.moveInWords(view, next)}.`;
    const reached = isForPoints
      ? `${numeral(view.game.points ?? 0)} points`
      : `A score of ${numeral(bank.score(view.game))}`;
    return `${reached}, in ${plural(length, "move")}.`;
  }
}
