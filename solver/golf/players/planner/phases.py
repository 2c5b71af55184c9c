"""The evaluation is tapered: the stock's size blends the late weights with the early ones."""

from functools import lru_cache

import numpy as np

from golfsolve.solver.golf.players.planner.features import FEATURES, cell_count
from golfsolve.solver.golf.players.planner.styles import Style
from golfsolve.solver.golf.players.planner.weights import WEIGHTS
from golfsolve.solver.model.findings import Numbers

FULL_STOCK = 16
"""The early weights hold from this many stock cards up, and the late weights at none."""


def phase_shares(stock: int) -> Numbers:
    """Split FULL_STOCK between the late and the early weights, for each size of the stock."""
    early = np.minimum(np.arange(stock + 1), FULL_STOCK)
    return np.stack([FULL_STOCK - early, early], axis=1)


def blend(late_and_early: Numbers, stock: int) -> Numbers:
    """Return a row of weights for each size of the stock."""
    return (phase_shares(stock) @ late_and_early + FULL_STOCK // 2) // FULL_STOCK


@lru_cache(maxsize=32)
def weights_for(style: Style, stock: int) -> Numbers:
    """A feature that a style lacks has zero weights."""
    late_and_early = np.zeros((2, cell_count()), np.int64)
    for name, grid in WEIGHTS[style].items():
        start, rows, columns = FEATURES[name]
        cells = np.array(grid.replace("|", " ").split(), np.int64).reshape(rows, 2, columns)
        late_and_early[:, start : start + rows * columns] = cells.swapaxes(0, 1).reshape(2, -1)
    return blend(late_and_early, stock)
