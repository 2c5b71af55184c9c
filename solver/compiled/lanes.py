"""64 bytes that a kernel handles as one value, each byte in its own lane.

These are LLVM's portable vectors. It makes each operation one AVX-512 instruction, two of AVX2 or
four of NEON. An array of them has rows of 64 bytes, of dtype int8 or uint8.
"""

import operator
from collections.abc import Callable
from typing import Any, Protocol

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, models, overload, register_model
from numpy.typing import DTypeLike, NDArray

ROW_BYTES = 64
Rows = NDArray[Any]


class Lanes(Protocol):
    """Operators work lane by lane."""

    def __add__(self, other: "Lanes") -> "Lanes": ...
    def __sub__(self, other: "Lanes") -> "Lanes": ...
    def __and__(self, other: "Lanes") -> "Lanes": ...
    def __or__(self, other: "Lanes") -> "Lanes": ...
    def __xor__(self, other: "Lanes") -> "Lanes": ...


def new_rows(count: int, dtype: DTypeLike) -> Rows:
    """Rows of zeros, each on a cache line of its own."""
    memory = np.zeros((count + 1) * ROW_BYTES, np.uint8)
    start = -memory.ctypes.data % ROW_BYTES
    return memory[start : start + count * ROW_BYTES].reshape(count, ROW_BYTES).view(dtype)


class LanesType(types.Type):  # type: ignore[misc]
    def __init__(self, byte: Any) -> None:
        self.signed = byte.signed
        super().__init__(name=f"Lanes({byte})")


VECTOR = ir.VectorType(ir.IntType(8), ROW_BYTES)
register_model(LanesType)(lambda manager, lanes: models.PrimitiveModel(manager, lanes, VECTOR))


def _row_pointer(context: Any, builder: Any, rows_type: Any, rows: Any, index: Any) -> Any:
    array = context.make_array(rows_type)(context, builder, rows)
    if context.enable_boundscheck:
        cgutils.do_boundscheck(context, builder, index, builder.extract_value(array.shape, 0))
    return builder.gep(builder.bitcast(array.data, VECTOR.as_pointer()), [index])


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


def _filled(_typing: Any, rows: Any, value: Any) -> Any:
    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        index = ir.IntType(32)
        first = builder.insert_element(VECTOR(None), args[1], index(0))
        return builder.shuffle_vector(first, first, ir.VectorType(index, ROW_BYTES)(None))

    return LanesType(rows.dtype)(rows, rows.dtype), emit


def _any_less(_typing: Any, left: Any, right: Any) -> Any:
    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        compare = builder.icmp_signed if left.signed else builder.icmp_unsigned
        mask = ir.IntType(ROW_BYTES)
        return builder.icmp_unsigned("!=", builder.bitcast(compare("<", *args), mask), mask(0))

    return types.boolean(left, left), emit


def _llvm_operation(name: str) -> Any:
    """One of LLVM's operations that come in a signed and an unsigned form."""

    def typer(_typing: Any, left: Any, right: Any) -> Any:
        def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
            full_name = f"llvm.{'s' if left.signed else 'u'}{name}.v{ROW_BYTES}i8"
            form = ir.FunctionType(VECTOR, [VECTOR, VECTOR])
            return builder.call(
                cgutils.get_or_insert_function(builder.module, form, full_name), args
            )

        return left(left, left), emit

    return intrinsic(typer)


def _define(python_operator: Any, emit: Callable[..., Any]) -> None:
    def typer(_typing: Any, left: Any, right: Any) -> Any:
        return left(left, left), lambda _context, builder, _signature, args: emit(builder, *args)

    operation = intrinsic(typer)
    overload(python_operator, jit_options={"forceinline": True})(
        lambda left, right: (
            (lambda left, right: operation(left, right)) if isinstance(left, LanesType) else None
        )
    )


_define(operator.add, ir.IRBuilder.add)
_define(operator.sub, ir.IRBuilder.sub)
_define(operator.and_, ir.IRBuilder.and_)
_define(operator.or_, ir.IRBuilder.or_)
_define(operator.xor, ir.IRBuilder.xor)

load: Callable[[Rows, int], Lanes] = intrinsic(_load)
store: Callable[[Rows, int, Lanes], None] = intrinsic(_store)
prefetch: Callable[[Rows, int], None] = intrinsic(_prefetch)
filled: Callable[[Rows, int], Lanes] = intrinsic(_filled)
"""The value in every lane, signed or not as the rows are."""
any_less: Callable[[Lanes, Lanes], bool] = intrinsic(_any_less)
smaller: Callable[[Lanes, Lanes], Lanes] = _llvm_operation("min")
larger: Callable[[Lanes, Lanes], Lanes] = _llvm_operation("max")
capped_sum: Callable[[Lanes, Lanes], Lanes] = _llvm_operation("add.sat")
