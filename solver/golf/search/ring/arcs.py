"""Cut conditions on the ring: what the covering asks of the walk at the border of each arc.

An arc is a stretch of the ring, and its two end edges are the only ways in or out. Its border
cards are those of its two end ranks. For an arc that has cards left and not the top rank:

Crossings. The counts of the end edges fix how often the walk crosses the border. Cards that lie on
one another are played in order, and need a crossing each time that order changes sides. A last rank
that gives the arc too few is impossible. With none left, this is the usual test of connectivity.

Entry. The first of the arc's cards to be played is a border card, at an edge with a step left, and
no card of the arc lies over it. Without such a card, the position is lost.

Exit. Unless the walk ends in the arc, the last of its cards to be played is also such a border
card, and lies over no card of the arc. Without one, the last rank is in the arc.

Example. The top card is a 5. Left are a 4, a 5 and a 6, and the 4 lies on the 6.

    last rank   steps on 4-5   on 5-6   on 7-8   verdict
        5             1           1       -1     A count is negative.
        4             1           2        0     The arc {3, 4} has one crossing and needs two:
                                                 in for the 4, and out again for the 6.
        6             2           1        0     It is possible, and 4 5 6 wins.

A step leaves 12 arcs, and only those are tested, as it changes little for the others. They share
their near edge, which the step takes, and each has a bit for its far edge. So one integer describes
all 12 in four planes, as in `steps`, and two say all that the conditions ask about the covering:

    needs:    [ 4 crossings or more | 3 or more    | 2 or more  | 1 or more: it has a card ]
    borders:  [ a far entry         | a near entry | a far exit | a near exit              ]

A summary is a SIMD vector of these for both steps from one rank. Each slot has one for each rank,
which covers its card and all under it. The OR of the uncovered slots' is the whole tableau's.

    summary:  [ borders, step up | borders, step down | needs, step up | needs, step down ]

The card that a step plays is outside these arcs, so the summary from before the play holds after
it. One test therefore serves for all the cards that the step could play.

The conditions are necessary and not sufficient, so they prune a search and do not replace it.
"""

from functools import cache
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from golfsolve.solver.compiled.bits import at, highest_bit, lowest_bit, without_lowest
from golfsolve.solver.compiled.jit import inline
from golfsolve.solver.compiled.simd import Lanes, Rows, filled, load, new_sets, store
from golfsolve.solver.golf.search.ring.steps import (
    ALL_TAKE_EXTRA,
    EACH_PLANE,
    PLANES,
    RING,
    TAKES_EXTRA,
    WHOLE_RING,
    plane,
)

DOWN, UP = 0, 1
"""These are the two ways round the ring."""
NEEDS, BORDERS = 0, 2
"""A summary has each of these in this lane for the step DOWN, and in the next for the step UP."""
NEAR_EXIT, FAR_EXIT, NEAR_ENTRY, FAR_ENTRY = range(PLANES)
ENTRIES = WHOLE_RING << RING * NEAR_ENTRY | WHOLE_RING << RING * FAR_ENTRY
NO_SLOT = 64
"""This is the lowest bit of an empty mask. The summaries of this slot stay empty."""
SLOTS_AT_ONCE = 7
"""The uncovered slots are summed up in groups of this many."""


class Arcs(NamedTuple):
    """These lookup arrays describe the ring's arcs, and are the same for every deal."""

    inside: Rows
    """For each card's rank and each top rank, the arcs that hold the card, in every plane."""
    on_border: Rows
    """For the same, the `borders` of that card alone."""
    needs_lanes: Rows
    """This one row has every bit set in the lanes of `needs`."""
    ranks: NDArray[np.int16]
    """For each way, near edge and length from 0 to 13, the ranks of that arc."""


class Summaries(NamedTuple):
    """These have a row for each slot and top rank."""

    from_outside: Rows
    """The summaries proper. After a step, the walk is outside the arcs that it has left."""
    from_inside: Rows
    """The `needs` of a walk that starts inside, and for `borders`, the arcs that have a card."""


@cache
def make_arcs() -> Arcs:
    ranks = np.zeros((2, RING, RING + 1), np.int16)
    arcs = Arcs(new_sets(RING * RING), new_sets(RING * RING), new_sets(1), ranks)
    arcs.needs_lanes[0, [NEEDS + DOWN, NEEDS + UP]] = -1
    ranks[:, :, RING] = WHOLE_RING
    for top, way, length in product(range(RING), (DOWN, UP), range(1, RING)):
        edge, back = ((top - 1) % RING, 1) if way == DOWN else (top, -1)
        arc = [(top + back * distance) % RING for distance in range(length)]
        far_edge = 1 << (edge + back * length) % RING
        ranks[way, edge, length] = sum(1 << rank for rank in arc)
        for rank in arc:
            arcs.inside[rank * RING + top, NEEDS + way] |= far_edge * EACH_PLANE
        for rank, planes in ((top, (NEAR_EXIT, NEAR_ENTRY)), (arc[-1], (FAR_EXIT, FAR_ENTRY))):
            bits = sum(far_edge << RING * index for index in planes)
            arcs.on_border[rank * RING + top, BORDERS + way] |= bits
    arcs.inside[:, BORDERS:] = arcs.inside[:, :BORDERS]
    return arcs


def new_summaries() -> Summaries:
    return Summaries(new_sets((NO_SLOT + 1) * RING), new_sets(NO_SLOT * RING))


@inline
def summarise(arcs: Arcs, summaries: Summaries, slot: int, rank: int, covers: int) -> None:
    """Store a slot's summaries. Those of `covers`, the slots that it lies on, must be stored."""
    rows, needs_lanes = summaries.from_outside, load(arcs.needs_lanes, 0)
    nothing, entries = filled(rows, 0), filled(rows, ENTRIES)
    for top in range(RING):
        from_outside = from_inside = nothing
        slots = covers
        while slots:
            from_outside = from_outside | load(rows, lowest_bit(slots) * RING + top)
            from_inside = from_inside | load(summaries.from_inside, lowest_bit(slots) * RING + top)
            slots = without_lowest(slots)
        inside = load(arcs.inside, rank * RING + top)

        # The walk crosses once if this card is on the other side, and goes on from this card's.
        needs = _choose(inside, _one_more(rows, from_inside), from_outside)
        needs_inside = _choose(inside, from_inside, _one_more(rows, from_outside))

        # A card in the arc hides the entries under it, and is no exit if it lies over such a card.
        own = _choose(from_inside, nothing, load(arcs.on_border, rank * RING + top))
        borders = own | _choose(inside & entries, nothing, from_outside)
        has_card = from_inside | _choose(entries, nothing, inside)

        row = slot * RING + top
        store(rows, row, _choose(needs_lanes, needs, borders))
        store(summaries.from_inside, row, _choose(needs_lanes, needs_inside, has_card))


@inline
def _choose(mask: Lanes, where_set: Lanes, elsewhere: Lanes) -> Lanes:
    return elsewhere ^ (elsewhere ^ where_set) & mask


@inline
def _one_more(rows: Rows, needs: Lanes) -> Lanes:
    """Add one to each arc's needs. In unary, that is a shift by a plane."""
    return needs * filled(rows, 1 << RING) | filled(rows, WHOLE_RING)


@inline
def sum_up(summaries: Summaries, uncovered: int, top: int) -> Lanes:
    """Return a tableau's summary for the steps from `top`."""
    total = filled(summaries.from_outside, 0)
    while uncovered:
        # This runs on through NO_SLOT, as the processor would mispredict the exact length.
        for _ in range(SLOTS_AT_ONCE):
            total = total | load(summaries.from_outside, lowest_bit(uncovered) * RING + top)
            uncovered = without_lowest(uncovered)
    return total


@inline
def allowed_by_crossings(needs: int, scarce: int, edge: int, count: int) -> int:
    """Return the last ranks that give each arc its crossings, and each edge no negative count.

    `count` is the near edge's lower count. A last rank that passes without that edge's extra step
    also passes with it.
    """
    with_extra = _allowed_by_far_edges(needs, scarce, count + 1) & at(TAKES_EXTRA, edge)
    return with_extra | _allowed_by_far_edges(needs, scarce, max(count, 0))


@inline
def _allowed_by_far_edges(needs: int, scarce: int, near_steps: int) -> int:
    """Return the last ranks under which the far edges supply what `near_steps` leave needed."""
    wanted = needs >> RING * min(near_steps, PLANES)
    one_short = wanted & scarce >> RING
    # An edge with a negative lower count is one short, even if nothing is wanted of it.
    edges = plane(scarce | one_short | one_short >> RING | one_short >> 2 * RING, 0)
    two_short = wanted & scarce
    return at(ALL_TAKE_EXTRA, edges) & -(two_short == 0)


@inline
def allowed_by_borders(
    arcs: Arcs, needs: int, borders: int, scarce: int, edge: int, way: int
) -> int:
    """Return the last ranks that are possible, given which arcs have an entry and an exit."""
    # An edge whose lower count is negative has no step left under any last rank.
    far_is_open = ~scarce
    near_is_open = -(far_is_open >> edge & 1)
    entries = plane(borders, NEAR_ENTRY) & near_is_open | plane(borders, FAR_ENTRY) & far_is_open
    exits = plane(borders, NEAR_EXIT) & near_is_open | plane(borders, FAR_EXIT) & far_is_open
    has_card = plane(needs, 0)
    # The arcs are nested, so the last rank is in all those with no exit if it is in the shortest.
    length = _distance(edge, 1 - way, has_card & ~exits) * (has_card & ~entries == 0)
    return at(arcs.ranks[np.uint64(way), np.uint64(edge)], length)


@inline
def allowed_by_all_exits(arcs: Arcs, summaries: Summaries, uncovered: int, scratch: Rows) -> int:
    """Return the last ranks that lie in every arc with cards and no exit, whatever the counts."""
    last_ranks = WHOLE_RING
    for top in range(RING):  # Every arc is left by one step up.
        store(scratch, 0, sum_up(summaries, uncovered, top))
        needs, borders = scratch[0, NEEDS + UP], scratch[0, BORDERS + UP]
        last_ranks &= allowed_by_borders(arcs, needs, borders | ENTRIES, 0, top, UP)
    return last_ranks


@inline
def _distance(edge: int, way: int, others: int) -> int:
    """Count the steps one way from an edge to the first of `others`, or else all the way round."""
    above = (others | others << RING) >> edge & WHOLE_RING
    going_up, going_down = lowest_bit(above & ~1 | 1 << RING), RING - highest_bit(above | 1)
    return going_up if way == UP else going_down
