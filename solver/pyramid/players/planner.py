"""The planner is greedy, with a linear evaluation function built on a minimum-cost matching.

A couple is two ranks that add up to 13, and its plan is the cheapest way to pair its eight cards.
A card with no partner costs most. Two tableau cards cost more the longer one must wait for the
other, and the more it covers meanwhile. A removal's value is what it takes off the plan's cost,
plus what it opens. A draw gains nothing, so the planner passes by a pair that has a better use.
"""

from typing import NamedTuple

import numpy as np

from golfsolve.solver.compiled.bits import (
    Masks,
    count_bits,
    has_bit,
    highest_bit,
    lowest_bit,
    union,
    without_lowest,
)
from golfsolve.solver.compiled.jit import inline
from golfsolve.solver.pyramid.moves import (
    DECK_SIZE,
    RANK_COUNT,
    SUIT_COUNT,
    Board,
    State,
    partner_of,
    stock_of,
    uncovered_among,
    waste_of,
)
from golfsolve.solver.pyramid.players.view import GONE, NOT_SEEN, View

STRANDED = 1000
"""The cost of a card that must go and has no partner."""
ABOVE_ANY_PLAN = 1000 * STRANDED
NOISE = 128
"""Uniform noise with a range this wide is added to each removal's value.

It costs a few wins, but without it nearly every grade would be 0 or 1.
"""


class Weights(NamedTuple):
    waiting: int
    """A tableau pair costs this times the cards that one covers, times those over the other."""
    fetching: int
    """A tableau card costs this if its partner is in the piles, or has not been seen."""
    reaching: int
    """Each card over such a tableau card costs this."""
    meeting: int
    """A pair costs this if both its cards are in the piles, and must go."""
    removing: int
    """Removing any pair gains this."""
    clearing: int
    """Each removed card of the tableau gains this."""
    emptying: int
    """Each removed card of the piles gains this, if the piles must go too."""
    freeing: int
    """Each card that the removed pair kept covered gains this."""
    uncovering: int
    """Each card that the removal uncovers gains this."""
    unburying: int
    """Removing the waste's top card gains this."""
    idling: int
    """A redeal costs this, and so does a draw that can bring no uncovered card a partner."""


EARLY = Weights(
    waiting=28,
    fetching=32,
    reaching=0,
    meeting=1004,
    removing=-33,
    clearing=13,
    emptying=27,
    freeing=22,
    uncovering=98,
    unburying=-3,
    idling=18,
)
LATE = Weights(
    waiting=17,
    fetching=150,
    reaching=26,
    meeting=399,
    removing=1,
    clearing=5,
    emptying=68,
    freeing=10,
    uncovering=128,
    unburying=14,
    idling=204,
)
"""The last pass uses these weights. `benchmarks.tuning.pyramid_planner` fits both sets."""


class Planner(NamedTuple):
    early: Weights
    late: Weights
    noise: int
    costs: Masks
    """This 4 by 4 matrix has the cost of each pair of one couple."""


def new_planner(early: Weights = EARLY, late: Weights = LATE, noise: int = NOISE) -> Planner:
    return Planner(early, late, noise, np.zeros((SUIT_COUNT, SUIT_COUNT), np.int64))


@inline
def _place_of(view: View, card: int, left: int, any_hidden: bool) -> int:
    place: int = view.places[card]
    if place == NOT_SEEN:
        return NOT_SEEN if any_hidden else GONE
    return place if place != GONE and has_bit(left, place) else GONE


@inline
def _cost_alone(board: Board, place: int, left: int) -> int:
    if place < 0 or not has_bit(board.counted, place):
        return 0
    return STRANDED + STRANDED * count_bits(board.under[place] & left) // DECK_SIZE


@inline
def _cost_of_waiting(board: Board, weights: Weights, place: int, other: int, left: int) -> int:
    in_the_way = count_bits(board.over[other] & ~board.over[place] & left)
    held_up = count_bits(board.under[place] & ~board.under[other] & left)
    return weights.waiting * in_the_way * held_up


@inline
def _cost_of_pair(board: Board, weights: Weights, low: int, high: int, left: int) -> int:
    if min(low, high) == GONE or (min(low, high) >= 0 and has_bit(board.apart[low], high)):
        return _cost_alone(board, low, left) + _cost_alone(board, high, left)
    in_tableau = int(low >= 0 and has_bit(board.tableau, low))
    in_tableau += int(high >= 0 and has_bit(board.tableau, high))
    if in_tableau == 2:
        one_way = _cost_of_waiting(board, weights, low, high, left)
        return min(one_way + _cost_of_waiting(board, weights, high, low, left), STRANDED)
    if in_tableau:
        card = low if low >= 0 and has_bit(board.tableau, low) else high
        return weights.fetching + weights.reaching * count_bits(board.over[card] & left)
    if not board.counted & board.piles:
        return 0
    return weights.meeting if board.top_is_up else STRANDED


@inline
def _cheapest_pairing(costs: Masks) -> int:
    """Solve the 4 by 4 assignment problem: two rows take any two columns, and two the rest."""
    least = ABOVE_ANY_PLAN
    for a, b, c, d in ((0, 1, 2, 3), (0, 2, 1, 3), (0, 3, 1, 2)):
        for top, bottom in ((0, 2), (2, 0)):
            first = min(costs[top, a] + costs[top + 1, b], costs[top, b] + costs[top + 1, a])
            second = min(
                costs[bottom, c] + costs[bottom + 1, d], costs[bottom, d] + costs[bottom + 1, c]
            )
            least = min(least, first + second)
    return least


@inline
def value_of_turn(
    board: Board, view: View, planner: Planner, state: State, uncovered: int, hidden: int
) -> int:
    """Value a draw or a redeal."""
    stock = stock_of(board, state)
    is_promising = stock & hidden != 0
    while uncovered and stock and not is_promising:
        partners = view.of_rank[partner_of(view.ranks[lowest_bit(uncovered)])]
        is_promising = partners & state.left & board.piles != 0
        uncovered = without_lowest(uncovered)
    return 0 if is_promising else -(planner.early if state.redeals else planner.late).idling


@inline
def value_of_removal(
    board: Board, view: View, planner: Planner, state: State, pair: int, any_hidden: bool
) -> int:
    """Value the removal of the two cards of the mask `pair`."""
    weights, costs, left = (
        planner.early if state.redeals else planner.late,
        planner.costs,
        state.left,
    )
    rank = view.ranks[lowest_bit(pair)]
    made_row = made_column = 0
    for row in range(SUIT_COUNT):
        place = _place_of(view, row * RANK_COUNT + rank, left, any_hidden)
        for column in range(SUIT_COUNT):
            other = _place_of(view, column * RANK_COUNT + partner_of(rank), left, any_hidden)
            costs[row, column] = _cost_of_pair(board, weights, place, other, left)
            if place == lowest_bit(pair) and other == highest_bit(pair):
                made_row, made_column = row, column
    before = _cheapest_pairing(costs)
    # A huge negative cost forces the removed pair into the cheapest plan.
    costs[made_row, made_column] = -ABOVE_ANY_PLAN
    after = _cheapest_pairing(costs) + ABOVE_ANY_PLAN
    left &= ~pair
    uncovered = uncovered_among(board, union(board.beneath, pair) & left, left)
    return (
        before
        - after
        + weights.removing
        + weights.clearing * count_bits(pair & board.tableau)
        + weights.emptying * count_bits(pair & board.piles & board.counted)
        + weights.freeing * count_bits(union(board.under, pair) & left)
        + weights.uncovering * count_bits(uncovered)
        + weights.unburying * count_bits(pair & waste_of(board, state))
    )
