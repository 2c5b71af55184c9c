"""The planner looks ahead by a breadth-first search of the runs among the cards that it sees."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from golfsolve.solver.compiled.bits import count_bits, lowest_bit, without_lowest
from golfsolve.solver.compiled.jit import inline
from golfsolve.solver.golf.moves import Board, State, after_play
from golfsolve.solver.golf.players.plans import MOST_PLAYS, with_play
from golfsolve.solver.golf.players.view import View, plays

MOST_RUNS = 128
"""This bounds the work of a turn on any layout, and leaves room for every first play."""
LONGEST_OPEN_RUN = 6
"""With nothing hidden the whole game is one run, and to see all of it would be perfect play."""

Runs = NDArray[Any]
RUN = np.dtype(
    [(name, np.int64) for name in ("left", "uncovered", "top", "plan", "length")]
    + [("followed", np.bool_)],
    align=True,
)


def new_runs() -> Runs:
    return np.zeros(MOST_RUNS, RUN)


@inline
def end_of(run: Any, start: State) -> State:
    return State(
        run.left, run.uncovered, run.top, start.drawn, start.wilds, start.needed - run.length
    )


@inline
def _record(run: Any, end: State, plan: int, length: int) -> None:
    run.left, run.uncovered, run.top = end.left, end.uncovered, end.top
    run.plan, run.length, run.followed = plan, length, False


@inline
def _is_new(runs: Runs, count: int, end: State, length: int) -> bool:
    """The same cards in another order count once. Only a run of the same length can match."""
    index = count - 1
    while runs[index].length == length:
        if runs[index].left == end.left and runs[index].top == end.top:
            return False
        index -= 1
    return True


@inline
def find_runs(board: Board, view: View, start: State, runs: Runs) -> int:
    """Fill `runs`, beginning with the run of no cards, and return their count.

    A run is `followed` if it has plays after it, and all of those are in the list too.
    """
    longest = MOST_PLAYS if board.stock_size or board.face_down else LONGEST_OPEN_RUN
    _record(runs[0], start, 0, 0)
    index, count = 0, 1
    while index < count and runs[index].length < longest:
        run = runs[index]
        position = end_of(run, start)
        playable = plays(view, position)
        if count + count_bits(playable) > MOST_RUNS:
            break
        run.followed = playable != 0
        while playable:
            slot = lowest_bit(playable)
            end = after_play(board, position, slot, view.ranks[slot])
            if _is_new(runs, count, end, run.length + 1):
                _record(runs[count], end, with_play(run.plan, run.length, slot), run.length + 1)
                count += 1
            playable = without_lowest(playable)
        index += 1
    return count
