"""The degree and connectivity conditions of an Eulerian path, applied to the ring of 13 ranks.

With wrap, the ranks form a ring, in which edge `r` joins ranks `r` and `r + 1` (mod 13). Each play
is a step along one edge, so a win without a draw is a walk that visits each rank once for each of
its cards. Its last rank is not known in advance. So a position carries a mask of the last ranks
that are still possible, each condition below strikes some out, and a position with none is lost.

Forced steps (degrees). The walk enters and leaves each card, except that it only leaves the top
card and only enters the last. So for each rank `r`,

    steps[r - 1] + steps[r] = 2 * (cards of r left) + (r is the top) - (r is the last rank).

The ring is odd, so these 13 equations have exactly one solution for each last rank, and a last rank
that makes a count negative is impossible. An edge's count differs by at most one between last
ranks, so only its lower count is kept, and `Ring.takes_extra` says which last ranks add one.

Crossings (cuts). An arc is a stretch of the ring. Its two end edges are the only ways in or out, so
their counts fix how often the walk crosses its border. Cards that lie on one another are played in
order, and need a crossing each time that order changes sides. A last rank that gives an arc fewer
crossings than it needs is impossible. With no crossing left, this is the usual test that the graph
is connected. Each arc has a SIMD byte lane, which can hold the 63 crossings of the longest game.

Example. The top card is a 5. Left are a 4, a 5 and a 6, and the 4 lies on the 6.

    last rank   steps on 4-5   on 5-6   on 7-8   verdict
        5             1           1       -1     A count is negative.
        4             1           2        0     The arc {3, 4} has one crossing and needs two:
                                                 in for the 4, and out again for the 6.
        6             2           1        0     It is possible, and 4 5 6 wins.

Both conditions are necessary and not sufficient, so they prune a search and do not replace it.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from golfsolve.solver.compiled.bits import Masks, at, count_bits, lowest_bit, without_lowest
from golfsolve.solver.compiled.jit import inline
from golfsolve.solver.compiled.simd import (
    ROW_BYTES,
    Lanes,
    Rows,
    any_less,
    filled,
    larger,
    load,
    new_rows,
    store,
)
from golfsolve.solver.model.findings import Numbers

ANY_LAST = -1
"""This mask of last ranks rules none out."""


class Ring(NamedTuple):
    """These lookup arrays describe the ring itself, and are the same for every deal."""

    takes_extra: Masks
    """For each edge, the last ranks under which it is taken once more than its lower count."""
    inside: Rows
    """For each rank, 1 in the lanes of the arcs that hold it."""
    ends: Rows
    """For each edge, 1 in the lanes of the arcs that end at it."""
    extra_crossings: Rows
    """For each last rank, the crossings that it adds to each arc's lower count."""


@cache
def make_ring() -> Ring:
    ring = Ring(np.zeros(13, np.int64), *(new_rows(13, np.int8) for _ in range(3)))
    # An arc of one rank says nothing new, and one longer than 6 is another's complement.
    arcs = [(first, length) for length in range(2, 7) for first in range(13)][:ROW_BYTES]
    for lane, (first, length) in enumerate(arcs):
        ring.inside[np.arange(first, first + length) % 13, lane] = 1
        ring.ends[[first - 1, (first + length - 1) % 13], lane] = 1
    for edge in range(13):
        for last in np.arange(edge + 2, edge + 13, 2) % 13:
            ring.takes_extra[edge] |= 1 << last
            ring.extra_crossings[last] += ring.ends[edge]
    return ring


@inline
def _degree(of_rank: Masks, left: int, top: int, rank: int) -> int:
    """Count the steps into and out of a rank, as if the last card were left again too."""
    return 2 * count_bits(at(of_rank, rank) & left) + (rank == top)


@inline
def count_steps(ring: Ring, of_rank: Masks, left: int, top: int, steps: Numbers) -> Lanes:
    """Solve the 13 equations: put each edge's lower count in `steps`, and return each arc's.

    `of_rank` has the slots of each rank, and `left` the slots that still hold a card. A lower
    count may be negative.
    """
    crossings = filled(ring.ends, 0)
    # In the alternating sum of the degrees, every edge cancels but edge 0, which counts twice.
    twice = 0
    for rank in range(1, 14):
        degree = _degree(of_rank, left, top, rank % 13)
        twice += degree if rank & 1 else -degree
    for edge in range(13):
        steps[edge] = twice - 1 >> 1  # The last rank changes `twice` by 1, up or down.
        twice = 2 * _degree(of_rank, left, top, (edge + 1) % 13) - twice
        # Lanes have no product. Adding once too often and subtracting once also serves for -1.
        for _ in range(steps[edge] + 1):
            crossings = crossings + load(ring.ends, edge)
        crossings = crossings - load(ring.ends, edge)
    return crossings


@inline
def allowed_by_edge(ring: Ring, edge: int, count: int) -> int:
    """Return the last ranks under which an edge with this lower count is not negative."""
    if count >= 0:
        return ANY_LAST
    return at(ring.takes_extra, edge) if count == -1 else 0


@inline
def store_needs(ring: Ring, needs: Rows, slot: int, rank: int, covers: int) -> None:
    """Store each arc's crossings needed to play a card and then the worst chain of cards under it.

    Row `2 * slot` is for a walk that starts outside the arc, and the next row for one that starts
    inside. The rows of `covers`, the slots that this card lies on, must be stored already.
    """
    inside = load(ring.inside, rank)
    beneath = crossings_needed(ring, needs, covers, rank)
    store(needs, 2 * slot, beneath + inside)
    store(needs, 2 * slot + 1, beneath + (inside ^ filled(needs, 1)))


@inline
def crossings_needed(ring: Ring, needs: Rows, slots: int, top: int) -> Lanes:
    """Return for each arc the most crossings that any of `slots` needs, starting from `top`."""
    from_outside = from_inside = filled(needs, 0)
    while slots:
        slot = lowest_bit(slots)
        from_outside = larger(from_outside, load(needs, 2 * slot))
        from_inside = larger(from_inside, load(needs, 2 * slot + 1))
        slots = without_lowest(slots)
    # This is all ones in the lanes of the arcs that hold `top`, and selects `from_inside` there.
    is_inside = filled(needs, 0) - load(ring.inside, top)
    return from_outside ^ (from_outside ^ from_inside) & is_inside


@inline
def allowed_by_crossings(ring: Ring, crossings: Lanes, needed: Lanes) -> int:
    """Return the last ranks that give every arc what it needs. `crossings` are lower counts."""
    shortfall = needed - crossings
    if not any_less(crossings, needed):
        return ANY_LAST
    last_ranks = 0
    for last in range(13):
        last_ranks |= (not any_less(load(ring.extra_crossings, last), shortfall)) << last
    return last_ranks
