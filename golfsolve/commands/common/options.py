"""Several commands share these options. The API checks their values."""

import re
from collections.abc import Callable
from datetime import date
from functools import wraps
from typing import Any

import click

from golfsolve.commands.common.output import tell
from golfsolve.solver.model.errors import quoted
from golfsolve.solver.model.rules import variants
from golfsolve.solver.model.rules.rule_set import Rules

Command = Callable[..., Any]


def examples(*commands: str) -> str:
    """Return a help page's epilog. The leading `\\b` keeps click from rewrapping its lines."""
    lines = "\n".join(f"  golfsolve {command}" for command in commands)
    return f"\b\nExample{'s' * (len(commands) > 1)}:\n{lines}"


def _together(*options: Callable[[Command], Command]) -> Callable[[Command], Command]:
    def decorate(command: Command) -> Command:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


RULE_OPTIONS = {
    "variant": click.option(
        "--variant", metavar="NAME", help=f"{', '.join(variants.VARIANTS)}. [default: golf]"
    ),
    "level": click.option(
        "--level",
        metavar="LEVEL",
        help="classic (a queen goes on a king), relaxed (kings and aces wrap) or strict (nothing "
        "goes on a king); `golfsolve rules` has Pyramid's. "
        "[default: classic for golf and pyramid, otherwise relaxed]",
    ),
    "draw": click.option(
        "--draw",
        metavar="RULE",
        help="any, or stuck (only when nothing can be played). [default: any]",
    ),
    "passes": click.option(
        "--passes", type=int, metavar="N", help="Pyramid: times through the stock. [default: 3]"
    ),
    "stock_top": click.option(
        "--stock-top",
        metavar="FACE",
        help="Pyramid: up (the stock's next card can be played) or down. [default: up]",
    ),
    "stock": click.option("--stock", type=int, metavar="N", help="Cards in the stock."),
    "points": click.option(
        "--points", metavar="NAME", help="Score streaks by this table: microsoft, or none."
    ),
    "file": click.option(
        "--rules", "file", metavar="FILE", help="A rule file, instead of --variant."
    ),
}


def rule_options(**replaced: Callable[[Command], Command]) -> Callable[[Command], Command]:
    """Give a command the rule options, and pass it those that were given, as `choices`."""

    def decorate(command: Command) -> Command:
        @wraps(command)
        def call(**settings: Any) -> Any:
            given = {key: settings.pop(key) for key in RULE_OPTIONS}
            choices = {key: value for key, value in given.items() if value is not None}
            return command(choices=choices, **settings)

        return _together(*(RULE_OPTIONS | replaced).values())(call)

    return decorate


shuffle = click.option(
    "--shuffle", metavar="NAME", help="mulberry32, or pysolfc for PySolFC's deal numbers."
)
order = click.option(
    "--order",
    metavar="ORDER",
    help="How your file's cards are arranged: any of columns, base-first and stock-last, with "
    "commas, or a list of places such as 0-27,51-28. [default: slot order]",
)
source_options = _together(
    click.option("--start", type=int, metavar="N", help="The first deal number. [default: 1]"),
    shuffle,
    click.option(
        "--from", "deals_from", metavar="FILE", help="Your own deals; - is standard input."
    ),
    order,
)
jobs = click.option("--jobs", type=int, metavar="N", help="Cores to use. [default: all]")
work_options = _together(
    jobs, click.option("--scheduler", metavar="ADDRESS", help="Work on this Dask cluster instead.")
)
max_nodes = click.option(
    "--max-nodes", type=int, metavar="N", help="Answer unknown after this many positions of a deal."
)
prove = click.option(
    "--prove",
    is_flag=True,
    help="Have the independent prover show that nothing better is possible.",
)
as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON, and nothing else.")
force = click.option("--force", is_flag=True, help="Replace a file that is in the way.")


def chosen_rules(choices: dict[str, Any]) -> Rules:
    rules = variants.rules(**choices)
    if "variant" in choices and "level" not in choices and rules.variant == "all-in-a-row":
        tell("Note: all-in-a-row wraps kings and aces here (--level relaxed, its default).")
    return rules


def with_rules(command: Command) -> Command:
    """Give a command the rule options, and pass it the `rules` that they choose."""

    @wraps(command)
    def call(choices: dict[str, Any], **settings: Any) -> Any:
        return command(rules=chosen_rules(choices), **settings)

    return rule_options()(call)


def parse_ranges(text: str, what: str) -> list[range]:
    """Parse a list such as `7,2,4-5` into ranges, in the order given."""
    ranges = []
    for part in text.split(","):
        match = re.fullmatch(r"\s*([0-9]{1,30})(?:-([0-9]{1,30}))?\s*", part)
        numbers = match and range(int(match[1]), int(match[2] or match[1]) + 1)
        if not numbers:
            raise click.BadParameter(
                f"{quoted(part)} is not {what}, or a rising range such as 1-20"
            )
        ranges.append(numbers)
    return ranges


def parse_date(_context: click.Context, _option: click.Parameter, text: str | None) -> date | None:
    try:
        return None if text is None else date.fromisoformat(text)
    except ValueError:
        raise click.BadParameter(f"{quoted(text)} is not a date such as 2027-01-31") from None


def date_option(*names: str, **settings: Any) -> Callable[[Command], Command]:
    return click.option(*names, metavar="DATE", callback=parse_date, **settings)
