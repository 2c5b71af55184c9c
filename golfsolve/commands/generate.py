"""`golfsolve generate`."""

from typing import Any

import click

import golfsolve
from golfsolve.commands import options, output
from golfsolve.jobs.generate import DEFAULT_COUNT, DEFAULT_GIVE_UP


@click.command(
    epilog=options.examples(
        "generate --variant golf --level classic --count 10000",
        "generate --variant tripeaks --difficulty easy --count 365 --out dailies.jsonl",
        "generate --from my-deals.csv --draw stuck",
    )
)
@options.with_rules
@click.option(
    "--count",
    type=int,
    metavar="N",
    help=f"Deals to keep. [default: {DEFAULT_COUNT}, or all that --from has]",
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
    "--give-up",
    type=int,
    default=DEFAULT_GIVE_UP,
    show_default=True,
    metavar="N",
    help="Stop after N deals in a row with none kept.",
)
@click.option("--grade", is_flag=True, help="Add each deal's difficulty.")
@click.option("--difficulty", metavar="TIER", help="Keep only easy, medium or hard deals.")
@options.source_options
@options.work_options
@options.as_json
def generate(rules: golfsolve.Rules, as_json: bool, **settings: Any) -> None:
    """Write a bank of winnable deals, each solved and checked.

    After an interruption, the same command goes on from where it was. A larger --count extends a
    finished bank.
    """
    with output.progress_bar() as progress:
        result = golfsolve.generate(rules, progress=progress, **settings)
    if as_json:
        output.print_json(result.to_json())
    else:
        print(_summary(result))
    if result.repeats:
        output.tell(f"Note: {output.counted(result.repeats, 'repeated deal')} banked only once.")
    if result.shortfall:
        raise golfsolve.GolfsolveError(f"{result.shortfall}; {result.bank.path} has those found")


def _summary(result: golfsolve.Generated) -> str:
    bank = result.bank
    earlier = bank.count - result.added
    kept = f"{bank.count:,} kept of {result.tried:,} tried, in {result.seconds:.1f} s"
    if earlier:
        kept += f"; the bank had {earlier:,} already" if result.added else "; the bank is unchanged"
    rows = [
        ["Rules", bank.rules.describe()],
        ["Deals", kept],
        ["Scores", output.scores_in_words(bank)],
        *([["Tiers", output.tiers_in_words(bank)]] if bank.tiers else []),
        ["Bank", str(bank.path)],
    ]
    return output.table(rows, text_columns=2)
