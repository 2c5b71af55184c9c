// This is a depth-first search with a transposition table. It prunes by a relaxation, the "easier
// game", in which every card of the stock and the waste is always available. One step of it is any
// number of draws and then a removal.
//
// The waste and the stock form one row, the talon, whose order no draw or redeal changes. A card
// there is within reach if it lies at or after the waste's top, and otherwise costs a redeal.

import { KING, rankOf } from "../cards.js";
import { HashTable } from "../hash-table.js";
import { Tableau } from "../tableau.js";

/** @typedef {import("../types.js").Move} Move */
/** @typedef {Move | false | null} Found */

/** The ranks of a pair add up to this. */
const PAIR = KING - 1;

/**
 * Return the first removal of a line that reaches the target. Return false if no line does, and
 * null once the search keeps `limit` positions. The line leaves out the stock's kings: each can be
 * removed as it comes by, and so is never in the way.
 * @param {import("../types.js").Rules} rules
 * @param {import("../types.js").Game & { redeals: number }} game
 * @param {number} target
 * @param {number} limit
 * @returns {Found}
 */
export function searchPyramid(rules, game, target, limit) {
  // A target above 0 lets cards stay, and one below 0 spares redeals.
  const mayStay = Math.max(target, 0);
  const redeals = game.redeals + Math.min(target, 0);
  if (redeals < 0) return false;
  const isRelaxed = rules.level === "relaxed";
  const cards = [...game.waste, ...game.stock.filter((card) => rankOf(card) !== KING)];
  const talon = cards.map(rankOf);
  const isTaken = talon.map(() => false);
  let talonLeft = talon.length;

  // words 0, 1: a bit for each talon card taken  ┐ the key of `seen`
  // words 2, 3: a bit for each slot taken        ┤
  // words 4, 5: four bits for each rank's count  ┘ the key of `easierSeen`
  const words = new Int32Array(6);
  const seen = new HashTable(words.subarray(0, 4));
  const easierSeen = new HashTable(words.subarray(2));
  const tableau = new Tableau(rules, game, words.subarray(2));
  const { slots, ranks, coverCounts, under } = tableau;
  const inTalon = (/** @type {number} */ rank) => (words[4 + (rank >> 3)] >> (rank * 4)) & 7;
  const addToTalon = (/** @type {number} */ rank, /** @type {number} */ count) =>
    (words[4 + (rank >> 3)] += count << (rank * 4));
  for (const rank of talon) addToTalon(rank, 1);

  /** Take a talon card when `sign` is 1, and put it back when it is -1. */
  function takeFromTalon(/** @type {number} */ place, /** @type {number} */ sign) {
    words[place >> 5] ^= 1 << place;
    isTaken[place] = sign > 0;
    talonLeft -= sign;
    addToTalon(talon[place], -sign);
  }

  /**
   * Try each removal that needs only the tableau, until `searchOn` returns anything but false.
   * @param {number[]} open
   * @param {() => unknown} searchOn
   * @returns {Found}
   */
  function tryTableau(open, searchOn) {
    for (const slot of open) {
      const partners = isRelaxed ? under[slot].filter((low) => coverCounts[low] === 1) : [];
      for (const other of [...partners, ...open]) {
        if (ranks[slot] + ranks[other] !== PAIR || (!coverCounts[other] && other < slot)) continue;
        tableau.take(slot, 1);
        tableau.take(other, 1);
        const found = searchOn();
        tableau.take(other, -1);
        tableau.take(slot, -1);
        if (found !== false) return found ? moveOf(game.tableau[slot], game.tableau[other]) : null;
      }
    }
    return false;
  }

  /**
   * Tell whether the tableau could reach the target if every talon card were always available.
   * @returns {boolean | null}
   */
  function winsEasierGame() {
    if (tableau.left <= mayStay) return true;
    const known = easierSeen.get();
    if (known) return known > 0;
    if (seen.size + easierSeen.size >= limit) return null;
    const open = slots.filter((slot) => !coverCounts[slot]);
    const king = open.find((slot) => ranks[slot] === KING);
    /** @type {boolean | null} */
    let wins = king === undefined && tryTableau(open, winsEasierGame) && true;
    for (const slot of king === undefined ? open : [king]) {
      const partners = +(slot !== king);
      const rank = partners && PAIR - ranks[slot];
      if (wins !== false || inTalon(rank) < partners) continue;
      tableau.take(slot, 1);
      addToTalon(rank, -partners);
      wins = winsEasierGame();
      addToTalon(rank, partners);
      tableau.take(slot, -1);
    }
    if (wins !== null) easierSeen.set(wins ? 1 : -1);
    return wins;
  }

  /** @type {(redeals: number, top: number) => Found} `top` is the first place within reach. */
  function search(redeals, top) {
    if (tableau.left + (rules.level === "strict" ? talonLeft : 0) <= mayStay) return "draw";
    const mayWin = winsEasierGame();
    if (!mayWin) return mayWin;
    // Draws are free, so with the same cards left, more of the passes ahead is at least as good.
    const ahead = redeals * 64 + 64 - top;
    if (seen.get() >= ahead) return false;
    if (seen.size + easierSeen.size >= limit) return null;
    seen.set(ahead);

    const open = slots.filter((slot) => !coverCounts[slot]);
    // A king pairs with nothing, so nothing is lost by taking it at once.
    const king = open.find((slot) => ranks[slot] === KING);
    if (king !== undefined) {
      tableau.take(king, 1);
      const found = search(redeals, top);
      tableau.take(king, -1);
      return found && moveOf(game.tableau[king]);
    }
    let found = tryTableau(open, () => search(redeals, top));
    const row = [...talon.keys()].filter((place) => !isTaken[place]);
    const passed = row.filter((place) => place < top).length;
    for (let step = 0; found === false && step < row.length - (redeals ? 0 : passed); step++) {
      const at = (passed + step) % row.length;
      const [place, next] = [row[at], row[at + 1]];
      const searchOn = () => search(redeals - +(at < passed), row[at - 1] ?? 0);
      takeFromTalon(place, 1);
      if (talon[place] === KING) found = searchOn() && cards[place];
      for (const slot of open) {
        if (found !== false || ranks[slot] + talon[place] !== PAIR) continue;
        tableau.take(slot, 1);
        found = searchOn() && moveOf(game.tableau[slot], cards[place]);
        tableau.take(slot, -1);
      }
      if (found === false && rules.stockTop === "up" && talon[place] + talon[next] === PAIR) {
        takeFromTalon(next, 1);
        found = searchOn() && moveOf(cards[place], cards[next]);
        takeFromTalon(next, -1);
      }
      takeFromTalon(place, -1);
    }
    return found;
  }

  return search(redeals, Math.max(game.waste.length - 1, 0));
}

/** @param {...(string | null)} cards */
function moveOf(...cards) {
  return /** @type {Move} */ (cards.join("+"));
}
