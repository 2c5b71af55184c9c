// What the page says.

import { rules, source } from "../engine/module.js";

const TITLES = new Map([
  ["golf", "Golf"],
  ["all-in-a-row", "All in a Row"],
  ["black-hole", "Black Hole"],
  ["tripeaks", "TriPeaks"],
]);
const RANK_NAMES = { A: "ace", T: "10", J: "jack", Q: "queen", K: "king" };
const SUIT_NAMES = { C: "clubs", D: "diamonds", H: "hearts", S: "spades" };
const KINGS_AND_ACES = {
  classic: "A queen goes on a king, and a 2 on an ace. Kings and aces do not wrap.",
  relaxed: "Kings and aces wrap: each goes on the other.",
  strict: "Nothing goes on a king, and only a 2 goes on an ace.",
};

export const gameTitle = TITLES.get(rules.variant) ?? rules.variant;

export const cardName = ([rank, suit]) => `${RANK_NAMES[rank] ?? rank} of ${SUIT_NAMES[suit]}`;

export const signed = (score) => String(score).replace("-", "−");

export const counted = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;

export function dateInWords(date, parts = { dateStyle: "medium" }) {
  return new Date(date).toLocaleDateString("en-GB", { ...parts, timeZone: "UTC" });
}

export function dealName(deal, isToday = false) {
  const day = isToday ? "Today’s deal" : deal.date && dateInWords(deal.date);
  const name = day ?? `Game ${deal.index + 1}`;
  return deal.id ? `${name} · ${deal.id}` : name;
}

export const wasteInWords = (waste) => `Waste, ${waste.length ? cardName(waste.at(-1)) : "empty"}`;

export const moveInWords = (move) => (move === "draw" ? "draw" : `play the ${cardName(move)}`);

export function refusal(game, move, isCovered) {
  const top = game.waste.at(-1);
  if (move !== "draw") {
    const fault = isCovered ? "is covered" : `does not go on the ${cardName(top)}`;
    return `The ${cardName(move)} ${fault}.`;
  }
  if (!game.tableau.some(Boolean)) return "The table is clear.";
  if (game.stock.length === 0) return "The stock is empty.";
  return top ? "You may draw only when no card can be played." : "Play any uncovered card first.";
}

export function outcome(score, bestScore) {
  const toPar = score === 0 ? "on" : `${Math.abs(score)} ${score < 0 ? "under" : "over"}`;
  const toBest =
    score <= bestScore
      ? "Nobody can do better on this deal."
      : `The best possible score is ${signed(bestScore)}.`;
  return {
    title: score <= 0 ? "You cleared the table!" : "No more moves",
    text: `You finished ${toPar} par. ${toBest}`,
  };
}

export function rulesInWords() {
  const when = rules.draw === "stuck" ? "only when no card can be played" : "at any time";
  return [
    "Clear the table. Tap an uncovered card, or drag it to the waste, when it is one rank " +
      "above or below the waste’s top card. Suits do not matter.",
    KINGS_AND_ACES[rules.level],
    rules.waste === "empty" && "The waste starts empty: play any uncovered card first.",
    rules.slots.some((slot) => slot.faceDown) && "A face-down card turns up once it is uncovered.",
    rules.stock > 0 && `Tap the stock to draw, ${when}. You go through it once.`,
    "Your score is the number of cards left on the table. Lower is better, and par is 0.",
    rules.stock > 0 && "Once the table is clear, each card left in the stock scores −1.",
  ].filter(Boolean);
}

export function aboutDeal(deal) {
  const numbering = source === "pysolfc" ? "PySolFC’s deal" : "deal number";
  return [
    deal.number !== null && `It is ${numbering} ${deal.number}.`,
    `It ${deal.bestScore <= 0 ? "can" : "cannot"} be cleared.`,
    `With every card known, the best possible score is ${signed(deal.bestScore)}.`,
    deal.difficulty &&
      `It is graded ${deal.difficulty}: a computer player that sees only what you see won ` +
        `${Math.round(deal.winChance * 100)}% of its games, ` +
        `with a mean score of ${signed(deal.meanScore)}.`,
  ].filter(Boolean).join(" ");
}
