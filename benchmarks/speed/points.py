"""The search for points: milliseconds a deal on one core.

With a file of TriPeaks decks, it also gives the points of the first 40 under Microsoft's table,
to set beside another solver's:  python -m benchmarks.speed.points [DECKS]
"""

import sys
import time
from itertools import islice

import golfsolve
from golfsolve.bank.replay import referee_for
from golfsolve.solver.golf.points.best import best_points
from golfsolve.solver.model.deals.decks import to_decks

DEALS, DECKS_OF_A_FILE = 100, 40
AISLERIOT = {"run": [1, 2], "peaks": [15, 15, 15], "draw": -5, "clear": 15}
DOUBLING = {"run": [2**streak for streak in range(28)], "peaks": [25, 25, 25], "clear": 25}
GAMES = {
    "TriPeaks, Microsoft": golfsolve.rules("tripeaks", points="microsoft"),
    "TriPeaks, Aisleriot": golfsolve.rules("tripeaks", points=AISLERIOT),
    "TriPeaks, doubling": golfsolve.rules("tripeaks", points=DOUBLING),
    "TriPeaks, no streak": golfsolve.rules("tripeaks", points={"run": [1], "stock_left": 1}),
    "Golf, Microsoft": golfsolve.rules("golf", points="microsoft"),
    "Black Hole, Microsoft": golfsolve.rules("black-hole", points="microsoft"),
}


def measure(rules: golfsolve.Rules, deals: list[str]) -> tuple[float, list[int]]:
    """Milliseconds a deal once the kernel is loaded, and the points, which the checker confirms."""
    decks = to_decks(deals)
    best_points(rules, decks[:1], None)
    began = time.process_time()
    found = best_points(rules, decks, None)
    seconds = time.process_time() - began
    points = []
    for cards, line in zip(deals, found, strict=True):
        assert line is not None
        referee_for(rules).check_points(cards, line.solution, line.points)
        points.append(line.points)
    return seconds / len(deals) * 1000, points


def main() -> None:
    for name, rules in GAMES.items():
        taken, points = measure(rules, [referee_for(rules).deal(n + 1) for n in range(DEALS)])
        print(f"{name:<22} {taken:6.2f} ms a deal, {min(points):,} to {max(points):,} points")
    for path in sys.argv[1:]:
        rules = GAMES["TriPeaks, Microsoft"]
        deals = islice(golfsolve.read_deals(path, rules), DECKS_OF_A_FILE)
        taken, points = measure(rules, [deal.cards for deal in deals])
        print(f"{path}: {taken:.2f} ms a deck, with these points:\n{' '.join(map(str, points))}")


if __name__ == "__main__":
    main()
