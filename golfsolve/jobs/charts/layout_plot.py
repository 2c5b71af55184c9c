"""This module draws a level for its designer, with each slot's number and what covers what."""

import os
from collections.abc import Sequence
from typing import TYPE_CHECKING

from golfsolve.jobs.charts import plots
from golfsolve.solver.model.rules.layout import Slot, buried_first, layers_of
from golfsolve.solver.model.rules.rule_set import Rules, fixed_cards, layout_in_words, short_name

if TYPE_CHECKING:
    from matplotlib.axes import Axes

CARD_SIDE = 1.86
"""A card is 2 by 2 half cards. It is drawn a little smaller, so that neighbours stand apart."""
INCHES_PER_UNIT = 0.42
UNCOVERED, COVERED, FACE_DOWN = "#d7f0d0", "#ffffff", "#c9d6f0"
ARROW = "#b3261e"


def plot_layout(rules: Rules, name: str | os.PathLike[str], force: bool) -> None:
    path, slots = plots.chart_path(name, force), rules.slots
    width, height = max(slot.x for slot in slots) + 2, max(slot.y for slot in slots) + 2
    size = max(8, INCHES_PER_UNIT * width + 1), max(4, 1.3 * INCHES_PER_UNIT * height + 2)
    figure, axes = plots.chart(f"{short_name(rules)}\n{layout_in_words(rules)}", size)
    _draw_cards(axes, rules)
    _draw_covers(axes, slots)
    axes.set(xlim=(-0.3, width + 0.3), ylim=(height + 0.3, -0.3), aspect=1.3)
    axes.set(xlabel="x, in half cards", ylabel="y")
    figure.legend(loc="outside lower center", ncols=4, frameon=False)
    plots.save(figure, path)


def _draw_cards(axes: "Axes", rules: Rules) -> None:
    from matplotlib.patches import Rectangle

    for colour, label in ((UNCOVERED, "uncovered"), (COVERED, "covered"), (FACE_DOWN, "face down")):
        axes.fill([], [], facecolor=colour, edgecolor="black", label=label)
    fixed, spots = fixed_cards(rules), _label_spots(rules.slots)
    for index in buried_first(rules.slots):
        slot = rules.slots[index]
        colour = FACE_DOWN if slot.face_down else COVERED if slot.covered_by else UNCOVERED
        # A little of what lies beneath shows through.
        outline = (slot.x, slot.y), CARD_SIDE, CARD_SIDE
        axes.add_patch(Rectangle(*outline, facecolor=colour, edgecolor="#555", alpha=0.8))
        label = f"{index} {fixed[index]}" if index in fixed else str(index)
        box = {"boxstyle": "round,pad=0.15", "facecolor": colour, "edgecolor": "#555"}
        axes.text(*spots[index], label, ha="center", va="center", size=9, bbox=box, zorder=4)


def _draw_covers(axes: "Axes", slots: Sequence[Slot]) -> None:
    spots = _label_spots(slots)
    arrow = {"arrowstyle": "-|>", "color": ARROW, "shrinkA": 7, "shrinkB": 7, "linewidth": 1}
    axes.plot([], [], color=ARROW, marker=">", label="covers")
    for index, slot in enumerate(slots):
        # A cover that lies on another of this slot's covers needs no arrow of its own.
        implied = {higher for cover in slot.covered_by for higher in slots[cover].covered_by}
        for cover in set(slot.covered_by) - implied:
            axes.annotate("", spots[index], spots[cover], arrowprops=arrow, zorder=3)


def _label_spots(slots: Sequence[Slot]) -> list[tuple[float, float]]:
    """Place each label near its card's top, and stagger those of cards that lie on one another."""
    layers, spots = layers_of(slots), []
    for slot, layer in zip(slots, layers, strict=True):
        beneath = sum(
            abs(other.x - slot.x) < 0.5 and abs(other.y - slot.y) < 0.5 and lower < layer
            for other, lower in zip(slots, layers, strict=True)
        )
        spots.append((slot.x + 0.55 + 0.8 * (beneath % 2), slot.y + 0.35 + 0.35 * beneath))
    return spots
