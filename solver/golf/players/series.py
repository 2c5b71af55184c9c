"""The kernel: one player's series of games on each deal."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from golfsolve.solver.compiled.bits import count_bits
from golfsolve.solver.compiled.jit import kernel, step
from golfsolve.solver.golf.players.board import (
    NO_RANK,
    Board,
    Numbers,
    Position,
    after_draw,
    after_play,
    moves_made,
    score_of,
    turns_a_card_up,
    uncovered_among,
)
from golfsolve.solver.golf.players.casual import list_casual_options
from golfsolve.solver.golf.players.planner import Planner, list_planner_options, new_planner
from golfsolve.solver.golf.players.plans import (
    DRAW,
    RESIGN,
    Options,
    choose,
    first_move,
    keep_close_choices,
    later_moves,
    new_options,
    scramble,
)
from golfsolve.solver.golf.players.runs import MOST_RUNS
from golfsolve.solver.golf.players.view import View, look, new_view, rank_at
from golfsolve.solver.model.decks import Decks
from golfsolve.solver.model.games import Results, Series

TURNS_KEPT = 2**12
OPTIONS_KEPT = 2**14
EFFORT_PER_CALL = 30_000
"""After about this many plans and games the kernel goes back to Python, which can see Ctrl-C."""

TURN = np.dtype([("key", np.int64), ("era", np.int32), ("start", np.int16), ("end", np.int16)])
LEDGER = np.dtype([("era", np.int64), ("used", np.int64), ("effort", np.int64)])


class Mind(NamedTuple):
    """A player, with its memory of the deal: games of one deal share most of their positions.

    The memory saves time and changes no move. A turn counts only in the era that wrote it.
    """

    is_casual: bool
    planner: Planner
    sight: View
    """Numba takes any attribute named `view` for numpy's method."""
    options: Options
    turns: NDArray[Any]
    ledger: NDArray[Any]


def new_mind(is_casual: bool, weights: Numbers) -> Mind:
    turns, ledger = np.zeros(TURNS_KEPT, TURN), np.zeros(1, LEDGER)
    return Mind(
        is_casual, new_planner(weights), new_view(), new_options(OPTIONS_KEPT), turns, ledger
    )


@step
def forget(mind: Mind) -> None:
    mind.ledger[0].era += 1
    mind.ledger[0].used = 0


@step
def consider(board: Board, deck: Decks, position: Position, mind: Mind) -> Any:
    """The turn that lists the player's options here."""
    key = position.left | position.top << 52 | position.drawn << 56
    turn, ledger = mind.turns[scramble(key) & TURNS_KEPT - 1], mind.ledger[0]
    if turn.key != key or turn.era != ledger.era:
        if ledger.used + MOST_RUNS > OPTIONS_KEPT:
            forget(mind)
        view, start = mind.sight, ledger.used
        look(board, deck, position, view)
        if mind.is_casual:
            end = list_casual_options(board, view, position, mind.options, start)
        else:
            end = list_planner_options(board, view, position, mind.planner, mind.options, start)
        ledger.effort += end - start
        ledger.used = keep_close_choices(mind.options, start, end)
        turn.key, turn.era, turn.start, turn.end = key, ledger.era, start, ledger.used
    return turn


@step
def opening(board: Board, deck: Decks) -> Position:
    left = (1 << board.size) - 1
    top = rank_at(deck, board.size) if board.stock_start > board.size else NO_RANK
    return Position(left, uncovered_among(board, left, left), top, 0)


@step
def carry_out(board: Board, deck: Decks, position: Position, plan: int, line: Decks) -> Position:
    """Make a plan's moves, but stop to think again when a card turns up."""
    while plan:
        move, before = first_move(plan), position
        place = board.stock_start + position.drawn if move == DRAW else move - 1
        line[moves_made(board, position)] = place
        if move == DRAW:
            return after_draw(position, rank_at(deck, place))
        position = after_play(board, position, place, rank_at(deck, place))
        if turns_a_card_up(board, before, position):
            break
        plan = later_moves(plan)
    return position


@step
def _play_game(board: Board, deck: Decks, seed: int, mind: Mind, line: Decks) -> tuple[int, int]:
    """The score, and the length of the line up to its last play."""
    position, length = opening(board, deck), 0
    while position.left:
        turn = consider(board, deck, position, mind)
        chosen = choose(mind.options, turn.start, turn.end, seed, moves_made(board, position))
        plan = mind.options.plans[chosen]
        if plan == RESIGN:
            break
        after = carry_out(board, deck, position, plan, line)
        if after.left != position.left:
            length = board.size - count_bits(after.left) + position.drawn
        position = after
    return score_of(board, position), length


@step
def _is_over(series: Series, games: int, wins: int) -> bool:
    to_come = series.games - games
    return to_come == 0 or wins > series.most_wins or wins + to_come < series.fewest_wins


@kernel("the reference players")
def play_series(
    board: Board,
    mind: Mind,
    series: Series,
    decks: Decks,
    seeds: Numbers,
    results: Results,
    row: int,
) -> int:
    """Play on from `row` for a moment, and return the first row that is not finished."""
    ledger = mind.ledger[0]
    ledger.effort = 0
    while row < len(decks) and ledger.effort < EFFORT_PER_CALL:
        games = results.games[row]
        if games == 0:
            forget(mind)
        score, length = _play_game(board, decks[row], seeds[row] + games, mind, results.lines[row])
        results.games[row] += 1
        results.wins[row] += score <= results.aims[row]
        results.score_sums[row] += score
        results.lengths[row] = length
        ledger.effort += 1
        row += _is_over(series, games + 1, results.wins[row])
    return row
