// The controller of the deal on the table takes the player's actions, and updates the views.

import { byId, keepingFocus } from "./common/dom.js";
import { effectsInWords, goalInWords } from "./common/special-cards.js";
import { numeral, plural, texts, wasteInWords } from "./common/words.js";
import { closestLine, winningScore } from "./state/lines.js";
import { announceResult, playedGame } from "./state/results.js";
import { Session, Walkthrough } from "./state/session.js";
import { settings } from "./state/storage.js";
import { copyText } from "./view/clipboard.js";
import { showHeader, showScores } from "./view/header.js";
import { introduction } from "./view/help.js";
import { lostNotice, resultNotice, reviewNotice, startNotice } from "./view/notices.js";
import { shareText } from "./view/result-text.js";
import { narrate, say, showBusy, showNotice } from "./view/status.js";
import { interpretDrop, interpretTap, viewOf } from "./view/table/placement.js";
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
  /** Whether a move has been undone since the last restart. */
  #hasUndone = false;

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
    if (!this.catchUp()) this.#apply(interpretDrop(this.#view, place, onto), place);
  }

  /** Take back a move, or a restart. A run of undos stops at the start, and asks to go further. */
  undo() {
    if (this.catchUp()) return;
    if (!this.session.canUndo) return say("There is nothing to undo.");
    if (this.session.moves.length > 0) return this.#takeBack(1);
    if (this.#hasUndone) this.notify(startNotice(() => this.catchUp() || this.#undoRestart()));
    else this.#undoRestart();
  }

  restart() {
    if (this.catchUp()) return;
    if (this.session.moves.length === 0) return say("This is the start of the game.");
    this.session.restart();
    this.#hasUndone = false;
    this.#redraw();
    say("Restarted. Undo brings your game back.");
  }

  hint() {
    if (this.catchUp()) return;
    if (this.session.result.score <= winningScore(this.deal)) return say("The game is won.");
    this.#think(({ move, isFair, mistake }) => {
      if (mistake) return this.#warn(mistake);
      if (!move) return say("Unknown: the search could not settle this position.");
      this.session.noteHelp();
      this.#highlight({ hint: move });
      const words = this.bank.family.moveInWords(this.#view, move);
      say(`Hint${isFair ? ", by the odds" : ""}: ${words}.`);
    });
  }

  async share() {
    const { isOver } = this.session;
    if (!(await copyText(shareText(this.session)))) return;
    say(isOver ? "Your result and the link are copied." : "The link is copied.");
  }

  /** @param {(message: string) => void} report */
  async copyGame(report = say) {
    const text = JSON.stringify(playedGame(this.session));
    if (await copyText(text)) report("The game is copied, for golfsolve review.");
  }

  /** Open or close the solution. It is the fair one while the player has kept to that.
   * @param {boolean} isOpen */
  showSolution(isOpen) {
    const { moves } = this.session;
    const { isFair, followed } = closestLine(this.bank, this.deal, moves);
    const kind = isFair && followed === moves.length ? "fairSolution" : "solution";
    this.#walkthrough = isOpen ? new Walkthrough(this.bank, this.deal, kind) : undefined;
    if (isOpen) this.session.noteHelp();
    this.#redraw();
  }

  switchSolution() {
    this.#walkthrough &&= new Walkthrough(this.bank, this.deal, this.#walkthrough.nextKind);
    this.#redraw();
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

  /** Replace the notice, and stop any search that one of its buttons began.
   * @param {Notice | undefined} notice */
  notify(notice) {
    this.#adviser.cancel();
    this.#keepingFocus(() => showNotice(notice));
  }

  /** @param {Outcome} outcome @param {Target} target */
  #apply({ move, chosen, refusal, prompt }, target) {
    const walkthrough = this.#walkthrough;
    if (move && !walkthrough) return this.#play(move);
    if (move && move === walkthrough?.next) return this.stepSolution(1);
    this.#highlight({ hint: this.#highlights.hint, chosen: move ? undefined : chosen });
    if (move || refusal) this.#table.refuse(target);
    if (move) say(`The solution goes another way. ${this.#defaultMessage()}`);
    else say(refusal ?? prompt ?? this.#defaultMessage());
  }

  /** @param {Move} move */
  #play(move) {
    const { warn } = settings();
    if (warn) this.session.noteHelp(); // To hear no warning tells the player something too.
    const before = this.#view;
    this.session.play(move);
    this.#redraw();
    if (this.session.isOver) return announceResult(this.session);
    say(effectsInWords(before, this.#view));
    if (warn) this.#ask(({ mistake }) => mistake && this.#warn(mistake));
  }

  /** @param {number} count */
  #takeBack(count) {
    this.session.takeBack(count);
    this.#hasUndone = true;
    this.#redraw();
  }

  #undoRestart() {
    this.session.undoRestart();
    this.#redraw();
    say("You are back in the game that you restarted.");
  }

  /** @param {(advice: Advice) => void} onAdvice */
  #ask(onAdvice) {
    this.#adviser.ask(this.bank, this.deal, this.session.moves, (advice) => {
      if (!this.catchUp()) onAdvice(advice);
    });
  }

  /** Ask the adviser on the player's behalf, and show that the page is waiting for it.
   * @param {(advice: Advice) => void} onAdvice */
  #think(onAdvice) {
    showBusy(true);
    this.#ask((advice) => {
      showBusy(false);
      onAdvice(advice);
    });
  }

  /** @param {(mistake: Mistake) => void} onFound */
  #findMistake(onFound) {
    this.#think(({ mistake }) =>
      mistake ? onFound(mistake) : say("Unknown: the search could not find the way back."),
    );
  }

  /** @param {Mistake} mistake */
  #warn(mistake) {
    const movesBack = this.session.moves.length - mistake.index;
    this.session.noteHelp();
    this.notify(lostNotice(this.deal, movesBack, () => this.#rewind(mistake)));
  }

  /** @param {Mistake} mistake */
  #review(mistake) {
    const actions = {
      copyGame: () => this.copyGame(),
      restart: () => this.restart(),
      rewind: () => this.#rewind(mistake),
    };
    this.session.noteHelp();
    this.notify(reviewNotice(this.session, mistake, actions));
  }

  /** Go back to the last position that can be won.
   * @param {Mistake} mistake */
  #rewind(mistake) {
    if (this.catchUp()) return;
    const movesBack = this.session.moves.length - mistake.index;
    this.session.noteHelp();
    this.#takeBack(movesBack);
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
      review: () => this.#findMistake((mistake) => this.#review(mistake)),
      rewind: () => this.#findMistake((mistake) => this.#rewind(mistake)),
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
    const goal = goalInWords(view);
    narrate(texts(`${wasteInWords(view.game)}.`, goal && `${goal}.`, score, points).join(" "));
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
      return isStart ? introduction(view, deal) : "";
    }
    const { next, moves, length, kind } = this.#walkthrough;
    const label = kind === "fairSolution" ? "With no peeking, move" : "Move";
    const step = `${label} ${moves.length + 1} of ${length}`;
    if (next) return `${step}: ${bank.family.moveInWords(view, next)}.`;
    const reached = kind === "pointsSolution" || kind === "foundPointsSolution"
      ? `${numeral(view.game.points ?? 0)} points`
      : `A score of ${numeral(bank.score(view.game))}`;
    return `${reached}, in ${plural(length, "move")}.`;
  }
}
