"""`golfsolve winrate`."""

from typing import Any

import click

import golfsolve
from golfsolve.commands import options, output
from golfsolve.jobs.winrate import DEFAULT_COUNT
from golfsolve.solver.model.pysol import GAMES
from golfsolve.solver.model.variants import every_built_in

ROW = "{:<13} {:<8} {:<6} {:>11} {:>9}  {}"


@click.command(
    epilog=options.examples(
        "winrate --level relaxed --count 100000",
        "winrate --precision 0.001 --checkpoint classic.json",
        "winrate --all --player planner",
    )
)
@options.rule_options
@click.option(
    "--count",
    type=int,
    metavar="N",
    help=f"Deals to try. [default: {DEFAULT_COUNT}, or all that --from has]",
)
@click.option(
    "--precision",
    type=float,
    metavar="P",
    help="Try enough deals for an interval of plus or minus P: 0.001 is a tenth of a point.",
)
@click.option(
    "--player",
    default="perfect",
    show_default=True,
    metavar="NAME",
    help="perfect, or planner or casual, who see no hidden card.",
)
@click.option("--all", "every_game", is_flag=True, help="Every variant, level and draw rule.")
@click.option("--scores", is_flag=True, help="Add the spread of best scores (slower).")
@options.max_nodes
@click.option("--checkpoint", metavar="FILE", help="Keep the counts here, and go on from them.")
@click.option("--plot", metavar="FILE", help="Draw the estimate converging (.png, .svg or .pdf).")
@options.force
@options.source_options
@options.work_options
@options.as_json
def winrate(
    variant: str | None,
    level: str | None,
    draw: str | None,
    rule_file: str | None,
    every_game: bool,
    as_json: bool,
    **settings: Any,
) -> None:
    """Estimate a win rate, with its 95% interval."""
    if not every_game:
        games = [options.chosen_rules(variant, level, draw, rule_file)]
    elif variant or level or rule_file or settings["deals_from"] or settings["plot"]:
        raise click.UsageError("--all cannot go with --variant, --level, --rules, --from or --plot")
    else:
        games = _every_game(draw, settings["shuffle"])
    for rules in games:
        with output.progress_bar() as progress:
            result = golfsolve.winrate(rules, progress=progress, **settings)
        if as_json:
            output.print_json(result.to_json())
        elif every_game:
            _print_row(result, with_heading=rules is games[0])
        else:
            _print_report(result)
        if result.scores is not None and not as_json:
            heading = "best score" if result.player == "perfect" else "score"
            print(f"\n{output.histogram(result.scores, heading)}\n")
        print(end="", flush=True)


def _every_game(draw: str | None, shuffle: str | None) -> list[golfsolve.Rules]:
    wanted = golfsolve.rules(draw=draw).draw
    return [
        rules
        for rules in every_built_in()
        if draw is None or rules.draw == wanted or not rules.stock
        if shuffle != "pysolfc" or rules.variant in GAMES
    ]


def _percent(share: float, result: golfsolve.WinRate) -> str:
    low, high = result.interval
    return f"{share:.{4 if high - low < 0.0002 else 3 if high - low < 0.002 else 2}%}"


def _rate_and_interval(result: golfsolve.WinRate) -> tuple[str, str]:
    if result.reason:
        return "0", "exactly"
    low, high = (_percent(end, result) for end in result.interval)
    return _percent(result.rate, result), f"{low} to {high}"


def _print_row(result: golfsolve.WinRate, with_heading: bool) -> None:
    if with_heading:
        print(f"The {result.player} player, on {output.source_in_words(result.source)}\n")
        print(ROW.format("variant", "level", "draw", "deals", "win rate", "95% interval"))
    rules = result.rules
    draw = rules.draw if rules.stock else "-"
    deals = f"{result.deals:,}"
    print(ROW.format(rules.variant, rules.level, draw, deals, *_rate_and_interval(result)))


def _print_report(result: golfsolve.WinRate) -> None:
    rate, interval = _rate_and_interval(result)
    counts = f"{result.wins:,} won, {result.losses:,} lost"
    counts += f", {result.unknown:,} unknown" if result.unknown else ""
    rows = [
        ["Rules", result.rules.describe()],
        ["Player", result.player],
        ["Deals", f"{result.deals:,} ({output.source_in_words(result.source)}): {counts}"],
        [
            "Win rate",
            f"exactly 0: {result.reason}" if result.reason else f"{rate} (95% interval {interval})",
        ],
    ]
    print(output.table(rows, text_columns=2))
