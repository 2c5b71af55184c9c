"""`review` says what a played game's mistakes cost, and what its cards gave or took."""

import os
from itertools import accumulate

from golfsolve.game import Game
from golfsolve.jobs.charts.plots import chart_path
from golfsolve.jobs.review.chart import plot_review
from golfsolve.jobs.review.hindsight import winnable_in_turn
from golfsolve.jobs.review.judging import judge
from golfsolve.jobs.review.results import Review, ReviewedMove
from golfsolve.solver.model.errors import InputError, quoted
from golfsolve.work.local.pool import run_alone


def review(
    game: Game, *, plot: str | os.PathLike[str] | None = None, force: bool = False
) -> Review:
    """Separate a game's mistakes from its luck. The game need not be over.

    Each move is judged by what its player could see. `plot` draws the chance of winning over the
    game, and `force` overwrites that file.
    """
    if not isinstance(game, Game):
        raise InputError(f"`game` must be a golfsolve.Game, not {quoted(game)}")
    chart = None if plot is None else chart_path(plot, force)
    found = run_alone(lambda: _review(game))
    if chart is not None:
        plot_review(chart, found)
    return found


def _review(game: Game) -> Review:
    stages = list(accumulate(game.moves, Game.play, initial=Game(game.rules, game.start)))
    winnable = winnable_in_turn(stages)
    judgements, end_chance = judge(stages)
    moves = tuple(
        ReviewedMove(move=move, winnable=may_win, **judgement._asdict())
        for move, may_win, judgement in zip(game.moves, winnable[1:], judgements, strict=True)
    )
    start_chance = moves[0].best_chance if moves else end_chance
    return Review(start_chance, end_chance, moves, winnable[0], game)
