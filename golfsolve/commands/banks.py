"""The commands `verify`, `info` and `daily` read a bank."""

from datetime import date
from typing import Any

import click

from golfsolve.bank.daily import rules_and_days
from golfsolve.commands.common import options, output
from golfsolve.commands.common.flags import with_flags
from golfsolve.commands.common.progress import progress_bar
from golfsolve.jobs.verify import job
from golfsolve.solver.model.errors import shown
from golfsolve.work.pools import default_jobs


def _jobs_or_all(jobs: int | None) -> int:
    return default_jobs() if jobs is None else jobs


@click.command(
    epilog=options.examples("verify golf-classic.jsonl", "verify golf-classic.jsonl --prove")
)
@click.argument("bank")
@options.prove
@click.option("--sample", type=int, metavar="N", help="Prove only this many deals, at random.")
@options.jobs
@options.as_json
def verify(bank: str, jobs: int | None, as_json: bool, **settings: Any) -> None:
    """Replay a whole bank with the independent checker."""
    with progress_bar() as progress:
        found = job.verify(bank, jobs=_jobs_or_all(jobs), progress=progress, **settings)
    if as_json:
        output.print_json(found.to_json())
        return
    print(f"{bank} is sound: {output.counted(found.count, 'deal')}, every solution replayed.")
    print(f"Rules: {found.rules.describe()}")
    if found.proven is not None:
        print(f"Proven: {output.counted(found.proven, 'deal')}, kept or left out.")
        if found.unproven:
            why = "too large for the prover"
            why += ", or played by another version of the expert" * ("expert" in found.recipe)
            print(f"Unproven: {output.counted(found.unproven, 'deal')}, {why}.")
        for sentence in found.not_claimed:
            print(f"Not claimed: {with_flags(sentence)}")


@click.command(epilog=options.examples("info golf-classic.jsonl --plot scores.png"))
@click.argument("bank")
@click.option("--plot", metavar="FILE", help="Draw the histogram (.png, .svg or .pdf).")
@options.force
@options.jobs
@options.as_json
def info(bank: str, jobs: int | None, as_json: bool, **settings: Any) -> None:
    """Show a bank's rules, size, best scores and tiers."""
    with progress_bar() as progress:
        found = job.info(bank, jobs=_jobs_or_all(jobs), progress=progress, **settings)
    if as_json:
        output.print_json(found.to_json())
        return
    recipe = found.recipe
    score = "score" if recipe.get("max_nodes") else "best score"
    least = f"{recipe['min_left']} to " if "min_left" in recipe else ""
    scores = f"{least}{recipe['max_left']}{'' if least else ' or less'}"
    rows = [
        ["Rules", found.rules.describe()],
        ["Deals", f"{found.count:,} with a {score} of {scores}"],
        ["Source", output.source_in_words(recipe["source"])],
        *output.spread_rows(found),
    ]
    if recipe["difficulty"]:
        rows.append(["Asked for", recipe["difficulty"]])
    if recipe.get("aim"):
        rows.append(["Aim", "a game counts as won at its deal's best score"])
    if recipe.get("player"):
        rows.append(["Graded by", f"the {recipe['player']} player"])
    for name, key in (("Grader", "graders"), ("Expert", "experts")):
        if used := recipe.get(key):
            versions = (f"version {each['version']} from line {each['from'] + 2}" for each in used)
            rows.append([name, ", ".join(versions)])
    print(f"{output.table(rows, text_columns=2)}\n\n{output.histogram(found.scores, score)}")
    if found.points:
        print(f"\n{output.percentiles(found.points)}")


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
    with progress_bar() as progress:
        rules, days = rules_and_days(bank, epoch, day, to, progress)
    if not as_json:
        print(f"Rules: {rules.describe()}")
    for each in days:
        deal = each.deal
        if as_json:
            output.print_json(each.to_json())
            continue
        name = deal.number if deal.id is None else shown(deal.id)
        best = deal.best_score
        score = f"score {deal.score}" if best is None else f"best score {best}"
        facts = ["" if name is None else f"deal {name}", score]
        facts.append("" if deal.best_points is None else f"{deal.best_points:,} points")
        facts.append(deal.grade.difficulty if deal.grade else "")
        facts.append("" if deal.fair_solution is None else "fair")
        print(f"{each.date}  {', '.join(filter(None, facts))}\n  {deal.cards}")
