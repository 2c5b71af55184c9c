// What each notice says, and where it leads.

import { goTo, openOverlay } from "../state/address.js";
import { nextLost, nextWaiting, openCount, todaysDeal } from "../state/catalog.js";
import { timeOfChange } from "../state/clock.js";
import { goalOf } from "../state/lines.js";
import { lastingLink, linkTo } from "../state/links.js";
import { isWaiting } from "../state/progress.js";
import { Session } from "../state/session.js";
import { shelf } from "../state/shelf.js";
import { counted, figure, resultInWords, texts } from "./words.js";

const CHOOSE = { label: "Choose a deal", action: () => openOverlay("picker") };

/** @param {Session} session @param {Record<"restart" | "rewind" | "share", () => void>} actions
 * @returns {Notice} */
export function resultNotice({ bank, deal, result }, actions) {
  const { score } = result;
  const isWon = score <= goalOf(deal);
  const onward = onwardOffer(bank, deal);
  const text = texts(
    `Score ${resultInWords(result)}.`,
    onward ? againstBest(deal, score) : "You have played every deal.",
    !onward && bank.epoch && `The day changes at ${timeOfChange()}.`,
  ).join(" ");
  const offers = [
    isWon ? { label: "Share", action: actions.share } : { label: "Rewind", action: actions.rewind },
    { label: isWon ? "Play again" : "Try again", action: actions.restart },
    onward ?? CHOOSE,
  ];
  if (!isWon) return { title: "No more moves", text, offers };
  const reached = deal.bestScore === null ? "The best known result!" : "The best possible result!";
  return { title: score <= 0 ? "You cleared the table!" : reached, text, offers, tone: "won" };
}

/** @param {Deal} deal @param {number} score */
function againstBest(deal, score) {
  if (deal.bestScore === null) return `The best known is ${figure(deal.score)}.`;
  if (score <= deal.bestScore) return "Nobody can do better.";
  return `The best possible is\u00a0${figure(deal.bestScore)}.`;
}

/** @param {Deal} deal @param {number} wayBack @param {() => void} goBack @returns {Notice} */
export function lostNotice(deal, wayBack, goBack) {
  const moves = counted(wayBack, "move");
  const offers = [{ label: `Go back ${moves}`, action: goBack }];
  if (goalOf(deal) === 0) {
    return { title: "This deal can no longer be won", text: `It could be, ${moves} ago.`, offers };
  }
  const title = `A score of ${goalOf(deal)} is out of reach`;
  return { title, text: `It was not, ${moves} ago.`, offers };
}

/** @param {Bank} bank @returns {Notice} */
export function newDayNotice(bank) {
  const offers = [{ label: "Today’s deal", action: () => goToToday(bank) }];
  return { title: "A new day has begun", text: "This game stays in the calendar.", offers };
}

/** A page that is republished each day must be fetched again for the new deal.
 * @param {Bank} bank */
function goToToday(bank) {
  goTo(lastingLink(bank));
  if (!todaysDeal(bank)) location.reload();
}

/** @param {Destination} destination @returns {Notice} */
export function noDealNotice({ bank, title = "No deal here", reason = "", isOutOfDate }) {
  const onward = isOutOfDate
    ? { label: "Reload", action: () => location.reload() }
    : onwardOffer(bank);
  const offers = [...(openCount(bank) > 0 ? [CHOOSE] : []), ...(onward ? [onward] : [])];
  return { title, text: reason, offers };
}

/** Today's deals come first, then the rest of this bank, other banks, and lost deals afresh.
 * @param {Bank} bank @param {Deal} [current] @returns {Offer | undefined} */
function onwardOffer(bank, current) {
  const banks = [bank, ...shelf.filter((other) => other !== bank)];
  /** @param {Bank} from @param {Deal} deal @param {string} label */
  const offer = (from, deal, label) => ({
    label: from === bank ? label : from.name,
    action: () => goTo(linkTo(from, deal)),
  });
  for (const from of banks) {
    const deal = todaysDeal(from);
    if (deal && isWaiting(from, deal)) return offer(from, deal, "Today’s deal");
  }
  for (const from of banks) {
    const deal = nextWaiting(from, from === bank ? current : undefined);
    if (deal) return offer(from, deal, "Another deal");
  }
  const lost = nextLost(bank, current);
  return lost && { label: "Retry a loss", action: () => retry(bank, lost) };
}

/** @param {Bank} bank @param {Deal} deal */
function retry(bank, deal) {
  new Session(bank, deal).restart();
  goTo(linkTo(bank, deal));
}
