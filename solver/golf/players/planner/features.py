"""These are the features of the planner's linear evaluation function, all of them one-hot.

Each feature is a small grid of weights, and a position's value is the sum of the cells that it
picks. A card's *feeders* are the cards that it could be played on, its *followers* are those that
could be played on it, and its *depth* is the number of cards that must go before it.
Only the `wanted` cards are weighed, and the others count only as feeders.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from golfsolve.solver.compiled.bits import at, count_bits, lowest_bit, without_lowest
from golfsolve.solver.compiled.jit import inline
from golfsolve.solver.golf.moves import NO_RANK, PLAIN_RANKS, Board, State
from golfsolve.solver.golf.players.view import View, of_rank, plays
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

Credit = tuple[NDArray[np.float64], float]
"""A credit is a gradient, and the amount to add to each of its cells that is picked."""


class Scales(NamedTuple):
    weights: Numbers
    """Each cell of the features has a weight."""
    credit: Credit | None
    """Only the tuner gives this. With None, no code is compiled for it."""


@inline
def weigh(
    board: Board, view: View, position: State, wanted: int, draws: bool, scales: Scales
) -> int:
    """Sum the weights that a position picks. A draw may follow it."""
    value = _pick(scales, PLAYABLE, int(draws), count_bits(plays(view, position)))
    value += _pick(scales, CARDS_LEFT, count_bits(wanted) - 1, 0)
    hidden, jokers = wanted & of_rank(view, NO_RANK).slots, wanted & of_rank(view, JOKER_RANK).slots
    plain = wanted ^ hidden ^ jokers
    uncovered, covered, leading_on = plain & position.uncovered, plain & ~position.uncovered, 0
    while hidden:
        slot, hidden = lowest_bit(hidden), without_lowest(hidden)
        value += _pick(scales, HIDDEN, 0, count_bits(at(board.over, slot) & wanted))
    while jokers:
        slot, jokers = lowest_bit(jokers), without_lowest(jokers)
        over, under = at(board.over, slot) & wanted, at(board.under, slot) & wanted
        value += _pick(scales, JOKERS, count_bits(over), count_bits(under))
    while uncovered:
        slot, uncovered = lowest_bit(uncovered), without_lowest(uncovered)
        value += _weigh_card(board, view, position, wanted, slot, 0, scales)
        followers = of_rank(view, at(view.ranks, slot)).followers
        leading_on |= int(followers & (position.uncovered | at(board.covers, slot)) != 0) << slot
    while covered:
        slot, covered = lowest_bit(covered), without_lowest(covered)
        value += _weigh_card(board, view, position, wanted, slot, wanted, scales)

    ranks_in_need = _count_need_and_supply(view, position, wanted, draws)
    for rank in range(PLAIN_RANKS):
        value += _weigh_rank(view, of_rank(view, rank), position, wanted, leading_on, scales)
    while ranks_in_need:
        value += _weigh_slack(view, of_rank(view, lowest_bit(ranks_in_need)), scales)
        ranks_in_need = without_lowest(ranks_in_need)
    return value


@inline
def _pick(scales: Scales, feature: Feature, row: int, column: int) -> int:
    row, column = min(row, feature.rows - 1), min(column, feature.columns - 1)
    cell = feature.start + row * feature.columns + column
    _give_credit(scales.credit, cell)
    return at(scales.weights, cell)


@inline
def _give_credit(credit: Credit | None, cell: int) -> None:
    if credit is not None:
        gradient, amount = credit
        gradient[cell] += amount


@inline
def _weigh_card(
    board: Board,
    view: View,
    position: State,
    wanted: int,
    slot: int,
    may_cover: int,
    scales: Scales,
) -> int:
    """`may_cover` is `wanted`, or 0 for an uncovered card, which folds half of this code away."""
    rank = of_rank(view, at(view.ranks, slot))
    over, under = at(board.over, slot) & may_cover, at(board.under, slot)
    # A card cannot be played on one that waits for it, nor followed by one that it waits for.
    feeders, followers = rank.feeders & position.left & ~under, rank.followers & wanted & ~over
    depth, seen, unseen = count_bits(over), count_bits(feeders), rank.unseen_feeders
    cover = _kind_of_cover(view, rank, at(board.covered_by, slot) & may_cover)
    return (
        _pick(scales, BURIED, depth, seen + unseen)
        + _pick(scales, IN_REACH, depth, count_bits(feeders & position.uncovered))
        + _pick(scales, STACKED, depth, cover)
        + _pick(scales, TWINS, count_bits(over & rank.slots), seen + unseen)
        + _pick(scales, FED, seen, unseen)
        + _pick(scales, LEADS_ON, count_bits(under & wanted), count_bits(followers))
    )


@inline
def _kind_of_cover(view: View, rank: Any, covers: int) -> int:
    """Of several covers, the first counts. At most one kind fits, and the sum needs no branch."""
    cover = covers ^ without_lowest(covers)
    two_apart = of_rank(view, rank.above).followers | of_rank(view, rank.below).followers
    return int(
        NEIGHBOUR * (cover & rank.feeders != 0)
        + TWO_APART * (cover & two_apart & ~rank.slots != 0)
        + SAME_RANK * (cover & rank.slots != 0)
    )


@inline
def _count_need_and_supply(view: View, position: State, wanted: int, draws: bool) -> int:
    """Fill in those two fields of each rank, and return a mask of the ranks that have a need."""
    ranks_in_need = 0
    for index in range(PLAIN_RANKS):
        rank = of_rank(view, index)
        rank.need = count_bits(wanted & rank.slots)
        rank.supply = count_bits(position.left & rank.slots) + rank.unseen
        ranks_in_need |= int(rank.need != 0) << index
    if position.top < PLAIN_RANKS and not draws:
        of_rank(view, position.top).supply += 1
    of_rank(view, view.dead_end).supply = 0
    return ranks_in_need


@inline
def _weigh_rank(
    view: View, rank: Any, position: State, wanted: int, leading_on: int, scales: Scales
) -> int:
    """`leading_on` has the uncovered cards after which a run could go on at once."""
    uncovered, followers = position.uncovered, rank.followers & wanted
    open_cards, open_feeders = rank.slots & uncovered & wanted, rank.feeders & uncovered
    # Two neighbouring ranks can feed each other, but a run must first reach one of them.
    above = of_rank(view, rank.above)
    outside = of_rank(view, rank.below).supply + of_rank(view, above.above).supply
    return (
        _pick(scales, OPEN, count_bits(open_cards), count_bits(open_feeders))
        + _pick(scales, USEFUL, rank.unseen, count_bits(followers))
        + _pick(scales, NEXT_DRAW, rank.unseen, _prospects(followers & uncovered, leading_on))
        + _pick(scales, PAIR, rank.need + above.need, outside + rank.unseen + above.unseen)
    )


@inline
def _prospects(starts: int, leading_on: int) -> int:
    """Rate what a draw would start: 0 is no run, 1 or 2 single plays, and 3 to 5 longer runs."""
    longer = count_bits(starts & leading_on)
    return min(count_bits(starts), 2) + min(2 * longer, 3)


@inline
def _weigh_slack(view: View, rank: Any, scales: Scales) -> int:
    """Ranks r, r + 2, r + 4 ... compete for feeders. Their slack is the number to spare.

    Below zero the game is lost, and that is the grid's first column.
    """
    slack, row, value = of_rank(view, rank.below).supply, 0, 0
    while row < SLACK.rows and rank.need:
        between = of_rank(view, rank.above)
        slack += between.supply - rank.need
        value += _pick(scales, SLACK, row, max(slack + 1, 0))
        rank, row = of_rank(view, between.above), row + 1
    return value
