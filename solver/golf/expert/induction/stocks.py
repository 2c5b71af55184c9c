"""A perfect hash of the stocks that may be left, which lets SIMD work on 32 of them at once.

A stock's cell is the sum of its cards' strides, so a draw of rank `r` leads `strides[r]` cells
back from any stock, and neighbouring stocks lead to neighbouring cells. The strides are those of a
mixed-radix number with a digit for each rank's count, except that none is below the width of a
vector. No cell of a vector then depends on another cell of it.

The lowest digits would have strides below that width, so they get a whole `span` more. With one
ace, one two and two threes, and a width of 4, the span is 4:

    rank      A      2      3
    stride    1 + 4  2 + 4  4         A 2 3 is cell 15, and to draw its ace leads to cell 10.

A cell modulo the span still gives the lowest digits, so no two stocks share a cell.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from golfsolve.solver.compiled.simd16 import LANES
from golfsolve.solver.model.findings import Numbers

UNKNOWN_RANK = -1


class Stocks(NamedTuple):
    counts: Numbers
    """This counts by rank the cards that may be drawn."""
    ranks: Numbers
    """These are the ranks that may be drawn, by falling stride."""
    strides: Numbers
    weights: NDArray[np.uint8]
    """Each vector of cells has a vector for each of `ranks`, and then one with their sums.

    A weight counts the cards of that rank which may be drawn next. It is 0 in an unused cell.
    """
    row_length: int
    full_stock: int
    """This is the cell of the stock as it is now."""


def count_stocks(unseen: Numbers, order: Sequence[int]) -> int:
    return math.prod((_with_known_cards(unseen, order) + 1).tolist())


def index_stocks(unseen: Numbers, order: Sequence[int]) -> Stocks:
    """Give a cell to each stock that draws can leave.

    `order` has the rank of each stock card, or UNKNOWN_RANK. `unseen` counts by rank the cards that
    an unknown one may be. Those that stay out of play are never drawn, and remain in every cell.
    """
    counts = _with_known_cards(unseen, order)
    ranks = np.flatnonzero(counts)
    strides = _strides(counts[ranks].tolist())
    radixes = (counts[ranks] + 1).tolist()
    stocks = np.indices(radixes, np.int64).reshape(len(ranks), math.prod(radixes))
    cells, full_stock = strides @ stocks, int(strides @ counts[ranks])
    weights = np.zeros((len(ranks) + 1, (full_stock // LANES + 1) * LANES), np.uint8)
    weights[:-1, cells] = _next_draws(stocks, ranks, order)
    weights[-1] = np.maximum(weights.sum(axis=0), 1)
    # The nearest cells were stored last, and reading them last gives those stores time to finish.
    falling = np.argsort(-strides)
    by_vector = weights[[*falling, -1]].reshape(len(weights), -1, LANES).swapaxes(0, 1)
    return Stocks(
        counts, ranks[falling], strides[falling], by_vector.ravel(), weights.shape[1], full_stock
    )


def _with_known_cards(unseen: Numbers, order: Sequence[int]) -> Numbers:
    known = np.array([rank for rank in order if rank != UNKNOWN_RANK], np.int64)
    return np.bincount(known, minlength=len(unseen)) + unseen * (UNKNOWN_RANK in order)


def _strides(counts: list[int]) -> Numbers:
    lowest: list[int] = []
    span = 1
    while span < LANES and len(lowest) < len(counts):
        lowest.append(span)
        span *= counts[len(lowest) - 1] + 1
    span = max(span, LANES)
    strides = [stride + span for stride in lowest]
    for count in counts[len(lowest) :]:
        strides.append(span)
        span *= count + 1
    return np.array(strides, np.int64)


def _next_draws(stocks: Numbers, ranks: Numbers, order: Sequence[int]) -> Numbers:
    """Count, for each rank and each stock, the cards that the next draw may bring."""
    is_at = ranks[:, None] == np.array([*order, UNKNOWN_RANK])
    known_from = np.cumsum(is_at[:, ::-1], axis=1)[:, ::-1]
    is_unknown = np.array([*(rank == UNKNOWN_RANK for rank in order), False])
    sizes = stocks.sum(axis=0)
    drawn = np.minimum(sizes.max() - sizes, len(order))
    unknown_draws = np.maximum(stocks - known_from[:, drawn], 0) * is_unknown[drawn]
    draws: Numbers = unknown_draws + is_at[:, drawn] * (stocks > 0)
    return draws
