"""Every tableau that a layout can come to, and the plays between them. The sweep's route.

Cards are renumbered here so that each comes after those that cover it, pile by pile. A tableau
is the mask of the cards gone, so in rising order each comes after all that lead to it.

The result of a play waits in a row of memory until the sweep comes to the tableau that it leads to.
Rows are used again, the warmest first, so that they stay in the processor's cache.

    31            8 7          0
    [      row     |  card + 1  ]      a play; 0 is none, and its row is always empty
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from golfsolve.solver.compiled.bits import Masks, count_bits, lowest_bit, without_lowest
from golfsolve.solver.compiled.jit import inline, kernel
from golfsolve.solver.golf.search.blocks import covers_first
from golfsolve.solver.model.findings import Numbers
from golfsolve.solver.model.rules.layout import Slot

MOST_TABLEAUX = 400_000
HELD_IN_REGISTERS = 7
"""A tableau has room for at least this many plays, which the sweep takes without a loop."""
ROW_SHIFT = 8


class Lattice(NamedTuple):
    slot_of: Numbers
    covered_by: Masks
    covers: Masks
    gone: Masks
    """Every tableau, in rising order."""
    plays_in: NDArray[np.uint32]
    plays_out: NDArray[np.uint32]


class Tableaux(NamedTuple):
    slot_of: list[int]
    covered_by: list[int]
    gone: Masks
    width: int
    """At least the most cards that are ever uncovered at once."""


@lru_cache(maxsize=2)
def list_tableaux(slots: tuple[Slot, ...]) -> Tableaux | None:
    """None if there are too many to sweep."""
    slot_of = covers_first(slots)
    covered_by = [sum(1 << slot_of.index(cover) for cover in slots[s].covered_by) for s in slot_of]
    gone = np.zeros(1, np.int64)
    for card, covers in enumerate(covered_by):
        gone = np.concatenate([gone, gone[gone & covers == covers] | 1 << card])
        if len(gone) > MOST_TABLEAUX:
            return None
    return Tableaux(slot_of, covered_by, gone, max(HELD_IN_REGISTERS, _count_chains(covered_by)))


def _count_chains(covered_by: list[int]) -> int:
    """Split the cards into chains that lie on one another. Each has one uncovered card at most."""
    chain_ends = 0
    for card, covers in enumerate(covered_by):
        open_ends = covers & chain_ends
        continued = open_ends & -open_ends
        chain_ends = chain_ends & ~continued | 1 << card
    return chain_ends.bit_count()


def make_lattice(tableaux: Tableaux) -> tuple[Lattice, int]:
    """The lattice, and how many rows it uses."""
    covered_by = np.array(tableaux.covered_by, np.int64)
    cards = np.arange(len(covered_by))
    lattice = Lattice(
        slot_of=np.array(tableaux.slot_of, np.int64),
        covered_by=covered_by,
        covers=((covered_by >> cards[:, None] & 1) << cards).sum(axis=1),
        gone=tableaux.gone,
        plays_in=np.zeros((len(tableaux.gone), tableaux.width), np.uint32),
        plays_out=np.zeros((len(tableaux.gone), tableaux.width), np.uint32),
    )
    free_rows = np.empty(lattice.plays_in.size, np.int64)
    return lattice, _connect(lattice, np.zeros_like(cards), free_rows)


@kernel("the sweep's route")
def _connect(lattice: Lattice, last_target: Numbers, free_rows: Numbers) -> int:
    rows, free = 1, 0
    for index in range(len(lattice.gone)):
        gone = lattice.gone[index]
        uncovered = _uncovered(lattice, gone)
        for place in range(count_bits(uncovered)):
            card = lowest_bit(uncovered)
            uncovered = without_lowest(uncovered)
            if free:
                free -= 1
                row = free_rows[free]
            else:
                row, rows = rows, rows + 1
            # The tableaux that one card leads to come in rising order too.
            while lattice.gone[last_target[card]] != gone | 1 << card:
                last_target[card] += 1
            arrivals, spare = lattice.plays_in[last_target[card]], 0
            while arrivals[spare]:
                spare += 1
            arrivals[spare] = lattice.plays_out[index, place] = row << ROW_SHIFT | card + 1
        for play in lattice.plays_in[index]:
            if play:
                free_rows[free] = row_of(play)
                free += 1
    return rows


@inline
def _uncovered(lattice: Lattice, gone: int) -> int:
    cards = 0
    for card in range(len(lattice.covered_by)):
        cards |= (lattice.covered_by[card] & ~gone == 0) << card
    return cards & ~gone


@inline
def row_of(play: int) -> int:
    return play >> ROW_SHIFT


@inline
def card_of(play: int) -> int:
    """The card's number plus one."""
    return play & (1 << ROW_SHIFT) - 1


@inline
def index_of(lattice: Lattice, gone: int) -> int:
    low, high = 0, len(lattice.gone)
    while high - low > 1:
        middle = (low + high) >> 1
        low, high = (middle, high) if lattice.gone[middle] <= gone else (low, middle)
    return low
