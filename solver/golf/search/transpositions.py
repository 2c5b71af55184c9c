"""Positions that need no second search.

An entry is the whole position, so there are no false hits. A new entry replaces whatever had its
place, so a full table costs time and never correctness.

      63 bits                          8 bits   4 bits
    [ left: a bit for each card ]    [  drawn  |  top  ]      no card left is an empty place
"""

import numpy as np
from numpy.typing import NDArray

from golfsolve.solver.compiled.hash_table import first_bits, place_of
from golfsolve.solver.compiled.jit import inline

Table = NDArray[np.void]
ENTRY = np.dtype([("left", np.int64), ("piles", np.uint16)])
TOP_BITS = 4
PILES_SHIFT = 52
"""For the hash alone, where the two parts may overlap."""


def new_table(bits: int) -> Table:
    return np.zeros(1 << bits, ENTRY)


@inline
def forget_all(table: Table) -> int:
    """Return `bits`: the size of the part in use, which `table.make_room` widens."""
    bits = first_bits(table)
    for place in range(1 << bits):
        table[place]["left"] = 0
    return bits


@inline
def _place(bits: int, left: int, piles: int) -> np.uint64:
    return place_of(left ^ piles << PILES_SHIFT, bits)


@inline
def is_seen(table: Table, bits: int, left: int, top: int, drawn: int) -> bool:
    piles = drawn << TOP_BITS | top
    entry = table[_place(bits, left, piles)]
    return bool((entry["left"] == left) & (entry["piles"] == piles))


@inline
def remember(table: Table, bits: int, left: int, top: int, drawn: int) -> None:
    piles = drawn << TOP_BITS | top
    entry = table[_place(bits, left, piles)]
    entry["left"], entry["piles"] = left, piles


@inline
def seen_before(table: Table, bits: int, left: int, top: int, drawn: int) -> bool:
    """Whether the table has this position. It has from now on."""
    seen = is_seen(table, bits, left, top, drawn)
    remember(table, bits, left, top, drawn)
    return seen


@inline
def seen_as_early(table: Table, bits: int, left: int, top: int, drawn: int) -> bool:
    """Whether the table has this tableau and top with no more cards drawn. It has from now on."""
    entry = table[_place(bits, left, top)]
    then_drawn = entry["piles"] >> TOP_BITS
    if (
        entry["left"] == left
        and entry["piles"] == then_drawn << TOP_BITS | top
        and then_drawn <= drawn
    ):
        return True
    entry["left"], entry["piles"] = left, drawn << TOP_BITS | top
    return False
