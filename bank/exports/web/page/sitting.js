// One sitting at a deal: each thing that the player can do with it, and what that redraws.

import { addressOf } from "./state/address.js";
import { byId, keepingFocus } from "./view/dom.js";
import { showHeading, showScores } from "./view/heading.js";
import { aimOf } from "./view/help.js";
import { goalOf } from "./state/lines.js";
import { lastingLink } from "./state/links.js";
import { lostNotice, resultNotice } from "./view/notices.js";
import { Session, Walkthrough } from "./state/session.js";
import { narrate, say, showNotice } from "./view/status.js";
import { settings } from "./state/storage.js";
import { showTools } from "./view/tools.js";
import { answerTap, viewOf } from "./view/placement.js";
import { counted, dealName, figure, resultInWords, texts, wasteInWords } from "./view/words.js";

export class Sitting {
  #table;
  #adviser;
  /** Undefined unless the solution is on show.
   * @type {Walkthrough | undefined} */
  #walkthrough;
  /** @type {Marks} */
  #marks = {};

  /** @param {Bank} bank @param {Deal} deal
   * @param {import("./view/table.js").Table} table @param {import("./state/adviser.js").Adviser} adviser */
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

  /** Take up another tab's moves, and say whether there were any. Each action starts with this,
   * as a tab that slept has heard nothing, and must not act on a game that has gone. */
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
    if (!this.catchUp()) this.#obey(answerTap(this.#view, target, this.#marks.chosen), target);
  }

  /** @param {number} place @param {(number | "waste")[]} onto */
  drop(place, onto) {
    if (!this.catchUp()) this.#obey(this.bank.family.drop(this.#view, place, onto), place);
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
    if (this.bank.score(this.session.game) <= goalOf(this.deal)) return say("The game is won.");
    say("Thinking…");
    this.#ask(({ canWin, move, wayBack }) => {
      if (canWin === false) return this.#warn(wayBack);
      if (!move) return say("Unknown: the search could not settle this position.");
      this.session.noteHelp();
      this.#mark({ hint: move });
      say(`Hint: ${this.bank.family.moveInWords(this.#view, move)}.`);
    });
  }

  /** From a dead end, go straight back to a position that can be won. */
  rewind() {
    say("Thinking…");
    this.#ask(({ wayBack }) =>
      wayBack ? this.#goBack(wayBack) : say("Unknown: the search could not find the way back."),
    );
  }

  async share() {
    const { bank, deal, session } = this;
    const link = addressOf(lastingLink(bank, deal));
    const result = resultInWords(session.result);
    const text = session.isOver ? `${bank.name}, ${dealName(deal)}: ${result}. ${link}` : link;
    try {
      await navigator.clipboard.writeText(text);
      say(session.isOver ? "Your result and the link are copied." : "The link is copied.");
    } catch {
      say(link); // Pages served over plain HTTP have no clipboard.
    }
  }

  /** @param {boolean} isOnShow */
  showSolution(isOnShow, isForPoints = false) {
    this.#walkthrough = isOnShow ? new Walkthrough(this.bank, this.deal, isForPoints) : undefined;
    if (isOnShow) this.session.noteHelp();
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
    this.#mark({});
    this.notify(undefined);
  }

  /** @param {Notice | undefined} notice */
  notify(notice) {
    this.#changing(() => showNotice(notice));
  }

  /** @param {Answer} answer @param {Target} target */
  #obey({ move, chosen, refusal, prompt }, target) {
    const walkthrough = this.#walkthrough;
    if (move && !walkthrough) return this.#play(move);
    if (move && move === walkthrough?.next) return this.stepSolution(1);
    this.#mark({ hint: this.#marks.hint, chosen: move ? undefined : chosen });
    if (move || refusal) this.#table.shake(target);
    if (move) say(`The solution goes another way. ${this.#commentary()}`);
    else say(refusal ?? prompt ?? this.#commentary());
  }

  /** @param {Move} move */
  #play(move) {
    const { warn } = settings();
    if (warn) this.session.noteHelp(); // To hear no warning tells the player something too.
    this.session.play(move);
    this.#redraw();
    if (warn && !this.session.isOver) {
      this.#ask(({ canWin, wayBack }) => canWin === false && this.#warn(wayBack));
    }
  }

  /** @param {(advice: Advice) => void} onAdvice */
  #ask(onAdvice) {
    this.#adviser.ask(this.bank, this.deal, this.session.moves, (advice) => {
      if (!this.catchUp()) onAdvice(advice);
    });
  }

  /** @param {number} wayBack */
  #warn(wayBack) {
    this.session.noteHelp();
    this.notify(lostNotice(this.deal, wayBack, () => this.catchUp() || this.#goBack(wayBack)));
  }

  /** @param {number} wayBack */
  #goBack(wayBack) {
    this.session.noteHelp();
    this.session.goBackTo(this.session.moves.length - wayBack);
    this.#redraw();
    say(`You went back ${counted(wayBack, "move")}. From here it can be done.`);
  }

  /** @param {Marks} marks */
  #mark(marks) {
    this.#marks = marks;
    this.#table.show(this.#view, marks);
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
    this.#changing(() => {
      showHeading(bank, deal);
      showScores(view, deal, session.progress);
      showNotice(hasResult ? resultNotice(session, actions) : undefined);
      showTools(session, this.#walkthrough);
      byId("fanfare").toggleAttribute("hidden", !hasResult || bank.score(view.game) > 0);
      this.#mark({ hint: this.#walkthrough?.next });
    });
    say(this.#commentary());
    const points = view.game.points !== undefined && `Points ${figure(view.game.points)}.`;
    const score = `Score ${figure(bank.score(view.game))}.`;
    narrate(texts(`${wasteInWords(view.game)}.`, score, points).join(" "));
  }

  /** Never a button of the notice: a key that was playing cards would go on to press it.
   * @param {() => void} change */
  #changing(change) {
    const heir = (/** @type {Element} */ gone) => {
      if (this.inSolution) return byId("step-on");
      if (gone.closest("#solution-tools")) return byId("show-solution");
      if (this.session.isOver) return byId("status");
      return this.#table.controlNear(gone) ?? this.#table.controls()[0] ?? byId("status");
    };
    keepingFocus(change, heir);
  }

  /** What there is to say when nothing else is. */
  #commentary() {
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
      ? `${figure(view.game.points ?? 0)} points`
      : `A score of ${figure(bank.score(view.game))}`;
    return `${reached}, in ${counted(length, "move")}.`;
  }
}
