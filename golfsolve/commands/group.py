"""This module gathers the subcommands into the `golfsolve` command."""

import click

from golfsolve.commands.advise import advise
from golfsolve.commands.banks import daily, info, verify
from golfsolve.commands.bench import bench
from golfsolve.commands.export import export
from golfsolve.commands.flags import learn_flags
from golfsolve.commands.generate import generate
from golfsolve.commands.options import examples
from golfsolve.commands.rules import rules
from golfsolve.commands.solve import solve
from golfsolve.commands.winrate import winrate
from golfsolve.solver.model.version import VERSION


@click.group(
    commands=[generate, solve, advise, winrate, verify, info, export, daily, rules, bench],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    epilog=examples("generate --variant golf --level classic --count 10000", "solve --deal 11"),
)
@click.version_option(VERSION, message="golfsolve %(version)s")
def golfsolve() -> None:
    """Solve Golf solitaire and its relatives, and make banks of winnable deals."""


learn_flags(golfsolve)
