"""Grades: how the planner fares in a fixed series of games of a deal."""

import numpy as np

from golfsolve.solver.families import family_of
from golfsolve.solver.model.decks import Decks
from golfsolve.solver.model.games import Series
from golfsolve.solver.model.grades import (
    GAMES,
    POSSIBLE_WINS,
    Difficulty,
    Grade,
    Player,
    grade_from,
)
from golfsolve.solver.model.rules import Rules


def grade(rules: Rules, decks: Decks) -> list[Grade]:
    """Each deal's grade, which depends only on its cards and the rules."""
    return [grade_from(*totals) for totals in _totals(rules, decks, range(GAMES + 1))]


def grade_if(rules: Rules, decks: Decks, tier: Difficulty) -> list[Grade | None]:
    """The grades of the deals in one tier, and None for the others, whose games stop early."""
    # A series that stopped early has wins outside the tier's range, so it falls in another tier.
    grades = (grade_from(*totals) for totals in _totals(rules, decks, POSSIBLE_WINS[tier]))
    return [found if found.difficulty == tier else None for found in grades]


def _totals(rules: Rules, decks: Decks, wanted_wins: range) -> list[tuple[int, int]]:
    series = Series(GAMES, fewest_wins=wanted_wins[0], most_wins=wanted_wins[-1])
    results = family_of(rules).play(
        rules, Player.PLANNER, decks, np.zeros(len(decks), np.int64), series
    )
    return list(zip(results.wins.tolist(), results.score_sums.tolist(), strict=True))
