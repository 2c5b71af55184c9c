"""The search yields only pairs. This makes them a whole line, with kings, draws and redeals."""

from golfsolve.solver.compiled.bits import Masks, only_lowest
from golfsolve.solver.compiled.jit import inline
from golfsolve.solver.model.findings import Lines
from golfsolve.solver.pyramid.moves import (
    Board,
    State,
    after_turn,
    can_turn,
    pile_tops,
    removal_code,
    score_of,
    stock_of,
    turn_code,
    uncovered_among,
    without,
)

STUCK = 2**20
"""This stands for the score and the length when the pairs cannot all be made."""


@inline
def _play_out(board: Board, kings: int, state: State, pairs: Masks, line: Lines) -> tuple[int, int]:
    """Write the line that makes each pair as soon as it can, and return its score and length.

    A pair of 0 is skipped. After the last pair, the line turns on only for kings that must go.
    """
    length = made = 0
    while state.left & board.counted:
        while made < len(pairs) and not pairs[made]:
            made += 1
        pair, tops = pairs[made] if made < len(pairs) else 0, pile_tops(board, state)
        removal = only_lowest(
            uncovered_among(board, kings & state.left & board.tableau, state.left)
        )
        if not removal and pair and not pair & board.piles & ~tops:
            removal, made = pair, made + 1
        if not removal:
            in_reach = state.left if state.redeals else stock_of(board, state) | tops
            if not pair and not kings & board.counted & board.piles & in_reach:
                break
            removal = only_lowest(kings & tops)
        if removal:
            line[length], state = removal_code(removal), without(state, removal)
        elif can_turn(board, state):
            line[length], state = turn_code(board, state), after_turn(board, state)
        else:
            return STUCK, STUCK
        length += 1
    return score_of(board, state), length


@inline
def write_line(
    board: Board, kings: int, start: State, pairs: Masks, line: Lines
) -> tuple[int, int]:
    """Write the line for these pairs, and return its score and its length.

    A pair of cards that need not go is set to 0 in `pairs`, if the line is no worse without it.
    """
    score, length = _play_out(board, kings, start, pairs, line)
    for index in range(len(pairs) - 1, -1, -1):
        pair = pairs[index]
        if not pair & board.counted:
            pairs[index] = 0
            other_score, other_length = _play_out(board, kings, start, pairs, line)
            if other_score <= score and other_length <= length:
                score, length = other_score, other_length
            else:
                pairs[index] = pair
    return _play_out(board, kings, start, pairs, line)
