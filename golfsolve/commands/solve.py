"""`golfsolve solve` prints the answers for deals or positions."""

from collections.abc import Iterable
from itertools import chain
from typing import Any

import click

import golfsolve
from golfsolve.commands import options, output
from golfsolve.commands.progress import progress_bar
from golfsolve.commands.result_text import describe_result
from golfsolve.jobs.solve.job import games_in_files
from golfsolve.solver.model.deals.shuffles import Shuffle, deal_number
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
@options.with_rules
@click.option("--deal", metavar="N,A-B", callback=_parse_numbers, help="Deal numbers to solve.")
@options.shuffle
@click.option("--position", is_flag=True, help="FILE has games in progress: give the best line on.")
@click.option("--verdict-only", is_flag=True, help="Skip the best score, points and grade.")
@options.max_nodes
@options.prove
@options.jobs
@options.as_json
def solve(
    files: tuple[str, ...],
    rules: golfsolve.Rules,
    deal: list[range] | None,
    shuffle: str | None,
    position: bool,
    as_json: bool,
    **settings: Any,
) -> None:
    """Give the verdict, best score, grade and solution of deals.

    The deals are numbered with --deal, or are those in each FILE (- is standard input).
    """
    if bool(files) == bool(deal):
        raise click.UsageError("give either a FILE of deals or --deal N")
    if position and deal:
        raise click.UsageError("--position needs a FILE, not --deal")
    chosen = one_of(Shuffle, shuffle or Shuffle.MULBERRY32, "shuffle")
    if deal:
        deals = _numbers(deal, chosen)
    else:
        with progress_bar() as progress:
            deals = games_in_files(files, rules, position, chosen, progress)
    grade = not settings["verdict_only"]
    results = golfsolve.solve_all(rules, deals, shuffle=chosen, grade=grade, **settings)
    for index, result in enumerate(results):
        if as_json:
            output.print_json(result.to_json())
        else:
            if index == 0:
                print(f"Rules: {rules.describe()}")
            print(f"\n{describe_result(result, index)}")
        print(end="", flush=True)  # The next answer may be long in coming.


def _numbers(ranges: list[range], shuffle: Shuffle) -> Iterable[Any]:
    for numbers in ranges:
        deal_number(numbers[0], shuffle)
        deal_number(numbers[-1], shuffle)
    return ranges[0] if len(ranges) == 1 else Arrivals(chain(*ranges))
