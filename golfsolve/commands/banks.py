"""The commands that read a bank: `verify`, `info` and `daily`."""

from datetime import date

import click

import golfsolve
from golfsolve.bank.bank_file import read_header
from golfsolve.commands import options, output


@click.command(epilog=options.examples("verify golf-classic.jsonl"))
@click.argument("bank")
@options.as_json
def verify(bank: str, as_json: bool) -> None:
    """Replay a whole bank with the independent checker."""
    found = golfsolve.verify(bank)
    if as_json:
        output.print_json(found.to_json())
    else:
        print(f"{bank} is sound: {output.counted(found.count, 'deal')}, every solution replayed.")
        print(f"Rules: {found.rules.describe()}")


@click.command(epilog=options.examples("info golf-classic.jsonl --plot scores.png"))
@click.argument("bank")
@click.option("--plot", metavar="FILE", help="Draw the histogram (.png, .svg or .pdf).")
@options.force
@options.as_json
def info(bank: str, plot: str | None, force: bool, as_json: bool) -> None:
    """Show a bank's rules, size, best scores and tiers."""
    found = golfsolve.info(bank, plot=plot, force=force)
    if as_json:
        output.print_json(found.to_json())
        return
    source = output.source_in_words(found.recipe["source"])
    rows = [
        ["Rules", found.rules.describe()],
        ["Deals", f"{found.count:,} with a best score of {found.recipe['max_left']} or less"],
        ["Source", source],
        ["Scores", output.scores_in_words(found)],
        *([["Tiers", output.tiers_in_words(found)]] if found.tiers else []),
    ]
    print(f"{output.table(rows, text_columns=2)}\n\n{output.histogram(found.scores)}")


@click.command(
    epilog=options.examples(
        "daily golf-classic.jsonl --epoch 2027-01-01 --date 2027-03-01 --to 2027-03-31"
    )
)
@click.argument("bank")
@options.date_option("--epoch", required=True, help="The day of the bank's first deal.")
@options.date_option("--date", "day", help="[default: today in UTC]")
@options.date_option("--to", help="Give each day from --date through this one.")
@options.as_json
def daily(bank: str, epoch: date, day: date | None, to: date | None, as_json: bool) -> None:
    """Give the deal of a day."""
    days = golfsolve.daily(bank, epoch, day, to)
    if not as_json:
        print(f"Rules: {read_header(bank).rules.describe()}")
    for each in days:
        deal = each.deal
        if as_json:
            output.print_json(each.to_json())
            continue
        name = deal.number if deal.id is None else deal.id
        facts = ["" if name is None else f"deal {name}", f"best score {deal.best_score}"]
        facts.append(deal.grade.difficulty if deal.grade else "")
        print(f"{each.date}  {', '.join(filter(None, facts))}\n  {deal.cards}")
