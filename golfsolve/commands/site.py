"""`golfsolve site` brings a daily site up to date, or writes a site file to start from."""

from datetime import date

import click

import golfsolve
from golfsolve.commands.common import options, output
from golfsolve.commands.common.progress import progress_bar
from golfsolve.jobs.site.job import today_in_utc
from golfsolve.jobs.site.starter import write_starter


@click.command(
    epilog=options.examples(
        "site --new daily/site.toml", "site daily/site.toml", "site daily/site.toml --json"
    )
)
@click.argument("file")
@click.option("--new", is_flag=True, help="Write FILE, with four games to start from.")
@options.date_option(
    "--date", "day", help="The last day to publish; with --new, the first. [default: today in UTC]"
)
@click.option(
    "--force",
    is_flag=True,
    help="Replace a file that is in the way, or go on after the key or the days were lost.",
)
@options.as_json
def site(file: str, new: bool, day: date | None, force: bool, as_json: bool) -> None:
    """Bring a daily site up to today, and write its page.

    The key and the published days are kept in a folder beside FILE. A published day never changes,
    unless FILE withdraws it.
    """
    if new:
        if as_json:
            raise click.UsageError("--json lists a site's days, so it cannot go with --new")
        write_starter(file, day or today_in_utc(), force)
        output.tell(f"Wrote {file}. Edit it if you like, and then run: golfsolve site {file}")
        return
    with progress_bar() as progress:
        published = golfsolve.site(file, day, force=force, progress=progress)
    if as_json:
        for line in published.to_json():
            output.print_json(line)
        return
    rows = [[game, _days_in_words(days)] for game, days in published.days.items()]
    print(output.table(rows, text_columns=2))
    print(f"Wrote {published.page}, with {output.counted(published.added, 'new deal')}.")


def _days_in_words(days: list[golfsolve.DailyDeal]) -> str:
    if not days:
        return "practice deals, until its first day"
    return f"{output.counted(len(days), 'day')}, up to {days[-1].date}"
