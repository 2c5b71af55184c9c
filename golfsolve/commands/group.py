"""This module gathers the subcommands into the `golfsolve` command.

Each is imported on first use, so that a command waits only for the code that it needs.
"""

from collections.abc import Iterator, Mapping
from importlib import import_module

import click

from golfsolve.commands.common.flags import use_flags_of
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


class _LazySubcommands(Mapping[str, click.Command]):
    def __getitem__(self, name: str) -> click.Command:
        module, _ = SUBCOMMANDS[name]
        command: click.Command = getattr(import_module(f"{__package__}.{module}"), name)
        return command

    def __iter__(self) -> Iterator[str]:
        return iter(SUBCOMMANDS)

    def __len__(self) -> int:
        return len(SUBCOMMANDS)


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


use_flags_of(golfsolve.commands.values())
