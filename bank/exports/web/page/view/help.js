// This fills the dialog with the rules, the facts of the deal, and the choice to be warned.

import { byId, element, inputById } from "../common/dom.js";
import { fullStock, hasGoal, specialCardsInWords } from "../common/special-cards.js";
import { numeral, plural, resultInWords, texts } from "../common/words.js";
import { changeInWords } from "../state/clock.js";
import { winningScore } from "../state/lines.js";
import { startInWords } from "../state/links.js";
import { changeSettings, settings } from "../state/storage.js";

inputById("warn").onchange = () => changeSettings({ warn: inputById("warn").checked });

/** @param {Bank} bank @param {Deal} [deal] @param {Progress} [progress] */
export function fillHelp(bank, deal, progress) {
  const { rules, family } = bank;
  const lines = texts(
    `${aimOf(bank, deal)}.`,
    ...family.rulesInWords(rules, deal?.cards ?? []),
    rules.slots.some((slot) => slot.faceDown) && "A face-down card turns up once it is uncovered.",
    bank.epoch && `There is one deal a day. ${changeInWords()}`,
  );
  byId("rules").replaceChildren(...lines.map((line) => element("li", {}, line)));
  byId("draw-key").hidden = fullStock(rules) === 0;
  byId("wild-key").hidden = !rules.wilds;
  inputById("warn").checked = settings().warn;
  byId("about").hidden = !deal;
  byId("copy-status").textContent = "";
  byId("about-text").textContent = deal ? aboutDeal(bank, deal, progress?.best) : "";
}

/** Say what a player should know before the first move, a line for each thing.
 * @param {View} view @param {Deal} deal */
export function introduction(view, deal) {
  const { bank } = view;
  return texts(
    `${aimOf(bank, deal)}. ${bank.family.advice(view)}`,
    specialCardsInWords(bank.rules).brief,
    deal.fairSolution && "A fair deal: playing the odds wins it, with no peeking.",
    bank.practiceFor && startInWords(bank),
  ).join("\n");
}

/** @param {Bank} bank @param {Deal} [deal] */
function aimOf({ rules, family }, deal) {
  const short = deal ? winningScore(deal) : 0;
  if (short === 0) return family.aim(rules);
  const cards = plural(short, "card");
  return hasGoal(rules) ? `Get within ${cards} of the goal` : `Get down to ${cards}`;
}

/** @param {Bank} bank @param {Deal} deal @param {Result | null} [best] */
function aboutDeal({ source, rules }, deal, best) {
  const { number, bestScore, difficulty, winChance, meanScore } = deal;
  const won = hasGoal(rules) ? "won" : "cleared";
  const numbering = source === "pysolfc" ? "PySolFC’s deal" : "deal number";
  return texts(
    number !== null && `It is ${numbering} ${number}.`,
    deal.score <= 0 ? `It can be ${won}.` : bestScore !== null && `It cannot be ${won}.`,
    deal.fairSolution &&
      "It is fair: an expert computer player won it by the odds, and saw no hidden card.",
    `With every card known, the best ${bestScore === null ? "score found" : "possible score"} ` +
      `is ${numeral(deal.score)}.`,
    best && `Your best is ${resultInWords(best)}.`,
    difficulty &&
      `It is graded ${difficulty}: a computer player that sees only what you see won ` +
        `${Math.round((winChance ?? 0) * 100)}% of its games, ` +
        `with a mean score of ${numeral(meanScore ?? 0)}.`,
  ).join(" ");
}
