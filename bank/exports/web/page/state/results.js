// A played game can leave the page as JSON: in an event, in a request to the site, or by Copy game.

import { SITE } from "./banks.js";

/** @typedef {import("./session.js").Session} Session */

/** Return the game as `golfsolve review` reads it.
 * @param {Session} session */
export const playedGame = ({ bank, deal, moves }) => ({
  rules: bank.ruleFile,
  cards: deal.cards.join(" "),
  moves,
});

/** Tell the page's host that a game has ended.
 * @param {Session} session */
export function announceResult(session) {
  const { bank, deal, result } = session;
  const facts = { game: bank.slug, date: deal.date, ...result };
  const body = JSON.stringify({ ...facts, ...playedGame(session) });
  dispatchEvent(new CustomEvent("golfsolve:result", { detail: JSON.parse(body) }));
  if (!SITE?.resultsUrl) return;
  const headers = { "Content-Type": "application/json" };
  // A player can do nothing about a request that fails, and the result is stored all the same.
  fetch(SITE.resultsUrl, { method: "POST", headers, body, keepalive: true }).catch(() => {});
}
