// These functions make each notice's text and buttons.

import { numeral, plural, resultInWords, texts } from "../common/words.js";
import { BANKS } from "../state/banks.js";
import { availableCount, nextLost, nextUnfinished, todaysDeal } from "../state/catalog.js";
import { timeOfChange } from "../state/clock.js";
import { winningScore } from "../state/lines.js";
import { linkTo, permalink } from "../state/links.js";
import { goTo, openOverlay } from "../state/navigation.js";
import { isUnfinished } from "../state/progress.js";
import { Session } from "../state/session.js";

const CHOOSE = { label: "Choose a deal", action: () => openOverlay("picker") };

/** @param {Session} session @param {Record<"restart" | "rewind" | "share", () => void>} actions
 * @returns {Notice} */
export function resultNotice({ bank, deal, result }, actions) {
  const { score } = result;
  const isWon = score <= winningScore(deal);
  const onward = nextDealButton(bank, deal);
  const text = texts(
    `Score ${resultInWords(result)}.`,
    onward ? againstBest(deal, score) : "You have played every deal.",
    !onward && bank.epoch && `The day changes at ${timeOfChange()}.`,
  ).join(" ");
  const buttons = [
    isWon ? { label: "Share", action: actions.share } : { label: "Rewind", action: actions.rewind },
    { label: isWon ? "Play again" : "Try again", action: actions.restart },
    onward ?? CHOOSE,
  ];
  if (!isWon) return { title: "No more moves", text, buttons };
  const reached = deal.bestScore === null ? "The best known result!" : "The best possible result!";
  return { title: score <= 0 ? "You cleared the table!" : reached, text, buttons, tone: "won" };
}

/** @param {Deal} deal @param {number} score */
function againstBest(deal, score) {
  if (deal.bestScore === null) return `The best known is ${numeral(deal.score)}.`;
  if (score <= deal.bestScore) return "Nobody can do better.";
  return `The best possible is\u00a0${numeral(deal.bestScore)}.`;
}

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
  return { title: "A new day has begun", text: "This game stays in the calendar.", buttons };
}

/** A page that is republished each day must be fetched again for the new deal.
 * @param {Bank} bank */
function goToToday(bank) {
  goTo(permalink(bank));
  if (!todaysDeal(bank)) location.reload();
}

/** @param {Destination} destination @returns {Notice} */
export function noDealNotice({ bank, title = "No deal here", reason = "", isOutOfDate }) {
  const onward = isOutOfDate
    ? { label: "Reload", action: () => location.reload() }
    : nextDealButton(bank);
  const buttons = [...(availableCount(bank) > 0 ? [CHOOSE] : []), ...(onward ? [onward] : [])];
  return { title, text: reason, buttons };
}

/** Suggest what to play next: today's deals, the rest of this bank, other banks, then losses.
 * @param {Bank} bank @param {Deal} [current] @returns {NoticeButton | undefined} */
function nextDealButton(bank, current) {
  const banks = [bank, ...BANKS.filter((other) => other !== bank)];
  /** @param {Bank} from @param {Deal} deal @param {string} label */
  const button = (from, deal, label) => ({
    label: from === bank ? label : from.name,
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
  const lost = nextLost(bank, current);
  return lost && { label: "Retry a loss", action: () => retry(bank, lost) };
}

/** @param {Bank} bank @param {Deal} deal */
function retry(bank, deal) {
  new Session(bank, deal).restart();
  goTo(linkTo(bank, deal));
}
