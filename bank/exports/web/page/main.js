// Ties the page together: the address says what is on show, and each control has its action.

import { amendEntry, closeOverlay, entryState, onMove, openOverlay } from "./state/address.js";
import { Adviser } from "./state/adviser.js";
import { openCount } from "./state/catalog.js";
import { onNewDay } from "./state/clock.js";
import { byId, dialogById, keepingFocus, setAvailable } from "./view/dom.js";
import { showHeading } from "./view/heading.js";
import { fillHelp } from "./view/help.js";
import { enableKeys, stepFocus } from "./input/keys.js";
import { followLink, lastingLink } from "./state/links.js";
import { newDayNotice, noDealNotice } from "./view/notices.js";
import { fillPicker } from "./view/picker.js";
import { ignoreEchoes } from "./input/presses.js";
import { Session } from "./state/session.js";
import { shelf } from "./state/shelf.js";
import { Sitting } from "./sitting.js";
import { say, showNotice } from "./view/status.js";
import { tryStorage } from "./state/storage.js";
import { Table } from "./view/table.js";
import { showTools } from "./view/tools.js";

const DIALOGS = ["picker", "help"].map(dialogById);

const adviser = new Adviser();
const table = new Table(
  (target) => sitting?.tap(target),
  (place, onto) => sitting?.drop(place, onto),
);
let linkOnShow = location.hash;
let bankOnShow = shelf[0];
/** Undefined while the address leads to no deal.
 * @type {Sitting | undefined} */
let sitting;

const destinationNow = () => followLink(location.hash, entryState().index);

function followAddress() {
  const { overlay } = entryState();
  const destination = destinationNow();
  const overtaken = gameOvertakenByMidnight(destination);
  const heir = () => (sitting?.session.isOver ? null : table.controls()[0]) ?? byId("status");
  keepingFocus(() => {
    showDestination(overtaken ?? destination);
    showOverlay(overlay);
  }, heir);
  if (overtaken && !overlay) {
    amendEntry({}, lastingLink(overtaken.bank, overtaken.deal));
    overtaken.notify(newDayNotice(overtaken.bank));
  }
  linkOnShow = location.hash;
}

/** An untouched deal gives way to the new day's, but a game is never taken from its player.
 * @param {Destination} destination */
function gameOvertakenByMidnight({ deal }) {
  if (!sitting?.deal.date || location.hash !== linkOnShow) return undefined;
  const isTouched = sitting.session.moves.length > 0 || sitting.inSolution;
  return isTouched && deal?.date !== sitting.deal.date ? sitting : undefined;
}

/** @param {Destination} destination */
function showDestination(destination) {
  const { bank, deal } = destination;
  bankOnShow = bank;
  document.body.classList.toggle("no-deal", !deal);
  setAvailable(byId("show-deals"), openCount(bank) > 0);
  showHeading(bank, deal);
  if (deal) {
    if (!bank.epoch) amendEntry({ index: deal.index });
    const isOnTable = sitting?.bank === bank && sitting.deal.index === deal.index;
    if (!isOnTable) sitting = new Sitting(bank, deal, table, adviser);
    return;
  }
  sitting = undefined;
  adviser.cancel();
  table.deal();
  showTools();
  showNotice(noDealNotice(destination));
}

/** @param {Overlay} [overlay] */
function showOverlay(overlay) {
  const canPick = openCount(bankOnShow) > 0;
  if (overlay === "picker" && !canPick) return closeOverlay();
  if (overlay === "picker") fillPicker(bankOnShow, sitting?.deal);
  if (overlay === "help") fillHelp(bankOnShow, sitting?.deal, sitting?.session.progress);
  for (const dialog of DIALOGS) {
    if (dialog.id !== overlay) dialog.close();
    else if (!dialog.open) dialog.showModal();
  }
  const wantsSolution = overlay === "solution";
  if (sitting && sitting.inSolution !== wantsSolution) sitting.showSolution(wantsSolution);
}

/** A visit to free play starts with a game that has something left to play for. */
function forgetFinishedGame() {
  const { bank, deal } = destinationNow();
  if (deal && new Session(bank, deal).isOver) amendEntry({ index: undefined });
}

/** @param {(sitting: Sitting) => void} action */
const withDeal = (action) => () => (sitting ? action(sitting) : say("Choose a deal first."));

const BUTTONS = {
  undo: withDeal((at) => at.undo()),
  restart: withDeal((at) => at.restart()),
  hint: withDeal((at) => at.hint()),
  share: withDeal((at) => at.share()),
  "close-notice": withDeal((at) => at.dismiss()),
  "show-solution": withDeal(() => openOverlay("solution")),
  "switch-solution": withDeal((at) => at.switchSolution()),
  "step-back": withDeal((at) => at.stepSolution(-1)),
  "step-on": withDeal((at) => at.stepSolution(1)),
  "show-deals": () => (openCount(bankOnShow) ? openOverlay("picker") : say("No deal is out.")),
  "show-help": () => openOverlay("help"),
  "hide-solution": closeOverlay,
  "close-picker": closeOverlay,
  "close-help": closeOverlay,
};
const GAME_KEYS = {
  arrowleft: () => stepFocus(table.controls(), -1),
  arrowright: () => stepFocus(table.controls(), 1),
  d: withDeal((at) => at.tap("stock")),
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
ignoreEchoes();
enableKeys(() => (sitting?.inSolution ? SOLUTION_KEYS : GAME_KEYS));
onMove(followAddress);
onNewDay(followAddress);
addEventListener("storage", () => sitting?.catchUp());
tryStorage();
forgetFinishedGame();
followAddress();
