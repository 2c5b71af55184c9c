"""A search that runs out of nodes can leave its transposition table to the next try of its target.

Every entry but those of the line on the stack stands for a position that was searched to its end in
vain. That holds in any move order, so a restart need not repeat the work.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from golfsolve.solver.compiled.hash_table import HashTable, clear
from golfsolve.solver.compiled.jit import inline

Pause = NDArray[Any]
"""This is a single record, or none for a search that always starts afresh."""
PAUSE = np.dtype(
    [
        ("is_valid", np.bool_),  # Its owner clears this for each deal.
        ("target", np.int64),
        ("bits", np.int64),
        ("first_node", np.int64),  # The deal's count of nodes when the table was last cleared.
    ],
    align=True,
)


def new_pause(resumes: bool) -> Pause:
    return np.zeros(int(resumes), PAUSE)


@inline
def resume_or_clear(pause: Pause, table: HashTable, target: int, nodes: int) -> tuple[int, int]:
    """Return the table's `bits`, and the count of nodes from which it has been filled."""
    for last in pause:
        resumes, last["is_valid"] = last["is_valid"] and last["target"] == target, False
        if resumes:
            return last["bits"], last["first_node"]
    return clear(table), nodes


@inline
def note_pause(pause: Pause, target: int, bits: int, first_node: int) -> None:
    """The caller must erase the entries of the line on its stack."""
    for last in pause:
        last["is_valid"], last["target"] = True, target
        last["bits"], last["first_node"] = bits, first_node
