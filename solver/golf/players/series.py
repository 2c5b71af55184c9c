"""The kernel: one player's series of games on each deal."""

from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from golfsolve.solver.compiled.bits import count_bits
from golfsolve.solver.compiled.jit import inline, kernel
from golfsolve.solver.golf.moves import (
    Board,
    Cards,
    State,
    after_draw,
    after_play,
    moves_made,
    opening,
    rank_at,
    score_of,
)
from golfsolve.solver.golf.players.casual import list_casual_options
from golfsolve.solver.golf.players.memory import (
    Memory,
    clear,
    make_room,
    new_memory,
    remember,
    remembers,
    turn_for,
)
from golfsolve.solver.golf.players.planner.evaluation import (
    Planner,
    list_planner_options,
    new_planner,
)
from golfsolve.solver.golf.players.planner.runs import MOST_RUNS
from golfsolve.solver.golf.players.plans import (
    RESIGN,
    choose,
    ends_in_draw,
    first_slot,
    keep_close_choices,
    later_plays,
    plays_of,
)
from golfsolve.solver.golf.players.view import View, look, new_view, turns_a_card_up
from golfsolve.solver.model.deals.decks import Decks
from golfsolve.solver.model.findings import Lines, Numbers
from golfsolve.solver.model.grading.series import Results, Series, is_over
from golfsolve.solver.model.rules.options import Level

EFFORT_PER_CALL = 30_000
"""After about this many plans and games the kernel goes back to Python, which can see Ctrl-C."""

CHOICE = np.dtype([(name, np.int64) for name in (*State._fields, "plan", "start", "option")])
"""A position with several plans, the plan taken, and the indexes of its list and of itself."""


class BlindPlayer(NamedTuple):
    """The casual player or the planner, with all the arrays that it works in."""

    is_casual: bool
    planner: Planner
    sight: View
    """Numba takes any attribute named `view` for numpy's method."""
    memory: Memory
    choices: NDArray[Any]
    """Those of the last game, from which the tuner learns."""


class Game(NamedTuple):
    score: int
    length: int
    """Of its line, up to the last play."""
    choices: int
    plans_weighed: int


def new_player(
    board: Board, level: Level, deck: Iterable[str], weights: Numbers, is_casual: bool = False
) -> BlindPlayer:
    return BlindPlayer(
        is_casual=is_casual,
        planner=new_planner(board, weights),
        sight=new_view(board, level, deck),
        memory=new_memory(),
        choices=np.zeros(board.size + board.stock_size, CHOICE),
    )


@inline
def _think(board: Board, cards: Cards, position: State, player: BlindPlayer, turn: Any) -> int:
    """List the plans worth choosing from in `turn`, and return how many were weighed."""
    view, options = player.sight, player.memory.options
    start = make_room(player.memory, MOST_RUNS)
    look(board, cards, position, view)
    if player.is_casual:
        end = list_casual_options(board, view, position, options, start)
    else:
        end = list_planner_options(board, view, position, player.planner, options, start)
    remember(player.memory, turn, position, start, keep_close_choices(options, start, end))
    return end - start


@inline
def _carry_out(board: Board, cards: Cards, position: State, plan: int, line: Lines) -> State:
    """Make a plan's moves, but stop to think again when a card turns up."""
    plays = plays_of(plan)
    while plays:
        slot, before = first_slot(plays), position
        line[moves_made(board, position)] = slot
        position = after_play(board, position, slot, rank_at(cards, slot))
        if turns_a_card_up(board, before, position):
            return position
        plays = later_plays(plays)
    if ends_in_draw(plan):
        place = board.stock_start + position.drawn
        line[moves_made(board, position)] = place
        return after_draw(position, rank_at(cards, place))
    return position


@inline
def play_game(board: Board, cards: Cards, seed: int, player: BlindPlayer, line: Lines) -> Game:
    """Clear the player's memory before the first game of each deal."""
    position, memory = opening(board, cards), player.memory
    length = choices = plans_weighed = 0
    while position.left:
        turn = turn_for(memory, position)
        if not remembers(memory, turn, position):
            plans_weighed += _think(board, cards, position, player, turn)
        option = choose(memory.options, turn.start, turn.end, seed, moves_made(board, position))
        plan = memory.options.plans[option]
        if plan == RESIGN:
            break
        if turn.end - turn.start > 1:
            choice = player.choices[choices]
            choice.left, choice.uncovered, choice.top, choice.drawn = position
            choice.plan, choice.start, choice.option = plan, turn.start, option
            choices += 1
        after = _carry_out(board, cards, position, plan, line)
        if after.left != position.left:
            length = board.size - count_bits(after.left) + position.drawn
        position = after
    score = score_of(board, count_bits(position.left), position.drawn)
    return Game(score, length, choices, plans_weighed)


_is_over = inline(is_over)


@kernel("the reference players")
def play_series(
    board: Board,
    player: BlindPlayer,
    series: Series,
    decks: Decks,
    seeds: Numbers,
    results: Results,
    row: int,
) -> int:
    """Play on from `row` for a moment, and return the first row that is not finished."""
    effort = 0
    while row < len(decks) and effort < EFFORT_PER_CALL:
        played = results.games[row]
        if played == 0:
            clear(player.memory)
        game = play_game(board, decks[row], seeds[row] + played, player, results.lines[row])
        results.games[row] += 1
        if game.score <= results.aims[row]:
            results.wins[row] += 1
        results.score_sums[row] += game.score
        results.lengths[row] = game.length
        effort += 1 + game.plans_weighed
        if _is_over(series, results.games[row], results.wins[row]):
            row += 1
    return row
