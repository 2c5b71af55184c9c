"""The planner values each run by a linear evaluation function of the position at its end."""

from typing import NamedTuple

from golfsolve.solver.compiled.bits import count_bits
from golfsolve.solver.compiled.jit import inline
from golfsolve.solver.golf.moves import Board, State, may_draw, stock_size
from golfsolve.solver.golf.players.planner.by_rank import RankCounts, count_unseen, new_rank_counts
from golfsolve.solver.golf.players.planner.features import Scales
from golfsolve.solver.golf.players.planner.runs import Runs, end_of, find_runs, new_runs
from golfsolve.solver.golf.players.planner.wanted import wanted_cards
from golfsolve.solver.golf.players.planner.weighing import weigh
from golfsolve.solver.golf.players.plans import DRAW, WIDEST_GAP, Options
from golfsolve.solver.golf.players.view import View, find_neighbours, plays, turns_a_card_up
from golfsolve.solver.model.findings import Numbers
from golfsolve.solver.model.rules.options import Level

WON = 2**40
LOST = -WON
WILD_WORTH, WILD_WORTH_PER_DRAW = 800, 100
"""A wild is worth more the longer the stock, as a draw may yet do its work for nothing."""
ADDED_CARD_WORTH = 80
"""This is for each card that a plus slot adds. These three numbers are set by trial, not tuned."""


class Planner(NamedTuple):
    weights: Numbers
    """For each number of cards in the stock, the weight of each cell of the features."""
    runs: Runs
    counts: RankCounts


def new_planner(level: Level, weights: Numbers) -> Planner:
    return Planner(weights, new_runs(), new_rank_counts(level))


@inline
def _evaluate(
    board: Board, view: View, start: State, end: State, draws: bool, planner: Planner
) -> int:
    wanted = wanted_cards(board, view, end)
    if count_bits(wanted) <= end.wilds:
        # No card is wanted, or there is a wild for each, so nothing is left to chance.
        return WON - count_bits(wanted) * WIDEST_GAP
    if not (draws or end.wilds or plays(view, end) or turns_a_card_up(board, start, end)):
        # The game would end here, so all that counts is to leave the fewest cards.
        return LOST - end.needed * WIDEST_GAP
    stock = stock_size(board, start.left) - start.drawn
    added = stock_size(board, end.left) - stock_size(board, start.left)
    value = added * ADDED_CARD_WORTH + end.wilds * (WILD_WORTH + stock * WILD_WORTH_PER_DRAW)
    scales = Scales(planner.weights[stock], None)
    return value + weigh(board, view, end, wanted, draws, scales, planner.counts)


@inline
def list_planner_options(
    board: Board, view: View, position: State, planner: Planner, options: Options, start: int
) -> int:
    """Write plans and their values from `start` on, and return the end of the list."""
    count = find_runs(board, view, position, planner.runs)
    has_choice, end = count > 1, start
    if has_choice:
        find_neighbours(view)
        count_unseen(view, planner.counts)
    for index in range(count):
        run = planner.runs[index]
        after = end_of(run, position)
        # A run that the look-ahead cut short is not over, so it takes no draw.
        playable = plays(view, after)
        is_cut_short = not run.followed and playable != 0
        draws = after.needed != 0 and not is_cut_short and may_draw(board, after, playable)
        if draws or not run.followed:
            options.plans[end] = run.plan | DRAW if draws else run.plan
            options.values[end] = (
                _evaluate(board, view, position, after, draws, planner) if has_choice else 0
            )
            end += 1
    return end
