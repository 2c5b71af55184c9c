"""The planner looks ahead by a breadth-first search of the runs among the cards that it sees.

A run may begin with a wild. Any later wild is left to the next plan.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from golfsolve.solver.compiled.bits import count_bits, has_bit, lowest_bit, union, without_lowest
from golfsolve.solver.compiled.jit import inline
from golfsolve.solver.golf.moves import Board, State, after_play, after_wild, stock_size
from golfsolve.solver.golf.players.planner.wanted import wanted_cards
from golfsolve.solver.golf.players.plans import MOST_PLAYS, with_play
from golfsolve.solver.golf.players.view import View, plays

MOST_RUNS = 128
"""This bounds the work of a turn on any layout, and leaves room for every first play."""
LONGEST_OPEN_RUN = 6
"""With nothing hidden the whole game is one run, and to see all of it would be perfect play."""
LONGEST_STOCK_FOR_A_WILD = 3
"""With more in the stock a wild hardly ever pays unless a win is near, so its runs are skipped."""

Runs = NDArray[Any]
RUN = np.dtype(
    [(name, np.int64) for name in ("left", "uncovered", "top", "wilds", "needed", "plan", "length")]
    + [("followed", np.bool_)],
    align=True,
)


def new_runs() -> Runs:
    return np.zeros(MOST_RUNS, RUN)


@inline
def end_of(run: Any, start: State) -> State:
    return State(run.left, run.uncovered, run.top, start.drawn, run.wilds, run.needed)


@inline
def _record(run: Any, end: State, plan: int, length: int) -> None:
    run.left, run.uncovered, run.top = end.left, end.uncovered, end.top
    run.wilds, run.needed = end.wilds, end.needed
    run.plan, run.length, run.followed = plan, length, False


@inline
def _is_new(runs: Runs, count: int, end: State, length: int) -> bool:
    """The same cards in another order count once. Only a run of the same length can match."""
    index = count - 1
    while runs[index].length == length:
        run = runs[index]
        if run.left == end.left and run.top == end.top and run.wilds == end.wilds:
            return False
        index -= 1
    return True


@inline
def _worth_a_wild(board: Board, view: View, position: State) -> int:
    """Return the uncovered cards that lead towards the goal or a plus slot."""
    wanted = wanted_cards(board, view, position)
    is_early = stock_size(board, position.left) - position.drawn > LONGEST_STOCK_FOR_A_WILD
    if is_early and count_bits(wanted) >= MOST_PLAYS + position.wilds:
        return 0
    return (wanted | union(board.over, position.left & board.plus)) & position.uncovered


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
        fitting = playable = plays(view, position) if position.needed else 0
        if position.wilds and index == 0:
            playable |= _worth_a_wild(board, view, position)
        if count + count_bits(playable) > MOST_RUNS:
            break
        run.followed = playable != 0
        while playable:
            slot = lowest_bit(playable)
            before = position if has_bit(fitting, slot) else after_wild(position)
            end = after_play(board, before, slot, view.ranks[slot])
            if _is_new(runs, count, end, run.length + 1):
                _record(runs[count], end, with_play(run.plan, run.length, slot), run.length + 1)
                count += 1
            playable = without_lowest(playable)
        index += 1
    return count
