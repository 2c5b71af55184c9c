"""Fit the Pyramid planner's weights by coordinate ascent, and print them for its `planner.py`.

It starts from the weights in use, on deal numbers that no study reports on.

    python -m benchmarks.tuning.pyramid_planner
"""

from itertools import islice, product
from typing import Any

import numpy as np

import golfsolve
from benchmarks.players.random_levels import pyramid_levels
from golfsolve.solver.model.deals.decks import Decks
from golfsolve.solver.model.deals.numbering import Shuffle
from golfsolve.solver.model.deals.shuffles import numbered_decks
from golfsolve.solver.model.grading.grades import Player
from golfsolve.solver.model.grading.series import ONE_GAME
from golfsolve.solver.model.rules.rule_set import Rules
from golfsolve.solver.pyramid.players.games import play_many
from golfsolve.solver.pyramid.players.planner import EARLY, LATE, Weights, new_planner

FIRST_DEAL = 1_000_000_000
DEALS, LEVELS, LEVEL_DEALS = 3000, 30, 200
GAMES: list[dict[str, Any]] = [
    {},
    {"passes": 1},
    {"passes": 2},
    {"stock_top": "down"},
    {"level": "relaxed"},
    {"level": "strict"},
    {"face_down": True},
    {"level": "strict", "stock_top": "down", "columns": [4] * 10},
]
STEPS = (1.0, 0.6, 0.4)
"""Each round's step is this share of a weight's size."""
WIN_IN_CARDS = 60

Sample = tuple[Rules, Decks]


def samples_for(round_: int) -> list[Sample]:
    """Deal fresh decks of the built-in game under several options, and of fresh random levels."""
    counts = [(golfsolve.rules("pyramid", **changes), DEALS) for changes in GAMES]
    levels = islice(pyramid_levels(FIRST_DEAL + round_), LEVELS)
    counts += [(rules, LEVEL_DEALS) for rules in levels]
    samples, first = [], FIRST_DEAL + round_ * sum(count for _, count in counts)
    for rules, count in counts:
        samples.append(
            (rules, numbered_decks(rules, Shuffle.MULBERRY32, range(first, first + count)))
        )
        first += count
    return samples


def merit(weights: list[Weights], samples: list[Sample]) -> float:
    # With noise, the fit would only scale the weights up to drown it.
    total, planner = 0, new_planner(weights[0], weights[1], noise=0)
    for rules, decks in samples:
        seeds = np.arange(len(decks))
        games = play_many(rules, Player.PLANNER, decks, seeds, ONE_GAME, planner=planner)
        total += WIN_IN_CARDS * games.wins.sum() - games.score_sums.sum()
    return total / sum(len(decks) for _, decks in samples)


def main() -> None:
    weights = [EARLY, LATE]
    for round_, share in enumerate(STEPS):
        samples = samples_for(round_)
        best = before = merit(weights, samples)
        for phase, name in product(range(len(weights)), Weights._fields):
            value = getattr(weights[phase], name)
            step = max(round(share * (abs(value) + 4) / 2), 1)
            for other in (value + 2 * step, value - step):
                tried = weights.copy()
                tried[phase] = weights[phase]._replace(**{name: other})
                if (found := merit(tried, samples)) > best:
                    weights, best = tried, found
                    break
        print(f"round {round_ + 1}: {before:.2f} to {best:.2f}", flush=True)
    print(f"EARLY = {weights[0]}\nLATE = {weights[1]}")


if __name__ == "__main__":
    main()
