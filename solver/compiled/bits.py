"""Bit operations for kernels. Masks are int64, as Numba makes a float of int64 with uint64."""

from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import intrinsic
from numpy.typing import NDArray

from golfsolve.solver.compiled.jit import inline

Masks = NDArray[np.int64]


def _unary(emit: Callable[[Any, Any], Any]) -> Callable[[int], int]:
    def typer(_typing: Any, mask: Any) -> Any:
        return types.int64(types.int64), lambda _c, builder, _s, args: emit(builder, args[0])

    function: Callable[[int], int] = intrinsic(typer)
    return function


_ZERO_IS_DEFINED = ir.Constant(ir.IntType(1), 0)

_leading_zeros = _unary(lambda builder, mask: builder.ctlz(mask, _ZERO_IS_DEFINED))
_reversed = _unary(lambda builder, mask: builder.bitreverse(mask))
count_bits = _unary(lambda builder, mask: builder.ctpop(mask))
lowest_bit = _unary(lambda builder, mask: builder.cttz(mask, _ZERO_IS_DEFINED))
"""Return the index of the lowest set bit, or 64 for an empty mask."""


@inline
def at(numbers: NDArray[Any], index: int) -> int:
    """Return `numbers[index]`, without the test for a negative index that Numba would add."""
    return int(numbers[np.uint64(index)])


@inline
def least(one: int, other: int) -> int:
    """Return the smaller of two non-negative numbers, without the branch that `min` would take."""
    excess = np.int64(np.uint64(one) - np.uint64(other))
    return int(other + (excess & excess >> 63))


@inline
def has_bit(mask: int, index: int) -> bool:
    return mask >> index & 1 != 0


@inline
def only_lowest(mask: int) -> int:
    return mask & -mask


@inline
def without_lowest(mask: int) -> int:
    return mask & (mask - 1)


@inline
def highest_bit(mask: int) -> int:
    return 63 - _leading_zeros(mask)


@inline
def reversed_bits(mask: int, count: int) -> int:
    """Return the lowest `count` bits, of at most 63, in the opposite order."""
    return _reversed(mask << 1) >> 63 - count


@inline
def union(masks: Masks, chosen: int) -> int:
    """Return the union of those `masks` whose indexes are set in `chosen`."""
    total = 0
    while chosen:
        total |= masks[lowest_bit(chosen)]
        chosen = without_lowest(chosen)
    return total


def transposed(masks: Masks) -> Masks:
    """Transpose a square bit matrix: return for each index the indexes whose masks have it."""
    indexes = np.arange(len(masks))
    columns: Masks = ((masks >> indexes[:, None] & 1) << indexes).sum(axis=1)
    return columns
