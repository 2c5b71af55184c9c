"""`golfsolve solve` prints the answers for deals or positions."""

from collections.abc import Iterable
from functools import partial
from itertools import chain
from typing import Any

import click

import golfsolve
from golfsolve.commands.common import options, output
from golfsolve.commands.common.progress import progress_bar
from golfsolve.commands.common.result_text import describe_result
from golfsolve.jobs.solve.files import games_by_rules
from golfsolve.readers.reader import FileReader
from golfsolve.solver.model.deals.numbering import Shuffle, deal_number
from golfsolve.solver.model.errors import one_of
from golfsolve.sources.arrivals import Arrivals


def _parse_numbers(_context: click.Context, _option: click.Parameter, text: str | None) -> Any:
    return None if text is None else options.parse_ranges(text, "a deal number")


@click.command(
    epilog=options.examples(
        "solve --deal 11",
        "solve --variant black-hole --deal 1-100 --verdict-only --json",
        "solve --variant tripeaks --points microsoft --deal 7,2,4-5",
        "solve --position game.txt",
    )
)
@click.argument("files", nargs=-1, metavar="[FILE]...")
@options.rule_options()
@click.option("--deal", metavar="N,A-B", callback=_parse_numbers, help="Deal numbers to solve.")
@options.shuffle
@options.order
@click.option("--position", is_flag=True, help="FILE has positions or played games: play them on.")
@click.option("--verdict-only", is_flag=True, help="Skip the best score, points and grade.")
@options.max_nodes
@options.prove
@options.jobs
@options.as_json
def solve(
    files: tuple[str, ...],
    choices: dict[str, Any],
    deal: list[range] | None,
    shuffle: str | None,
    order: str | None,
    position: bool,
    as_json: bool,
    **settings: Any,
) -> None:
    """Give the verdict, best score, grade and solution of deals.

    The deals are numbered with --deal, or are those in each FILE (- is standard input).
    """
    if bool(files) == bool(deal):
        raise click.UsageError("give either a FILE of deals or --deal N")
    if deal and (position or order is not None):
        raise click.UsageError(f"--{'position' if position else 'order'} needs a FILE, not --deal")
    rules = options.chosen_rules(choices)
    chosen = one_of(Shuffle, shuffle or Shuffle.MULBERRY32, "shuffle")
    if deal:
        runs = iter([(rules, _numbers(deal, chosen))])
    else:
        reader_for = partial(FileReader, rules=rules, shuffle=chosen, order=order, options=choices)
        with progress_bar() as progress:
            runs = games_by_rules(files, reader_for, position, progress)
    settings |= {"shuffle": chosen, "grade": not settings["verdict_only"]}
    results = chain.from_iterable(golfsolve.solve_all(*run, **settings) for run in runs)
    described = None
    for index, result in enumerate(results):
        if as_json:
            output.print_json(result.to_json())
        else:
            if result.rules != described:
                print("\n" * (index > 0) + f"Rules: {(described := result.rules).describe()}")
            print(f"\n{describe_result(result, index)}")
        print(end="", flush=True)  # The next answer may be long in coming.


def _numbers(ranges: list[range], shuffle: Shuffle) -> Iterable[Any]:
    for numbers in ranges:
        deal_number(numbers[0], shuffle)
        deal_number(numbers[-1], shuffle)
    return ranges[0] if len(ranges) == 1 else Arrivals(chain(*ranges))
