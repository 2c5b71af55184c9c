"""The transposition table of the Golf searches: positions that need no second search.

An entry holds the whole position, so there are no false hits. A new entry replaces whatever had
its place, so a full transposition table costs time and never correctness.

      key: 63 bits                       piles: 8 + 4 bits
    [ a bit for each card left ]       [ cards drawn | top rank ]

A key of 0 marks an empty place, so a cleared tableau is never looked up or stored.
"""

import numpy as np

from golfsolve.solver.compiled.hash_table import HashTable, place_of
from golfsolve.solver.compiled.jit import inline

ENTRY = np.dtype([("key", np.int64), ("piles", np.uint16)])
TOP_BITS = 4
PILES_SHIFT = 52
"""The hash mixes `piles` into the key from this bit up. An overlap there does no harm."""


def new_table(bits: int) -> HashTable:
    return np.zeros(1 << bits, ENTRY)


@inline
def _place(bits: int, left: int, piles: int) -> np.uint64:
    return place_of(left ^ piles << PILES_SHIFT, bits)


@inline
def is_seen(table: HashTable, bits: int, left: int, top: int, drawn: int) -> bool:
    piles = drawn << TOP_BITS | top
    entry = table[_place(bits, left, piles)]
    return bool((entry["key"] == left) & (entry["piles"] == piles))


@inline
def remember(table: HashTable, bits: int, left: int, top: int, drawn: int) -> None:
    piles = drawn << TOP_BITS | top
    entry = table[_place(bits, left, piles)]
    entry["key"], entry["piles"] = left, piles


@inline
def seen_before(table: HashTable, bits: int, left: int, top: int, drawn: int) -> bool:
    """Return whether exactly this position is stored, and store it."""
    seen = is_seen(table, bits, left, top, drawn)
    remember(table, bits, left, top, drawn)
    return seen


@inline
def seen_as_early(table: HashTable, bits: int, left: int, top: int, drawn: int) -> bool:
    """Return whether this tableau and top are stored with no more draws. If not, store them."""
    entry = table[_place(bits, left, top)]
    then_drawn = entry["piles"] >> TOP_BITS
    if (
        entry["key"] == left
        and entry["piles"] == then_drawn << TOP_BITS | top
        and then_drawn <= drawn
    ):
        return True
    entry["key"], entry["piles"] = left, drawn << TOP_BITS | top
    return False
