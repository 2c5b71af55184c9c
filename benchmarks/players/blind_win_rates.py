"""Estimate how often the best blind play wins Golf, at each level.

    python -m benchmarks.players.blind_win_rates [LEVEL ...] [--deals N] [--exact-deals N]

Backward induction within a beam gives each deal's chance before any stock card is seen. That is the
chance of a real strategy, so its mean is a lower bound. The first deals are also worked out in
full, which measures the gap to exact play.

Deals differ widely, so control variates reduce the variance. They are the shares of a deal's
shuffled stocks on which the planner, and the solver, reach each of a few scores. Their true means
come from many other deals, and the margin includes the error of those means.
"""

import click
import numpy as np
from numpy.typing import NDArray

import golfsolve
from benchmarks.markdown import print_heading, print_row
from benchmarks.players.tiers import Estimate, estimate
from benchmarks.speed.search import first_decks
from golfsolve import Player, Rules
from golfsolve.solver.families import family_of
from golfsolve.solver.golf.expert.induction.method import backward_induction
from golfsolve.solver.golf.expert.induction.rows import CERTAIN
from golfsolve.solver.model.deals.decks import Decks
from golfsolve.solver.model.deals.numbering import Shuffle
from golfsolve.solver.model.deals.shuffles import numbered_decks
from golfsolve.solver.model.findings import Query
from golfsolve.solver.model.grading.intervals import Z
from golfsolve.solver.model.grading.series import ONE_GAME
from golfsolve.solver.model.rules.rule_set import stock_start

Reals = NDArray[np.float64]

DEALS = {"classic": 400, "relaxed": 500, "strict": 400}
BEAM_CELLS = 2e8
SHUFFLES = 256
PLANNER_SCORES, BEST_SCORES = (0, 2), (0, -1, -2, -3, -4, -6)
OTHER_DEALS_PER_DEAL = 400


def blind_chance(rules: Rules, number: int, most_cells: float) -> float:
    """Return the deal's chance in percent, less the most that rounding can have added."""
    found = backward_induction(rules, golfsolve.Game(rules, number).view(), most_cells)
    assert found is not None
    return 100 * max(max(found.chances.values()) - rules.stock / CERTAIN, 0)


def controls_of(rules: Rules, decks: Decks) -> Reals:
    """Say for each deck whether the planner, and the solver, reach each of their scores."""
    family = family_of(rules)
    played = family.play(rules, Player.PLANNER, decks, np.arange(len(decks)), ONE_GAME).scores
    best = family.search(rules, decks, Query(0)).upper_bound[:, None]
    return np.hstack([played <= PLANNER_SCORES, best <= BEST_SCORES]).astype(float)


def with_stock_shuffled(rules: Rules, deck: Decks, random: np.random.Generator) -> Decks:
    decks = np.tile(deck, (SHUFFLES, 1))
    decks[:, stock_start(rules) :] = random.permuted(decks[:, stock_start(rules) :], axis=1)
    return decks


def regression_estimate(values: Reals, controls: Reals, population: Reals) -> Estimate:
    """Fit the values to the controls, and read the fit off at the population's mean."""
    design = np.column_stack([np.ones(len(values)), controls - population.mean(axis=0)])
    fit = np.linalg.lstsq(design, values)[0]
    residual_variance = ((values - design @ fit) ** 2).sum() / (len(values) - len(fit))
    variance = residual_variance * np.linalg.pinv(design.T @ design)[0, 0]
    variance += (population @ fit[1:]).var() / len(population)
    return Estimate(float(fit[0]), float(Z * np.sqrt(variance)))


@click.command(help=__doc__)
@click.argument("levels", nargs=-1, type=click.Choice(list(DEALS)), metavar="[LEVEL]...")
@click.option("--deals", "size", type=int, help="By default, enough for a margin of half a point.")
@click.option("--exact-deals", default=12, show_default=True)
def main(levels: tuple[str, ...], size: int | None, exact_deals: int) -> None:
    print_heading("level", "lower bound, %", "gap to exact play", "largest gap")
    for level in levels or DEALS:
        deals = size or DEALS[level]
        rules, random = golfsolve.rules("golf", level), np.random.default_rng(0)
        values = np.array([blind_chance(rules, n + 1, BEAM_CELLS) for n in range(deals)])
        exact = np.array([blind_chance(rules, n + 1, np.inf) for n in range(exact_deals)])
        controls = [
            controls_of(rules, with_stock_shuffled(rules, deck, random)).mean(axis=0)
            for deck in first_decks(rules, deals)
        ]
        others = range(deals + 1, deals + 1 + OTHER_DEALS_PER_DEAL * deals)
        population = controls_of(rules, numbered_decks(rules, Shuffle.MULBERRY32, others))
        gaps = exact - values[:exact_deals]
        bound = regression_estimate(values, np.array(controls), population)
        print_row(
            level, f"{bound.mean:.2f} ± {bound.margin:.2f}", estimate(gaps), f"{gaps.max():.2f}"
        )


if __name__ == "__main__":
    main()
