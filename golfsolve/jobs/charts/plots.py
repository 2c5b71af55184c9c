"""This module draws scores and win rates. It imports matplotlib only when a chart is drawn."""

import os
from collections.abc import Mapping, Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from golfsolve.bank.files import new_output_path, replacing
from golfsolve.solver.model.errors import InputError, missing_extra
from golfsolve.solver.model.rules.rule_set import Rules, short_name

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

SUFFIXES = (".png", ".svg", ".pdf")
Estimate = tuple[int, float, float, float]
"""An estimate is a count of deals or stock cards, the win rate, and its interval's two ends."""


def chart_path(name: str | os.PathLike[str], force: bool) -> Path:
    """Refuse, before any work, a chart that could not be drawn."""
    if Path(name).suffix.lower() not in SUFFIXES:
        raise InputError(f"cannot draw {name}: its name must end in {', '.join(SUFFIXES)}")
    if find_spec("matplotlib") is None:
        raise missing_extra("`plot`", "plot")
    return new_output_path(name, force)


def plot_scores(path: Path, rules: Rules, scores: Mapping[int, int]) -> None:
    from matplotlib.ticker import MaxNLocator

    figure, axes = chart(f"{sum(scores.values()):,} deals of {short_name(rules)}")
    axes.bar(list(scores), list(scores.values()))
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    axes.set(xlabel="best score (lower is better; par is 0)", ylabel="deals")
    save(figure, path)


def plot_convergence(path: Path, title: str, estimates: Sequence[Estimate]) -> None:
    figure, axes = _rates(title, estimates, marker="")
    axes.set(xscale="log", xlabel="deals")
    save(figure, path)


def plot_stock_curve(path: Path, title: str, estimates: Sequence[Estimate]) -> None:
    from matplotlib.ticker import MaxNLocator

    figure, axes = _rates(title, estimates, marker="o")
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    axes.set(xlabel="cards in the stock")
    axes.grid(alpha=0.3)
    save(figure, path)


def _rates(title: str, estimates: Sequence[Estimate], marker: str) -> tuple["Figure", "Axes"]:
    from matplotlib.ticker import PercentFormatter

    figure, axes = chart(title)
    counts, rates, lows, highs = zip(*estimates, strict=True)
    axes.plot(counts, rates, marker=marker)
    axes.fill_between(counts, lows, highs, alpha=0.2, linewidth=0)
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.set(ylabel="win rate, with its 95% interval")
    return figure, axes


def chart(title: str, size: tuple[float, float] = (9, 5)) -> tuple["Figure", "Axes"]:
    from matplotlib.figure import Figure

    figure = Figure(figsize=size, layout="constrained")
    axes = figure.subplots()
    axes.set_title(title, parse_math=False)  # A `$` in the user's name is a dollar sign.
    return figure, axes


def save(figure: "Figure", path: Path) -> None:
    with replacing(path) as file:
        figure.savefig(file, format=path.suffix[1:].lower())
