// These functions make each notice's text and buttons.

import { hasGoal } from "../common/special-cards.js";
import { plural, texts } from "../common/words.js";
import { BANKS } from "../state/banks.js";
import {
  availableCount, bankInPlay, isOutOfDate, nextLost, nextUnfinished, todaysDeal,
} from "../state/catalog.js";
import { timeOfChange, today } from "../state/clock.js";
import { winningScore } from "../state/lines.js";
import { linkTo, permalink } from "../state/links.js";
import { goTo, openOverlay, reloadAt } from "../state/navigation.js";
import { isUnfinished } from "../state/progress.js";
import { Session } from "../state/session.js";
import { resultText } from "./result-text.js";
import { viewOf } from "./table/placement.js";

const CHOOSE = { label: "Choose a deal", action: () => openOverlay("picker") };
const STATISTICS = { label: "Stats", action: () => openOverlay("statistics") };

/** @param {Session} session
 * @param {Record<"restart" | "review" | "rewind" | "share", () => void>} actions
 * @returns {Notice} */
export function resultNotice(session, { restart, review, rewind, share }) {
  const { bank, deal, result } = session;
  const { score } = result;
  const isWon = score <= winningScore(deal);
  const onward = nextDealButton(bank, deal);
  const hasTomorrow = bank.hasLaterDays || today() < (bank.lastDay ?? "");
  const wait = hasTomorrow ? `Next deal at ${timeOfChange()}.` : "You have played every deal.";
  const text = texts(resultText(session), !onward && wait).join(" ");
  const buttons = [
    isWon ? { label: "Share", action: share } : { label: "Review", action: review },
    isWon ? STATISTICS : { label: "Rewind", action: rewind },
    { label: isWon ? "Play again" : "Try again", action: restart },
    onward ?? CHOOSE,
  ];
  if (!isWon) return { title: "No more moves", text, buttons };
  const reached = deal.bestScore === null ? "The best known result!" : "The best possible result!";
  const won = hasGoal(bank.rules) ? "You reached the goal!" : "You cleared the table!";
  return { title: score <= 0 ? won : reached, text, buttons, tone: "won" };
}

/** Name the move that lost a game, and one that would have kept it winnable.
 * @param {Session} session @param {Mistake} mistake
 * @param {Record<"copyGame" | "restart" | "rewind", () => void>} actions @returns {Notice} */
export function reviewNotice({ bank, deal, moves }, { index, better, isCertain }, actions) {
  const view = viewOf(bank, deal, moves.slice(0, index));
  const inWords = (/** @type {Move} */ move) => bank.family.moveInWords(view, move);
  return {
    title: `Move ${index + 1}${isCertain ? "" : ", or a later one,"} lost the deal`,
    text: texts(
      `You chose to ${inWords(moves[index])}.`,
      better && `One way to win was to ${inWords(better)}.`,
    ).join(" "),
    buttons: [
      { label: "Copy game", action: actions.copyGame },
      { label: "Try again", action: actions.restart },
      { label: "Rewind", action: actions.rewind },
    ],
  };
}

/** @param {() => void} restore @returns {Notice} */
export const startNotice = (restore) => ({
  title: "This is the start",
  text: "The game that you restarted is still there.",
  buttons: [{ label: "Bring it back", action: restore }],
});

/** @param {Deal} deal @param {number} movesBack @param {() => void} goBack @returns {Notice} */
export function lostNotice(deal, movesBack, goBack) {
  const moves = plural(movesBack, "move");
  const buttons = [{ label: `Go back ${moves}`, action: goBack }];
  if (winningScore(deal) === 0) {
    return { title: "This deal can no longer be won", text: `It could be, ${moves} ago.`, buttons };
  }
  const title = `A score of ${winningScore(deal)} is out of reach`;
  return { title, text: `It was not, ${moves} ago.`, buttons };
}

/** @param {Bank} bank @returns {Notice} */
export function newDayNotice(bank) {
  const buttons = [{ label: "Today’s deal", action: () => goToToday(bank) }];
  const text = bank.practiceFor ? "Practice is over." : "This game stays in the calendar.";
  return { title: "A new day has begun", text, buttons };
}

/** A page that is republished each day must be fetched again for the new deal.
 * @param {Bank} bank */
export function goToToday(bank) {
  (isOutOfDate(bank.practiceFor ?? bank) ? reloadAt : goTo)(permalink(bank));
}

/** @param {Destination} destination @returns {Notice} */
export function noDealNotice({ bank, title = "No deal here", reason = "", needsReload }) {
  const onward = needsReload
    ? { label: "Reload", action: () => location.reload() }
    : nextDealButton(bank);
  const buttons = [...(availableCount(bank) > 0 ? [CHOOSE] : []), ...(onward ? [onward] : [])];
  return { title, text: reason, buttons };
}

/** Suggest what to play next: today's deals, the rest of this bank, other banks, then losses.
 * @param {Bank} bank @param {Deal} [current] @returns {NoticeButton | undefined} */
function nextDealButton(bank, current) {
  const own = bankInPlay(bank.practiceFor ?? bank);
  if (isOutOfDate(own)) return { label: "Today’s deal", action: () => goToToday(own) };
  const banks = [own, ...BANKS.map(bankInPlay).filter((other) => other !== own)];
  /** @param {Bank} from @param {Deal} deal @param {string} label */
  const button = (from, deal, label) => ({
    label: from === own ? label : from.name,
    action: () => goTo(linkTo(from, deal)),
  });
  for (const from of banks) {
    const deal = todaysDeal(from);
    if (deal && isUnfinished(from, deal)) return button(from, deal, "Today’s deal");
  }
  for (const from of banks) {
    const deal = nextUnfinished(from, from === bank ? current : undefined);
    if (deal) return button(from, deal, "Another deal");
  }
  const lost = nextLost(own, own === bank ? current : undefined);
  return lost && { label: "Retry a loss", action: () => retry(own, lost) };
}

/** @param {Bank} bank @param {Deal} deal */
function retry(bank, deal) {
  new Session(bank, deal).restart();
  goTo(linkTo(bank, deal));
}
