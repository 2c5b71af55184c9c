"""The transposition table: positions that need no second search.

An entry is the whole position, so there are no false hits. A new entry replaces whatever had its
place, so a full table costs time and never correctness.

     63   62  61      56 55    52 51                          0
    [ 0 | back |  drawn  |  top   |  a bit for each card left   ]      0 is an empty place

Each search starts with a small part of the array, which is quick to clear and stays in the
processor's cache, and widens it as it goes. `bits` is that part's size as a power of two.
"""

import numpy as np

from golfsolve.solver.compiled.bits import Masks, lowest_bit
from golfsolve.solver.compiled.jit import step

TOP_SHIFT, DRAWN_SHIFT, BACKWARD_SHIFT = 52, 56, 62
FIRST_BITS = 10
GOLDEN_RATIO = np.uint64(0x9E3779B97F4A7C15)


@step
def position_key(remaining: int, top: int) -> int:
    return remaining | top << TOP_SHIFT


@step
def place_of(key: int, bits: int) -> np.uint64:
    return np.uint64(key) * GOLDEN_RATIO >> np.uint64(64 - bits)


@step
def scramble(remaining: int, variation: int) -> int:
    """52 bits that look random and are the same on every run; all 0 for variation 0."""
    mixed = np.uint64(remaining) * GOLDEN_RATIO >> np.uint64(12)
    return int(np.int64(mixed * np.uint64(variation) * GOLDEN_RATIO >> np.uint64(12)))


@step
def clear(table: Masks) -> int:
    """Forget everything, and return `bits`."""
    bits = min(FIRST_BITS, lowest_bit(len(table)))
    for place in range(1 << bits):
        table[place] = 0
    return bits


@step
def make_room(table: Masks, bits: int, entries: int) -> int:
    """Double the part in use when it is half full, and return `bits`.

    An entry's new place is one of two, so both get it. Keys are exact: the spare does no harm.
    """
    if 2 * entries < 1 << bits or 1 << bits == len(table):
        return bits
    for place in range((1 << bits) - 1, -1, -1):
        table[2 * place] = table[2 * place + 1] = table[place]
    return bits + 1


@step
def seen_before(table: Masks, bits: int, key: int) -> bool:
    """Whether the table has this key. It has from now on."""
    place = place_of(key, bits)
    seen: bool = table[place] == key
    table[place] = key
    return seen


@step
def seen_as_early(table: Masks, bits: int, key: int, drawn: int) -> bool:
    """Whether the table has this key with no more cards drawn. It has from now on."""
    place = place_of(key, bits)
    entry = table[place]
    if entry & (1 << DRAWN_SHIFT) - 1 == key and entry >> DRAWN_SHIFT <= drawn:
        return True
    table[place] = key | drawn << DRAWN_SHIFT
    return False
