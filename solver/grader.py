"""A deal's grade says how a blind player fares in a fixed series of games of it."""

import numpy as np

from golfsolve.solver.families import family_of
from golfsolve.solver.model.deals.decks import Decks
from golfsolve.solver.model.findings import Numbers
from golfsolve.solver.model.grading.difficulty import Wanted
from golfsolve.solver.model.grading.grades import GAMES, Grade, Player, grade_from
from golfsolve.solver.model.grading.series import Results, Series
from golfsolve.solver.model.rules.rule_set import Rules


def grade(rules: Rules, decks: Decks, aims: Numbers | None = None) -> list[Grade]:
    """Grade each deal. A grade depends only on the cards, the rules and the score aimed at."""
    return _grades(_play(rules, Player.PLANNER, decks, Series(GAMES, 0, GAMES), aims))


def grade_if(
    rules: Rules,
    decks: Decks,
    wanted: tuple[Wanted, ...],
    aims: Numbers | None = None,
    player: Player = Player.PLANNER,
) -> list[Grade | None]:
    """Return the wanted grades, and None for the other deals, whose series may stop early."""
    fewest, most = min(each.wins[0] for each in wanted), max(each.wins[-1] for each in wanted)
    # A series that stopped early has wins outside every wanted range.
    grades = _grades(_play(rules, player, decks, Series(GAMES, fewest, most), aims))
    return [found if any(each.fits(found) for each in wanted) else None for found in grades]


def _play(
    rules: Rules, player: Player, decks: Decks, series: Series, aims: Numbers | None
) -> Results:
    seeds = np.zeros(len(decks), np.int64)
    return family_of(rules).play(rules, player, decks, seeds, series, aims)


def _grades(results: Results) -> list[Grade]:
    columns = (results.wins, results.score_sums, results.aims)
    return list(map(grade_from, *(column.tolist() for column in columns)))
