// This is the page's entry point. The address decides what is shown, and each control gets its
// action here.

import { byId, dialogById, keepingFocus, setAvailable } from "./common/dom.js";
import { DealController } from "./controller.js";
import { Adviser } from "./hints/adviser.js";
import { enableKeys, stepFocus } from "./input/keys.js";
import { ignoreStrayClicks } from "./input/stray-presses.js";
import { BANKS } from "./state/banks.js";
import { availableCount, isOutOfDate, todaysDeal } from "./state/catalog.js";
import { onNewDay, today } from "./state/clock.js";
import { followLink, permalink } from "./state/links.js";
import { amendEntry, closeOverlay, entryState, onVisit, openOverlay } from "./state/navigation.js";
import { Session } from "./state/session.js";
import { tryStorage } from "./state/storage.js";
import { showHeader } from "./view/header.js";
import { fillHelp } from "./view/help.js";
import { newDayNotice, noDealNotice } from "./view/notices.js";
import { fillPicker } from "./view/picker.js";
import { fillStatistics, loadBackup, saveBackup } from "./view/statistics.js";
import { say, showNotice } from "./view/status.js";
import { CardTable } from "./view/table/table.js";
import { showToolbar } from "./view/toolbar.js";

const DIALOGS = ["picker", "help", "statistics"].map(dialogById);

const adviser = new Adviser();
const table = new CardTable(
  (target) => controller?.tap(target),
  (place, onto) => controller?.drop(place, onto),
);
let shownLink = location.hash;
let shownBank = BANKS[0];
/** The page has yet to offer the deal of any later day than this. */
let offeredDay = today();
/** This is undefined while the address leads to no deal.
 * @type {DealController | undefined} */
let controller;

const destinationNow = () => followLink(location.hash, entryState().index);

function followAddress(isByLink = false) {
  const destination = destinationNow();
  const overtaken = isByLink ? undefined : gameOvertakenByMidnight(destination);
  const fallback = () => (!controller?.session.isOver && table.controls()[0]) || byId("status");
  keepingFocus(() => {
    showDestination(overtaken ?? destination);
    showOverlay();
  }, fallback);
  if (!entryState().overlay) {
    if (overtaken) amendEntry({}, permalink(overtaken.bank, overtaken.deal));
    if (offeredDay !== today() && !isByLink) offerNewDay();
    offeredDay = today();
  }
  shownLink = location.hash;
}

/** Return the controller of a game that midnight has overtaken. An untouched deal gives way to the
 * new day's, but a game in progress is never taken from its player.
 * @param {Destination} destination */
function gameOvertakenByMidnight({ deal }) {
  if (!controller || location.hash !== shownLink) return undefined;
  const isTouched = controller.session.moves.length > 0 || controller.inSolution;
  return isTouched && deal?.date !== controller.deal.date ? controller : undefined;
}

function offerNewDay() {
  const daily = shownBank.practiceFor ?? shownBank;
  if (controller?.deal.date === today() || !(todaysDeal(daily) || isOutOfDate(daily))) return;
  controller?.notify(newDayNotice(shownBank));
}

/** @param {Destination} destination */
function showDestination(destination) {
  const { bank, deal } = destination;
  shownBank = bank;
  document.body.classList.toggle("no-deal", !deal);
  setAvailable(byId("show-deals"), availableCount(bank) > 0);
  showHeader(bank, deal);
  if (deal) {
    if (!bank.epoch) amendEntry({ index: deal.index });
    const isOnTable = controller?.bank === bank && controller.deal.index === deal.index;
    if (!isOnTable) controller = new DealController(bank, deal, table, adviser);
    return;
  }
  controller = undefined;
  adviser.cancel();
  table.deal();
  showToolbar();
  showNotice(noDealNotice(destination));
}

function showOverlay() {
  // After a reload the same link may lead to another deal, whose solution nobody asked to see.
  if (entryState().overlay === "solution" && entryState().cards !== cardsOnTable()) {
    amendEntry({ overlay: undefined });
  }
  const { overlay } = entryState();
  if (overlay === "picker" && availableCount(shownBank) === 0) return closeOverlay();
  fillDialog();
  dialogById("copy").close();
  for (const dialog of DIALOGS) {
    if (dialog.id !== overlay) dialog.close();
    else if (!dialog.open) dialog.showModal();
  }
  const wantsSolution = overlay === "solution";
  if (controller && controller.inSolution !== wantsSolution) controller.showSolution(wantsSolution);
}

const cardsOnTable = () => controller?.deal.cards.join(" ");

function fillDialog(isRefresh = false) {
  const { overlay } = entryState();
  if (overlay === "picker") fillPicker(shownBank, controller?.deal, isRefresh);
  if (overlay === "help") fillHelp(shownBank, controller?.deal, controller?.session.progress);
  if (overlay === "statistics") fillStatistics(shownBank);
}

/** Show progress that came from another tab or from a file. */
function showStoredProgress() {
  controller?.catchUp();
  showHeader(shownBank, controller?.deal);
  fillDialog(true);
}

/** Skip a finished game, so that a visit to free play starts with one that can still be played. */
function forgetFinishedGame() {
  const { bank, deal } = destinationNow();
  if (deal && new Session(bank, deal).isOver) amendEntry({ index: undefined });
}

/** @param {(controller: DealController) => void} action */
const withDeal = (action) => () => (controller ? action(controller) : say("Choose a deal first."));

const BUTTONS = {
  undo: withDeal((at) => at.undo()),
  restart: withDeal((at) => at.restart()),
  hint: withDeal((at) => at.hint()),
  share: withDeal((at) => at.share()),
  "close-notice": withDeal((at) => at.dismiss()),
  "show-solution": withDeal(() => openOverlay("solution", cardsOnTable())),
  "switch-solution": withDeal((at) => at.switchSolution()),
  "step-back": withDeal((at) => at.stepSolution(-1)),
  "step-on": withDeal((at) => at.stepSolution(1)),
  "show-deals": () => (availableCount(shownBank) ? openOverlay("picker") : say("No deal is out.")),
  "show-help": () => openOverlay("help"),
  "show-statistics": () => openOverlay("statistics"),
  "copy-game": withDeal((at) => at.copyGame((text) => byId("copy-status").replaceChildren(text))),
  "save-backup": saveBackup,
  "load-backup": () => byId("backup-file").click(),
  "hide-solution": closeOverlay,
  "close-picker": closeOverlay,
  "close-help": closeOverlay,
  "close-statistics": closeOverlay,
  "close-copy": () => dialogById("copy").close(),
};
const GAME_KEYS = {
  arrowleft: () => stepFocus(table.controls(), -1),
  arrowright: () => stepFocus(table.controls(), 1),
  d: withDeal((at) => at.tap("stock")),
  w: withDeal((at) => at.tap("hand")),
  h: BUTTONS.hint,
  u: BUTTONS.undo,
  escape: BUTTONS["close-notice"],
};
const SOLUTION_KEYS = {
  arrowleft: BUTTONS["step-back"],
  arrowright: BUTTONS["step-on"],
  escape: closeOverlay,
};

for (const [id, action] of Object.entries(BUTTONS)) byId(id).addEventListener("click", action);
for (const dialog of DIALOGS) {
  // The browser closes a dialog by itself on Esc, and then the history must follow.
  dialog.addEventListener("close", () => {
    if (!dialog.open && entryState().overlay === dialog.id) closeOverlay();
  });
}
ignoreStrayClicks();
enableKeys(() => (controller?.inSolution ? SOLUTION_KEYS : GAME_KEYS));
onVisit(followAddress);
onNewDay(followAddress);
addEventListener("storage", showStoredProgress);
byId("backup-file").addEventListener("change", () => loadBackup(showStoredProgress));
tryStorage();
forgetFinishedGame();
followAddress();
