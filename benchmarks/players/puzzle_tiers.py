"""Whether grades tell puzzles apart that nobody can clear: All in a Row without wrap.

Grades the deals with a best score of at most 9, each against that score, as `--aim best` does.
Then plays each third by `mean_score` again, with fresh seeds and by the casual player.

    python -m benchmarks.players.puzzle_tiers
"""

import numpy as np

from benchmarks.players.tiers import GAMES_OF, showing
from golfsolve.solver.golf.search.engine import solve_decks
from golfsolve.solver.grader import grade
from golfsolve.solver.model.deals.shuffles import Shuffle, numbered_decks
from golfsolve.solver.model.findings import Query
from golfsolve.solver.model.grading.grades import Difficulty
from golfsolve.solver.model.rules import variants

DEALS, MAX_LEFT = 10_000, 9
HEADING = """\
| third by `mean_score` | planner's mean score | casual player's |
|---|---|---|"""


def main() -> None:
    rules = variants.rules("all-in-a-row", "classic")
    decks = numbered_decks(rules, Shuffle.MULBERRY32, range(1, DEALS + 1))
    scores = solve_decks(rules, decks, Query(MAX_LEFT)).upper_bound
    decks, aims = decks[scores <= MAX_LEFT], scores[scores <= MAX_LEFT]
    grades = grade(rules, decks, aims)
    tiers = [found.difficulty for found in grades]
    print(f"{len(decks)} deals:", ", ".join(f"{tiers.count(tier)} {tier}" for tier in Difficulty))
    print(HEADING)
    thirds = np.array_split(np.argsort([found.mean_score for found in grades], kind="stable"), 3)
    for name, third in zip(("lowest", "middle", "highest"), thirds, strict=True):
        planner, casual = (showing(rules, player, decks[third]).score for player in GAMES_OF)
        print(f"| {name} | {planner} | {casual} |")


if __name__ == "__main__":
    main()
