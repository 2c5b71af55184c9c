"""These are the features of the planner's linear evaluation function, all of them one-hot.

Each feature is a small grid of weights, and a position's value is the sum of the cells that it
picks. A card's *feeders* are the cards that it could be played on, its *followers* are those that
could be played on it, and its *depth* is the number of cards that must go before it.
Only the `wanted` cards are weighed, and the others count only as feeders.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from golfsolve.solver.compiled.bits import at
from golfsolve.solver.compiled.jit import inline
from golfsolve.solver.model.findings import Numbers


class Feature(NamedTuple):
    """A feature's grid begins at cell `start`. A count beyond an edge takes the edge's cell."""

    start: int
    rows: int
    columns: int


FEATURES: dict[str, Feature] = {}


def cell_count() -> int:
    return sum(feature.rows * feature.columns for feature in FEATURES.values())


def _feature(name: str, rows: int, columns: int) -> Feature:
    FEATURES[name] = Feature(cell_count(), rows, columns)
    return FEATURES[name]


# Names read "rows by columns". Each wanted card that can be seen picks a cell of these:
BURIED = _feature("depth by feeders", 5, 9)
IN_REACH = _feature("depth by uncovered feeders", 4, 5)
STACKED = _feature("depth by kind of cover", 5, 4)
TWINS = _feature("cards of its rank over it by feeders", 3, 8)
FED = _feature("tableau feeders by unseen feeders", 7, 6)
LEADS_ON = _feature("cards under it by followers", 5, 5)
# Each wanted card that is face down picks a cell of this:
HIDDEN = _feature("face down, by depth", 1, 8)
# Each wanted joker that can be seen picks a cell of this:
JOKERS = _feature("jokers, by depth and cards under it", 4, 4)
# Each rank picks a cell of these:
OPEN = _feature("uncovered cards by uncovered feeders", 4, 4)
USEFUL = _feature("unseen cards by followers", 5, 7)
NEXT_DRAW = _feature("unseen cards by prospects", 5, 6)
PAIR = _feature("cards of two neighbouring ranks by ways in", 7, 8)
SLACK = _feature("number of ranks by slack", 7, 8)
# The position as a whole picks a cell of these:
PLAYABLE = _feature("plays on or draws, by plays", 2, 5)
CARDS_LEFT = _feature("cards left", 12, 1)

Credit = tuple[NDArray[np.float64], float]
"""A credit is a gradient, and the amount to add to each of its cells that is picked."""


class Scales(NamedTuple):
    """A position is weighed on these: the weights, and the tuner's record of the cells picked."""

    weights: Numbers
    """Each cell of the features has a weight."""
    credit: Credit | None
    """Only the tuner gives this. With None, no code is compiled for it."""


@inline
def weight_of(scales: Scales, cell: int) -> int:
    _give_credit(scales.credit, cell)
    return at(scales.weights, cell)


@inline
def _give_credit(credit: Credit | None, cell: int) -> None:
    if credit is not None:
        gradient, amount = credit
        gradient[cell] += amount
