"""`golfsolve solve`."""

import re
from collections.abc import Iterable
from typing import Any

import click

import golfsolve
from golfsolve.commands import options, output
from golfsolve.commands.drawing import describe_result
from golfsolve.sources.listed import can_be_read_twice


def _parse_numbers(_context: click.Context, _option: click.Parameter, text: str | None) -> Any:
    if text is None:
        return None
    match = re.fullmatch(r"(\d{1,20})(?:-(\d{1,20}))?", text)
    numbers = match and range(int(match[1]), int(match[2] or match[1]) + 1)
    if not numbers:
        raise click.BadParameter(f"{text!r} is not a deal number, or a rising range such as 1-100")
    return numbers


@click.command(
    epilog=options.examples(
        "solve --deal 11",
        "solve --variant black-hole --deal 1-100 --verdict-only --json",
        "solve --position game.txt",
    )
)
@click.argument("file", required=False)
@options.with_rules
@click.option("--deal", metavar="N|A-B", callback=_parse_numbers, help="Deal numbers to solve.")
@options.shuffle
@click.option("--position", is_flag=True, help="FILE has games in progress: give the best line on.")
@click.option("--verdict-only", is_flag=True, help="Skip the best score and the grade.")
@options.max_nodes
@options.jobs
@options.as_json
def solve(
    file: str | None,
    rules: golfsolve.Rules,
    deal: range | None,
    shuffle: str | None,
    position: bool,
    as_json: bool,
    **settings: Any,
) -> None:
    """Give the verdict, best score, grade and solution of deals.

    The deals are numbered with --deal, or are those in FILE (- is standard input).
    """
    deals: Iterable[Any]
    if file is not None and deal is None:
        if shuffle is not None:
            raise click.UsageError("--shuffle is for numbered deals, and cannot go with a FILE")
        deals = _read(file, rules, position)
    elif file is None and deal is not None:
        if position:
            raise click.UsageError("--position needs a FILE, not --deal")
        deals = deal
    else:
        raise click.UsageError("give either a FILE of deals or --deal N")
    if shuffle is not None:
        settings["shuffle"] = shuffle
    results = golfsolve.solve_all(rules, deals, grade=not settings["verdict_only"], **settings)
    for index, result in enumerate(results):
        if as_json:
            output.print_json(result.to_json())
        else:
            if index == 0:
                print(f"Rules: {rules.describe()}")
            print(f"\n{describe_result(result, index)}")


def _read(file: str, rules: golfsolve.Rules, positions: bool) -> Iterable[Any]:
    read = golfsolve.read_positions if positions else golfsolve.read_deals
    if can_be_read_twice(file):
        for _ in read(file, rules):
            pass  # A fault anywhere in the file is reported before any answer.
    return read(file, rules)
