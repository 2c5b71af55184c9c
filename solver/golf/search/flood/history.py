"""The layers that a flood has finished, each as a list of blocks sorted by key.

The next layer starts from the last one, the opposite direction looks tableaux up here, and a line
is traced back through them all. To bound the memory, the history is a circular buffer, in which
new layers overwrite the oldest. An entry is numbered by how many were written before it.
"""

from typing import NamedTuple

import numpy as np

from golfsolve.solver.compiled.bits import Masks, at
from golfsolve.solver.compiled.jit import inline
from golfsolve.solver.compiled.simd import Lanes, Rows, filled, load, new_sets
from golfsolve.solver.golf.search.blocks import Blocks, bit_of, key_of, set_has
from golfsolve.solver.model.findings import Numbers


class History(NamedTuple):
    keys: Masks
    sets: Rows
    """For each entry, the bitset of the block's tableaux that the layer holds."""
    first_entry: Numbers
    """For each layer, its first entry. It ends where the next layer starts."""


def new_history(entries: int, layers: int) -> History:
    """`entries` must be a power of two."""
    return History(np.zeros(entries, np.int64), new_sets(entries), np.zeros(layers + 1, np.int64))


@inline
def place_of(history: History, entry: int) -> int:
    return entry & len(history.keys) - 1


@inline
def last_layer_size(history: History, layers: int) -> int:
    """Return the number of blocks in the last of the first `layers` layers, or 0 for no layers."""
    return at(history.first_entry, layers) - at(history.first_entry, layers - (layers > 0))


@inline
def remembers(history: History, layers: int, layer: int) -> bool:
    """Return whether this layer and the one before it are intact, once `layers` are written."""
    written = at(history.first_entry, layers)
    return written - at(history.first_entry, layer - (layer > 0)) <= len(history.keys)


@inline
def _binary_search(history: History, key: int, layer: int) -> int:
    """Return the place of this block in a layer, or of another if the layer lacks it."""
    entry, count = at(history.first_entry, layer), last_layer_size(history, layer + 1)
    while count > 1:
        half = count >> 1
        entry += half * (at(history.keys, place_of(history, entry + half)) <= key)
        count -= half
    return place_of(history, entry)


@inline
def reached_in(history: History, key: int, layer: int) -> Lanes:
    """Return the bitset that a layer has for this block, which is empty if it has none."""
    place = _binary_search(history, key, layer)
    return load(history.sets, place) & filled(history.sets, -(at(history.keys, place) == key))


@inline
def was_reached(history: History, blocks: Blocks, gone: int, layer: int) -> bool:
    """Return whether a layer holds the tableau. Layer -1 holds just the full tableau."""
    if layer < 0:
        return not gone
    key = key_of(blocks, gone)
    place = _binary_search(history, key, layer)
    return at(history.keys, place) == key and set_has(history.sets, place, bit_of(blocks, gone))
