// This fills the header: the games' tabs, the deal's name, the scores and the points.

import { byId, element } from "../common/dom.js";
import { dealName, numeral } from "../common/words.js";
import { BANKS } from "../state/banks.js";
import { todaysDeal } from "../state/catalog.js";
import { today } from "../state/clock.js";
import { permalink } from "../state/links.js";
import { progressOf, statusOf } from "../state/progress.js";

const tabs = BANKS.map((bank) => element("a", { href: permalink(bank) }, bank.name));
byId("banks").append(...tabs);
byId("banks").hidden = BANKS.length === 1;

/** Show the names of the bank and of the deal on the table, if there is one.
 * @param {Bank} bank @param {Deal} [deal] */
export function showHeader(bank, deal) {
  document.title = deal ? `${bank.name} · ${dealName(deal)}` : bank.name;
  byId("variant").textContent = bank.title;
  byId("level").textContent = bank.rules.level;
  byId("deal-name").textContent = deal ? dealName(deal, deal.date === today()) : "";
  byId("tier").hidden = !deal?.difficulty;
  byId("tier").textContent = byId("tier").dataset.tier = deal?.difficulty ?? "";
  byId("scores").hidden = !deal;
  byId("points-line").hidden = !deal || !bank.rules.points;
  BANKS.forEach((other, index) => {
    const daily = todaysDeal(other);
    const isWon = daily && statusOf(daily, progressOf(other, daily)) === "won";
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
    byId(id).textContent = typeof value === "number" ? numeral(value) : "–";
  }
  byId("best-label").textContent = deal.bestScore === null ? "Best known" : "Best possible";
}
