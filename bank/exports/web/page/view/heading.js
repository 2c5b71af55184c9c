// Everything above the cards: the games on offer, the deal's name, the scores and the points.

import { todaysDeal } from "../state/catalog.js";
import { today } from "../state/clock.js";
import { byId, element } from "./dom.js";
import { lastingLink } from "../state/links.js";
import { progressOf, standingOf } from "../state/progress.js";
import { shelf } from "../state/shelf.js";
import { dealName, figure } from "./words.js";

const tabs = shelf.map((bank) => element("a", { href: lastingLink(bank) }, bank.name));
byId("banks").append(...tabs);
byId("banks").hidden = shelf.length === 1;

/** Name the deal on the table, or none.
 * @param {Bank} bank @param {Deal} [deal] */
export function showHeading(bank, deal) {
  document.title = deal ? `${bank.name} · ${dealName(deal)}` : bank.name;
  byId("variant").textContent = bank.title;
  byId("level").textContent = bank.rules.level;
  byId("deal-name").textContent = deal ? dealName(deal, deal.date === today()) : "";
  byId("tier").hidden = !deal?.difficulty;
  byId("tier").textContent = byId("tier").dataset.tier = deal?.difficulty ?? "";
  byId("scores").hidden = !deal;
  byId("points-line").hidden = !deal || !bank.rules.points;
  shelf.forEach((other, index) => {
    const daily = todaysDeal(other);
    const isWon = daily && standingOf(daily, progressOf(other, daily)) === "won";
    tabs[index].setAttribute("aria-current", String(other === bank));
    tabs[index].classList.toggle("won", Boolean(isWon));
  });
}

/** @param {View} view @param {Deal} deal @param {Progress} progress */
export function showScores({ bank, game }, deal, progress) {
  const figures = {
    score: bank.score(game),
    "own-best": progress.best?.score,
    "best-score": deal.score,
    points: game.points,
    streak: game.streak,
    "own-points": progress.points,
    "best-points": deal.bestPoints,
  };
  for (const [id, value] of Object.entries(figures)) {
    byId(id).textContent = typeof value === "number" ? figure(value) : "–";
  }
  byId("best-label").textContent = deal.bestScore === null ? "Best known" : "Best possible";
}
