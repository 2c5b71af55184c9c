"""This module draws a campaign's curve."""

from collections.abc import Sequence
from pathlib import Path

from golfsolve.jobs.campaign.levels import TOLERANCE
from golfsolve.jobs.campaign.pack import CampaignLevel
from golfsolve.jobs.charts.plots import chart, save


def plot_campaign(path: Path, title: str, levels: Sequence[CampaignLevel]) -> None:
    from matplotlib.ticker import MaxNLocator, PercentFormatter

    figure, axes = chart(title)
    numbered = list(enumerate(levels, 1))
    numbers, targets = [number for number, _ in numbered], [level.target for level in levels]
    lows, band = [target - TOLERANCE for target in targets], "target, within 3 points"
    axes.bar(numbers, 2 * TOLERANCE, bottom=lows, color="C2", alpha=0.3, label=band)
    deals = [(number, deal["win_chance"]) for number, level in numbered for deal in level.deals]
    if deals:
        axes.plot(*zip(*deals, strict=True), ".", color="grey", alpha=0.3, label="a deal")
    rates = [float("nan") if level.win_rate is None else level.win_rate for level in levels]
    axes.plot(numbers, rates, marker="o", label="win rate")
    if missed := [(number, level.win_rate or 0) for number, level in numbered if level.shortfall]:
        axes.plot(*zip(*missed, strict=True), "X", color="C3", markersize=11, label="falls short")
    axes.xaxis.set_major_locator(MaxNLocator(nbins=20, integer=True, min_n_ticks=1))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.set(xlabel="level", ylabel="games won", xlim=(0.4, len(levels) + 0.6), ylim=(-0.03, 1.03))
    axes.grid(axis="y", alpha=0.3)
    figure.legend(loc="outside lower center", ncols=4, frameon=False)
    save(figure, path)
