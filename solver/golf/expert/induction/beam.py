"""The beam keeps the tableaux that a good player's wins most often pass through.

It finds them in a cruder game, by a backward and a forward pass over the graph. In that game draws
are independent and the stock is endless, but each draw discounts the prize, so a position has one
value whatever the stock. The backward pass finds those values. The forward pass follows a player
who nearly always takes the best of them, and finds each tableau's share of that player's prize.

The beam only takes choices from the player. So a chance that is found within it belongs to a real
strategy, and is a lower bound for the best play.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from golfsolve.solver.compiled.bits import at, has_bit, lowest_bit, without_lowest
from golfsolve.solver.compiled.jit import inline, kernel
from golfsolve.solver.golf.expert.induction.graph import (
    CLEARED,
    Fits,
    Graph,
    may_draw_on,
    plays_of,
)
from golfsolve.solver.golf.moves import ALL_RANKS
from golfsolve.solver.model.findings import Numbers

Reals = NDArray[np.float64]

DISCOUNT = 0.6


class Guide(NamedTuple):
    draw_odds: Reals
    """This is each rank's chance to be drawn."""
    before_draw: Reals
    """This is each tableau's value to a player who now draws."""
    on_top: NDArray[np.float32]
    """This is each tableau's value with each top rank."""
    arriving: NDArray[np.float32]
    """This is the share of the prize that enters each tableau by a play of each rank."""
    shares: Reals
    negligible: float
    """A share this small is far too small for the beam, and is not followed."""


def choose_beam(
    graph: Graph, fits: Fits, drawable: Numbers, first_ranks: int, may_draw: bool, width: int
) -> Numbers:
    """Return the indexes of about `width` tableaux, in rising order.

    `drawable` counts by rank the cards that a draw may bring. The legal first moves are the plays
    of the ranks in the mask `first_ranks`, and perhaps a draw.
    """
    size = len(graph.open_ranks)
    guide = Guide(
        draw_odds=drawable / max(drawable.sum(), 1),
        before_draw=np.empty(size),
        on_top=np.zeros((size, ALL_RANKS), np.float32),
        arriving=np.zeros((size, ALL_RANKS), np.float32),
        shares=np.zeros(size),
        negligible=0.3 / width**2,
    )
    _find_shares(graph, fits, guide, first_ranks, may_draw)
    visited = guide.shares[guide.shares > 0]
    cutoff = np.partition(visited, -width)[-width] if len(visited) > width else 0
    is_kept = guide.shares > cutoff
    is_kept[[CLEARED, -1, *graph.child[graph.first_play[-2] : graph.first_play[-1]]]] = True
    return np.flatnonzero(is_kept)


@kernel("the expert's beam")
def _find_shares(graph: Graph, fits: Fits, guide: Guide, first_ranks: int, may_draw: bool) -> None:
    present = len(graph.open_ranks) - 1
    guide.before_draw[CLEARED] = 1.0
    for top in range(ALL_RANKS):
        guide.on_top[CLEARED, top] = 1.0
    for tableau in range(CLEARED + 1, present + 1):
        _find_values(graph, fits, guide, tableau)
    # Each legal move gets the same share, so that the chances of poor moves are close too.
    for play in plays_of(graph, present):
        if has_bit(first_ranks, graph.rank[play]):
            _send(graph, guide, play, 1.0)
    _spread_draws(graph, fits, guide, present, 1.0 if may_draw else 0.0)
    for tableau in range(present - 1, CLEARED, -1):
        if guide.shares[tableau] > guide.negligible:
            drawing = 0.0
            for top in range(ALL_RANKS):
                arriving = guide.arriving[tableau, top]
                if arriving:
                    drawing += _spread(graph, fits, guide, tableau, top, arriving)
            _spread_draws(graph, fits, guide, tableau, drawing)


@inline
def _value_after(graph: Graph, guide: Guide, play: int) -> float:
    child, rank = np.uint64(at(graph.child, play)), np.uint64(at(graph.rank, play))
    return float(guide.on_top[child, rank])


@inline
def _find_values(graph: Graph, fits: Fits, guide: Guide, tableau: int) -> None:
    values, open_ranks = guide.on_top[tableau], at(graph.open_ranks, tableau)
    for play in plays_of(graph, tableau):
        value, tops = _value_after(graph, guide, play), at(fits.tops_for, at(graph.rank, play))
        while tops:
            lowest = np.uint64(lowest_bit(tops))
            values[lowest] = max(values[lowest], value)
            tops = without_lowest(tops)
    # Policy iteration finds the draws after which it is better to draw again. Two rounds suffice.
    before_draw = 0.0
    for _ in range(2):
        played = passed = 0.0
        for top in range(ALL_RANKS):
            passes = (values[top] <= before_draw) & may_draw_on(fits, open_ranks, top)
            passed += guide.draw_odds[top] * passes
            played += guide.draw_odds[top] * values[top] * (not passes)
        before_draw = DISCOUNT * played / (1 - DISCOUNT * passed)
    guide.before_draw[tableau] = before_draw
    for top in range(ALL_RANKS):
        values[top] = max(values[top], before_draw * may_draw_on(fits, open_ranks, top))


@inline
def _send(graph: Graph, guide: Guide, play: int, share: float) -> None:
    guide.arriving[graph.child[play], graph.rank[play]] += share
    guide.shares[graph.child[play]] += share


@inline
def _odds_of(value: float, best: float) -> float:
    """Raise the ratio to the 16th power, by products, on which every machine agrees."""
    ratio = value / best
    for _ in range(4):
        ratio *= ratio
    return ratio


@inline
def _spread(graph: Graph, fits: Fits, guide: Guide, tableau: int, top: int, share: float) -> float:
    """Split a share among the moves on this top rank, and return the part that goes to a draw."""
    best, first = guide.on_top[tableau, top], at(graph.first_play, tableau)
    if not best:
        return 0.0
    fitting = 0
    for play in plays_of(graph, tableau):
        fitting |= (at(fits.on_top, top) >> at(graph.rank, play) & 1) << play - first
    may_draw = may_draw_on(fits, at(graph.open_ranks, tableau), top)
    total = draw = _odds_of(guide.before_draw[tableau] * may_draw, best)
    plays = fitting
    while plays:
        total += _odds_of(_value_after(graph, guide, first + lowest_bit(plays)), best)
        plays = without_lowest(plays)
    while fitting:
        play = first + lowest_bit(fitting)
        part = share * _odds_of(_value_after(graph, guide, play), best) / total
        if part > guide.negligible:
            _send(graph, guide, play, part)
        fitting = without_lowest(fitting)
    return share * draw / total


@inline
def _spread_draws(graph: Graph, fits: Fits, guide: Guide, tableau: int, share: float) -> None:
    """Split a share among the ranks that a draw may bring, by the part of the prize each earns.

    A rank on which nothing fits only leads to another draw, so it gets no part.
    """
    values, total = guide.on_top[tableau], 0.0
    open_ranks = at(graph.open_ranks, tableau)
    for top in range(ALL_RANKS):
        if at(fits.on_top, top) & open_ranks:
            total += guide.draw_odds[top] * values[top]
    for top in range(ALL_RANKS):
        part = guide.draw_odds[top] * values[top]
        if at(fits.on_top, top) & open_ranks and part:
            _spread(graph, fits, guide, tableau, top, share * part / total)
