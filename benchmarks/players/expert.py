"""Set the expert against the planner on the same deals, and its estimates against exact chances.

\b
    python -m benchmarks.players.expert games [VARIANT ...] [--deals N]
    python -m benchmarks.players.expert levels [FAMILY ...] [--levels N] [--deals N]
    python -m benchmarks.players.expert gap [--positions N]

`games` exits with 1 unless the expert is ahead beyond the margin in each game, and `levels` if it
is behind beyond the margin on any level.
"""

import time
from collections.abc import Iterator
from dataclasses import replace
from itertools import count, islice
from typing import NamedTuple

import click
import numpy as np

import golfsolve
from benchmarks.markdown import print_heading, print_row
from benchmarks.players.random_levels import RANDOM_LEVELS
from benchmarks.players.tiers import Estimate, estimate
from golfsolve import Player, Position, Rules
from golfsolve.solver.expert.evaluator import estimate_by_rollouts, evaluate
from golfsolve.solver.expert.player import play_deal
from golfsolve.solver.families import family_of
from golfsolve.solver.model.deals.decks import spell
from golfsolve.solver.model.deals.numbering import Shuffle
from golfsolve.solver.model.deals.shuffles import numbered_decks
from golfsolve.solver.model.grading.chances import Effort
from golfsolve.solver.model.grading.intervals import Z
from golfsolve.solver.model.grading.series import Series
from golfsolve.solver.model.rules.rule_set import cards_in_play

DEALS = {"golf": 1000, "tripeaks": 3000, "pyramid": 2000, "black-hole": 200, "all-in-a-row": 200}
PLANNERS_GAMES = 50
"""The planner plays each deal this often, which takes its own luck out of the comparison."""
LEVELS_SEED = 2
SECOND_LOOK = 5
"""Luck alone can put a level behind, so it is judged on this many times as many new deals."""
STOCKS = range(3, 9)


class Match(NamedTuple):
    """The rates and the expert's lead are in percent."""

    expert: Estimate
    planner: float
    lead: Estimate
    seconds_a_game: float

    @property
    def is_ahead(self) -> bool:
        return self.lead.mean > self.lead.margin

    @property
    def is_behind(self) -> bool:
        return self.lead.mean < -self.lead.margin


def match(rules: Rules, deals: int, skipped: int = 0) -> Match:
    numbers = range(skipped + 1, skipped + deals + 1)
    decks = numbered_decks(rules, Shuffle.MULBERRY32, numbers)
    series = Series(PLANNERS_GAMES, 0, PLANNERS_GAMES)
    seeds = PLANNERS_GAMES * (np.array(numbers) - 1)
    planner = family_of(rules).play(rules, Player.PLANNER, decks, seeds, series).wins / series.games
    began = time.process_time()
    expert = np.array([play_deal(rules, cards, gives_up=True).score <= 0 for cards in spell(decks)])
    seconds, lead = time.process_time() - began, estimate(100 * (expert - planner))
    # A few deals can understate the spread. One game of the planner on each would have this much.
    least_margin = 100 * Z * np.sqrt(np.mean(planner * (1 - planner)) / deals)
    lead = lead._replace(margin=max(lead.margin, least_margin))
    return Match(estimate(100.0 * expert), 100 * planner.mean(), lead, seconds / deals)


@click.group(help=__doc__)
def main() -> None:
    pass


@main.command()
@click.argument("variants", nargs=-1, type=click.Choice(list(DEALS)), metavar="[VARIANT]...")
@click.option("--deals", type=click.IntRange(2), help="By default, enough to show the lead.")
def games(variants: tuple[str, ...], deals: int | None) -> None:
    """Count wins in built-in games, at their default levels."""
    print_heading("variant", "deals", "expert, %", "planner, %", "lead, points", "seconds a game")
    unproven = []
    for variant in variants or DEALS:
        found = match(golfsolve.rules(variant), size := deals or DEALS[variant])
        rates = str(found.expert), f"{found.planner:.1f}"
        print_row(variant, str(size), *rates, str(found.lead), f"{found.seconds_a_game:.2f}")
        unproven += [variant] * (not found.is_ahead)
    if unproven:
        raise click.ClickException(f"the lead is within its margin in {', '.join(unproven)}")


@main.command()
@click.argument("families", nargs=-1, type=click.Choice(list(RANDOM_LEVELS)), metavar="[FAMILY]...")
@click.option("--levels", "size", type=click.IntRange(1), default=20, show_default=True)
@click.option("--deals", type=click.IntRange(2), default=100, show_default=True)
@click.option("--largest", default=52, show_default=True, help="The most cards in play.")
def levels(families: tuple[str, ...], size: int, deals: int, largest: int) -> None:
    """Play random levels that had no part in any tuning."""
    print_heading(
        "family", "planner, %", "mean lead", "ahead on", "looked behind", "behind on", "worst lead"
    )
    behind = 0
    for family in families or RANDOM_LEVELS:
        every = RANDOM_LEVELS[family](LEVELS_SEED)
        chosen = islice((each for each in every if cards_in_play(each) <= largest), size)
        found = [(rules, match(rules, deals)) for rules in chosen]
        again = [match(rules, SECOND_LOOK * deals, deals) for rules, x in found if x.is_behind]
        behind += (losses := sum(each.is_behind for each in again))
        means, margins = np.array([each.lead for _, each in found]).T
        print_row(
            family,
            f"{np.mean([each.planner for _, each in found]):.1f}",
            str(Estimate(means.mean(), float(np.linalg.norm(margins)) / size)),
            str(sum(each.is_ahead for _, each in found)),
            str(len(again)),
            str(losses),
            str(min(each.lead for _, each in found)),
        )
    if behind:
        raise click.ClickException(f"the expert is behind beyond the margin on {behind} levels")


def endgames(rules: Rules) -> Iterator[Position]:
    """Yield the planner's first choice in each game, once the stock is down to a few cards."""
    for number in count(1):
        game, stock = golfsolve.Game(rules, number), STOCKS[number % len(STOCKS)]
        for move in golfsolve.play(rules, number, "planner", seed=number).moves:
            if len(game.position.stock) <= stock and len(game.legal_moves()) > 1:
                yield game.view()
                break
            game = game.play(move)


def gaps(rules: Rules, listed: bool) -> Iterator[tuple[float, float, float]]:
    """Yield the best exact chance, and its lead over its estimate and over the estimates' move."""
    for position in endgames(rules):
        view = position if listed else replace(position, buried=())
        found = family_of(rules).calculate(rules, view, Effort.ADVICE)
        if found and found.is_exact and 0 < max(found.chances.values()) < 1:
            exact, guess = evaluate(rules, view), estimate_by_rollouts(rules, view, Effort.ADVICE)
            best = exact.best_chance
            yield best, best - guess.chances[exact.run[0]], best - exact.chances[guess.run[0]]


@main.command()
@click.option("--positions", type=click.IntRange(1), default=50, show_default=True)
def gap(positions: int) -> None:
    """Estimate endgames whose exact chances are known."""
    print_heading(
        "variant", "cards gone", "mean exact chance", "mean gap", "largest gap", "chance lost"
    )
    for variant, listed in (("golf", False), ("tripeaks", True)):
        rows = list(islice(gaps(golfsolve.rules(variant), listed), positions))
        chance, shortfall, lost = 100 * np.array(rows).T
        print_row(
            variant,
            "listed" if listed else "not listed",
            f"{chance.mean():.0f}%",
            f"{shortfall.mean():.1f}",
            f"{shortfall.max():.0f}",
            f"{lost.mean():.2f}",
        )


if __name__ == "__main__":
    main()
