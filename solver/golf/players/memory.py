"""A player's memory of a deal. Games of one deal share most of their positions.

It saves time and changes no move: in one deal, a position always shows the same cards.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from golfsolve.solver.compiled.jit import inline
from golfsolve.solver.golf.moves import State
from golfsolve.solver.golf.players.plans import Options, new_options, scramble

TURNS_KEPT = 2**12
OPTIONS_KEPT = 2**14

TURN = np.dtype(
    [
        ("left", np.int64),
        ("times_cleared", np.int64),
        *((name, np.int16) for name in ("top", "drawn", "start", "end")),
    ]
)
"""A position, and the span of the options that lists its plans."""
COUNTS = np.dtype([("times_cleared", np.int64), ("options_used", np.int64)])


class Memory(NamedTuple):
    options: Options
    turns: NDArray[Any]
    counts: NDArray[Any]
    """One record."""


def new_memory() -> Memory:
    return Memory(new_options(OPTIONS_KEPT), np.zeros(TURNS_KEPT, TURN), np.zeros(1, COUNTS))


@inline
def clear(memory: Memory) -> None:
    """The turns stay where they are, but `remembers` no longer counts them."""
    memory.counts[0].times_cleared += 1
    memory.counts[0].options_used = 0


@inline
def turn_for(memory: Memory, position: State) -> Any:
    """The one place where this position could be kept."""
    digest = scramble(position.left ^ position.top << 48 ^ position.drawn << 52)
    return memory.turns[digest % TURNS_KEPT]


@inline
def remembers(memory: Memory, turn: Any, position: State) -> bool:
    return bool(
        turn.left == position.left
        and turn.top == position.top
        and turn.drawn == position.drawn
        and turn.times_cleared == memory.counts[0].times_cleared
    )


@inline
def make_room(memory: Memory, options: int) -> int:
    """Where a list of this many options can start."""
    if memory.counts[0].options_used + options > OPTIONS_KEPT:
        clear(memory)
    return int(memory.counts[0].options_used)


@inline
def remember(memory: Memory, turn: Any, position: State, start: int, end: int) -> None:
    turn.left, turn.top, turn.drawn = position.left, position.top, position.drawn
    turn.times_cleared = memory.counts[0].times_cleared
    turn.start, turn.end = start, end
    memory.counts[0].options_used = end
