// Ties the page together: each thing that the player can do, and what it redraws.

import { isUncovered, score } from "../engine/module.js";
import { followLink, linkTo, suggestDeal } from "./page-catalog.js";
import { byId, onPress } from "./page-dom.js";
import { enableDragging } from "./page-drag.js";
import { enableKeys, stepFocus } from "./page-keys.js";
import {
  hideNotice, narrate, say, showDeal, showNoDeal, showOutcome, showRules, showState,
} from "./page-panels.js";
import { Picker } from "./page-picker.js";
import { Session } from "./page-session.js";
import { Table } from "./page-table.js";
import { counted, moveInWords, refusal, signed, wasteInWords } from "./page-words.js";

const table = new Table(byId("table"), attempt);
const picker = new Picker();
/** Null while the link names no deal. */
let session = null;

function openLink() {
  const { deal, reason } = followLink(location.hash);
  session = deal ? new Session(deal) : null;
  showDeal(deal);
  table.deal(deal?.cards, session?.game);
  if (session) return redraw();
  say("");
  showState(null);
  showNoDeal(reason);
}

function redraw() {
  const { game, hint } = session;
  table.show(game, hint);
  showState(session);
  say(session.inSolution ? solutionStep() : openingAdvice());
  narrate(`${wasteInWords(game.waste)}. Score ${signed(score(game))}.`);
  if (session.isOver) showOutcome(session, suggestDeal(picker.tier, session.deal));
  else hideNotice();
}

function openingAdvice() {
  if (session.moves.length > 0 || session.isOver) return "";
  if (session.game.waste.length === 0) return "Start with any uncovered card.";
  return "Play a card one rank above or below the waste.";
}

function solutionStep() {
  const { deal, hint, moves } = session;
  const { length } = deal.solution;
  if (hint) return `Move ${moves.length + 1} of ${length}: ${moveInWords(hint)}.`;
  return `The best score, ${signed(deal.bestScore)}, in ${counted(length, "move")}.`;
}

function attempt(move) {
  if (session.tryMove(move)) return redraw();
  table.shake(move);
  if (session.inSolution) return;
  const { game } = session;
  say(refusal(game, move, !isUncovered(game, game.tableau.indexOf(move))));
}

function takeBack(howMany) {
  session.takeBack(howMany);
  redraw();
}

function showSolution(show) {
  session.showSolution(show);
  redraw();
  byId(show ? "step-on" : "show-solution").focus();
}

async function share() {
  const link = new URL(linkTo(session.deal), location.href).href;
  try {
    await navigator.clipboard.writeText(link);
    say("The link to this deal is copied.");
  } catch {
    say(link); // Pages served over plain HTTP have no clipboard.
  }
}

const undo = () => takeBack(1);
const restart = () => takeBack(Infinity);
const stepOn = () => attempt(session.hint);
const openPicker = () => picker.open(session?.deal);

const BUTTONS = {
  undo,
  restart,
  share,
  retry: restart,
  choose: openPicker,
  "show-deals": openPicker,
  "show-help": () => byId("help").showModal(),
  "show-solution": () => showSolution(true),
  "hide-solution": () => showSolution(false),
  "step-back": undo,
  "step-on": stepOn,
};
const GAME_KEYS = {
  arrowleft: () => stepFocus(table.controls(), -1),
  arrowright: () => stepFocus(table.controls(), 1),
  d: () => attempt("draw"),
  u: undo,
};
const SOLUTION_KEYS = { arrowleft: undo, arrowright: stepOn, escape: () => showSolution(false) };

for (const [id, action] of Object.entries(BUTTONS)) onPress(id, action);
enableKeys(() => (!session ? {} : session.inSolution ? SOLUTION_KEYS : GAME_KEYS));
enableDragging(byId("table"), () => table.wasteBox(), (card) => attempt(table.cardOf(card)));
addEventListener("hashchange", openLink);
showRules();
openLink();
