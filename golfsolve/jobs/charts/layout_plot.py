"""This module draws a level for its designer, with its slots, covers and special cards."""

import cmath
import math
import os
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from golfsolve.jobs.charts import plots
from golfsolve.solver.model.rules.layout import Slot, drawing_order, layers_of
from golfsolve.solver.model.rules.placing import CARD_SHAPE
from golfsolve.solver.model.rules.rule_set import Rules, fixed_cards, layout_in_words, short_name
from golfsolve.solver.model.rules.special_cards import special_cards_in_words

if TYPE_CHECKING:
    from matplotlib.axes import Axes

CARD_SIDE = 1.86
"""A card is 2 by 2 half cards. It is drawn a little smaller, so that neighbours stand apart."""
INCHES_PER_UNIT = 0.42
UNCOVERED, COVERED, FACE_DOWN = "#d7f0d0", "#ffffff", "#c9d6f0"
PLUS, GOAL, COVER, LOCK = "#e6d3f5", "#c98a00", "#b3261e", "#1f4fbf"


def plot_layout(rules: Rules, name: str | os.PathLike[str], force: bool) -> None:
    path, slots = plots.chart_path(name, force), rules.slots
    xs, ys = zip(*(corner for slot in slots for corner in _corners(slot)), strict=True)
    width, height = max(xs) - min(xs), CARD_SHAPE * (max(ys) - min(ys))
    # A narrow layout is stretched across the figure, and then needs more height too.
    scale = min(max(7.5 / width, INCHES_PER_UNIT), 1.5 * INCHES_PER_UNIT)
    size = max(8, scale * width + 0.5), max(4, scale * height + 2.4)
    special = ", ".join(special_cards_in_words(slots, rules.goal, rules.wilds))
    title = "\n".join(filter(None, [short_name(rules), layout_in_words(rules), special]))
    figure, axes = plots.chart(title, size)
    _draw_cards(axes, rules)
    _draw_arrows(axes, slots)
    axes.set(xlim=(min(xs) - 0.3, max(xs) + 0.3), ylim=(max(ys) + 0.3, min(ys) - 0.3))
    axes.set(xlabel="x, in half cards", ylabel="y", aspect=CARD_SHAPE)
    figure.legend(loc="outside lower center", ncols=4, frameon=False)
    plots.save(figure, path)


def _on_card(slot: Slot, right: float, down: float) -> tuple[float, float]:
    """Return where a point lies that is this far from the card's centre before its rotation."""
    turned = complex(right, down * CARD_SHAPE) * cmath.rect(1, math.radians(slot.rotation))
    return slot.x + 1 + turned.real, slot.y + 1 + turned.imag / CARD_SHAPE


def _corners(slot: Slot) -> list[tuple[float, float]]:
    half = CARD_SIDE / 2
    return [_on_card(slot, x * half, y * half) for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1))]


def _draw_cards(axes: "Axes", rules: Rules) -> None:
    kinds = [(UNCOVERED, "uncovered"), (COVERED, "covered"), (FACE_DOWN, "face down")]
    kinds += [(PLUS, "adds to the stock")] * any(slot.plus for slot in rules.slots)
    for colour, label in kinds:
        axes.fill([], [], facecolor=colour, edgecolor="black", label=label)
    if any(slot.goal for slot in rules.slots):
        axes.fill(
            [], [], facecolor="none", edgecolor=GOAL, linewidth=3, label="\N{BLACK STAR} goal"
        )
    fixed, spots = fixed_cards(rules), _label_spots(rules.slots)
    for index in drawing_order(rules.slots):
        slot = rules.slots[index]
        colour = FACE_DOWN if slot.face_down else COVERED if slot.covered_by else UNCOVERED
        edge, width = (GOAL, 3) if slot.goal else ("#555", 1)
        look: dict[str, Any] = {"facecolor": PLUS if slot.plus else colour, "edgecolor": edge}
        # A little of what lies beneath shows through.
        axes.fill(*zip(*_corners(slot), strict=True), **look, linewidth=width, alpha=0.8)
        marks = [fixed.get(index), slot.plus and f"+{slot.plus}", slot.goal and "\N{BLACK STAR}"]
        label = " ".join(str(mark) for mark in [str(index), *marks] if mark)
        box = {"boxstyle": "round,pad=0.15", **look}
        axes.text(*spots[index], label, ha="center", va="center", size=9, bbox=box, zorder=4)


def _draw_arrows(axes: "Axes", slots: Sequence[Slot]) -> None:
    spots = _label_spots(slots)
    covers = {"arrowstyle": "-|>", "color": COVER, "shrinkA": 7, "shrinkB": 7, "linewidth": 1}
    locks = covers | {"color": LOCK, "linestyle": "--", "connectionstyle": "arc3,rad=0.25"}
    axes.plot([], [], color=COVER, marker=">", label="covers")
    if any(slot.locked_by for slot in slots):
        axes.plot([], [], color=LOCK, marker=">", linestyle="--", label="locks")
    for index, slot in enumerate(slots):
        # A cover that lies on another of this slot's covers needs no arrow of its own.
        implied = {higher for cover in slot.covered_by for higher in slots[cover].covered_by}
        for others, arrow in ((set(slot.covered_by) - implied, covers), (slot.locked_by, locks)):
            for other in others:
                axes.annotate("", spots[index], spots[other], arrowprops=arrow, zorder=3)


def _label_spots(slots: Sequence[Slot]) -> list[tuple[float, float]]:
    """Place each label near its card's top, and stagger those of cards that lie on one another."""
    layers, spots = layers_of(slots), []
    for slot, layer in zip(slots, layers, strict=True):
        beneath = sum(
            abs(other.x - slot.x) < 0.5 and abs(other.y - slot.y) < 0.5 and lower < layer
            for other, lower in zip(slots, layers, strict=True)
        )
        spots.append(_on_card(slot, 0.8 * (beneath % 2) - 0.4, 0.35 * beneath - 0.6))
    return spots
