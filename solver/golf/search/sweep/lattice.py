"""The order in which the sweep visits the tableaux, and where it keeps each play's result.

A tableau is the mask of its cards gone, so in rising order each comes after all that lead to it.
The result of a play waits in a row of memory until the sweep comes to the tableau that it leads to.
Then the row is used again, the last freed first, so that the rows stay in the processor's cache.

    31            8 7          0
    [      row     |  card + 1  ]      a play; 0 is no play, and row 0 always says "never"
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from golfsolve.solver.compiled.bits import Masks, count_bits, lowest_bit, without_lowest
from golfsolve.solver.compiled.jit import inline, kernel
from golfsolve.solver.golf.tableaux import Tableaux
from golfsolve.solver.model.findings import Numbers

HELD_IN_REGISTERS = 7
"""A tableau has room for at least this many plays, which the sweep takes without a loop."""
ROW_SHIFT = 8


class Lattice(NamedTuple):
    gone: Masks
    """Every tableau as the mask of its cards gone, in rising order."""
    plays_in: NDArray[np.uint32]
    """For each tableau, the plays that lead to it, padded with zeros."""
    plays_out: NDArray[np.uint32]
    """For each tableau, the plays that lead on from it, padded with zeros."""


def make_lattice(tableaux: Tableaux) -> tuple[Lattice, int]:
    """Return the lattice, and how many rows its plays use."""
    # The cards of the plays into a tableau can all be uncovered at once, so this width serves both.
    width = max(HELD_IN_REGISTERS, int(np.bitwise_count(tableaux.uncovered).max()))
    plays_in, plays_out = np.zeros((2, len(tableaux.left), width), np.uint32)
    lattice = Lattice(tableaux.left[-1] ^ tableaux.left[::-1], plays_in, plays_out)
    return lattice, _assign_rows(lattice, tableaux, np.empty(plays_in.size, np.int64))


@kernel("the sweep's lattice")
def _assign_rows(lattice: Lattice, tableaux: Tableaux, free_rows: Numbers) -> int:
    """Fill in the lattice's plays, which must be all zeros, and return the number of rows used."""
    rows, free, last = 1, 0, len(lattice.gone) - 1
    for index in range(last + 1):
        # `tableaux` has the opposite order.
        uncovered, first_play = tableaux.uncovered[last - index], tableaux.first_play[last - index]
        for place in range(count_bits(uncovered)):
            card = lowest_bit(uncovered)
            uncovered = without_lowest(uncovered)
            if free:
                free -= 1
                row = free_rows[free]
            else:
                row, rows = rows, rows + 1
            arrivals, spare = lattice.plays_in[last - tableaux.leads_to[first_play + place]], 0
            while arrivals[spare]:
                spare += 1
            arrivals[spare] = lattice.plays_out[index, place] = row << ROW_SHIFT | card + 1
        for play in lattice.plays_in[index]:
            if play:
                free_rows[free] = row_of(play)
                free += 1
    return rows


@inline
def row_of(play: int) -> int:
    return play >> ROW_SHIFT


@inline
def card_of(play: int) -> int:
    """Return the card's number plus one, or 0 for no play."""
    return play & (1 << ROW_SHIFT) - 1


@inline
def index_of(lattice: Lattice, gone: int) -> int:
    """Binary-search the lattice for a tableau, which it must hold."""
    low, high = 0, len(lattice.gone)
    while high - low > 1:
        middle = (low + high) >> 1
        low, high = (middle, high) if lattice.gone[middle] <= gone else (low, middle)
    return low
