"""Pyramid's blind players: their win rates, the tiers on fresh seeds, and 200 random levels.

Exits with 1 if the tiers are out of order, or the planner is over a point behind on any level.

    python -m benchmarks.players.pyramid_players
"""

import sys
from collections.abc import Iterator
from itertools import islice, pairwise
from random import Random
from typing import Any

import numpy as np

import golfsolve
from benchmarks.speed.pyramid_search import VERDICT, row
from golfsolve.solver.families import family_of
from golfsolve.solver.grader import grade
from golfsolve.solver.model.deals.decks import Decks
from golfsolve.solver.model.deals.shuffles import Shuffle, numbered_decks
from golfsolve.solver.model.findings import Numbers
from golfsolve.solver.model.grading.grades import GAMES, Difficulty, Player
from golfsolve.solver.model.grading.series import Results, Series
from golfsolve.solver.model.rules.rule_set import Rules

PLAYERS = Player.PLANNER, Player.CASUAL
GAMES_SHOWN: list[dict[str, Any]] = [
    {},
    {"passes": 1},
    {"stock_top": "down"},
    {"face_down": True},
    {"level": "relaxed"},
    {"level": "strict"},
]
DEALS, TIER_DEALS, REPLAYS = 10_000, 10_000, 20
LEVELS, LEVEL_DEALS, SEED = 200, 3000, 1
ALLOWED = 0.01


def first_decks(rules: Rules, count: int) -> Decks:
    return numbered_decks(rules, Shuffle.MULBERRY32, range(1, count + 1))


def play(rules: Rules, player: Player, decks: Decks, games: int = 1) -> Results:
    fresh_seeds = GAMES + games * np.arange(len(decks))
    return family_of(rules).play(rules, player, decks, fresh_seeds, Series(games, 0, games))


def percent(wins: Numbers, games: int) -> str:
    """With half of a 95% interval. Games of one deal are not independent, so deals are samples."""
    shares = 100 * wins / games
    return f"{shares.mean():.1f} ± {1.96 * shares.std() / np.sqrt(len(shares)):.1f}"


def show_rates() -> None:
    row("options", "perfect", *PLAYERS)
    for changes in GAMES_SHOWN:
        rules = golfsolve.rules("pyramid", **changes)
        decks = first_decks(rules, DEALS)
        perfect = family_of(rules).search(rules, decks, VERDICT).upper_bound <= 0
        wins = perfect, *(play(rules, player, decks).wins for player in PLAYERS)
        row(changes or "default", *(f"{each.mean():.1%}" for each in wins))


def tiers_hold() -> bool:
    rules = golfsolve.rules("pyramid")
    decks = first_decks(rules, TIER_DEALS)
    decks = decks[family_of(rules).search(rules, decks, VERDICT).upper_bound <= 0]
    tiers = np.array([found.difficulty for found in grade(rules, decks)])
    wins = [play(rules, player, decks, REPLAYS).wins for player in PLAYERS]
    row("tier", "share of winnable", *(f"{player} wins, %" for player in PLAYERS))
    for tier in Difficulty:
        members = tiers == tier
        row(tier, f"{members.mean():.0%}", *(percent(each[members], REPLAYS) for each in wins))
    return all(
        each[tiers == easier].mean() > each[tiers == harder].mean()
        for each in wins
        for easier, harder in pairwise(Difficulty)
    )


def random_levels(seed: int) -> Iterator[Rules]:
    """Cards dropped on a table, each in a layer of its own."""
    random = Random(seed)
    while True:
        size = random.randint(4, 44)
        width = size * random.uniform(0.5, 1.8)
        yield golfsolve.rules(
            family="pyramid",
            level=random.choice(["classic", "classic", "relaxed", "strict"]),
            passes=random.choice([1, 1, 2, 3, 3, 5, 9]),
            stock_top=random.choice(["up", "down"]),
            stock=random.choice(
                [52 - size, 52 - size, random.randint((52 - size) // 2, 52 - size)]
            ),
            face_down=random.random() < 0.4,
            slots=[
                {"x": round(random.uniform(0, width), 1), "y": random.randint(0, 3), "layer": layer}
                for layer in range(size)
            ],
        )


def planner_is_sound() -> bool:
    levels = list(islice(random_levels(SEED), LEVELS))
    planner, casual = np.array(
        [
            [play(rules, player, decks).wins.mean() for player in PLAYERS]
            for rules in levels
            for decks in [first_decks(rules, LEVEL_DEALS)]
        ]
    ).T
    lead = planner - casual
    print(f"Mean over {LEVELS} levels: planner {planner.mean():.1%}, casual {casual.mean():.1%}")
    print(f"The planner is over a point ahead on {np.sum(lead > ALLOWED)}. Its worst levels:")
    for index in lead.argsort()[:3]:
        print(f"  {planner[index]:.1%} against {casual[index]:.1%}: {levels[index].describe()}")
    return bool(lead.min() >= -ALLOWED)


def main() -> None:
    show_rates()
    print()
    in_order = tiers_hold()
    print()
    if not planner_is_sound():
        sys.exit("The planner is more than a point behind on a level.")
    if not in_order:
        sys.exit("The tiers are out of order.")


if __name__ == "__main__":
    main()
