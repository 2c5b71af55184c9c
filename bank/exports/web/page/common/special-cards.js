// These functions say what a level's goals, wilds, plus cards and locks are, in data and in words.

import { JOKER_CARD, plural, rankName, texts } from "./words.js";

/** @param {Rules} rules */
export const hasGoal = ({ goal, slots }) => Boolean(goal) || slots.some((slot) => slot.goal);

/** Count the cards that the stock starts with, and all that plus cards will add.
 * @param {Rules} rules */
export const fullStock = ({ stock, slots }) =>
  slots.reduce((sum, { plus = 0 }) => sum + plus, stock);

/** Number a level's locks from 1. Slots that wait for the same keys share a lock.
 * @param {Rules} rules */
function locksOf({ slots }) {
  const keyLists = slots.map(({ lockedBy = [] }) => [...lockedBy].sort().join());
  return [...new Set(keyLists.filter(Boolean))].map((list, index) => ({
    number: index + 1,
    keys: list.split(",").map(Number),
    locked: [...slots.keys()].filter((slot) => keyLists[slot] === list),
  }));
}

/** List the slots whose cards still keep a slot locked.
 * @param {View} view @param {number} slot */
export const keysLeft = ({ bank, game }, slot) =>
  (bank.rules.slots[slot].lockedBy ?? []).filter((key) => game.tableau[key]);

/** List what is special about a card on the tableau. No mark gives a hidden card's rank away.
 * @param {View} view @param {number} place @returns {Mark[]} */
export function marksOf(view, place) {
  const { bank, game } = view;
  const card = game.tableau[place];
  if (!card) return [];
  const { goal, slots } = bank.rules;
  const hasGoalRank = bank.isFaceUp(game, place) && card !== JOKER_CARD && card[0] === goal?.rank;
  /** @type {Mark[]} */
  const marks = slots[place].goal || hasGoalRank ? [{ kind: "goal" }] : [];
  const locks = locksOf(bank.rules);
  for (const lock of locks) {
    const number = locks.length > 1 ? lock.number : undefined;
    const isShut = lock.keys.some((key) => game.tableau[key]);
    if (isShut && lock.locked.includes(place)) marks.push({ kind: "lock", number });
    if (lock.keys.includes(place)) marks.push({ kind: "key", number });
  }
  return marks;
}

/** @param {Mark} mark */
export function markInWords({ kind, number }) {
  if (kind === "goal") return "goal card";
  if (kind === "lock") return number ? `locked by lock ${number}` : "locked";
  return number ? `key to lock ${number}` : "key to the lock";
}

/** Name some of the cards that a goal asks for, as in "2 aces" or "1 more gold card".
 * @param {Rules} rules @param {number} count */
export function goalCards({ goal }, count, more = false) {
  const noun = goal ? rankName(goal.rank) : "gold card";
  if (!/\d/.test(noun)) return plural(count, `${more ? "more " : ""}${noun}`);
  return `${plural(count, more ? "more card" : "card")} of rank ${noun}`;
}

/** State what a goal still needs, or nothing if the rules have none.
 * @param {Pick<View, "bank" | "game">} view */
export function goalInWords({ bank, game }) {
  const { goal, slots } = bank.rules;
  if (!hasGoal(bank.rules)) return "";
  const needed = bank.score(game);
  if (needed <= 0) return "Goal reached";
  const isBegun = needed < (goal?.count ?? slots.filter((slot) => slot.goal).length);
  return `Goal: clear ${goalCards(bank.rules, needed, isBegun)}`;
}

/** Explain each kind of special card that the rules have, in full and in brief.
 * @param {Rules} rules */
export function specialCardsInWords({ slots, wilds }) {
  const [hasPlus, hasLocks] = [slots.some((s) => s.plus), slots.some((s) => s.lockedBy)];
  return {
    full: texts(
      wilds &&
        `You hold ${plural(wilds, "wild")}. Tap one at any time to put it on the waste, and any ` +
          "card goes on it. A wild is not a draw, and an unused one is worth nothing.",
      hasPlus &&
        "A plus card is not played. Once uncovered, it goes by itself, and adds its number of " +
          "cards to the bottom of the stock.",
      hasLocks && "A card with a padlock cannot be played until each card with its key is gone.",
    ),
    brief: texts(
      hasLocks && "Keys open padlocks.",
      hasPlus && "Uncover a + for more stock.",
      wilds && "Anything goes on a wild.",
    ).join(" "),
  };
}

/** Say what a move set off: the cards that it added to the stock, and those that it unlocked.
 * @param {View} before @param {View} after */
export function effectsInWords(before, after) {
  const added = before.reserve.length - after.reserve.length;
  const unlocked = after.game.tableau.filter(
    (card, slot) => card && keysLeft(before, slot).length > 0 && keysLeft(after, slot).length === 0,
  ).length;
  return texts(
    added > 0 && `${plural(added, "card")} ${added === 1 ? "joins" : "join"} the stock.`,
    unlocked > 0 && `${plural(unlocked, "card")} ${unlocked === 1 ? "is" : "are"} unlocked.`,
    after.hand.length < before.hand.length && "Any card goes on the wild.",
  ).join(" ");
}
