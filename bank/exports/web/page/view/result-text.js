// This states a finished game's result, for the notice and for sharing.

import { aidsOf, dealName, numeral, parInWords, texts } from "../common/words.js";
import { SITE } from "../state/banks.js";
import { permalink } from "../state/links.js";
import { addressOf } from "../state/navigation.js";

/** @typedef {import("../state/session.js").Session} Session */

/** State the result against par and against the best, and in points if there are any.
 * @param {Session} session */
export function resultText({ deal, game: { points }, result }) {
  const most = deal.bestPoints === null ? "" : ` of ${numeral(deal.bestPoints)}`;
  const score = texts(parInWords(result.score), ...aidsOf(result)).join(", ");
  return texts(
    `${score.replace(/^p/, "P")}.`,
    againstBest(deal, result.score, points === undefined || points === deal.bestPoints),
    points !== undefined && `${numeral(points)}${most} points.`,
  ).join(" ");
}

/** @param {Deal} deal @param {number} score @param {boolean} hasMostPoints */
function againstBest(deal, score, hasMostPoints) {
  if (deal.bestScore === null) return `The best known is ${parInWords(deal.score)}.`;
  if (score > deal.bestScore) return `The best is ${parInWords(deal.bestScore)}.`;
  return hasMostPoints ? "Nobody can do better." : "That is the best score.";
}

/** Return the deal's link, after its name and the result once the game is over.
 * @param {Session} session */
export function shareText(session) {
  const { bank, deal } = session;
  const link = addressOf(permalink(bank, deal));
  if (!session.isOver) return link;
  const number = deal.date ? ` #${deal.index + 1}` : "";
  const name = texts(
    (SITE?.title ?? bank.name) + number,
    SITE && bank.name,
    bank.practiceFor && "Practice",
    !deal.date && dealName(deal),
  );
  return [name.join(" · "), resultText(session), link].join("\n");
}
