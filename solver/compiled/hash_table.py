"""The growth and the hash function that all the searches' transposition tables share.

A hash table is a direct-mapped array of records: a key has one place, and a new entry replaces
whatever was there. Each record has an int64 field `key`, which is 0 in an empty place.

A search starts with the first 2**bits places, which are quick to clear and stay in the processor's
cache, and doubles that part as it fills. The caller keeps `bits`.
"""

import numpy as np
from numpy.typing import NDArray

from golfsolve.solver.compiled.bits import Masks, lowest_bit
from golfsolve.solver.compiled.jit import inline

HashTable = NDArray[np.void]
FIRST_BITS = 8
GOLDEN_RATIO = np.uint64(0x9E3779B97F4A7C15)


@inline
def place_of(key: int, bits: int) -> np.uint64:
    """Fibonacci hashing: the place is the top `bits` bits of the product."""
    return np.uint64(key) * GOLDEN_RATIO >> np.uint64(64 - bits)


@inline
def scramble(left: int, variation: int) -> int:
    """Return 52 bits that look random but are the same on every run. Variation 0 gives 0."""
    mixed = np.uint64(left) * GOLDEN_RATIO >> np.uint64(12)
    return int(np.int64(mixed * np.uint64(variation) * GOLDEN_RATIO >> np.uint64(12)))


@inline
def clear(table: HashTable) -> int:
    """Empty the hash table, shrink the part in use to its first size, and return `bits`."""
    bits = min(FIRST_BITS, lowest_bit(len(table)))
    for place in range(1 << bits):
        table[place]["key"] = 0
    return bits


@inline
def make_room(table: HashTable | Masks, bits: int, entries: int) -> int:
    """Double the part in use if `entries` would half fill it, and return the new `bits`.

    One more bit of the hash sends an entry to one of two places, so it is copied to both. Lookups
    compare whole keys, so the spare copy does no harm.
    """
    if 2 * entries < 1 << bits or 1 << bits == len(table):
        return bits
    for place in range((1 << bits) - 1, -1, -1):
        table[2 * place] = table[2 * place + 1] = table[place]
    return bits + 1
