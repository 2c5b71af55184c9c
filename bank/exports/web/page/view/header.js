// This fills the header: the games' tabs, the deal's name, the scores, the points and the goal.

import { byId, element } from "../common/dom.js";
import { goalInWords, hasGoal } from "../common/special-cards.js";
import { dealName, numeral, texts } from "../common/words.js";
import { BANKS, SITE } from "../state/banks.js";
import { todaysDeal } from "../state/catalog.js";
import { today } from "../state/clock.js";
import { permalink } from "../state/links.js";
import { recordOf } from "../state/progress.js";

const tabs = BANKS.map((bank) => element("a", { href: permalink(bank) }, bank.name));
byId("banks").append(...tabs);
byId("banks").hidden = BANKS.length === 1;
document.body.classList.toggle("site", SITE !== null);

/** Show the names of the bank and of the deal on the table, if there is one.
 * @param {Bank} bank @param {Deal} [deal] */
export function showHeader(bank, deal) {
  document.title = texts(SITE?.title, bank.name, deal && dealName(deal)).join(" · ");
  byId("variant").textContent = SITE?.title ?? bank.title;
  // Where a site has tabs, they name the game.
  byId("level").textContent = !SITE ? bank.rules.level : BANKS.length === 1 ? bank.name : "";
  const number = deal?.date ? `#${deal.index + 1}` : "";
  byId("day-number").textContent = bank.practiceFor ? "Practice" : number;
  byId("deal-name").textContent = deal ? dealName(deal, deal.date === today()) : "";
  byId("tier").hidden = !deal?.difficulty;
  byId("tier").textContent = byId("tier").dataset.tier = deal?.difficulty ?? "";
  byId("scores").hidden = !deal;
  byId("goal-line").hidden = !deal || !hasGoal(bank.rules);
  byId("points-line").hidden = !deal || !bank.rules.points;
  BANKS.forEach((other, index) => {
    const daily = todaysDeal(other);
    const isWon = daily && recordOf(other, daily).status === "won";
    tabs[index].classList.toggle("won", Boolean(isWon));
  });
  selectTab(tabs[BANKS.indexOf(bank.practiceFor ?? bank)]);
}

/** Mark a tab as the current one, and scroll it to the middle if the tabs do not all fit.
 * @param {HTMLElement} tab */
function selectTab(tab) {
  if (tab.getAttribute("aria-current") === "true") return;
  for (const other of tabs) other.setAttribute("aria-current", String(other === tab));
  byId("banks").scrollLeft = tab.offsetLeft - (byId("banks").clientWidth - tab.offsetWidth) / 2;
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
    "best-points": deal.bestPoints ?? deal.foundPoints,
  };
  for (const [id, value] of Object.entries(figures)) {
    byId(id).textContent = typeof value === "number" ? numeral(value) : "–";
  }
  byId("goal").textContent = goalInWords({ bank, game });
  byId("points-label").textContent = deal.bestPoints === null ? "Most known" : "Most possible";
  byId("best-label").textContent = deal.bestScore === null ? "Best known" : "Best possible";
}
