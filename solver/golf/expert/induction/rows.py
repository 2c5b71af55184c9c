"""A pool of rows of chances, with reference counts.

A row has a 16-bit chance for each stock, and is known by its index in the pool. Equal rows are
shared, and the row that was freed last is used first, while it is still in the processor's cache.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from golfsolve.solver.compiled.bits import at
from golfsolve.solver.compiled.jit import inline
from golfsolve.solver.compiled.simd import ROW_BYTES, larger
from golfsolve.solver.compiled.simd16 import LANES, load_at, store_at
from golfsolve.solver.model.findings import Numbers

CERTAIN = 2**16 - 1
"""This stands for a chance of 1."""
WON, LOST = 1, 2
"""These rows are constant. Row 0 is padding, since a read may start up to a row too early."""
_FIRST_FREE = 3
_NEVER_FREED = 2**62


class Pool(NamedTuple):
    cells: NDArray[np.uint16]
    row_length: int
    references: Numbers
    free: Numbers
    """This is a stack of the unused rows, and its entry 0 is their number."""


def new_pool(rows: int, row_length: int) -> Pool:
    """Reserve the rows. The system gives them memory only when they are first written."""
    size = _FIRST_FREE + rows
    memory = np.empty(size * row_length + LANES, np.uint16)
    cells = memory[-memory.ctypes.data % ROW_BYTES // memory.itemsize :][: size * row_length]
    cells[: _FIRST_FREE * row_length] = 0
    cells[WON * row_length : (WON + 1) * row_length] = CERTAIN
    references = np.zeros(size, np.int64)
    references[:_FIRST_FREE] = _NEVER_FREED
    return Pool(cells, row_length, references, np.append(rows, np.arange(_FIRST_FREE, size)[::-1]))


@inline
def free_rows(pool: Pool) -> int:
    return at(pool.free, 0)


@inline
def allocate(pool: Pool) -> int:
    row = at(pool.free, free_rows(pool))
    pool.free[0] -= 1
    pool.references[row] = 1
    return row


@inline
def retain(pool: Pool, row: int, times: int) -> None:
    pool.references[row] += times


@inline
def release(pool: Pool, row: int) -> None:
    pool.references[row] -= 1
    if not pool.references[row]:
        pool.free[0] += 1
        pool.free[free_rows(pool)] = row


@inline
def merge(pool: Pool, owned: int, other: int) -> int:
    """Trade a reference to `owned` for one to the cell-wise maximum of the two rows."""
    if other in (LOST, owned) or owned == WON:
        return owned
    release(pool, owned)
    if owned == LOST or other == WON:
        retain(pool, other, 1)
        return other
    # If that was the last reference, the same row comes back and is updated in place.
    merged, length = allocate(pool), pool.row_length
    for cell in range(0, length, LANES):
        one = load_at(pool.cells, owned * length + cell)
        another = load_at(pool.cells, other * length + cell)
        store_at(pool.cells, merged * length + cell, larger(one, another))
    return merged
