"""SIMD on vectors of 32 unsigned 16-bit numbers, which start at any index of a flat array."""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic
from numpy.typing import NDArray

from golfsolve.solver.compiled.simd import Lanes, LanesType

LANES = 32

_VECTOR = LanesType(types.uint16)


def _pointer(context: Any, builder: Any, array_type: Any, array: Any, index: Any) -> Any:
    fields = context.make_array(array_type)(context, builder, array)
    if context.enable_boundscheck:
        for end in (index, builder.add(index, index.type(LANES - 1))):
            cgutils.do_boundscheck(context, builder, end, builder.extract_value(fields.shape, 0))
    vector = ir.VectorType(ir.IntType(array_type.dtype.bitwidth), LANES)
    return builder.bitcast(builder.gep(fields.data, [index]), vector.as_pointer())


def _load_at(_typing: Any, array: Any, index: Any) -> Any:
    def emit(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        loaded = builder.load(_pointer(context, builder, array, *args), align=1)
        return builder.zext(loaded, _VECTOR.vector)

    return _VECTOR(array, types.int64), emit


def _store_at(_typing: Any, array: Any, index: Any, lanes: Any) -> Any:
    def emit(context: Any, builder: Any, _signature: Any, args: Any) -> None:
        builder.store(args[2], _pointer(context, builder, array, *args[:2]), align=1)

    return types.none(array, types.int64, _VECTOR), emit


def _high_bytes(_typing: Any, lanes: Any) -> Any:
    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        return builder.lshr(args[0], _VECTOR.vector([8] * LANES))

    return _VECTOR(_VECTOR), emit


def _divide_up(_typing: Any, wrapped: Any, high: Any, divisor: Any) -> Any:
    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        wrapped, high, divisor = args
        words, floats = ir.VectorType(ir.IntType(32), LANES), ir.VectorType(ir.FloatType(), LANES)
        low = builder.sub(wrapped, builder.shl(high, _VECTOR.vector([8] * LANES)))
        low = builder.add(low, builder.sub(divisor, _VECTOR.vector([1] * LANES)))
        shifted = builder.shl(builder.zext(high, words), words([8] * LANES))
        total = builder.add(shifted, builder.zext(low, words))
        # The total is below 2**24, so the whole part of the float quotient is exact.
        quotient = builder.fdiv(builder.sitofp(total, floats), builder.uitofp(divisor, floats))
        return builder.trunc(builder.fptosi(quotient, words), _VECTOR.vector)

    return _VECTOR(_VECTOR, _VECTOR, _VECTOR), emit


load_at: Callable[[NDArray[Any], int], Lanes] = intrinsic(_load_at)
"""Load a vector from an array of uint16, or of uint8, which it widens."""
store_at: Callable[[NDArray[Any], int, Lanes], None] = intrinsic(_store_at)
high_bytes: Callable[[Lanes], Lanes] = intrinsic(_high_bytes)
divide_up: Callable[[Lanes, Lanes, Lanes], Lanes] = intrinsic(_divide_up)
"""Divide a sum of up to 255 numbers exactly, and round up, though the sum overflows 16 bits.

The arguments are that sum modulo 2**16, the sum of the numbers' high bytes, and the divisor.
"""
