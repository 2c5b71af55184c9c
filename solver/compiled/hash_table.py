"""The size and the places of a transposition table, whatever its entries hold.

Each search starts with a small part of the array, which is quick to clear and stays in the
processor's cache, and widens it as it goes. `bits` is that part's size as a power of two.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from golfsolve.solver.compiled.bits import Masks, lowest_bit
from golfsolve.solver.compiled.jit import inline

FIRST_BITS = 10
GOLDEN_RATIO = np.uint64(0x9E3779B97F4A7C15)


@inline
def place_of(key: int, bits: int) -> np.uint64:
    return np.uint64(key) * GOLDEN_RATIO >> np.uint64(64 - bits)


@inline
def scramble(left: int, variation: int) -> int:
    """52 bits that look random and are the same on every run; all 0 for variation 0."""
    mixed = np.uint64(left) * GOLDEN_RATIO >> np.uint64(12)
    return int(np.int64(mixed * np.uint64(variation) * GOLDEN_RATIO >> np.uint64(12)))


@inline
def first_bits(table: NDArray[Any]) -> int:
    return min(FIRST_BITS, lowest_bit(len(table)))


@inline
def clear(table: Masks) -> int:
    """Forget everything in a table of plain numbers, and return `bits`."""
    bits = first_bits(table)
    for place in range(1 << bits):
        table[place] = 0
    return bits


@inline
def make_room(table: NDArray[Any], bits: int, entries: int) -> int:
    """Double the part in use when it is half full, and return `bits`.

    An entry's new place is one of two, so both get it. Keys are exact: the spare does no harm.
    """
    if 2 * entries < 1 << bits or 1 << bits == len(table):
        return bits
    for place in range((1 << bits) - 1, -1, -1):
        table[2 * place] = table[2 * place + 1] = table[place]
    return bits + 1
