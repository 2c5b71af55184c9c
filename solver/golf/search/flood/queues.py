"""The queues that bring tableaux to their blocks, in the order in which a layer visits them.

A layer visits blocks by rising key, and so each after all those that lead to it. Playing the next
card of one outer chain keeps blocks in that order. So each outer chain hands its results on through
a plain first-in, first-out queue, and a k-way merge of the queues gives the next block. No hashing
or sorting is needed, and only the blocks that are reached cost time or memory.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from golfsolve.solver.compiled.bits import least
from golfsolve.solver.compiled.jit import inline
from golfsolve.solver.compiled.simd import SET_WORDS, Lanes, has_any, new_records, store

NO_KEY = 2**63 - 1
"""The sentinel that stands after a queue's last entry."""
STARTS = 0
"""The queue of the tableaux that a layer starts from. Outer chain `n` has queue `n + 1`."""

ENDS = np.dtype([("head", np.uint64), ("tail", np.uint64)], align=True)
ENTRY = [("tableaux", np.int64, (1, SET_WORDS)), ("key", np.int64), ("top", np.uint64)]
"""A bitset of tableaux, the key of their block, and the rank that they have on the waste."""


class Queues(NamedTuple):
    length: int
    """A visit adds one entry to a queue at most, so a layer must have fewer blocks than this."""
    ends: NDArray[np.void]
    entries: NDArray[np.void]


def make_queues(count: int, length: int) -> Queues:
    return Queues(length, np.zeros(count, ENDS), new_records(count * length, ENTRY))


@inline
def empty_queues(queues: Queues) -> None:
    for queue in range(len(queues.ends)):
        ends = queues.ends[queue]
        ends["head"] = ends["tail"] = queue * queues.length
        queues.entries[ends["head"]]["key"] = NO_KEY


@inline
def push(queues: Queues, queue: np.uint64, key: int, top: np.uint64, tableaux: Lanes) -> None:
    """Append a bitset unless it is empty.

    An empty one is written too, as the sentinel. A branch would mispredict, and a store whose
    address depended on the bitset would hold up the loads after it.
    """
    ends, is_empty = queues.ends[queue], not has_any(tableaux)
    entry = queues.entries[ends["tail"]]
    entry["key"], entry["top"] = key | NO_KEY * is_empty, top
    store(entry["tableaux"], 0, tableaux)
    queues.entries[ends["tail"] + np.uint64(1)]["key"] = NO_KEY
    ends["tail"] += np.uint64(not is_empty)


@inline
def next_block(queues: Queues) -> tuple[int, int]:
    """Return the lowest key at the head of any queue, and a bit for each queue that has it."""
    key, waiting = NO_KEY, 0
    for queue in range(len(queues.ends)):
        head = queues.entries[queues.ends[queue]["head"]]["key"]
        lowest = least(key, head)
        waiting = waiting & -(lowest == key) | (lowest == head) << queue
        key = lowest
    return key, waiting
