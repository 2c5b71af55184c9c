"""This module draws the chance of winning over a game, with a colour for each cause of change."""

from pathlib import Path

from golfsolve.jobs.charts.plots import chart, save
from golfsolve.jobs.review.results import Review
from golfsolve.solver.model.rules.rule_set import short_name


def plot_review(path: Path, review: Review) -> None:
    from matplotlib.ticker import MaxNLocator, PercentFormatter

    figure, axes = chart(f"A game of {short_name(review.game.rules)}")
    moves = dict(enumerate(review.moves, 1))
    chances = [each.best_chance for each in review.moves] + [review.end_chance]
    axes.step(range(len(chances)), chances, where="post", color="0.25", linewidth=1, clip_on=False)
    # A draw can be both a mistake and luck, so the two bars stand side by side.
    for label, colour, shift, changes in (
        ("mistake", "tab:red", -0.2, {n: -each.mistake for n, each in moves.items()}),
        ("good luck", "tab:blue", 0.2, {n: max(each.luck, 0) for n, each in moves.items()}),
        ("bad luck", "tab:orange", 0.2, {n: min(each.luck, 0) for n, each in moves.items()}),
    ):
        if numbers := [number for number, change in changes.items() if change]:
            places = [number + shift for number in numbers]
            heights = [abs(changes[number]) for number in numbers]
            bottoms = [moves[n].chance + min(changes[n], 0) * (shift > 0) for n in numbers]
            axes.bar(places, heights, 0.4, bottoms, color=colour, label=label, zorder=3)
    if lost := [number for number, each in moves.items() if each.winnable is False]:
        first = lost[0] if review.winnable is not False else 0
        axes.axvspan(
            first, len(moves) + 0.5, color="0.92", label="lost, even with every card known"
        )
    if axes.get_legend_handles_labels()[0]:
        figure.legend(loc="outside lower center", ncols=4, frameon=False)
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.set(xlabel="move", ylabel="chance of winning", xlim=(0, len(moves) + 0.5))
    axes.set_ylim(0, max(1.05 * max(chances), 0.01))
    save(figure, path)
