"""Test whether the tiers hold, on games that had no part in grading.

    python -m benchmarks.players.tiers [VARIANT ...] [--deals N]

The study grades the winnable deals of each variant at its default level. Then both blind players
play the first deals of each tier again, with fresh seeds. It exits with 1 unless both win more on
easy than on medium, and more on medium than on hard.
"""

from itertools import pairwise
from math import floor, log10
from typing import NamedTuple

import click
import numpy as np
from numpy.typing import NDArray

import golfsolve
from benchmarks.markdown import print_heading, print_row
from benchmarks.speed.search import VERDICT, first_decks
from golfsolve import Difficulty, Player, Rules
from golfsolve.solver.families import family_of
from golfsolve.solver.grader import grade
from golfsolve.solver.model.deals.decks import Decks
from golfsolve.solver.model.grading.grades import GAMES
from golfsolve.solver.model.grading.series import Series


class Sample(NamedTuple):
    deals: int = 20_000
    replayed_per_tier: int = 3000
    planner_games: int = 10
    casual_games: int = 4000


SAMPLES = {
    "golf": Sample(),
    "all-in-a-row": Sample(deals=80_000),  # Few deals are easy, and the casual player seldom wins.
    "black-hole": Sample(),
    "tripeaks": Sample(),
    "pyramid": Sample(deals=10_000, replayed_per_tier=10_000, planner_games=20, casual_games=20),
}


class Estimate(NamedTuple):
    mean: float
    margin: float
    """The margin is half of a 95% interval."""

    def __str__(self) -> str:
        digits = max(1, -floor(log10(self.margin or 1)))
        return f"{self.mean:.{digits}f} ± {self.margin:.{digits}f}"


def estimate(samples: NDArray[np.float64]) -> Estimate:
    return Estimate(float(samples.mean()), float(1.96 * samples.std() / np.sqrt(len(samples))))


def percent_won(rules: Rules, player: Player, decks: Decks, games: int) -> Estimate:
    """Take each deal as one sample, because the games of one deal are not independent."""
    fresh_seeds = GAMES + games * np.arange(len(decks))
    results = family_of(rules).play(rules, player, decks, fresh_seeds, Series(games, 0, games))
    return estimate(100 * results.wins / games)


def tiers_hold(rules: Rules, sample: Sample) -> bool:
    decks = first_decks(rules, sample.deals)
    decks = decks[family_of(rules).search(rules, decks, VERDICT).upper_bound <= 0]
    tiers = np.array([found.difficulty for found in grade(rules, decks)])
    games_of = {Player.PLANNER: sample.planner_games, Player.CASUAL: sample.casual_games}
    rows = []
    for tier in Difficulty:
        members = decks[tiers == tier][: sample.replayed_per_tier]
        if not len(members):
            raise click.ClickException(f"no deal of {rules.variant} is {tier}: try more --deals")
        rows.append([percent_won(rules, who, members, games) for who, games in games_of.items()])
        print_row(rules.variant, tier, f"{np.mean(tiers == tier):.0%}", *rows[-1])
    return all(
        easier.mean > harder.mean
        for of_one_player in zip(*rows, strict=True)
        for easier, harder in pairwise(of_one_player)
    )


@click.command(help=__doc__)
@click.argument("variants", nargs=-1, type=click.Choice(list(SAMPLES)), metavar="[VARIANT]...")
@click.option("--deals", type=click.IntRange(1), help="Try this many deals of each variant.")
def main(variants: tuple[str, ...], deals: int | None) -> None:
    print_heading("variant", "tier", "share of winnable", "planner wins, %", "casual wins, %")
    failed = []
    for name in variants or SAMPLES:
        sample = SAMPLES[name]._replace(deals=deals or SAMPLES[name].deals)
        if not tiers_hold(golfsolve.rules(name), sample):
            failed.append(name)
    if failed:
        raise click.ClickException(f"the tiers are out of order in {', '.join(failed)}")


if __name__ == "__main__":
    main()
