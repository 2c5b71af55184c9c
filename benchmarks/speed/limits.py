"""Measure the share of the best points that a search finds under a limit on nodes.

python -m benchmarks.speed.limits
"""

from statistics import mean

import golfsolve
from benchmarks.markdown import print_heading, print_row
from benchmarks.speed.search import first_decks
from golfsolve.solver.golf.points.best import Tuning, best_points

DEALS = 30
LIMITS = (1000, 10_000, 100_000)
TUNINGS = {"with the run bound": Tuning(), "without it": Tuning(most_tableaux=0)}


def main() -> None:
    rules = golfsolve.rules("tripeaks", points="microsoft")
    decks = first_decks(rules, DEALS)

    def points(limit: int | None, tuning: Tuning) -> list[int]:
        return [line.points for line in best_points(rules, decks, limit, tuning)]

    best = points(None, Tuning())
    print_heading("`--max-nodes`", *(f"{limit:,}" for limit in LIMITS))
    for name, tuning in TUNINGS.items():
        pairs = (zip(points(limit, tuning), best, strict=True) for limit in LIMITS)
        print_row(name, *(f"{mean(found / most for found, most in each):.0%}" for each in pairs))


if __name__ == "__main__":
    main()
