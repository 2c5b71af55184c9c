"""The planner against the casual player, on 200 random levels that had no part in its tuning.

Exits with 1 if the planner is more than a point behind on any.

    python -m benchmarks.players.planner_levels
"""

import sys
from itertools import islice

import numpy as np

from benchmarks.players.random_levels import random_levels
from golfsolve.solver.golf.players.games import play_many
from golfsolve.solver.model.deals.shuffles import Shuffle, numbered_decks
from golfsolve.solver.model.grading.grades import Player
from golfsolve.solver.model.rules.rule_set import Rules

LEVELS, SEED = 200, 1
FIRST_DEALS, MORE_DEALS = 500, 5000
"""A level gets more deals if the first ones leave any doubt."""
ALLOWED = 0.01


def wins_of(rules: Rules, deals: int) -> list[np.ndarray]:
    """For the planner and the casual player, 1 or 0 for each of the same deals."""
    decks = numbered_decks(rules, Shuffle.MULBERRY32, range(1, deals + 1))
    players = (Player.PLANNER, Player.CASUAL)
    return [play_many(rules, player, decks, np.arange(deals)).wins for player in players]


def rates_of(rules: Rules) -> tuple[float, float]:
    planner, casual = wins_of(rules, FIRST_DEALS)
    lead = planner - casual
    if lead.mean() - 3 * lead.std() / np.sqrt(FIRST_DEALS) < -ALLOWED:
        planner, casual = wins_of(rules, MORE_DEALS)
    return float(planner.mean()), float(casual.mean())


def main() -> None:
    levels = list(islice(random_levels(SEED), LEVELS))
    planner, casual = np.array([rates_of(rules) for rules in levels]).T
    lead = planner - casual
    print(f"Mean over {LEVELS} levels: planner {planner.mean():.1%}, casual {casual.mean():.1%}")
    print(f"Planner more than a point ahead on {np.sum(lead > ALLOWED)}, ", end="")
    print(f"more than a point behind on {np.sum(lead < -ALLOWED)}. Its worst levels:")
    for index in lead.argsort()[:3]:
        print(f"  {planner[index]:.1%} against {casual[index]:.1%}: {levels[index].describe()}")
    if lead.min() < -ALLOWED:
        sys.exit(f"The planner is too far behind on level {lead.argmin()}, counted from 0.")


if __name__ == "__main__":
    main()
