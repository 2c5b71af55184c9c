"""Set the expert against the planner on the same deals, and its estimates against exact chances.

\b
    python -m benchmarks.players.expert games [VARIANT ...] [--deals N]
    python -m benchmarks.players.expert choices [VARIANT ...] [--deals N]
    python -m benchmarks.players.expert levels [FAMILY ...] [--levels N] [--deals N]
    python -m benchmarks.players.expert gap [--positions N]

`games` and `choices` exit with 1 unless the expert is ahead beyond the margin in each game, and
`levels` if it is behind beyond the margin on any level.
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
from benchmarks.speed.search import first_decks
from golfsolve import Player, Position, Rules
from golfsolve.solver.expert.evaluator import estimate_by_rollouts, evaluate
from golfsolve.solver.expert.player import play_deal
from golfsolve.solver.expert.race import shuffles_of
from golfsolve.solver.families import family_of
from golfsolve.solver.model.deals.decks import spell, to_decks
from golfsolve.solver.model.deals.positions import cards_of, unseen_cards, with_unseen_filled
from golfsolve.solver.model.grading.chances import Effort
from golfsolve.solver.model.grading.intervals import Z
from golfsolve.solver.model.grading.series import ONE_GAME, Series

DEALS = {"golf": 100, "pyramid": 400, "black-hole": 200, "all-in-a-row": 200}
DEALS_BY_CHOICES = {"tripeaks": 120}
SHUFFLES = 256
PLANNERS_GAMES = 50
"""The planner plays each deal this often, which takes its own luck out of the comparison."""
LEVELS_SEED = 2
STOCKS = range(3, 9)


class Match(NamedTuple):
    """The rates and the expert's lead are in percent."""

    expert: float
    planner: float
    lead: Estimate
    seconds_a_game: float


def match(rules: Rules, deals: int) -> Match:
    decks, series = first_decks(rules, deals), Series(PLANNERS_GAMES, 0, PLANNERS_GAMES)
    seeds = PLANNERS_GAMES * np.arange(deals)
    planner = family_of(rules).play(rules, Player.PLANNER, decks, seeds, series).wins / series.games
    began = time.process_time()
    expert = np.array([play_deal(rules, cards, gives_up=True).score <= 0 for cards in spell(decks)])
    seconds, lead = time.process_time() - began, estimate(100 * (expert - planner))
    # A few deals can understate the spread. One game of the planner on each would have this much.
    least_margin = 100 * Z * np.sqrt(np.mean(planner * (1 - planner)) / deals)
    lead = lead._replace(margin=max(lead.margin, least_margin))
    return Match(100 * expert.mean(), 100 * planner.mean(), lead, seconds / deals)


@click.group(help=__doc__)
def main() -> None:
    pass


@main.command()
@click.argument(
    "variants", nargs=-1, type=click.Choice([*DEALS, *DEALS_BY_CHOICES]), metavar="[VARIANT]..."
)
@click.option("--deals", type=click.IntRange(2), help="By default, enough to show the lead.")
def games(variants: tuple[str, ...], deals: int | None) -> None:
    """Count wins in built-in games, at their default levels."""
    print_heading("variant", "deals", "expert", "planner", "lead, points", "seconds a game")
    unproven = []
    for variant in variants or DEALS:
        found = match(golfsolve.rules(variant), size := deals or DEALS.get(variant, 2000))
        rates = f"{found.expert:.1f}%", f"{found.planner:.1f}%"
        print_row(variant, str(size), *rates, str(found.lead), f"{found.seconds_a_game:.2f}")
        unproven += [variant] * (found.lead.mean <= found.lead.margin)
    require_leads(unproven)


def require_leads(unproven: list[str]) -> None:
    if unproven:
        raise click.ClickException(f"the lead is within its margin in {', '.join(unproven)}")


def lead_by_choices(rules: Rules, number: int, random: np.random.Generator) -> float:
    """Estimate the expert's lead from one of its games, without the luck of that game's cards.

    By the performance difference lemma, one strategy's lead over another is the expected sum, along
    its games, of what each of its moves adds to the other's chance. The other is the rollouts'
    strategy here, so its own lead over the planner is added. Every shuffle is fresh, because the
    expert's own would flatter the move that they chose.
    """
    family, game, lead = family_of(rules), golfsolve.Game(rules, number), 0.0
    for word in golfsolve.play(rules, number, "expert").moves:
        view, is_first, game = game.view(), not game.moves, game.play(word)
        moves = {move.word: move for move in family.legal_moves(rules, view)}
        if len(moves) == 1 and not is_first:
            continue
        rollouts = family.rollouts(rules, view)
        unseen = shuffles_of(unseen_cards(rules, view), 1)
        shuffles = random.permuted(unseen.repeat(SHUFFLES, axis=0), axis=1)
        usual = rollouts.first_move(shuffles[:1])
        if is_first or usual.word != word:
            lead += np.mean(rollouts.scores_after(moves[word], shuffles) <= 0)
        if is_first:
            deals = [cards_of(with_unseen_filled(view, row.split())) for row in spell(shuffles)]
            decks, seeds = (
                to_decks(list(map(" ".join, deals))),
                random.integers(2**31, size=SHUFFLES),
            )
            lead -= family.play(rules, Player.PLANNER, decks, seeds, ONE_GAME).wins.mean()
        elif usual.word != word:
            lead -= np.mean(rollouts.scores_after(usual, shuffles) <= 0)
    return lead


@main.command()
@click.argument(
    "variants", nargs=-1, type=click.Choice(list(DEALS_BY_CHOICES)), metavar="[VARIANT]..."
)
@click.option("--deals", type=click.IntRange(2), help="By default, enough to show the lead.")
def choices(variants: tuple[str, ...], deals: int | None) -> None:
    """Measure the lead move by move, which takes far fewer deals than counting wins."""
    print_heading("variant", "deals", "lead, points")
    unproven, random = [], np.random.default_rng(0)
    for variant in variants or DEALS_BY_CHOICES:
        rules, size = golfsolve.rules(variant), deals or DEALS_BY_CHOICES[variant]
        leads = [lead_by_choices(rules, number, random) for number in range(1, size + 1)]
        print_row(variant, str(size), str(lead := estimate(100 * np.array(leads))))
        unproven += [variant] * (lead.mean <= lead.margin)
    require_leads(unproven)


@main.command()
@click.argument("families", nargs=-1, type=click.Choice(list(RANDOM_LEVELS)), metavar="[FAMILY]...")
@click.option("--levels", "size", type=click.IntRange(1), default=12, show_default=True)
@click.option("--deals", type=click.IntRange(2), default=20, show_default=True)
@click.option("--largest", default=20, show_default=True, help="The most cards on a tableau.")
def levels(families: tuple[str, ...], size: int, deals: int, largest: int) -> None:
    """Play random levels that had no part in any tuning."""
    print_heading("family", "expert", "planner", "ahead on", "behind on", "worst lead, points")
    behind = 0
    for family in families or RANDOM_LEVELS:
        every = RANDOM_LEVELS[family](LEVELS_SEED)
        small = (each for each in every if len(each.slots) <= largest and each.stock <= 2 * largest)
        found = [match(rules, deals) for rules in islice(small, size)]
        leads = [each.lead for each in found]
        behind += (losses := sum(lead.mean < -lead.margin for lead in leads))
        print_row(
            family,
            f"{np.mean([each.expert for each in found]):.1f}%",
            f"{np.mean([each.planner for each in found]):.1f}%",
            str(sum(lead.mean > lead.margin for lead in leads)),
            str(losses),
            str(min(leads)),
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
