"""Evidence that the tiers hold, from games that had no part in making them.

Grades the winnable deals of each variant at its default level. Then the planner plays the first of
each tier again with fresh seeds, and so does the casual player. Prints a Markdown table, and exits
with 1 unless both players win more on easy than on medium, and more on medium than on hard.

    python -m benchmarks.players.tiers
"""

import sys
from itertools import pairwise
from math import floor, log10
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from golfsolve.solver.golf.players.games import play_many
from golfsolve.solver.golf.search.engine import solve_decks
from golfsolve.solver.grader import grade
from golfsolve.solver.model.deals.decks import Decks
from golfsolve.solver.model.deals.shuffles import Shuffle, numbered_decks
from golfsolve.solver.model.findings import Query
from golfsolve.solver.model.grading.grades import GAMES, Difficulty, Player
from golfsolve.solver.model.grading.series import Series
from golfsolve.solver.model.rules import variants
from golfsolve.solver.model.rules.rule_set import Rules

# All in a Row has few easy deals, and the casual player seldom wins it, so it needs the most.
DEALS_OF = {"golf": 20_000, "all-in-a-row": 80_000, "black-hole": 20_000, "tripeaks": 20_000}
REPLAYED_PER_TIER = 3000
GAMES_OF = {Player.PLANNER: 10, Player.CASUAL: 4000}
HEADING = """\
| variant | tier | share of winnable | planner wins, % | its mean score | casual wins, % | its mean score |
|---|---|---|---|---|---|---|"""  # noqa: E501


class Estimate(NamedTuple):
    mean: float
    margin: float
    """Half of a 95% interval. Games of one deal are not independent, so deals are the samples."""

    def __str__(self) -> str:
        digits = max(1, -floor(log10(self.margin or 1)))
        return f"{self.mean:.{digits}f} ± {self.margin:.{digits}f}"


class Showing(NamedTuple):
    percent_won: Estimate
    score: Estimate


def estimate(samples: NDArray[np.float64]) -> Estimate:
    return Estimate(float(samples.mean()), float(1.96 * samples.std() / np.sqrt(len(samples))))


def showing(rules: Rules, player: Player, decks: Decks) -> Showing:
    games = GAMES_OF[player]
    fresh_seeds = GAMES + games * np.arange(len(decks))
    results = play_many(rules, player, decks, fresh_seeds, Series(games, 0, games))
    return Showing(estimate(100 * results.wins / games), estimate(results.score_sums / games))


def tiers_hold(rules: Rules, deals: int) -> bool:
    decks = numbered_decks(rules, Shuffle.MULBERRY32, range(1, deals + 1))
    decks = decks[solve_decks(rules, decks, Query(0, verdict_only=True)).upper_bound <= 0]
    tiers = np.array([found.difficulty for found in grade(rules, decks)])
    rows = []
    for tier in Difficulty:
        members = decks[tiers == tier][:REPLAYED_PER_TIER]
        rows.append([showing(rules, player, members) for player in GAMES_OF])
        figures = [figure for shown in rows[-1] for figure in shown]
        cells = [rules.variant, tier, f"{np.mean(tiers == tier):.0%}", *figures]
        print("|", " | ".join(map(str, cells)), "|", flush=True)
    return all(
        easier.percent_won.mean > harder.percent_won.mean
        for of_one_player in zip(*rows, strict=True)
        for easier, harder in pairwise(of_one_player)
    )


def main() -> None:
    print(HEADING)
    failed = [
        name for name, deals in DEALS_OF.items() if not tiers_hold(variants.rules(name), deals)
    ]
    if failed:
        sys.exit(f"The tiers are out of order in {', '.join(failed)}.")


if __name__ == "__main__":
    main()
