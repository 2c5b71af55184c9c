"""`golfsolve export` writes banks in a format for a front end."""

import sys
from contextlib import nullcontext
from typing import Any

import click

import golfsolve
from golfsolve.bank.exports.formats import ExportFormat
from golfsolve.commands.common import options, output
from golfsolve.commands.common.progress import progress_bar


@click.command(
    epilog=options.examples(
        "export golf-classic.jsonl --format js --epoch 2027-01-01 --out deals.js",
        "export golf.jsonl pyramid.jsonl --epoch 2027-01-01 --to 2027-01-31 --out index.html",
    )
)
@click.argument("banks", metavar="BANK...", nargs=-1, required=True)
@click.option(
    "--format",
    metavar="NAME",
    help=f"{', '.join(ExportFormat)}. [default: as --out ends, or json]",
)
@click.option("--out", metavar="FILE", help="[default: standard output]")
@options.force
@options.date_option(
    "--epoch", help="The day of the first deal. Without it there are no daily deals."
)
@options.date_option("--to", help="Leave out all days after this one.")
@click.option("--solutions", is_flag=True, help="Add the solutions; html always has them.")
@click.option("--bom", is_flag=True, help="Mark a csv as UTF-8, for Excel on Windows.")
@options.as_json
def export(banks: tuple[str, ...], out: str | None, as_json: bool, **settings: Any) -> None:
    """Verify a bank, and write it for a front end. A page can hold several."""
    out = None if out == "-" else out
    if as_json and out is None:
        raise click.UsageError("--json needs --out, or the export itself would be printed too")
    # On a terminal, a bar would be left in the midst of the export.
    with progress_bar() if out or not sys.stdout.isatty() else nullcontext() as progress:
        result = golfsolve.export(
            banks, out=out or sys.stdout.buffer, progress=progress, **settings
        )
    if as_json:
        output.print_json(result.to_json())
        return
    if result.path:
        files = " and ".join(str(path) for path in (result.path, result.declarations) if path)
        output.tell(f"Wrote {output.counted(result.count, 'deal')} to {files}.")
    if result.bank_last_day:
        output.tell(
            f"Daily deals start on {result.epoch}, and run out after {result.bank_last_day}."
        )
    if settings["to"]:
        output.tell(f"The days after {settings['to']} are left out.")
