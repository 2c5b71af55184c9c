"""A series is a blind player's repeated games of one deal, in any family."""

from typing import NamedTuple

import numpy as np
from numpy.typing import DTypeLike, NDArray

from golfsolve.solver.model.deals.decks import Decks
from golfsolve.solver.model.findings import Lines, Numbers
from golfsolve.solver.model.grading.grades import Player


class Series(NamedTuple):
    """A series has `games` games, but ends early once its wins must fall outside the range."""

    games: int
    fewest_wins: int
    most_wins: int


ONE_GAME = Series(games=1, fewest_wins=0, most_wins=1)


def check_series(player: Player, decks: Decks, seeds: Numbers) -> None:
    """The kernels check no index, and know only two players."""
    if player not in (Player.PLANNER, Player.CASUAL):
        raise ValueError(f"{player} is not a reference player")
    if len(seeds) != len(decks):
        raise ValueError(f"{len(decks)} decks need as many seeds, not {len(seeds)}")


def is_over(series: Series, games: int, wins: int) -> bool:
    to_come = series.games - games
    return to_come == 0 or wins > series.most_wins or wins + to_come < series.fewest_wins


class Results(NamedTuple):
    """Each array has a row for each deal. `lines` holds the last game of its series."""

    aims: Numbers
    """A game counts as won at this score or below. The player is not told."""
    games: Numbers
    wins: Numbers
    scores: NDArray[np.int16]
    """Each game has a column. A game that was not played, as its series ended early, has 0."""
    lines: Lines
    lengths: Numbers

    @property
    def score_sums(self) -> Numbers:
        sums: Numbers = self.scores.sum(axis=1, dtype=np.int64)
        return sums


def no_results(
    deals: int, series: Series, aims: Numbers | None, longest_line: int, move: DTypeLike = np.uint8
) -> Results:
    return Results(
        aims=np.zeros(deals, np.int64) if aims is None else np.array(aims, np.int64),
        games=np.zeros(deals, np.int64),
        wins=np.zeros(deals, np.int64),
        scores=np.zeros((deals, series.games), np.int16),
        lines=np.zeros((deals, longest_line), move),
        lengths=np.zeros(deals, np.int64),
    )
