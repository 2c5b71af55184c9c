"""The features that each rank picks are weighed for all thirteen at once, a rank to a SIMD lane.

Cards are counted by rank in a strip of an array, so a load that starts one place later gives every
rank the count of the rank above it. With wrap the ranks go round. Without it, zeros surround them.

    place     -1  0  1 ... 12 13 14 ... 25
    wrap       K  A  2 ...  K  A  2 ...  K
    no wrap    0  A  2 ...  K  0  0 ...  0
"""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from golfsolve.solver.compiled.bits import at, lowest_bit, without_lowest
from golfsolve.solver.compiled.jit import inline
from golfsolve.solver.compiled.simd import Lanes, Rows, filled, larger, load, new_rows, smaller
from golfsolve.solver.compiled.simd16 import LANES, load_at, store_at
from golfsolve.solver.golf.moves import NO_RANK, PLAIN_RANKS, State
from golfsolve.solver.golf.players.planner.features import (
    NEXT_DRAW,
    OPEN,
    PAIR,
    SLACK,
    USEFUL,
    Feature,
    Scales,
    weight_of,
)
from golfsolve.solver.golf.players.view import View, of_rank
from golfsolve.solver.model.cards import KING
from golfsolve.solver.model.rules.options import Level

Strips = NDArray[np.uint16]
STRIP = 2 * LANES
(
    CAN_FEED,  # This is 1, but 0 for a rank on which nothing may be played.
    UNSEEN,
    NEED,  # The wanted cards that can be seen. Each needs a feeder of its own.
    SUPPLY,  # The cards that may yet be played on.
    OPEN_SUPPLY,  # The uncovered cards that may be played on.
    OPEN_CARDS,  # The wanted cards that are uncovered.
    LEADING_ON,  # Those of them after which a run could go on at once.
    CELLS,  # The cell that each rank picks of the feature at hand.
    END,
) = range(STRIP, 10 * STRIP, STRIP)
EVERY_RANK = (1 << PLAIN_RANKS) - 1


class RankCounts(NamedTuple):
    one_card: Rows
    """For each rank, the counts of one such card, from place -1 on. A joker counts nowhere."""
    lap: int
    """A rank comes again this many places later. Without wrap it is 0."""
    strips: Strips


def new_rank_counts(level: Level) -> RankCounts:
    strips = np.zeros(END, np.uint16)
    strips[CAN_FEED - 1 : CAN_FEED + LANES] = 1
    strips[CAN_FEED + KING] = level is not Level.STRICT
    wraps = level is Level.RELAXED
    return RankCounts(_one_card(wraps), PLAIN_RANKS * wraps, strips)


@cache
def _one_card(wraps: bool) -> Rows:
    rows, places = new_rows(NO_RANK + 1, np.uint16), np.arange(LANES) - 1
    rows[:PLAIN_RANKS] = (places % PLAIN_RANKS if wraps else places) == np.c_[:PLAIN_RANKS]
    return rows


@inline
def count_unseen(view: View, counts: RankCounts) -> None:
    """Fill in the one strip that all the positions of a turn share."""
    unseen = filled(counts.strips, 0)
    for rank in range(PLAIN_RANKS):
        cards = filled(counts.strips, of_rank(view, rank).unseen)
        unseen = unseen + cards * load(counts.one_card, rank)
    store_at(counts.strips, UNSEEN - 1, unseen)


@inline
def count_cards(
    view: View, position: State, wanted: int, leading_on: int, draws: bool, counts: RankCounts
) -> int:
    """Fill in a position's strips, and return a mask of the places that have a need."""
    strips, seen = counts.strips, position.left & ~of_rank(view, NO_RANK).slots
    uncovered, covered = seen & position.uncovered, seen & ~position.uncovered
    leading, leading_ranks = _count(view, leading_on, counts)
    other_open, open_ranks = _count(view, uncovered & wanted & ~leading_on, counts)
    buried, buried_ranks = _count(view, covered & wanted, counts)
    open_cards = leading + other_open
    open_supply = open_cards + _count(view, uncovered & ~wanted, counts)[0]
    supply = open_supply + buried + _count(view, covered & ~wanted, counts)[0]
    supply = supply + load(counts.one_card, NO_RANK if draws else position.top)
    can_feed = load_at(strips, CAN_FEED - 1)
    store_at(strips, NEED - 1, open_cards + buried)
    store_at(strips, SUPPLY - 1, (supply + load_at(strips, UNSEEN - 1)) * can_feed)
    store_at(strips, OPEN_SUPPLY - 1, open_supply * can_feed)
    store_at(strips, OPEN_CARDS - 1, open_cards)
    store_at(strips, LEADING_ON - 1, leading)
    ranks = (leading_ranks | open_ranks | buried_ranks) & EVERY_RANK
    return ranks | ranks << counts.lap


@inline
def _count(view: View, slots: int, counts: RankCounts) -> tuple[Lanes, int]:
    """Return the counts of the cards in these slots, and a mask of their ranks."""
    total, ranks = filled(counts.strips, 0), 0
    while slots:
        rank, slots = at(view.ranks, lowest_bit(slots)), without_lowest(slots)
        total, ranks = total + load(counts.one_card, rank), ranks | 1 << rank
    return total, ranks


@inline
def weigh_ranks(strips: Strips, places_in_need: int, scales: Scales) -> int:
    """Sum the weights that the ranks pick, after `count_cards`."""
    unseen, can_feed = load_at(strips, UNSEEN), load_at(strips, CAN_FEED)
    open_cards, open_feeders = load_at(strips, OPEN_CARDS), _neighbours(strips, OPEN_SUPPLY)
    followers = _neighbours(strips, NEED) * can_feed
    # Prospects rate what a draw would start: 0 is no run, 1 or 2 single plays, 3 to 5 longer runs.
    starts, longer = _neighbours(strips, OPEN_CARDS), _neighbours(strips, LEADING_ON)
    prospects = smaller(starts, filled(strips, 2)) + smaller(longer + longer, filled(strips, 3))
    # Two neighbouring ranks can feed each other, but a run must first reach one of them.
    pair = load_at(strips, NEED) + load_at(strips, NEED + 1)
    outside = load_at(strips, SUPPLY - 1) + load_at(strips, SUPPLY + 2)
    ways_in = outside + unseen + load_at(strips, UNSEEN + 1)
    return (
        _pick(scales, OPEN, open_cards, open_feeders, EVERY_RANK, strips)
        + _pick(scales, USEFUL, unseen, followers, EVERY_RANK, strips)
        + _pick(scales, NEXT_DRAW, unseen, prospects * can_feed, EVERY_RANK, strips)
        + _pick(scales, PAIR, pair, ways_in, EVERY_RANK, strips)
        + _weigh_slack(strips, places_in_need, scales)
    )


@inline
def _neighbours(strips: Strips, strip: int) -> Lanes:
    return load_at(strips, strip - 1) + load_at(strips, strip + 1)


@inline
def _weigh_slack(strips: Strips, places_in_need: int, scales: Scales) -> int:
    """Ranks r, r + 2, r + 4 ... compete for feeders. Their slack is the number to spare.

    Below zero the game is lost, and that is the grid's first column. Each row takes in one more
    rank, for as long as all of them have a need.
    """
    need, supply = filled(strips, 0), load_at(strips, SUPPLY - 1) + filled(strips, 1)
    ranks, row, value = places_in_need & EVERY_RANK, 0, 0
    while ranks and row < SLACK.rows:
        need = need + load_at(strips, NEED + 2 * row)
        supply = supply + load_at(strips, SUPPLY + 2 * row + 1)
        columns = larger(supply, need) - need
        value += _pick(scales, SLACK, filled(strips, row), columns, ranks, strips)
        row += 1
        ranks &= places_in_need >> 2 * row
    return value


@inline
def _pick(
    scales: Scales, feature: Feature, rows: Lanes, columns: Lanes, ranks: int, strips: Strips
) -> int:
    """Sum the weights of the cells that the ranks in a mask pick."""
    rows = smaller(rows, filled(strips, feature.rows - 1))
    columns = smaller(columns, filled(strips, feature.columns - 1))
    store_at(strips, CELLS, rows * filled(strips, feature.columns) + columns)
    value = 0
    while ranks:
        value += weight_of(scales, feature.start + at(strips, CELLS + lowest_bit(ranks)))
        ranks = without_lowest(ranks)
    return value
