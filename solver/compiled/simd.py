"""SIMD for kernels: a row of an array is loaded as one vector, with each element in a lane.

There are two kinds of vector: 64 bytes, as 8-bit or 16-bit numbers, and a bitset of 256 bits, as
four int64. These are LLVM's portable vectors. An operation on 64 bytes is one instruction of
AVX-512, two of AVX2 or four of NEON.
"""

import operator
from collections.abc import Callable, Sequence
from typing import Any, Protocol

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, models, overload, register_model
from numpy.typing import DTypeLike, NDArray

ROW_BYTES = 64
SET_BITS, WORD_BITS = 256, 64
SET_WORDS = SET_BITS // WORD_BITS
Rows = NDArray[Any]


class Lanes(Protocol):
    """A SIMD vector, whose operators work lane by lane."""

    def __add__(self, other: "Lanes") -> "Lanes": ...
    def __sub__(self, other: "Lanes") -> "Lanes": ...
    def __mul__(self, other: "Lanes") -> "Lanes": ...
    def __and__(self, other: "Lanes") -> "Lanes": ...
    def __or__(self, other: "Lanes") -> "Lanes": ...
    def __xor__(self, other: "Lanes") -> "Lanes": ...


def new_rows(count: int, dtype: DTypeLike) -> Rows:
    """Allocate rows of zeros, each on a cache line of its own."""
    return _aligned_zeros(count, ROW_BYTES).view(dtype)


def new_sets(count: int) -> Rows:
    """Allocate empty bitsets, one to a row."""
    return _aligned_zeros(count, SET_BITS // 8).view(np.int64)


def new_records(count: int, fields: Sequence[Any]) -> NDArray[np.void]:
    """Allocate zeroed records that fill whole cache lines. List vector fields first."""
    packed = np.dtype(list(fields))
    width = -(-packed.itemsize // ROW_BYTES) * ROW_BYTES
    formats = [packed[name] for name, *_ in fields]
    padded = np.dtype(
        {"names": [name for name, *_ in fields], "formats": formats, "itemsize": width}, align=True
    )
    return _aligned_zeros(count, width).reshape(-1).view(padded)


def _aligned_zeros(count: int, width: int) -> Rows:
    memory = np.zeros(count * width + ROW_BYTES, np.uint8)
    start = -memory.ctypes.data % ROW_BYTES
    return memory[start : start + count * width].reshape(count, width)


class LanesType(types.Type):  # type: ignore[misc]
    def __init__(self, element: Any) -> None:
        self.signed = element.signed
        count = SET_WORDS if element.bitwidth == WORD_BITS else ROW_BYTES * 8 // element.bitwidth
        self.vector = ir.VectorType(ir.IntType(element.bitwidth), count)
        super().__init__(name=f"Lanes({element})")


register_model(LanesType)(
    lambda manager, lanes: models.PrimitiveModel(manager, lanes, lanes.vector)
)


def _row_pointer(context: Any, builder: Any, rows_type: Any, rows: Any, index: Any) -> Any:
    array = context.make_array(rows_type)(context, builder, rows)
    if context.enable_boundscheck:
        cgutils.do_boundscheck(context, builder, index, builder.extract_value(array.shape, 0))
    return builder.gep(
        builder.bitcast(array.data, LanesType(rows_type.dtype).vector.as_pointer()), [index]
    )


def _load(_typing: Any, rows: Any, index: Any) -> Any:
    def emit(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        return builder.load(_row_pointer(context, builder, rows, *args), align=1)

    return LanesType(rows.dtype)(rows, types.int64), emit


def _store(_typing: Any, rows: Any, index: Any, lanes: Any) -> Any:
    def emit(context: Any, builder: Any, _signature: Any, args: Any) -> None:
        builder.store(args[2], _row_pointer(context, builder, rows, *args[:2]), align=1)

    return types.none(rows, types.int64, LanesType(rows.dtype)), emit


def _prefetch(_typing: Any, rows: Any, index: Any) -> Any:
    def emit(context: Any, builder: Any, _signature: Any, args: Any) -> None:
        pointer, flag = _row_pointer(context, builder, rows, *args), ir.IntType(32)
        form = ir.FunctionType(ir.VoidType(), [pointer.type, flag, flag, flag])
        function = cgutils.get_or_insert_function(builder.module, form, "llvm.prefetch.p0")
        to_read, keep_close, as_data = flag(0), flag(3), flag(1)
        builder.call(function, [pointer, to_read, keep_close, as_data])

    return types.none(rows, types.int64), emit


def _shuffle(builder: Any, one: Any, other: Any, lanes: list[int]) -> Any:
    return builder.shuffle_vector(one, other, ir.VectorType(ir.IntType(32), len(lanes))(lanes))


def _broadcast(builder: Any, vector: Any, value: Any) -> Any:
    first = builder.insert_element(vector(None), value, ir.IntType(32)(0))
    return _shuffle(builder, first, first, [0] * vector.count)


def _has_any(_typing: Any, bits: Any) -> Any:
    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        whole = ir.IntType(SET_BITS)
        return builder.icmp_unsigned("!=", builder.bitcast(args[0], whole), whole(0))

    return types.boolean(bits), emit


def _shifted(_typing: Any, bits: Any, distance: Any) -> Any:
    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        vector, (words, places) = bits.vector, args
        word = vector.element
        lower_words = _shuffle(builder, words, words, [vector.count - 1, *range(vector.count - 1)])
        carried = builder.lshr(
            lower_words, _broadcast(builder, vector, builder.sub(word(WORD_BITS), places))
        )
        # In two steps, as a shift by a whole word is undefined.
        doubled = builder.add(words, words)
        kept = builder.shl(doubled, _broadcast(builder, vector, builder.sub(places, word(1))))
        return builder.or_(kept, carried)

    return bits(bits, types.int64), emit


def _reversed_set(_typing: Any, bits: Any, count: Any) -> Any:
    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        whole = ir.IntType(SET_BITS)
        unused = builder.sub(whole(SET_BITS), builder.zext(args[1], whole))
        turned = builder.bitreverse(builder.bitcast(args[0], whole))
        return builder.bitcast(builder.lshr(turned, unused), bits.vector)

    return bits(bits, types.int64), emit


def _filled(_typing: Any, rows: Any, value: Any) -> Any:
    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        return _broadcast(builder, LanesType(rows.dtype).vector, args[1])

    return LanesType(rows.dtype)(rows, rows.dtype), emit


def _any_less(_typing: Any, left: Any, right: Any) -> Any:
    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        compare = builder.icmp_signed if left.signed else builder.icmp_unsigned
        mask = ir.IntType(left.vector.count)
        return builder.icmp_unsigned("!=", builder.bitcast(compare("<", *args), mask), mask(0))

    return types.boolean(left, left), emit


def _llvm_operation(name: str) -> Any:
    """Wrap an LLVM intrinsic that has a signed and an unsigned form."""

    def typer(_typing: Any, left: Any, right: Any) -> Any:
        def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
            shape = f"v{left.vector.count}{left.vector.element}"
            full_name = f"llvm.{'s' if left.signed else 'u'}{name}.{shape}"
            form = ir.FunctionType(left.vector, [left.vector, left.vector])
            return builder.call(
                cgutils.get_or_insert_function(builder.module, form, full_name), args
            )

        return left(left, left), emit

    return intrinsic(typer)


def _overload_operator(python_operator: Any, emit: Callable[..., Any]) -> None:
    def typer(_typing: Any, left: Any, right: Any) -> Any:
        return left(left, left), lambda _context, builder, _signature, args: emit(builder, *args)

    operation = intrinsic(typer)
    overload(python_operator, jit_options={"forceinline": True})(
        lambda left, right: (
            (lambda left, right: operation(left, right)) if isinstance(left, LanesType) else None
        )
    )


_overload_operator(operator.add, ir.IRBuilder.add)
_overload_operator(operator.sub, ir.IRBuilder.sub)
_overload_operator(operator.mul, ir.IRBuilder.mul)
_overload_operator(operator.and_, ir.IRBuilder.and_)
_overload_operator(operator.or_, ir.IRBuilder.or_)
_overload_operator(operator.xor, ir.IRBuilder.xor)

load: Callable[[Rows, int], Lanes] = intrinsic(_load)
store: Callable[[Rows, int, Lanes], None] = intrinsic(_store)
prefetch: Callable[[Rows, int], None] = intrinsic(_prefetch)
filled: Callable[[Rows, int], Lanes] = intrinsic(_filled)
"""Broadcast a value to every lane of a vector with the dtype of the rows."""
has_any: Callable[[Lanes], bool] = intrinsic(_has_any)
"""Say whether a bitset has any bit set."""
shifted: Callable[[Lanes, int], Lanes] = intrinsic(_shifted)
"""Rotate a bitset left by 1 to 64 places."""
reversed_set: Callable[[Lanes, int], Lanes] = intrinsic(_reversed_set)
"""Return a bitset's lowest 1 to 256 bits, in the opposite order."""
any_less: Callable[[Lanes, Lanes], bool] = intrinsic(_any_less)
smaller: Callable[[Lanes, Lanes], Lanes] = _llvm_operation("min")
larger: Callable[[Lanes, Lanes], Lanes] = _llvm_operation("max")
capped_sum: Callable[[Lanes, Lanes], Lanes] = _llvm_operation("add.sat")
"""Add lane by lane, with saturation."""
