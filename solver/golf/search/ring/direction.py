"""One direction of the ring walk: the layout as it sees it, and what it knows of a deal's cards.

With wrap, a win read backwards is a win of the layout turned upside down. So the backward search
is the forward one, with every covering reversed.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from golfsolve.solver.compiled.bits import Masks, at, lowest_bit, only_lowest, without_lowest
from golfsolve.solver.compiled.jit import inline
from golfsolve.solver.golf.moves import Ranks, mask_of, uncovered_among
from golfsolve.solver.golf.search.ring.arcs import (
    NO_SLOT,
    Arcs,
    Summaries,
    new_summaries,
    summarise,
)
from golfsolve.solver.golf.search.ring.steps import RING
from golfsolve.solver.model.findings import Numbers

HEIGHT_WEIGHT, GAP_WEIGHT = 5, 2
"""A card is worth playing early if it lies on a tall pile, or on a card of a distant rank."""


class Direction(NamedTuple):
    """All the coverings here are as this direction sees them."""

    is_backward: bool
    covers: Masks
    """For each slot, those that it lies on."""
    covered_by: Masks
    """For each slot and for NO_SLOT, those that lie on it."""
    first_cards: int
    """The slots that nothing covers."""
    last_cards: int
    """The slots that cover nothing."""
    buried_first: Numbers
    """The slots in an order in which each comes before those that lie on it."""
    heights: Numbers
    """For each slot, the length of the longest chain from it downwards."""
    merits: Numbers
    """For each slot, how much the move order favours its card."""
    summaries: Summaries


def new_direction(
    is_backward: bool,
    covers: Masks,
    covered_by: Masks,
    buried_first: Sequence[int],
) -> Direction:
    size = len(covers)
    heights = np.zeros(size, np.int64)
    for slot in buried_first:
        heights[slot] = 1 + (heights * (covers[slot] >> np.arange(size) & 1)).max()
    return Direction(
        is_backward=is_backward,
        covers=covers,
        covered_by=np.append(covered_by, [0] * (NO_SLOT + 1 - size)),
        first_cards=mask_of(np.flatnonzero(covered_by == 0).tolist()),
        last_cards=mask_of(np.flatnonzero(covers == 0).tolist()),
        buried_first=np.array(buried_first, np.int64),
        heights=heights,
        merits=np.zeros(size, np.int64),
        summaries=new_summaries(),
    )


@inline
def study_cards(direction: Direction, arcs: Arcs, ranks: Ranks) -> None:
    """Work out each slot's summaries and merit for one deal."""
    for slot in direction.buried_first:
        rank, covers = at(ranks.at, slot), at(direction.covers, slot)
        summarise(arcs, direction.summaries, slot, rank, covers)
        gap = abs(rank - at(ranks.at, lowest_bit(covers))) if covers else 0
        height = at(direction.heights, slot)
        direction.merits[slot] = HEIGHT_WEIGHT * height + GAP_WEIGHT * min(gap, RING - gap)


@inline
def after_playing(direction: Direction, left: int, uncovered: int, slot: int) -> tuple[int, int]:
    """Return `left` and `uncovered` once `slot` is empty."""
    left ^= 1 << slot
    # Most cards lie on one other or on none, and those cases take no branch.
    covers = at(direction.covers, slot)
    frees_first = at(direction.covered_by, lowest_bit(covers)) & left == 0
    freed = only_lowest(covers) & -frees_first
    freed |= uncovered_among(direction.covered_by, without_lowest(covers), left)
    return left, uncovered & left | freed
