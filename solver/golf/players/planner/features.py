"""These are the features of the planner's linear evaluation function, all of them one-hot.

Each feature is a small grid of weights, and a position's value is the sum of the cells that it
picks. A card's *feeders* are the cards that it could be played on, its *followers* are those that
could be played on it, and its *depth* is the number of cards that must go before it.
Only the `wanted` cards are weighed, and the others count only as feeders.
"""

from typing import NamedTuple

import numpy as np

from golfsolve.solver.compiled.bits import at, count_bits, lowest_bit, without_lowest
from golfsolve.solver.compiled.jit import inline
from golfsolve.solver.golf.moves import NO_RANK, PLAIN_RANKS, Board, State
from golfsolve.solver.golf.players.view import RankOrder, View, plays
from golfsolve.solver.model.cards import JOKER_RANK
from golfsolve.solver.model.findings import Numbers


class Feature(NamedTuple):
    """A feature's grid begins at cell `start`. A count beyond an edge takes the edge's cell."""

    start: int
    rows: int
    columns: int


FEATURES: dict[str, Feature] = {}


def cell_count() -> int:
    return sum(feature.rows * feature.columns for feature in FEATURES.values())


def _feature(name: str, rows: int, columns: int) -> Feature:
    FEATURES[name] = Feature(cell_count(), rows, columns)
    return FEATURES[name]


# Names read "rows by columns". Each wanted card that can be seen picks a cell of these:
BURIED = _feature("depth by feeders", 5, 9)
IN_REACH = _feature("depth by uncovered feeders", 4, 5)
STACKED = _feature("depth by kind of cover", 5, 4)
TWINS = _feature("cards of its rank over it by feeders", 3, 8)
FED = _feature("tableau feeders by unseen feeders", 7, 6)
LEADS_ON = _feature("cards under it by followers", 5, 5)
# Each wanted card that is face down picks a cell of this:
HIDDEN = _feature("face down, by depth", 1, 8)
# Each wanted joker that can be seen picks a cell of this:
JOKERS = _feature("jokers, by depth and cards under it", 4, 4)
# Each rank picks a cell of these:
OPEN = _feature("uncovered cards by uncovered feeders", 4, 4)
USEFUL = _feature("unseen cards by followers", 5, 7)
NEXT_DRAW = _feature("unseen cards by prospects", 5, 6)
PAIR = _feature("cards of two neighbouring ranks by ways in", 7, 8)
SLACK = _feature("number of ranks by slack", 7, 8)
# The position as a whole picks a cell of these:
PLAYABLE = _feature("plays on or draws, by plays", 2, 5)
CARDS_LEFT = _feature("cards left", 12, 1)

# Kinds of cover, by the distance in rank between a card and the one on it.
UNRELATED, NEIGHBOUR, TWO_APART, SAME_RANK = range(4)

PICKS_PER_CARD, PICKS_PER_RANK, PICKS_PER_POSITION = 6, 4 + SLACK.rows, 2


class Scratch(NamedTuple):
    """An evaluation works in these arrays."""

    picks: Numbers
    """The cells whose weights are to be summed."""
    need: Numbers
    """For each rank, its cards that can be seen on the tableau. Each needs a feeder of its own."""
    supply: Numbers
    """For each rank, its cards that may yet be played on."""


def new_scratch(board: Board) -> Scratch:
    most_picks = board.size * PICKS_PER_CARD + PLAIN_RANKS * PICKS_PER_RANK + PICKS_PER_POSITION
    return Scratch(*(np.zeros(size, np.int64) for size in (most_picks, NO_RANK + 1, NO_RANK + 1)))


@inline
def pick_cells(
    board: Board, view: View, position: State, wanted: int, draws: bool, scratch: Scratch
) -> int:
    """Fill `scratch.picks` for a position, which a draw may follow, and return their count."""
    for rank in range(PLAIN_RANKS):
        scratch.need[rank] = count_bits(wanted & view.slots[rank])
        scratch.supply[rank] = count_bits(position.left & view.slots[rank]) + view.unseen[rank]
        if rank == position.top and not draws:
            scratch.supply[rank] += 1
    scratch.supply[view.order.dead_end] = 0

    count = _pick(scratch, 0, PLAYABLE, int(draws), count_bits(plays(view, position)))
    count = _pick(scratch, count, CARDS_LEFT, count_bits(wanted) - 1, 0)
    slots, leading_on = wanted, 0
    while slots:
        slot = lowest_bit(slots)
        count = _pick_for_card(board, view, position, wanted, slot, scratch, count)
        followers = at(view.followers, at(view.ranks, slot))
        leading_on |= int(followers & (position.uncovered | at(board.covers, slot)) != 0) << slot
        slots = without_lowest(slots)
    for rank in range(PLAIN_RANKS):
        count = _pick_for_rank(view, position, wanted, rank, leading_on, scratch, count)
        count = _pick_for_slack(view.order, rank, scratch, count)
    return count


@inline
def _pick(scratch: Scratch, count: int, feature: Feature, row: int, column: int) -> int:
    row, column = min(row, feature.rows - 1), min(column, feature.columns - 1)
    scratch.picks[np.uint64(count)] = feature.start + row * feature.columns + column
    return count + 1


@inline
def _pick_for_card(
    board: Board, view: View, position: State, wanted: int, slot: int, scratch: Scratch, count: int
) -> int:
    rank = at(view.ranks, slot)
    over, under = at(board.over, slot) & wanted, at(board.under, slot)
    depth = count_bits(over)
    if rank == NO_RANK:
        return _pick(scratch, count, HIDDEN, 0, depth)
    if rank == JOKER_RANK:
        return _pick(scratch, count, JOKERS, depth, count_bits(under & wanted))
    # A card cannot be played on one that waits for it, nor followed by one that it waits for.
    feeders = at(view.feeders, rank) & position.left & ~under
    followers = at(view.followers, rank) & wanted & ~over
    seen, unseen = count_bits(feeders), at(view.unseen_feeders, rank)
    count = _pick(scratch, count, BURIED, depth, seen + unseen)
    count = _pick(scratch, count, IN_REACH, depth, count_bits(feeders & position.uncovered))
    covers = at(board.covered_by, slot) & wanted
    count = _pick(scratch, count, STACKED, depth, _kind_of_cover(view, rank, covers))
    count = _pick(scratch, count, TWINS, count_bits(over & at(view.slots, rank)), seen + unseen)
    count = _pick(scratch, count, FED, seen, unseen)
    return _pick(scratch, count, LEADS_ON, count_bits(under & wanted), count_bits(followers))


@inline
def _kind_of_cover(view: View, rank: int, covers: int) -> int:
    """Of several covers, the first counts. At most one kind fits, and the sum needs no branch."""
    cover, same = covers ^ without_lowest(covers), at(view.slots, rank)
    above, below = at(view.order.above, rank), at(view.order.below, rank)
    two_apart = (at(view.followers, above) | at(view.followers, below)) & ~same
    return (
        NEIGHBOUR * (cover & at(view.feeders, rank) != 0)
        + TWO_APART * (cover & two_apart != 0)
        + SAME_RANK * (cover & same != 0)
    )


@inline
def _pick_for_rank(
    view: View,
    position: State,
    wanted: int,
    rank: int,
    leading_on: int,
    scratch: Scratch,
    count: int,
) -> int:
    """`leading_on` has the cards after which a run could go on at once."""
    uncovered, unseen = position.uncovered, view.unseen[rank]
    followers, open_feeders = view.followers[rank] & wanted, view.feeders[rank] & uncovered
    open_cards = view.slots[rank] & uncovered & wanted
    count = _pick(scratch, count, OPEN, count_bits(open_cards), count_bits(open_feeders))
    count = _pick(scratch, count, USEFUL, unseen, count_bits(followers))
    count = _pick(scratch, count, NEXT_DRAW, unseen, _prospects(followers & uncovered, leading_on))

    # Two neighbouring ranks can feed each other, but a run must first reach one of them.
    below, above = view.order.below[rank], view.order.above[rank]
    outside = at(scratch.supply, below) + at(scratch.supply, at(view.order.above, above))
    ways_in = outside + unseen + at(view.unseen, above)
    return _pick(scratch, count, PAIR, scratch.need[rank] + at(scratch.need, above), ways_in)


@inline
def _prospects(starts: int, leading_on: int) -> int:
    """Rate what a draw would start: 0 is no run, 1 or 2 single plays, and 3 to 5 longer runs."""
    longer = count_bits(starts & leading_on)
    return min(count_bits(starts), 2) + (1 + min(longer, 2) if longer else 0)


@inline
def _pick_for_slack(order: RankOrder, rank: int, scratch: Scratch, count: int) -> int:
    """Ranks r, r + 2, r + 4 ... compete for feeders. Their slack is the number to spare.

    Below zero the game is lost, and that is the grid's first column.
    """
    slack, row = at(scratch.supply, order.below[rank]), 0
    while row < SLACK.rows and at(scratch.need, rank):
        between = at(order.above, rank)
        slack += at(scratch.supply, between) - at(scratch.need, rank)
        count = _pick(scratch, count, SLACK, row, max(slack + 1, 0))
        rank, row = at(order.above, between), row + 1
    return count
