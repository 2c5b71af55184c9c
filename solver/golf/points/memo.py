"""For positions already searched, a bound on the points still to be gained.

An entry has the whole position, so there are no false hits. A new entry replaces whatever had its
place. A search starts with a small part of the array, of 2**bits entries, and widens it.

    left     a bit for each card left; 0 is an empty place
    rest     [ streak | drawn, 8 bits | top, 4 bits ]
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from golfsolve.solver.compiled.bits import lowest_bit
from golfsolve.solver.compiled.jit import step
from golfsolve.solver.compiled.table import FIRST_BITS, place_of
from golfsolve.solver.golf.moves import Position
from golfsolve.solver.golf.points.tariff import UNBOUNDED

Memo = NDArray[Any]
ENTRY = np.dtype([("left", np.int64), ("rest", np.int64), ("most", np.int64)])
MIXER = 0x2545F4914F6CDD1D


def new_memo(bits: int) -> Memo:
    return np.zeros(1 << bits, ENTRY)


@step
def forget(memo: Memo) -> int:
    """Start afresh, and return `bits`."""
    bits = min(FIRST_BITS, lowest_bit(len(memo)))
    for place in range(1 << bits):
        memo[place]["left"] = 0
    return bits


@step
def widen(memo: Memo, bits: int, entries: int) -> int:
    """Double the part in use if it is getting full. An entry goes to both its possible places."""
    if 4 * entries < 1 << bits or 1 << bits == len(memo):
        return bits
    for place in range((2 << bits) - 1, 0, -1):
        memo[place] = memo[place >> 1]
    return bits + 1


@step
def _rest(position: Position, streak: int) -> int:
    return streak << 12 | position.drawn << 4 | position.top


@step
def _entry(memo: Memo, bits: int, left: int, rest: int) -> Any:
    return memo[place_of(left + rest * MIXER, bits)]


@step
def remember(memo: Memo, bits: int, position: Position, streak: int, most: int) -> None:
    rest = _rest(position, streak)
    entry = _entry(memo, bits, position.left, rest)
    entry["left"], entry["rest"], entry["most"] = position.left, rest, most


@step
def recall(memo: Memo, bits: int, position: Position, streak: int) -> int:
    rest = _rest(position, streak)
    entry = _entry(memo, bits, position.left, rest)
    is_known = entry["left"] == position.left and entry["rest"] == rest
    return int(entry["most"]) if is_known else UNBOUNDED
