// This is a depth-first search with a transposition table, pruned by a lower bound on the cards
// needed. One step of it is any number of draws, perhaps a wild, and then a play.
//
// No line needs a wild anywhere else. A second wild changes nothing. A draw after a wild is either
// free, and so needs no wild, or is forbidden, as some card always fits a joker. On an empty waste
// a wild does allow a draw, but any card can be played there without either.

import { JOKER, rankOf, wasteTop } from "../cards.js";
import { HashTable } from "../hash-table.js";
import { Tableau } from "../tableau.js";
import { fits } from "./fits.js";
import { cardsNeeded, countsForWin } from "./special-cards.js";

/** @typedef {number | "draw" | "wild" | false | null} Found */

/** An empty waste counts as a top card of this rank. */
const EMPTY = JOKER + 1;

/**
 * Return the first move of a line that reaches the target, with a play as its slot. Return false
 * if no line reaches it, and null once the search keeps over `limit` positions.
 *
 * The transposition table has an entry for each tableau, last card played and count of wilds, with
 * a bit for each count of draws, 32 at a time. The tableau settles the goal's progress and the
 * stock's size. So Golf needs at most 7 × 5 × 6^6 = 1,632,960 entries after the first, and
 * TriPeaks, with 22,932 tableaux, far fewer.
 * @param {import("../types.js").Rules} rules
 * @param {import("../types.js").Game} game
 * @param {number} target
 * @param {number} limit
 */
export function searchGolf(rules, game, target, limit) {
  // A target above 0 lets cards stay, and one below 0 spares the end of the stock.
  const mayStay = Math.max(target, 0);
  const toSpare = Math.max(-target, 0);
  // The reserve is drawn in one order, whichever plus slots add it.
  const drawable = [...game.stock, ...(game.reserve ?? [])];
  const lastDraw = drawable.length - toSpare;
  if (lastDraw < 0) return false;
  const stock = drawable.slice(0, lastDraw).map(rankOf);
  const drawsAreFree = rules.draw === "any";
  const key = new Int32Array(3);
  const seen = new HashTable(key);
  const tableau = new Tableau(rules, game, key);
  const { ranks, coverCounts, under } = tableau;
  const plus = rules.slots.map((slot) => slot.plus ?? 0);
  const plusUnder = under.map((buried) => buried.filter((slot) => plus[slot]));
  const slots = tableau.slots.filter((slot) => !plus[slot]);
  const counts = countsForWin(rules, game).map(Number);
  let needed = cardsNeeded(rules, game);
  /** This counts the stock's cards, drawn or not, with those that plus slots have added. */
  let stockSize = game.stock.length;
  /** @type {number[]} */
  const emptied = [];
  const allRanks = [...Array(EMPTY).keys()];
  /** For each top rank, this holds a bitset of the ranks that can be played on it. */
  const playableOn = allRanks.map((top) =>
    allRanks.reduce((bits, rank) => (fits(rules, rank, top) ? bits | (1 << rank) : bits), 0),
  );
  playableOn[EMPTY] = -1;
  const countRanks = (/** @type {number[]} */ cards) =>
    allRanks.map((rank) => cards.filter((each) => each === rank).length);
  const onTableau = countRanks(slots.map((slot) => ranks[slot]));
  const counting = slots.filter((slot) => counts[slot]).map((slot) => ranks[slot]);
  const wantedOf = countRanks(counting);
  /** A goal of a rank may need more cards than the tableau has, or fewer. */
  const shortfall = needed - counting.length;
  const inStock = [...stock, 0].map((_, drawn) => countRanks(stock.slice(drawn)));

  /**
   * Return a lower bound on the cards still needed at the end, since each card played needs its own
   * card to go on. This is a greedy matching: ranks two apart compete for those cards, so it visits
   * them in turn, and serves each from the rank below and then from the rank above. Only the cards
   * that count for the win ask for one. The whole reserve is offered, and the kings twice, at the
   * start and at the end, which can only lower the bound. The caller takes off one for each wild.
   * @param {number} top
   * @param {number} drawn
   */
  function lowerBound(top, drawn) {
    const coming = inStock[drawn];
    const supply = (/** @type {number} */ rank) => onTableau[rank] + coming[rank] + +(rank === top);
    let lacking = shortfall - supply(JOKER) - +(top === EMPTY);
    let below = supply(12);
    for (let step = 0; step < 26; step += 2) {
      const rank = step % 13;
      const next = (step + 1) % 13;
      let wanted = wantedOf[rank];
      if (playableOn[(step + 12) % 13] & (1 << rank)) wanted -= Math.min(wanted, below);
      below = supply(next);
      const taken = playableOn[next] & (1 << rank) ? Math.min(wanted, below) : 0;
      below -= taken;
      lacking += wanted - taken;
    }
    return lacking;
  }

  /** Empty a slot, and then each plus slot that this uncovers. */
  function empty(/** @type {number} */ slot) {
    emptied.push(slot);
    tableau.take(slot, 1);
    stockSize += plus[slot];
    for (const buried of plusUnder[slot]) if (!coverCounts[buried]) empty(buried);
  }

  /** @type {(slot: number, drawn: number, wilds: number) => Found} */
  function searchAfter(slot, drawn, wilds) {
    const [rank, count, depth, size] = [ranks[slot], counts[slot], emptied.length, stockSize];
    empty(slot);
    onTableau[rank]--;
    wantedOf[rank] -= count;
    needed -= count;
    const found = search(rank, drawn, wilds);
    needed += count;
    wantedOf[rank] += count;
    onTableau[rank]++;
    stockSize = size;
    while (emptied.length > depth) tableau.take(/** @type {number} */ (emptied.pop()), -1);
    return found;
  }

  /**
   * Try the open cards whose ranks are in a bitset. Return the slot of the first that leads to the
   * target, and otherwise false or null, as `search` does.
   * @type {(open: number[], fitting: number, drawn: number, wilds: number) => Found}
   */
  function tryPlays(open, fitting, drawn, wilds) {
    let triedKinds = 0;
    for (const slot of fitting ? open : []) {
      if (!(fitting & (1 << ranks[slot]))) continue;
      // Cards that cover nothing come last here. One may change places in a line with another of
      // its rank, which then uncovers, unlocks and adds its cards no later. That could forbid a
      // draw when stuck, and could move the game's end unless both count for the win or neither.
      const kind = 1 << (ranks[slot] * 2 + counts[slot]);
      if (drawsAreFree && under[slot].length === 0 && triedKinds & kind) continue;
      triedKinds |= kind;
      const found = searchAfter(slot, drawn, wilds);
      if (found !== false) return found === null ? null : slot;
    }
    return false;
  }

  /** @type {(top: number, drawn: number, wilds: number) => Found} */
  function search(top, drawn, wilds) {
    // A win ends the game, so a plus slot that is left can no longer add cards to spare.
    if (needed <= mayStay) return stockSize - drawn >= toSpare && "draw";
    if (lowerBound(top, drawn) - wilds > mayStay) return false;
    key[2] = ((drawn >> 5) << 8) | (wilds << 4) | top;
    const tried = seen.get();
    if (tried & (1 << drawn)) return false;
    // Where draws are free, a position can do all that it could with more of them made. The stock
    // only grows at its end, so the cards between can still be drawn through.
    seen.set(tried | ((drawsAreFree ? -1 : 1) << drawn));
    if (seen.size > limit) return null;

    const open = slots.filter((slot) => !coverCounts[slot]);
    const openRanks = open.reduce((bits, slot) => bits | (1 << ranks[slot]), 0);
    const mostDraws = Math.min(lastDraw, stockSize);
    const topAfter = (/** @type {number} */ draws) => (draws > drawn ? stock[draws - 1] : top);
    for (let draws = drawn, waiting = openRanks; waiting && draws <= mostDraws; draws++) {
      const fitting = playableOn[topAfter(draws)] & waiting;
      const found = tryPlays(open, fitting, draws, wilds);
      if (found !== false) return found !== null && draws > drawn ? "draw" : found;
      // Drawing further gains nothing, so a rank is tried only at the first draw that it fits.
      waiting &= ~fitting;
      if (fitting && !drawsAreFree) break;
    }
    // Wilds come last, so that hints save them. To hold one forbids nothing, so none is spent on a
    // card that fits anyway. Where draws are free, one before the wild can as well come later.
    for (let draws = drawn; wilds && draws <= mostDraws; draws++) {
      const fitting = playableOn[topAfter(draws)] & openRanks;
      const found = tryPlays(open, openRanks & ~fitting, draws, wilds - 1);
      if (found !== false) return found === null ? null : draws > drawn ? "draw" : "wild";
      if (fitting || drawsAreFree) break;
    }
    return false;
  }

  const top = wasteTop(game);
  return search(top ? rankOf(top) : EMPTY, 0, game.wilds ?? rules.wilds ?? 0);
}
