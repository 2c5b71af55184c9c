"""The degree condition of an Eulerian path, applied to the ring of 13 ranks.

With wrap, the ranks form a ring, in which edge `r` joins ranks `r` and `r + 1` (mod 13). Each play
is a step along one edge, so a win without a draw is a walk that visits each rank once for each of
its cards. The walk enters and leaves each card, except that it only leaves the top card and only
enters the last. So for each rank `r`,

    steps[r - 1] + steps[r] = 2 * (cards of r left) + (r is the top) - (r is the last rank).

The ring is odd, so these 13 equations have exactly one solution for each last rank. The last rank
is not known in advance. So a position carries a mask of those that are still possible, one that
makes a count negative is struck out, and a position with none is lost.

An edge's count differs by at most one between last ranks. So only its lower count is kept, and the
six ranks in `TAKES_EXTRA[edge]` add one to it.

The counts that matter are small, and those of all edges fit in one integer, in unary. It has four
planes, with a bit in each for each edge.

    bits 39 to 51   26 to 38   13 to 25   0 to 12
    [ under 3     | under 2  | under 1  | under 0 ]    the scarce edges, by lower count
"""

import numpy as np
from numpy.typing import NDArray

from golfsolve.solver.compiled.bits import Masks, at, count_bits, has_bit
from golfsolve.solver.compiled.jit import inline

RING, PLANES = 13, 4
WHOLE_RING = (1 << RING) - 1
"""This mask has every rank, or every edge."""
EACH_PLANE = sum(1 << RING * plane for plane in range(PLANES))
"""Multiplying a mask of edges by this copies it into every plane."""

TAKES_EXTRA = np.array(
    [sum(1 << (edge + gap) % RING for gap in range(2, RING, 2)) for edge in range(RING)]
)
"""For each edge, the last ranks under which it is taken once more than its lower count."""


def _all_take_extra() -> NDArray[np.int16]:
    last_ranks = np.array([WHOLE_RING], np.int16)
    for of_edge in TAKES_EXTRA.astype(np.int16):
        last_ranks = np.concatenate([last_ranks, last_ranks & of_edge])
    return last_ranks


ALL_TAKE_EXTRA = _all_take_extra()
"""For each mask of edges, the last ranks under which all of them take the extra step."""


@inline
def plane(planes: int, index: int) -> int:
    return planes >> RING * index & WHOLE_RING


@inline
def lower_count(extra_slots: Masks, left: int, edge: int) -> int:
    """Solve the equations for an edge's lower count. The edge must end at the top rank.

    In the equations' alternating sum all other edges cancel. The cards that count against this one
    are those of the ranks in its TAKES_EXTRA, and `extra_slots` has their slots for each edge.
    """
    return count_bits(left) - 2 * count_bits(left & at(extra_slots, edge))


@inline
def scarcity(edge: int, count: int) -> int:
    """Return an edge's bits in the planes of scarce edges, given a lower count of at least -1."""
    return (EACH_PLANE & -1 << RING * min(count + 1, PLANES)) << edge


@inline
def count_steps(extra_slots: Masks, left: int, top: int) -> tuple[int, int]:
    """Return a position's scarce edges, and the last ranks that make no count negative."""
    scarce, last_ranks = 0, WHOLE_RING
    for edge in range(RING):
        # A top card of a rank that counts against the edge takes one from it.
        count = lower_count(extra_slots, left, edge) - has_bit(at(TAKES_EXTRA, edge), top)
        scarce |= scarcity(edge, max(count, -1))
        if count < -1:
            last_ranks = 0
    return scarce, last_ranks & at(ALL_TAKE_EXTRA, plane(scarce, 0))
