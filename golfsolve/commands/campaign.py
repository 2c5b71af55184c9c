"""`golfsolve campaign` fits a game's levels to their win rates, and writes them as a pack."""

from typing import Any

import click

import golfsolve
from golfsolve.commands.common import options, output
from golfsolve.commands.common.progress import progress_bar
from golfsolve.solver.model.errors import shown


@click.command(
    epilog=options.examples(
        "campaign examples/campaign/campaign.toml --out pack.json",
        "campaign examples/campaign/campaign.toml --plot curve.png",
    )
)
@click.argument("file")
@click.option("--out", default="pack.json", metavar="FILE", show_default=True, help="The pack.")
@click.option("--plot", metavar="FILE", help="Draw the curve, as .png, .svg or .pdf.")
@options.jobs
@options.force
@options.as_json
def campaign(file: str, out: str, as_json: bool, **settings: Any) -> int:
    """Choose each level's stock and deals for the win rate that FILE asks, and write a pack.

    Finished levels are saved beside the pack. So a stopped run goes on, and after an edit only the
    levels that changed are worked out again.
    """
    with progress_bar() as progress:
        levels = golfsolve.campaign(file, out, progress=progress, **settings)
    numbered = list(enumerate(levels, 1))
    if as_json:
        for number, level in numbered:
            output.print_json(_summary(number, level))
    else:
        heading = ["level", "name", "target", "win rate", "stock", "near misses", "deals", ""]
        print(output.table([heading, *(_row(*each) for each in numbered)], text_columns=2))
        new = sum(level.is_new for level in levels)
        print(f"Wrote {out}: {output.counted(len(levels), 'level')}, {new:,} worked out now.")
    for number, level in numbered:
        if level.shortfall:
            output.tell(f"Level {number} cannot reach its target: {level.shortfall}.")
    return int(any(level.shortfall for level in levels))


def _summary(number: int, level: golfsolve.CampaignLevel) -> dict[str, Any]:
    fields = level.to_json()
    del fields["drawing_order"], fields["deals"]
    counts = {"level": number, "stock": level.rules.stock, "count": len(level.deals)}
    return counts | fields | {"is_new": level.is_new}


def _row(number: int, level: golfsolve.CampaignLevel) -> list[str]:
    target, win_rate, near_miss = (
        "-" if share is None else output.percent(share)
        for share in (level.target, level.win_rate, level.near_miss)
    )
    figures = [target, win_rate, str(level.rules.stock), near_miss, f"{len(level.deals):,}"]
    return [str(number), shown(level.rules.variant), *figures, "missed" if level.shortfall else ""]
