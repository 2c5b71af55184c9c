"""Time the search alone, in milliseconds of processor time a deal, for games of both families.

    python -m benchmarks.speed.search [GAME ...] [--deals N] [--from FILE]

A game with points is timed on its most points, and any other on each kind of query.
"""

import time
from collections.abc import Callable
from functools import partial
from itertools import islice
from typing import TypeVar

import click

import golfsolve
from benchmarks.markdown import print_heading, print_row
from golfsolve import Rules
from golfsolve.solver.families import family_of
from golfsolve.solver.model.deals.decks import Decks, to_decks
from golfsolve.solver.model.deals.numbering import Shuffle
from golfsolve.solver.model.deals.shuffles import numbered_decks
from golfsolve.solver.model.findings import Query

Found = TypeVar("Found")

VERDICT, BEST_WIN, BEST_SCORE = Query(0, verdict_only=True), Query(0), Query()
DEALS, DEALS_WITH_POINTS = 1000, 100
AISLERIOT = {"run": [1, 2], "peaks": [15, 15, 15], "draw": -5, "clear": 15}
DOUBLING = {"run": [2**streak for streak in range(28)], "peaks": [25, 25, 25], "clear": 25}
GAMES = {
    "golf": golfsolve.rules("golf"),
    "tripeaks": golfsolve.rules("tripeaks"),
    "black-hole": golfsolve.rules("black-hole"),
    "all-in-a-row": golfsolve.rules("all-in-a-row"),
    "pyramid": golfsolve.rules("pyramid"),
    "pyramid-top-down": golfsolve.rules("pyramid", stock_top="down"),
    "pyramid-1-pass": golfsolve.rules("pyramid", passes=1),
    "pyramid-relaxed": golfsolve.rules("pyramid", "relaxed"),
    "pyramid-strict": golfsolve.rules("pyramid", "strict"),
    "tripeaks-microsoft": golfsolve.rules("tripeaks", points="microsoft"),
    "tripeaks-aisleriot": golfsolve.rules("tripeaks", points=AISLERIOT),
    "tripeaks-doubling": golfsolve.rules("tripeaks", points=DOUBLING),
    "tripeaks-no-streak": golfsolve.rules("tripeaks", points={"run": [1], "stock_left": 1}),
    "golf-microsoft": golfsolve.rules("golf", points="microsoft"),
    "black-hole-microsoft": golfsolve.rules("black-hole", points="microsoft"),
}


def first_decks(rules: Rules, count: int) -> Decks:
    return numbered_decks(rules, Shuffle.MULBERRY32, range(1, count + 1))


def timed(search: Callable[[Decks], Found], decks: Decks) -> tuple[float, Found]:
    """Return the milliseconds a deal, and what the search found."""
    search(decks)  # Only a whole run is sure to load every kernel that these deals need.
    began = time.process_time()
    found = search(decks)
    return 1000 * (time.process_time() - began) / len(decks), found


def times_of(rules: Rules, decks: Decks) -> list[str]:
    family = family_of(rules)
    if rules.points:
        points, _ = timed(partial(family.best_points, rules, max_nodes=None), decks)
        return ["", "", "", f"{points:.3f}"]
    queries = VERDICT, BEST_WIN, BEST_SCORE
    times = [timed(partial(family.search, rules, query=query), decks)[0] for query in queries]
    return [*(f"{each:.3f}" for each in times), ""]


@click.command(help=__doc__)
@click.argument("names", nargs=-1, type=click.Choice(list(GAMES)), metavar="[GAME]...")
@click.option("--deals", type=click.IntRange(1), help="By default 1,000, or 100 with points.")
@click.option("--from", "path", help="Take the deals from this file.")
def main(names: tuple[str, ...], deals: int | None, path: str | None) -> None:
    print_heading("game", "verdict", "best win", "best score", "most points")
    for name in names or GAMES:
        rules = GAMES[name]
        count = deals or (DEALS_WITH_POINTS if rules.points else DEALS)
        if path:
            read = islice(golfsolve.read_deals(path, rules), count)
            decks = to_decks([deal.cards for deal in read])
        else:
            decks = first_decks(rules, count)
        print_row(name, *times_of(rules, decks))


if __name__ == "__main__":
    main()
