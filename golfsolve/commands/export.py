"""`golfsolve export`."""

import sys
from typing import Any

import click

import golfsolve
from golfsolve.bank.exports.formats import ExportFormat
from golfsolve.commands import options, output


@click.command(
    epilog=options.examples(
        "export golf-classic.jsonl --format js --epoch 2027-01-01 --out deals.js",
        "export golf-classic.jsonl --format html --out golf.html",
    )
)
@click.argument("bank")
@click.option(
    "--format",
    "chosen",
    metavar="NAME",
    help=f"{', '.join(ExportFormat)}. [default: as --out ends, or json]",
)
@click.option("--out", metavar="FILE", help="[default: standard output]")
@options.force
@options.date_option(
    "--epoch", help="The day of the first deal. Without it there are no daily deals."
)
@click.option("--solutions", is_flag=True, help="Add the solutions; html always has them.")
@options.as_json
def export(bank: str, chosen: str | None, out: str | None, as_json: bool, **settings: Any) -> None:
    """Verify a bank, and write it for a front end."""
    out = None if out == "-" else out
    if as_json and out is None:
        raise click.UsageError("--json needs --out, or the export itself would be printed too")
    result = golfsolve.export(bank, chosen, out=out or sys.stdout.buffer, **settings)
    if as_json:
        output.print_json(result.to_json())
        return
    if result.path:
        files = " and ".join(str(path) for path in (result.path, result.declarations) if path)
        output.tell(f"Wrote {output.counted(result.count, 'deal')} to {files}.")
    if result.last_day:
        output.tell(f"Daily deals start on {result.epoch}, and run out after {result.last_day}.")
