// This is a depth-first search with a transposition table, pruned by a lower bound on the cards
// left. One step of it is any number of draws and then a play.

import { JOKER, rankOf, wasteTop } from "../cards.js";
import { HashTable } from "../hash-table.js";
import { Tableau } from "../tableau.js";
import { fits } from "./fits.js";

/** An empty waste counts as a top card of this rank. */
const EMPTY = JOKER + 1;

/**
 * Return the slot to play first on a line that reaches the target, or -1 to draw first. Return
 * false if no line reaches it, and null once the search keeps over `limit` positions.
 *
 * The transposition table has an entry for each tableau and last card played, with a bit for each
 * count of draws, 32 at a time. So Golf needs at most 7 × 5 × 6^6 = 1,632,960 entries after the
 * first, and TriPeaks, with 22,932 tableaux, far fewer.
 * @param {import("../types.js").Rules} rules
 * @param {import("../types.js").Game} game
 * @param {number} target
 * @param {number} limit
 */
export function searchGolf(rules, game, target, limit) {
  // A target above 0 lets cards stay, and one below 0 spares the end of the stock.
  const mayStay = Math.max(target, 0);
  const lastDraw = game.stock.length + Math.min(target, 0);
  if (lastDraw < 0) return false;
  const stock = game.stock.slice(0, lastDraw).map(rankOf);
  const drawsAreFree = rules.draw === "any";
  const key = new Int32Array(3);
  const seen = new HashTable(key);
  const tableau = new Tableau(rules, game, key);
  const { slots, ranks, coverCounts, under } = tableau;
  const allRanks = [...Array(EMPTY).keys()];
  /** For each top rank, this holds a bitset of the ranks that can be played on it. */
  const playableOn = allRanks.map((top) =>
    allRanks.reduce((bits, rank) => (fits(rules, rank, top) ? bits | (1 << rank) : bits), 0),
  );
  playableOn[EMPTY] = -1;
  const countRanks = (/** @type {number[]} */ cards) =>
    allRanks.map((rank) => cards.filter((each) => each === rank).length);
  const onTableau = countRanks(slots.map((slot) => ranks[slot]));
  const inStock = [...stock, 0].map((_, drawn) => countRanks(stock.slice(drawn)));

  /**
   * Return a lower bound on the cards that must stay, since each card played needs its own card to
   * go on. This is a greedy matching: ranks two apart compete for those cards, so it visits them in
   * turn, and serves each from the rank below and then from the rank above. The kings are offered
   * twice, at the start and at the end, which can only lower the bound.
   * @param {number} top
   * @param {number} drawn
   */
  function lowerBound(top, drawn) {
    const coming = inStock[drawn];
    const supply = (/** @type {number} */ rank) => onTableau[rank] + coming[rank] + +(rank === top);
    let lacking = -supply(JOKER) - +(top === EMPTY);
    let below = supply(12);
    for (let step = 0; step < 26; step += 2) {
      const rank = step % 13;
      const next = (step + 1) % 13;
      let wanted = onTableau[rank];
      if (playableOn[(step + 12) % 13] & (1 << rank)) wanted -= Math.min(wanted, below);
      below = supply(next);
      const taken = playableOn[next] & (1 << rank) ? Math.min(wanted, below) : 0;
      below -= taken;
      lacking += wanted - taken;
    }
    return lacking;
  }

  /** @type {(top: number, drawn: number) => number | false | null} */
  function search(top, drawn) {
    if (tableau.left <= mayStay) return -1;
    if (lowerBound(top, drawn) > mayStay) return false;
    key[2] = ((drawn >> 5) << 4) | top;
    const tried = seen.get();
    if (tried & (1 << drawn)) return false;
    // Where draws are free, a position can do all that it could with more of them made.
    seen.set(tried | ((drawsAreFree ? -1 : 1) << drawn));
    if (seen.size > limit) return null;

    const open = slots.filter((slot) => !coverCounts[slot]);
    let waiting = open.reduce((bits, slot) => bits | (1 << ranks[slot]), 0);
    for (let draws = drawn; waiting && draws <= lastDraw; top = stock[draws++]) {
      const fitting = playableOn[top] & waiting;
      let triedRanks = 0;
      for (const slot of fitting ? open : []) {
        const rank = ranks[slot];
        if (!(fitting & (1 << rank))) continue;
        // Cards that cover nothing come last here. One may change places in a line with another
        // of its rank, which then uncovers its cards no later. That could forbid a draw when stuck.
        if (drawsAreFree && under[slot].length === 0 && triedRanks & (1 << rank)) continue;
        triedRanks |= 1 << rank;
        tableau.take(slot, 1);
        onTableau[rank]--;
        const found = search(rank, draws);
        onTableau[rank]++;
        tableau.take(slot, -1);
        if (found !== false) return found === null ? null : draws > drawn ? -1 : slot;
      }
      // Drawing further gains nothing, so a rank is tried only at the first draw that it fits.
      waiting &= ~fitting;
      if (fitting && !drawsAreFree) break;
    }
    return false;
  }

  const top = wasteTop(game);
  return search(top ? rankOf(top) : EMPTY, 0);
}
