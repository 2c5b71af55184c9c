"""Measure what each prune is worth, by solving the same deals with it switched off.

    python -m benchmarks.speed.prunes [GAME ...] [--deals N]

It exits with 1 if switching a prune off changes an answer.
"""

from collections.abc import Callable, Sequence
from enum import IntFlag
from functools import partial

import click
import numpy as np

import golfsolve
from benchmarks.markdown import print_heading, print_row
from benchmarks.speed.search import BEST_SCORE, VERDICT, first_decks, timed
from golfsolve import FamilyName, Rules
from golfsolve.jobs.bench.job import GAMES, OTHER_FAMILIES
from golfsolve.solver.golf.search import engine as golf
from golfsolve.solver.golf.search.prunes import Prune, Tuning
from golfsolve.solver.model.deals.decks import Decks
from golfsolve.solver.model.findings import Findings, Query
from golfsolve.solver.pyramid.search import engine as pyramid
from golfsolve.solver.pyramid.search.prunes import Prune as PyramidPrune

RULES = {game.replace(" ", "-"): golfsolve.rules(*game.split()) for game in GAMES + OTHER_FAMILIES}
DEALS = {FamilyName.GOLF: 500, FamilyName.PYRAMID: 100}
QUERIES = {
    FamilyName.GOLF: {"verdict": VERDICT},
    FamilyName.PYRAMID: {"verdict": VERDICT, "best score": BEST_SCORE},
}
BREADTH_FIRST = Prune.FLOOD | Prune.SWEEP
WITH_STOCK = [
    Prune.RESTARTS,
    Prune.BEAMS,
    Prune.RANK_BOUND,
    Prune.SWEEP,
    Prune.FLOOD,
    BREADTH_FIRST,
    # The flood and the sweep would hide what these are worth to the depth-first search.
    BREADTH_FIRST | Prune.RANK_BOUND,
    BREADTH_FIRST | Prune.STOCK_DOMINANCE,
    BREADTH_FIRST | Prune.LAST_CARDS_WAIT,
]
WITHOUT_STOCK = [
    Prune.RESTARTS,
    Prune.BOTH_ENDS,
    Prune.CROSSINGS,
    Prune.BORDER_CARDS,
    Prune.LAST_CARDS_WAIT,
    Prune.RING_WALK,
]


def prunes_of(rules: Rules) -> Sequence[IntFlag]:
    if rules.family is FamilyName.PYRAMID:
        return list(PyramidPrune)
    return WITH_STOCK if rules.stock else WITHOUT_STOCK


def search_without(rules: Rules, off: int, query: Query) -> Callable[[Decks], Findings]:
    if rules.family is FamilyName.PYRAMID:
        return partial(pyramid.Engine(rules, pyramid.Tuning(~PyramidPrune(off))).solve, query=query)
    return partial(golf.Engine(rules, Tuning(~Prune(off))).solve, **vars(query))


def print_prunes(game: str, asked: str, decks: Decks) -> None:
    rules = RULES[game]
    query = QUERIES[rules.family][asked]
    usual_time, usual = timed(search_without(rules, 0, query), decks)
    print_row(game, asked, "nothing", f"{usual.nodes.mean():,.0f}", 1)
    for off in prunes_of(rules):
        time, found = timed(search_without(rules, off, query), decks)
        scores = np.array([found.upper_bound, usual.upper_bound])
        if not np.array_equal(*(scores <= 0 if query.verdict_only else scores)):
            raise click.ClickException(f"{off.name} changes an answer of {game}")
        name = str(off.name).lower().replace("_", " ").replace("|", ", ")
        print_row(game, asked, name, f"{found.nodes.mean():,.0f}", f"{time / usual_time:.1f}")


@click.command(help=__doc__)
@click.argument("games", nargs=-1, type=click.Choice(list(RULES)), metavar="[GAME]...")
@click.option("--deals", type=click.IntRange(1), help="By default 500, or 100 of Pyramid.")
def main(games: tuple[str, ...], deals: int | None) -> None:
    print_heading("game", "query", "without", "nodes a deal", "times as long")
    for game in games or RULES:
        rules = RULES[game]
        for asked in QUERIES[rules.family]:
            print_prunes(game, asked, first_decks(rules, deals or DEALS[rules.family]))


if __name__ == "__main__":
    main()
