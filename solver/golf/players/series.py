"""This kernel plays one blind player's series of games on each deal."""

from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from golfsolve.solver.compiled.bits import at, has_bit
from golfsolve.solver.compiled.jit import inline, kernel
from golfsolve.solver.golf.moves import (
    Board,
    Cards,
    State,
    after_draw,
    after_play,
    after_wild,
    longest_line,
    moves_made,
    opening,
    rank_at,
    score_of,
)
from golfsolve.solver.golf.players.casual import list_casual_options
from golfsolve.solver.golf.players.plan_cache import (
    PlanCache,
    clear,
    entry_for,
    holds,
    make_room,
    new_plan_cache,
    store,
)
from golfsolve.solver.golf.players.planner.evaluation import (
    Planner,
    list_planner_options,
    new_planner,
)
from golfsolve.solver.golf.players.planner.runs import MOST_RUNS
from golfsolve.solver.golf.players.plans import (
    RESIGN,
    apply_softmax,
    choose,
    ends_in_draw,
    first_slot,
    later_plays,
    plays_of,
)
from golfsolve.solver.golf.players.view import View, forget, look, new_view, turns_a_card_up
from golfsolve.solver.golf.words import WILD_CODE
from golfsolve.solver.model.deals.decks import Decks
from golfsolve.solver.model.findings import Lines, Numbers
from golfsolve.solver.model.grading.series import Results, Series, is_over
from golfsolve.solver.model.rules.options import Level

EFFORT_PER_CALL = 30_000
"""After about this many plans and games the kernel goes back to Python, which can see Ctrl-C."""

CHOICE = np.dtype([(name, np.int64) for name in (*State._fields, "plan", "start", "option")])
"""A choice records a position with several plans, the plan taken, and where those are listed."""


class BlindPlayer(NamedTuple):
    """The casual player or the planner, with all the arrays that it works in."""

    is_casual: bool
    planner: Planner
    sight: View
    """This cannot be named `view`, which Numba would take for NumPy's method."""
    cache: PlanCache
    choices: NDArray[Any]
    """The tuner learns from these choices of the last game."""


class Outcome(NamedTuple):
    score: int
    length: int
    """This counts the moves up to the last play."""
    choices: int
    plans_evaluated: int


def new_player(
    board: Board,
    level: Level,
    deck: Iterable[str],
    weights: Numbers,
    is_casual: bool = False,
    cache_entries: int = 1,
) -> BlindPlayer:
    return BlindPlayer(
        is_casual=is_casual,
        planner=new_planner(level, weights),
        sight=new_view(board, level, deck),
        cache=new_plan_cache(cache_entries),
        choices=np.zeros(longest_line(board), CHOICE),
    )


@inline
def _list_plans(
    board: Board, cards: Cards, position: State, player: BlindPlayer, entry: Any
) -> int:
    """Cache the plans of the position in `entry`, and return how many were evaluated."""
    view, options = player.sight, player.cache.options
    start = make_room(player.cache, MOST_RUNS)
    look(board, cards, position, view)
    if player.is_casual:
        end = list_casual_options(board, view, position, options, start)
    else:
        end = list_planner_options(board, view, position, player.planner, options, start)
    store(player.cache, entry, position, start, apply_softmax(options, start, end))
    return end - start


@inline
def _carry_out(board: Board, cards: Cards, position: State, plan: int, line: Lines) -> State:
    """Make a plan's moves, but stop to plan again when a card turns up.

    After a run, a player who holds a wild also plans again, as that may be better than the draw.
    """
    plays = plays_of(plan)
    while plays:
        slot, before = first_slot(plays), position
        rank = rank_at(cards, slot)
        if position.wilds and not has_bit(at(board.fits, position.top), rank):
            line[moves_made(board, position)] = WILD_CODE
            position = after_wild(position)
        line[moves_made(board, position)] = slot
        position = after_play(board, position, slot, rank)
        if turns_a_card_up(board, before, position):
            return position
        plays = later_plays(plays)
    if ends_in_draw(plan) and not (position.wilds and plays_of(plan)):
        place = board.stock_start + position.drawn
        line[moves_made(board, position)] = place
        return after_draw(position, rank_at(cards, place))
    return position


@inline
def begin_deal(board: Board, player: BlindPlayer) -> None:
    forget(board, player.sight)
    clear(player.cache)


@inline
def play_game(board: Board, cards: Cards, seed: int, player: BlindPlayer, line: Lines) -> Outcome:
    """Play one game into `line`. The first game of each deal must follow `begin_deal`."""
    position, cache = opening(board, cards), player.cache
    length = choices = plans_evaluated = 0
    while position.needed:
        entry = entry_for(cache, position)
        if not holds(cache, entry, position):
            plans_evaluated += _list_plans(board, cards, position, player, entry)
        option = entry.start
        if entry.end - entry.start > 1:
            option = choose(cache.options, option, entry.end, seed, moves_made(board, position))
            choice = player.choices[choices]
            choice.left, choice.uncovered, choice.top, choice.drawn, choice.wilds, choice.needed = (
                position
            )
            choice.plan, choice.start, choice.option = (
                cache.options.plans[option],
                entry.start,
                option,
            )
            choices += 1
        plan = cache.options.plans[option]
        if plan == RESIGN:
            break
        after = _carry_out(board, cards, position, plan, line)
        if after.left != position.left:
            length = moves_made(board, after) - (after.drawn - position.drawn)
        position = after
    return Outcome(score_of(board, position), length, choices, plans_evaluated)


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
    """Go on with the series from deck `row`, and return the first row that is not finished.

    It returns early after EFFORT_PER_CALL, and the caller then calls it again. `results` starts at
    zero but for its aims, and holds all progress. Game `n` of a deck has that deck's seed plus `n`.
    """
    effort = 0
    while row < len(decks) and effort < EFFORT_PER_CALL:
        played = results.games[row]
        if played == 0:
            begin_deal(board, player)
        outcome = play_game(board, decks[row], seeds[row] + played, player, results.lines[row])
        results.games[row] += 1
        if outcome.score <= results.aims[row]:
            results.wins[row] += 1
        results.scores[row, played] = outcome.score
        results.lengths[row] = outcome.length
        effort += 1 + outcome.plans_evaluated
        if _is_over(series, results.games[row], results.wins[row]):
            row += 1
    return row
