"""What a game with wrap and no stock must look like, seen on the ring of 13 ranks.

Forced steps. A win walks the ring; step `r` joins ranks `r` and `r + 1`. Each card left is entered
and left once, except that the top card is only left and the last card only entered. That is 13
equations, and as the ring is odd they have one solution: the cards left and the last rank fix how
often each step is still taken. Over the 13 last ranks a step's count varies by at most one, so a
position carries the lower count, and a mask of the last ranks that are still possible.

Crossings. The two steps at the ends of an arc of ranks are the only ways in or out, so the
number of crossings is fixed too. Cards that lie on one another are played in order, and so need a
crossing each time that order changes sides. A last rank that leaves too few is impossible. With no
crossing left this finds the ring cut in two; with one, a card beyond it that covers one before.
Each arc has a byte lane, which holds the 63 crossings of the longest game.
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
"""As a mask of last ranks."""


class Ring(NamedTuple):
    takes_extra: Masks
    """For each step, the last ranks under which it is taken once more than its lower count."""
    inside: Rows
    """For each rank, 1 in the lanes of the arcs that hold it."""
    ends: Rows
    """For each step, 1 in the lanes of the arcs that end at it."""
    extra_crossings: Rows
    """For each last rank, the crossings that it adds to the lower counts."""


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
def _uses(of_rank: Masks, left: int, top: int, rank: int) -> int:
    """Each card is entered and left, and the top card only left."""
    return 2 * count_bits(at(of_rank, rank) & left) + (rank == top)


@inline
def count_steps(ring: Ring, of_rank: Masks, left: int, top: int, steps: Numbers) -> Lanes:
    """Fill in each step's lower count, and return each arc's."""
    crossings = filled(ring.ends, 0)
    # Round an odd ring, the ranks' uses with alternating signs leave twice the first step's count.
    twice = 0
    for rank in range(1, 14):
        uses = _uses(of_rank, left, top, rank % 13)
        twice += uses if rank & 1 else -uses
    for edge in range(13):
        steps[edge] = twice - 1 >> 1
        twice = 2 * _uses(of_rank, left, top, (edge + 1) % 13) - twice
        for _ in range(steps[edge] + 1):
            crossings = crossings + load(ring.ends, edge)
        crossings = crossings - load(ring.ends, edge)
    return crossings


@inline
def lasts_allowing(ring: Ring, edge: int, count: int) -> int:
    """The last ranks under which a step with this lower count is taken at least zero times."""
    if count >= 0:
        return ANY_LAST
    return at(ring.takes_extra, edge) if count == -1 else 0


@inline
def note_needs(ring: Ring, needs: Rows, slot: int, rank: int, covers: int) -> None:
    """Work out the crossings needed to play a card and then all that lies beneath it.

    Row `2 * slot` is for a start outside each arc, and the next row for one inside.
    The cards beneath must have been noted already.
    """
    inside = load(ring.inside, rank)
    beneath = crossings_needed(ring, needs, covers, rank)
    store(needs, 2 * slot, beneath + inside)
    store(needs, 2 * slot + 1, beneath + (inside ^ filled(needs, 1)))


@inline
def crossings_needed(ring: Ring, needs: Rows, slots: int, top: int) -> Lanes:
    from_outside = from_inside = filled(needs, 0)
    while slots:
        slot = lowest_bit(slots)
        from_outside = larger(from_outside, load(needs, 2 * slot))
        from_inside = larger(from_inside, load(needs, 2 * slot + 1))
        slots = without_lowest(slots)
    is_inside = filled(needs, 0) - load(ring.inside, top)
    return from_outside ^ (from_outside ^ from_inside) & is_inside


@inline
def lasts_with_enough_crossings(ring: Ring, crossings: Lanes, needed: Lanes) -> int:
    shortfall = needed - crossings
    if not any_less(crossings, needed):
        return ANY_LAST
    lasts = 0
    for last in range(13):
        lasts |= (not any_less(load(ring.extra_crossings, last), shortfall)) << last
    return lasts
