"""A `Query` in the form that kernels take, and the tests for when they may stop."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numba import types
from numba.extending import intrinsic
from numpy.typing import NDArray

from golfsolve.solver.compiled import interrupt
from golfsolve.solver.compiled.jit import inline
from golfsolve.solver.model.findings import ANY_SCORE, Findings, Query

NO_LIMIT = 2**62
"""No search reaches this number of nodes."""


class KernelQuery(NamedTuple):
    cutoff: int
    """Scores above this one are of no interest."""
    verdict_only: bool
    """Any line that reaches the cutoff will do."""
    max_nodes: int
    stop: NDArray[np.uint8]
    """Another thread sets this one byte to end the search."""


def kernel_query(query: Query) -> KernelQuery:
    stop = np.frombuffer(interrupt.watched_flag(), np.uint8)
    limit = NO_LIMIT if query.max_nodes is None else min(query.max_nodes, NO_LIMIT)
    return KernelQuery(min(query.cutoff, ANY_SCORE), bool(query.verdict_only), limit, stop)


def _read_afresh(_typing: Any, flag: Any) -> Any:
    def emit(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        byte = context.make_array(flag)(context, builder, args[0]).data
        return builder.load_atomic(byte, "monotonic", align=1)

    return types.uint8(flag), emit


# This is an atomic load. LLVM would be free to move a plain load out of the loop.
read_afresh: Callable[[NDArray[np.uint8]], int] = intrinsic(_read_afresh)


def answered(query: KernelQuery, lower_bound: Any, upper_bound: Any) -> Any:
    """Say whether the bounds answer the query. They may be numbers or, in Python, arrays."""
    enough = query.cutoff if query.verdict_only else lower_bound
    return (lower_bound > query.cutoff) | (upper_bound <= enough)


_answered = inline(answered)


@inline
def is_answered(query: KernelQuery, found: Findings, deal: int) -> bool:
    return bool(_answered(query, found.lower_bound[deal], found.upper_bound[deal]))


@inline
def must_stop(query: KernelQuery, nodes: int) -> bool:
    return nodes >= query.max_nodes or read_afresh(query.stop) != 0
