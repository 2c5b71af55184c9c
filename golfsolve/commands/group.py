"""This module gathers the subcommands into the `golfsolve` command.

They import most of the product, so `--version` and `--help` answer without loading them.
"""

from collections import UserDict
from functools import cached_property
from importlib import import_module

import click

from golfsolve.commands.common.flags import learn_flags
from golfsolve.solver.model.version import VERSION

SUBCOMMANDS = {
    "generate": ("generate", "Write a bank of winnable deals, each solved and checked."),
    "solve": ("solve", "Give the verdict, best score, grade and solution of deals."),
    "advise": ("advise", "Give each move's chance of winning, from what a player sees."),
    "review": ("review", "Separate a played game's mistakes from its luck."),
    "winrate": ("winrate", "Estimate a win rate, with its 95% interval."),
    "verify": ("banks", "Replay a whole bank with the independent checker."),
    "info": ("banks", "Show a bank's rules, size, best scores and tiers."),
    "export": ("export", "Verify a bank, and write it for a front end."),
    "daily": ("banks", "Give the deal of a day."),
    "site": ("site", "Bring a daily site up to today, and write its page."),
    "campaign": ("campaign", "Fit a game's levels to their win rates, and write a pack."),
    "rules": ("rules", "List the games, or print one as a rule file to edit."),
    "bench": ("bench", "Measure this machine's speed on fixed deals, on one core."),
}
"""Each subcommand has the module of this package that defines it, and its line in `--help`."""

EXAMPLES = """\b
Examples:
  golfsolve generate --variant golf --level classic --count 10000
  golfsolve solve --deal 11"""


class _LazySubcommands(UserDict[str, click.Command]):
    """Imports all the subcommands on first use, since a message may name the flags of any."""

    def __init__(self) -> None:
        pass

    @cached_property
    def data(self) -> dict[str, click.Command]:  # type: ignore[override]
        commands = {
            name: getattr(import_module(f"{__package__}.{module}"), name)
            for name, (module, _) in SUBCOMMANDS.items()
        }
        learn_flags(commands.values())
        return commands


class _Group(click.Group):
    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl([(name, line) for name, (_, line) in sorted(SUBCOMMANDS.items())])


@click.group(
    cls=_Group,
    commands=_LazySubcommands(),
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    epilog=EXAMPLES,
)
@click.version_option(VERSION, message="golfsolve %(version)s")
def golfsolve() -> None:
    """Solve Golf solitaire and its relatives, and make banks of winnable deals."""
