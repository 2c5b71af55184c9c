// Everything around the cards: the heading, the scores, the tools, the notice and the rules.

import { rules, score } from "../engine/module.js";
import { linkTo, openCount, today } from "./page-catalog.js";
import { byId, element, setAvailable } from "./page-dom.js";
import { aboutDeal, dealName, gameTitle, outcome, rulesInWords, signed } from "./page-words.js";

export function showRules() {
  byId("variant").textContent = gameTitle;
  byId("level").textContent = rules.level;
  byId("rules").append(...rulesInWords().map((rule) => element("li", {}, rule)));
  byId("draw-key").hidden = rules.stock === 0;
}

/** Name the deal on the table, or none. */
export function showDeal(deal) {
  document.title = deal ? `${gameTitle} · ${dealName(deal)}` : gameTitle;
  for (const id of ["deal-link", "scores", "about"]) byId(id).hidden = !deal;
  for (const id of ["show-solution", "share"]) setAvailable(byId(id), deal);
  setAvailable(byId("show-deals"), openCount() > 0);
  byId("tier").hidden = !deal?.difficulty;
  if (!deal) return;
  byId("deal-link").href = linkTo(deal);
  byId("deal-link").textContent = dealName(deal, deal.date === today());
  byId("tier").textContent = byId("tier").dataset.tier = deal.difficulty ?? "";
  byId("best-score").textContent = signed(deal.bestScore);
  byId("about-text").textContent = aboutDeal(deal);
}

/** Bring the score and the tools up to date with a session, or with none. */
export function showState(session) {
  if (session) byId("score").textContent = signed(score(session.game));
  byId("game-tools").hidden = Boolean(session?.inSolution);
  byId("solution-tools").hidden = !session?.inSolution;
  for (const id of ["undo", "restart", "step-back"]) setAvailable(byId(id), session?.moves.length);
  setAvailable(byId("step-on"), session?.hint);
}

export function showOutcome({ deal, game }, nextDeal) {
  showNotice(outcome(score(game), deal.bestScore), ["retry", nextDeal && "next-deal"]);
  byId("notice").className = score(game) <= 0 ? "won" : "lost";
  if (nextDeal) byId("next-deal").href = linkTo(nextDeal);
}

export function showNoDeal(reason) {
  showNotice({ title: "No deal here", text: reason }, [openCount() > 0 && "choose"]);
  byId("notice").className = "";
}

export function hideNotice() {
  byId("notice").hidden = true;
}

function showNotice({ title, text }, buttons) {
  byId("notice-title").textContent = title;
  byId("notice-text").textContent = text;
  for (const id of ["retry", "choose", "next-deal"]) byId(id).hidden = !buttons.includes(id);
  byId("notice").hidden = false;
  byId("notice").focus();
}

/** A line for everyone. */
export function say(text) {
  byId("message").textContent = text;
}

/** A line for screen readers, of what others can see. */
export function narrate(text) {
  byId("narration").textContent = text;
}
