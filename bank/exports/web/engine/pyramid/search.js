// Depth-first search, in which a move is any number of draws and then a removal.
//
// The waste and the stock are one row, the talon, whose order no draw or redeal changes. A card
// there is within reach if it lies at or after the waste's top, and otherwise costs a redeal.

import { KING, rankOf } from "../cards.js";
import { Table } from "../table.js";
import { Tableau } from "../tableau.js";

/** @typedef {import("../types.js").Move} Move */
/** @typedef {Move | false | null} Found */

/** The ranks of a pair add up to this. */
const PAIR = KING - 1;

/**
 * The first removal of a line that reaches the target, false if none does, or null past the limit.
 * The line leaves out the stock's kings: each can go as it comes by, and so is never in the way.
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
  const cards = [...game.waste, ...game.stock.filter((card) => rankOf(card) !== KING)];
  const talon = cards.map(rankOf);
  const isTaken = talon.map(() => false);
  let talonLeft = talon.length;

  // words 0, 1: a bit for each talon card taken  ┐ the key of `table`
  // words 2, 3: a bit for each slot taken        ┤
  // words 4, 5: four bits for each rank's count  ┘ the key of `easierTable`
  const words = new Int32Array(6);
  const table = new Table(words.subarray(0, 4));
  const easierTable = new Table(words.subarray(2));
  const tableau = new Tableau(rules, game, words.subarray(2));
  const { slots, ranks, blocks, under } = tableau;
  const inTalon = (/** @type {number} */ rank) => (words[4 + (rank >> 3)] >> (rank * 4)) & 7;
  const addToTalon = (/** @type {number} */ rank, /** @type {number} */ count) =>
    (words[4 + (rank >> 3)] += count << (rank * 4));
  for (const rank of talon) addToTalon(rank, 1);

  /** Takes a talon card with a `sign` of 1, and puts it back with -1. */
  function takeFromTalon(/** @type {number} */ place, /** @type {number} */ sign) {
    words[place >> 5] ^= 1 << place;
    isTaken[place] = sign > 0;
    talonLeft -= sign;
    addToTalon(talon[place], -sign);
  }

  /**
   * Makes each removal that needs only the tableau, until `goOn` gives other than false.
   * @param {number[]} open
   * @param {() => unknown} goOn
   * @returns {Found}
   */
  function tryTableau(open, goOn) {
    for (const slot of open) {
      const partners = rules.level === "relaxed" ? under[slot].filter((s) => blocks[s] === 1) : [];
      for (const other of [...partners, ...open]) {
        if (ranks[slot] + ranks[other] !== PAIR || (!blocks[other] && other < slot)) continue;
        tableau.take(slot, 1);
        tableau.take(other, 1);
        const found = goOn();
        tableau.take(other, -1);
        tableau.take(slot, -1);
        if (found !== false) return found ? named(game.tableau[slot], game.tableau[other]) : null;
      }
    }
    return false;
  }

  /**
   * Whether the tableau could get down to the target, were every talon card always available.
   * @returns {boolean | null}
   */
  function winsEasierGame() {
    if (tableau.left <= mayStay) return true;
    const known = easierTable.get();
    if (known) return known > 0;
    if (table.size + easierTable.size >= limit) return null;
    const open = slots.filter((slot) => !blocks[slot]);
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
    if (wins !== null) easierTable.set(wins ? 1 : -1);
    return wins;
  }

  /** @type {(redeals: number, top: number) => Found} `top` is the first place within reach. */
  function search(redeals, top) {
    if (tableau.left + (rules.level === "strict" ? talonLeft : 0) <= mayStay) return "draw";
    const hope = winsEasierGame();
    if (!hope) return hope;
    // Draws are free, so with the same cards left, more of the passes ahead is at least as good.
    const ahead = redeals * 64 + 64 - top;
    if (table.get() >= ahead) return false;
    if (table.size + easierTable.size >= limit) return null;
    table.set(ahead);

    const open = slots.filter((slot) => !blocks[slot]);
    // A king pairs with nothing, so nothing is lost by taking it at once.
    const king = open.find((slot) => ranks[slot] === KING);
    if (king !== undefined) {
      tableau.take(king, 1);
      const found = search(redeals, top);
      tableau.take(king, -1);
      return found && named(game.tableau[king]);
    }
    let found = tryTableau(open, () => search(redeals, top));
    const row = [...talon.keys()].filter((place) => !isTaken[place]);
    const passed = row.filter((place) => place < top).length;
    for (let step = 0; found === false && step < row.length - (redeals ? 0 : passed); step++) {
      const at = (passed + step) % row.length;
      const [place, next] = [row[at], row[at + 1]];
      const goOn = () => search(redeals - +(at < passed), row[at - 1] ?? 0);
      takeFromTalon(place, 1);
      if (talon[place] === KING) found = goOn() && cards[place];
      for (const slot of open) {
        if (found !== false || ranks[slot] + talon[place] !== PAIR) continue;
        tableau.take(slot, 1);
        found = goOn() && named(game.tableau[slot], cards[place]);
        tableau.take(slot, -1);
      }
      if (found === false && rules.stockTop === "up" && talon[place] + talon[next] === PAIR) {
        takeFromTalon(next, 1);
        found = goOn() && named(cards[place], cards[next]);
        takeFromTalon(next, -1);
      }
      takeFromTalon(place, -1);
    }
    return found;
  }

  return search(redeals, Math.max(game.waste.length - 1, 0));
}

/** @param {...(string | null)} cards */
function named(...cards) {
  return /** @type {Move} */ (cards.join("+"));
}
