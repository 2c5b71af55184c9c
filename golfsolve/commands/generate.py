"""`golfsolve generate` writes a bank, and prints its summary."""

from typing import Any

import click

from golfsolve.commands.common import options, output
from golfsolve.commands.common.flags import with_flags
from golfsolve.commands.common.progress import progress_bar
from golfsolve.jobs.generate import job
from golfsolve.solver.model.errors import GolfsolveError
from golfsolve.solver.model.rules.rule_set import Rules


@click.command(
    epilog=options.examples(
        "generate --variant golf --level classic --count 10000",
        "generate --fair --count 365 --out fair.jsonl",
        "generate --variant tripeaks --difficulty easy --count 365 --out dailies.jsonl",
        "generate --secret site.key --difficulty easy,easy,medium,medium,medium,hard,any",
        "generate --from my-deals.csv --draw stuck",
    )
)
@options.with_rules
@click.option(
    "--count",
    type=int,
    metavar="N",
    help=f"Deals to keep. [default: {job.DEFAULT_COUNT}, or all that --from has]",
)
@click.option("--out", metavar="FILE", help="[default: VARIANT-LEVEL.jsonl]")
@options.force
@click.option(
    "--max-left",
    type=int,
    default=0,
    metavar="N",
    help="Keep deals whose best score is at most N: -1 is under par. [default: 0, winnable]",
)
@click.option(
    "--min-left", type=int, metavar="N", help="Keep deals whose best score is at least N."
)
@click.option(
    "--fair", is_flag=True, help="Keep deals that are won by playing the odds, with no peeking."
)
@click.option(
    "--give-up",
    type=int,
    default=job.DEFAULT_GIVE_UP,
    show_default=True,
    metavar="N",
    help="Stop after N deals in a row with none kept.",
)
@click.option("--grade", is_flag=True, help="Add each deal's difficulty.")
@click.option(
    "--difficulty",
    metavar="TIER",
    help="Keep only easy, medium or hard deals, or a range of win chances such as 0.4-0.7. "
    "A list with commas repeats, and may have any.",
)
@click.option(
    "--aim", metavar="AIM", help="Grade by win, or by best: reaching the deal's best score."
)
@click.option(
    "--player", metavar="NAME", help="Grade by this player: planner or casual. [default: planner]"
)
@click.option(
    "--max-nodes",
    type=int,
    metavar="N",
    help="For large layouts: pass over a deal with no line found in this many positions.",
)
@options.source_options
@click.option("--secret", metavar="FILE", help="Shuffle by this key, which is made on first use.")
@options.work_options
@options.as_json
def generate(rules: Rules, as_json: bool, **settings: Any) -> None:
    """Write a bank of winnable deals, each solved and checked.

    After an interruption, the same command goes on from where it was. A larger --count extends a
    finished bank.
    """
    with progress_bar() as progress:
        result = job.generate(rules, progress=progress, **settings)
    if as_json:
        shortfall = result.shortfall and with_flags(result.shortfall)
        output.print_json(result.to_json() | {"shortfall": shortfall})
    else:
        print(_summary(result))
    if result.repeats:
        output.tell(f"Note: {output.counted(result.repeats, 'repeated deal')} banked only once.")
    if result.shortfall:
        raise GolfsolveError(f"{result.shortfall}; {result.bank.path} has those found")


def _summary(result: job.Generated) -> str:
    bank = result.bank
    earlier = bank.count - result.added
    kept = f"{bank.count:,} kept of {result.tried:,} tried, in {result.seconds:.1f} s"
    if earlier:
        kept += f"; the bank had {earlier:,} already" if result.added else "; the bank is unchanged"
    if bank.recipe.get("max_nodes"):
        kept += f"; {result.unsettled:,} passed over unsettled in this run"
    rows = [
        ["Rules", bank.rules.describe()],
        ["Deals", kept],
        *output.spread_rows(bank),
        ["Bank", str(bank.path)],
    ]
    return output.table(rows, text_columns=2)
