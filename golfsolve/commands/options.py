"""The options that several commands share. The API checks their values."""

from collections.abc import Callable
from datetime import date
from functools import wraps
from typing import Any

import click

import golfsolve
from golfsolve.commands.output import tell
from golfsolve.solver.model.variants import OTHER_NAMES, VARIANTS

Command = Callable[..., Any]


def examples(*commands: str) -> str:
    lines = "\n".join(f"  golfsolve {command}" for command in commands)
    return f"\b\nExample{'s' * (len(commands) > 1)}:\n{lines}"


def _together(*options: Callable[[Command], Command]) -> Callable[[Command], Command]:
    def decorate(command: Command) -> Command:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


rule_options = _together(
    click.option("--variant", metavar="NAME", help=f"{', '.join(VARIANTS)}. [default: golf]"),
    click.option(
        "--level",
        metavar="LEVEL",
        help="classic (a queen goes on a king), relaxed (kings and aces wrap) or strict "
        "(nothing goes on a king). [default: classic for golf, otherwise relaxed]",
    ),
    click.option(
        "--draw",
        metavar="RULE",
        help="any, or stuck (only when nothing can be played). [default: any]",
    ),
    click.option("--rules", "rule_file", metavar="FILE", help="A rule file, instead of --variant."),
)
shuffle = click.option(
    "--shuffle", metavar="NAME", help="mulberry32, or pysolfc for PySolFC's deal numbers."
)
source_options = _together(
    click.option("--start", type=int, metavar="N", help="The first deal number. [default: 1]"),
    shuffle,
    click.option(
        "--from", "deals_from", metavar="FILE", help="Your own deals; - is standard input."
    ),
)
jobs = click.option("--jobs", type=int, metavar="N", help="Cores to use. [default: all]")
work_options = _together(
    jobs, click.option("--scheduler", metavar="ADDRESS", help="Work on this Dask cluster instead.")
)
max_nodes = click.option(
    "--max-nodes", type=int, metavar="N", help="Answer unknown after this many positions of a deal."
)
as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON, and nothing else.")
force = click.option("--force", is_flag=True, help="Replace a file that is in the way.")


def chosen_rules(
    variant: str | None, level: str | None, draw: str | None, rule_file: str | None
) -> golfsolve.Rules:
    rules = golfsolve.rules(variant, level, draw, file=rule_file)
    main_name = OTHER_NAMES[variant][0] if variant in OTHER_NAMES else variant
    if main_name == "all-in-a-row" and level is None:
        tell("Note: all-in-a-row wraps kings and aces here (--level relaxed, its default).")
    return rules


def with_rules(command: Command) -> Command:
    """Give a command the rule options, and pass it the `rules` that they choose."""

    @wraps(command)
    def call(
        variant: str | None, level: str | None, draw: str | None, rule_file: str | None, **rest: Any
    ) -> Any:
        return command(rules=chosen_rules(variant, level, draw, rule_file), **rest)

    return rule_options(call)


def parse_date(_context: click.Context, _option: click.Parameter, text: str | None) -> date | None:
    try:
        return None if text is None else date.fromisoformat(text)
    except ValueError:
        raise click.BadParameter(f"{text!r} is not a date such as 2027-01-31") from None


def date_option(*names: str, **settings: Any) -> Callable[[Command], Command]:
    return click.option(*names, metavar="DATE", callback=parse_date, **settings)
