"""The rank bound is Hall's condition for matching cards to their predecessors.

Each tableau card that is played needs a predecessor of its own, of a rank that it fits on: another
tableau card, a stock card still to come, or the top card. For a set of ranks,

    slack = possible predecessors - cards of the set still on the tableau.

At least -slack cards of the set stay where they are. For example, four cards of the set {5, 7} with
only three 4s, 6s and 8s to come have a slack of -1, so one of them stays. A position cannot reach a
target that lets fewer cards stay. The bound ignores covering and order, which only hinder play.

Sets of alternate ranks (a, a+2, ..., b) share predecessors, and so are the tight ones. Each has a
SIMD byte lane, and one comparison tests them all. A joker is a predecessor for every set and a
member of none, and nothing here counts on four cards to a rank.

A wild is one more joker. A plus slot's card is neither a predecessor nor a member, and the whole
reserve counts as stock, which can only add slack. With a goal, only the cards that are wanted are
members, while every card is still a predecessor.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from golfsolve.solver.compiled.bits import Masks, has_bit
from golfsolve.solver.compiled.jit import inline
from golfsolve.solver.compiled.simd import ROW_BYTES, Lanes, Rows, filled, load, new_rows, store
from golfsolve.solver.golf.moves import ALL_RANKS, Board, board_of
from golfsolve.solver.golf.search.prunes import Prune
from golfsolve.solver.model.cards import JOKER_RANK, rank_of
from golfsolve.solver.model.findings import Numbers
from golfsolve.solver.model.rules.options import EMPTY, Level
from golfsolve.solver.model.rules.rule_set import Rules


class RankBound(NamedTuple):
    """Each row has a lane for each rank set. Only `supply` depends on the deal."""

    member: Rows
    """For each rank, 1 in the lanes of its sets."""
    feeds: Rows
    """For each top rank, 1 in the lanes of the sets that have a rank that fits on it."""
    supply: Rows
    """For each number of cards drawn, the predecessors that the stock still holds."""


def make_rank_bound(rules: Rules, prunes: Prune) -> RankBound:
    board, sets = board_of(rules), rank_sets(rules, prunes)
    rows = (ALL_RANKS, len(board.fits), board.stock_size + board.reserve + 1)
    bound = RankBound(*(new_rows(count, np.int8) for count in rows))
    use_sets(bound, board, sets)
    return bound


def use_sets(bound: RankBound, board: Board, sets: Masks) -> None:
    bound.member[:, : len(sets)] = sets >> np.arange(ALL_RANKS)[:, None] & 1
    bound.feeds[:, : len(sets)] = sets & board.fits[:, None] != 0


def tightest_sets(sets: Masks, board: Board, ranks: Numbers) -> Masks:
    """Choose a set for each lane, given the ranks of a deal's tableau and first waste card."""
    members = (sets >> ranks[: board.size, None] & 1).sum(axis=0)
    predecessors = (sets & board.fits[ranks, None] != 0).sum(axis=0)
    return sets[np.argsort(predecessors - members, kind="stable")[:ROW_BYTES]]


def rank_sets(rules: Rules, prunes: Prune, at_most: int | None = ROW_BYTES) -> Masks:
    """Return masks of ranks, less the sets whose predecessors could overflow a lane."""
    listed = _alternate_ranks(rules.level) if Prune.RANK_BOUND in prunes else []
    sets = np.array(listed[:at_most], np.int64)
    fits = board_of(rules).fits[[rank_of(card) for card in rules.deck]]
    predecessors = (sets & fits[:, None] != 0).sum(axis=0) + (rules.waste == EMPTY) + rules.wilds
    kept: Masks = sets[predecessors <= np.iinfo(np.int8).max]
    return kept


@cache
def _alternate_ranks(level: Level) -> list[int]:
    """List the sets, shortest first. There are 49 without wrap, and with it more than the lanes."""
    return [
        sum(1 << rank % 13 for rank in range(first, first + 2 * length, 2))
        for length in range(1, 8)
        for first in range(13)
        if (length < 7 if level is Level.RELAXED else first + 2 * (length - 1) < 13)
    ]


@inline
def count_supply(bound: RankBound, board: Board, ranks: Numbers) -> None:
    """Fill in `bound.supply` for a deal, given the rank at each of its places."""
    for drawn in range(board.stock_size + board.reserve - 1, -1, -1):
        feeds = load(bound.feeds, ranks[board.stock_start + drawn])
        store(bound.supply, drawn, load(bound.supply, drawn + 1) + feeds)


@inline
def slack_from(bound: RankBound, rank: int, is_wanted: bool) -> Lanes:
    """Return what a card of this rank adds to each slack while it is on the tableau."""
    return load(bound.feeds, rank) - load(bound.member, rank if is_wanted else JOKER_RANK)


@inline
def opening_slack(bound: RankBound, board: Board, ranks: Numbers, wanted: int) -> Lanes:
    """Return the slack of the full tableau and the wilds. Only `wanted` slots are members."""
    slack = filled(bound.member, board.wilds)
    for slot in range(board.size):
        if not has_bit(board.plus, slot):
            slack = slack + slack_from(bound, ranks[slot], has_bit(wanted, slot))
    return slack


@inline
def least_slack(bound: RankBound, board: Board, target: int, spare: int) -> Lanes:
    """Return the least slack with which a position can still score `target`.

    A negative target leaves the stock's last cards undrawn, so they are no predecessors. A positive
    one lets that many wanted cards stay, besides the `spare` ones that a win does not need.
    """
    undrawn = load(bound.supply, board.stock_size + board.reserve + min(target, 0))
    return undrawn - filled(bound.supply, max(target, 0) + spare)
