"""Fits the Pyramid planner's weights, one at a time, and prints them for `players/planner.py`.

It starts from the weights in use, on deal numbers that no study reports on.

    python -m benchmarks.pyramid_tuning
"""

from itertools import product

import numpy as np

import golfsolve
from golfsolve.solver.model.games import ONE_GAME
from golfsolve.solver.model.grades import Player
from golfsolve.solver.model.shuffles import Shuffle, numbered_decks
from golfsolve.solver.pyramid.players.games import play_many
from golfsolve.solver.pyramid.players.planner import EARLY, LATE, Weights, new_planner

FIRST_DEAL = 1_000_000_000
DEALS = 5000
GAMES = [
    {},
    {"passes": 1},
    {"passes": 2},
    {"stock_top": "down"},
    {"level": "relaxed"},
    {"level": "strict"},
    {"face_down": True},
]
STEPS = (1.0, 0.6, 0.6, 0.3, 0.3)
"""Of each round, as a share of a weight's size."""
WIN_IN_CARDS = 30

RULES = [golfsolve.rules("pyramid", **changes) for changes in GAMES]


def merit(weights: list[Weights], round_: int) -> float:
    total = 0.0
    for index, rules in enumerate(RULES):
        first = FIRST_DEAL + (round_ * len(RULES) + index) * DEALS
        numbers = range(first, first + DEALS)
        decks, planner = numbered_decks(rules, Shuffle.MULBERRY32, numbers), new_planner(*weights)
        games = play_many(rules, Player.PLANNER, decks, np.array(numbers), ONE_GAME, None, planner)
        total += WIN_IN_CARDS * games.wins.mean() - games.score_sums.mean()
    return total / len(RULES)


def main() -> None:
    weights = [EARLY, LATE]
    for round_, share in enumerate(STEPS):
        best = before = merit(weights, round_)
        for phase, name in product(range(len(weights)), Weights._fields):
            value = getattr(weights[phase], name)
            step = max(round(share * (abs(value) + 4) / 2), 1)
            for other in (value + 2 * step, value - step):
                tried = weights.copy()
                tried[phase] = weights[phase]._replace(**{name: other})
                if (found := merit(tried, round_)) > best:
                    weights, best = tried, found
                    break
        print(f"round {round_ + 1}: {before:.2f} to {best:.2f}", flush=True)
    print(f"EARLY = Weights{tuple(weights[0])}\nLATE = Weights{tuple(weights[1])}")


if __name__ == "__main__":
    main()
