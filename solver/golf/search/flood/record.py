"""The blocks that each pass of a flood reached, by rising key."""

from typing import NamedTuple

import numpy as np

from golfsolve.solver.compiled.bits import Masks, at
from golfsolve.solver.compiled.jit import inline
from golfsolve.solver.compiled.simd import Lanes, Rows, filled, load, new_sets
from golfsolve.solver.golf.search.blocks import Blocks, bit_of, key_of, set_has
from golfsolve.solver.model.findings import Numbers


class Record(NamedTuple):
    """It is a ring, which forgets old passes."""

    keys: Masks
    sets: Rows
    starts: Numbers
    """How many entries were made before each pass."""


def new_record(entries: int, passes: int) -> Record:
    """`entries` is a power of two."""
    return Record(np.zeros(entries, np.int64), new_sets(entries), np.zeros(passes + 1, np.int64))


@inline
def place_of(record: Record, entry: int) -> int:
    return entry & len(record.keys) - 1


@inline
def last_visits(record: Record, passes: int) -> int:
    """How many blocks the last of so many passes reached."""
    return at(record.starts, passes) - at(record.starts, passes - (passes > 0))


@inline
def remembers(record: Record, entries: int, index: int) -> bool:
    """Whether it still has this pass and the one before."""
    return entries - at(record.starts, index - (index > 0)) <= len(record.keys)


@inline
def _search(record: Record, key: int, index: int) -> int:
    """The place of this block in a pass, or of another if the pass did not reach it."""
    entry, count = at(record.starts, index), last_visits(record, index + 1)
    while count > 1:
        half = count >> 1
        entry += half * (at(record.keys, place_of(record, entry + half)) <= key)
        count -= half
    return place_of(record, entry)


@inline
def reached_in(record: Record, key: int, index: int) -> Lanes:
    place = _search(record, key, index)
    return load(record.sets, place) & filled(record.sets, -(at(record.keys, place) == key))


@inline
def was_reached(record: Record, blocks: Blocks, gone: int, drawn: int) -> bool:
    """With no more than so many draws. With -1, only the whole tableau was."""
    if drawn < 0:
        return not gone
    key = key_of(blocks, gone)
    place = _search(record, key, drawn)
    return at(record.keys, place) == key and set_has(record.sets, place, bit_of(blocks, gone))
