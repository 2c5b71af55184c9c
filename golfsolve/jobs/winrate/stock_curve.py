"""The win rate for each size of the stock, from which a designer picks one."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from golfsolve.bank.files import is_same_path
from golfsolve.jobs.charts import plots
from golfsolve.jobs.winrate.job import WinRate, winrate
from golfsolve.solver.model.errors import InputError
from golfsolve.solver.model.rules.rule_set import Rules, short_name
from golfsolve.sources.listed import can_be_read_twice


def stock_curve(
    rules: Rules,
    stocks: Sequence[int],
    *,
    plot: str | os.PathLike[str] | None = None,
    force: bool = False,
    **settings: Any,
) -> Iterator[WinRate]:
    """Run `winrate` on the same deals for each stock, and draw the chart after the last."""
    games = [replace(rules, stock=stock) for stock in stocks]
    if settings.get("deals_from") and not can_be_read_twice(settings["deals_from"]):
        raise InputError("each stock size reads the deals again, so `deals_from` must be a file")
    chart = None if plot is None else plots.chart_path(plot, force)
    if chart and settings.get("checkpoint") and is_same_path(chart, settings["checkpoint"]):
        raise InputError("the chart and the checkpoint need different names")
    estimates = []
    for game in games:
        result = winrate(game, **settings)
        estimates.append((game.stock, result.rate, *result.interval))
        yield result
    if chart is not None:
        title = f"{short_name(games[-1])}: {result.player} player"
        plots.plot_stock_curve(chart, title, estimates)
