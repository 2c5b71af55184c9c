"""`golfsolve winrate` prints one win rate, or a row for each game or stock size."""

from collections.abc import Iterator
from itertools import chain
from typing import Any

import click

from golfsolve.commands.common import options, output
from golfsolve.commands.common.progress import progress_bar
from golfsolve.jobs.winrate import job
from golfsolve.jobs.winrate.stock_curve import stock_curve
from golfsolve.solver.model.cards import MOST_CARDS
from golfsolve.solver.model.deals.numbering import Shuffle
from golfsolve.solver.model.deals.pysol import GAMES
from golfsolve.solver.model.errors import one_of, shown
from golfsolve.solver.model.rules import variants
from golfsolve.solver.model.rules.rule_set import Rules

ROW = "{:<13} {:<8} {:<6} {:>11} {:>9}  {}"


def _parse_stocks(_context: click.Context, _option: click.Parameter, text: str | None) -> Any:
    if text is None:
        return None
    ranges = options.parse_ranges(text, "a number of cards")
    if max(each[-1] for each in ranges) > MOST_CARDS:
        raise click.BadParameter(f"no deck has more than {MOST_CARDS} cards")
    return int(text) if text.strip().isdigit() else sorted(set(chain(*ranges)))


@click.command(
    epilog=options.examples(
        "winrate --level relaxed --count 100000",
        "winrate --precision 0.001 --checkpoint classic.json",
        "winrate --variant tripeaks --stock 12-23 --player planner --plot curve.png",
        "winrate --all --player planner",
    )
)
@options.rule_options(
    stock=click.option(
        "--stock",
        metavar="N|A-B",
        callback=_parse_stocks,
        help="Cards in the stock. A range gives a row for each size.",
    )
)
@click.option(
    "--count",
    type=int,
    metavar="N",
    help=f"Deals to try. [default: {job.DEFAULT_COUNT}, or all that --from has]",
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
    help="perfect, or expert, planner or casual, who see no hidden card.",
)
@click.option("--all", "every_game", is_flag=True, help="Every variant, level and draw rule.")
@click.option("--scores", is_flag=True, help="Add the spread of best scores (slower).")
@options.max_nodes
@click.option("--checkpoint", metavar="FILE", help="Keep the counts here, and go on from them.")
@click.option(
    "--plot", metavar="FILE", help="Draw the estimate converging, or the curve over --stock A-B."
)
@options.force
@options.source_options
@options.work_options
@options.as_json
def winrate(choices: dict[str, Any], every_game: bool, as_json: bool, **settings: Any) -> None:
    """Estimate a win rate, with its 95% interval."""
    stocks = choices["stock"] if isinstance(choices.get("stock"), list) else None
    results: Iterator[job.WinRate]
    with progress_bar() as progress:
        settings["progress"] = progress
        if every_game:
            results = (job.winrate(each, **settings) for each in _games(choices, settings))
        elif stocks:
            rules = options.chosen_rules(choices | {"stock": stocks[-1]})
            results = stock_curve(rules, stocks, **settings)
        else:
            results = iter([job.winrate(options.chosen_rules(choices), **settings)])
        for index, result in enumerate(results):
            output.wipe_progress_bar()
            if as_json:
                output.print_json(result.to_json())
            elif every_game or stocks:
                _print_row(result, by_stock=bool(stocks), with_heading=index == 0)
            else:
                _print_report(result)
            if result.scores is not None and not as_json:
                heading = "best score" if result.player == "perfect" else "score"
                print(f"\n{output.histogram(result.scores, heading)}\n")
            print(end="", flush=True)


def _games(choices: dict[str, Any], settings: dict[str, Any]) -> list[Rules]:
    if choices.keys() - {"draw"} or settings["deals_from"] or settings["plot"]:
        raise click.UsageError("--all cannot go with --from, --plot or any rule option but --draw")
    wanted = variants.rules(**choices).draw
    from_pysol = one_of(Shuffle, settings["shuffle"] or "mulberry32", "shuffle") is Shuffle.PYSOLFC
    return [
        rules
        for rules in variants.every_built_in()
        if not choices or rules.draw == wanted or not rules.stock
        if not from_pysol or rules.variant in GAMES
    ]


def _percent(share: float, result: job.WinRate) -> str:
    """Format a share with enough decimals to tell the ends of the result's interval apart."""
    low, high = result.interval
    return f"{share:.{4 if high - low < 0.0002 else 3 if high - low < 0.002 else 2}%}"


def _rate_and_interval(result: job.WinRate) -> tuple[str, str]:
    if result.reason:
        return "0", "exactly"
    low, high = (_percent(end, result) for end in result.interval)
    return _percent(result.rate, result), f"{low} to {high}"


def _print_row(result: job.WinRate, by_stock: bool, with_heading: bool) -> None:
    rules = result.rules
    if with_heading:
        print(f"The {result.player} player, on {output.source_in_words(result.source)}\n")
        varied = "stock" if by_stock else "draw"
        print(ROW.format("variant", "level", varied, "deals", "win rate", "95% interval"))
    setting = rules.stock if by_stock else rules.draw if rules.stock else "-"
    deals = f"{result.deals:,}"
    name = shown(rules.variant)
    print(ROW.format(name, rules.level, setting, deals, *_rate_and_interval(result)))


def _print_report(result: job.WinRate) -> None:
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
