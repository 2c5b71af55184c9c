"""The transposition table of the Golf searches: positions that need no second search.

An entry holds the whole position, so there are no false hits. A new entry replaces whatever had
its place, so a full transposition table costs time and never correctness.

      key: 63 bits                       piles: 4 + 8 + 4 bits
    [ a bit for each card left ]       [ wilds held | cards drawn | top rank ]

A key of 0 marks an empty place, so a cleared tableau is never looked up or stored. The backward
search and the trace invert their keys, which makes them negative.
"""

import numpy as np

from golfsolve.solver.compiled.hash_table import HashTable, place_of
from golfsolve.solver.compiled.jit import inline

ENTRY = np.dtype([("key", np.int64), ("piles", np.uint16)])
TOP_BITS = 4
NEW_RUN = (1 << TOP_BITS) - 1
"""This `top` marks a tableau's moves that start a new run, which do not depend on the top card."""
WILDS_SHIFT = 12
DRAWN_BITS = (1 << WILDS_SHIFT) - (1 << TOP_BITS)
PILES_SHIFT = 52
"""The hash mixes `piles` into the key from this bit up. An overlap there does no harm."""


def new_table(bits: int) -> HashTable:
    return np.zeros(1 << bits, ENTRY)


@inline
def _place(bits: int, left: int, piles: int) -> np.uint64:
    return place_of(left ^ piles << PILES_SHIFT ^ piles >> WILDS_SHIFT, bits)


@inline
def with_wilds(top: int, wilds: int) -> int:
    """Return a `top` for the functions below that also says how many wilds are held."""
    return wilds << WILDS_SHIFT | top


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
def is_seen_as_early(table: HashTable, bits: int, left: int, top: int, drawn: int) -> bool:
    """Return whether this tableau and top are stored with no more draws."""
    entry = table[_place(bits, left, top)]
    piles = entry["piles"]
    return bool(
        entry["key"] == left and piles & ~DRAWN_BITS == top and piles <= drawn << TOP_BITS | top
    )


@inline
def seen_as_early(table: HashTable, bits: int, left: int, top: int, drawn: int) -> bool:
    """Return `is_seen_as_early`, and store the position if that is false."""
    if is_seen_as_early(table, bits, left, top, drawn):
        return True
    entry = table[_place(bits, left, top)]
    entry["key"], entry["piles"] = left, drawn << TOP_BITS | top
    return False


@inline
def erase(table: HashTable, bits: int, left: int, top: int) -> None:
    """Empty the place in which `seen_as_early` stores this tableau and top."""
    table[_place(bits, left, top)]["key"] = 0
