"""The kernel of backward induction, which visits each tableau once, after all that it leads to.

A tableau hands each of its parents the row of `on_top` for the card that the parent plays. A row is
freed as soon as its last parent has read it, so only the graph's frontier takes memory.

The maxima are exact, and each mean is rounded up. So a chance is 0 only where no game can be won,
and is too high by less than 1 in 65,535 for each card in the stock.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from golfsolve.solver.compiled.bits import at, lowest_bit, without_lowest
from golfsolve.solver.compiled.jit import inline, kernel
from golfsolve.solver.compiled.kernel_query import read_afresh
from golfsolve.solver.compiled.simd import any_less, larger
from golfsolve.solver.compiled.simd16 import LANES, divide_up, high_bytes, load_at, store_at
from golfsolve.solver.golf.expert.induction.graph import CLEARED, Fits, Graph, may_draw_on, plays_of
from golfsolve.solver.golf.expert.induction.probes import Probes, copy_to_probe
from golfsolve.solver.golf.expert.induction.rows import (
    LOST,
    WON,
    Pool,
    allocate,
    free_rows,
    merge,
    release,
    retain,
)
from golfsolve.solver.golf.expert.induction.stocks import Stocks
from golfsolve.solver.golf.moves import ALL_RANKS
from golfsolve.solver.model.findings import Numbers

DRAW_COLUMN = ALL_RANKS
"""In `Chances`, this column follows those of the top ranks."""
ROWS_FOR_ONE_TABLEAU = ALL_RANKS + 2

Chances = NDArray[np.uint16]
"""Each tableau's chances with the stock as it is now: on each top rank, and just before a draw."""


class Workspace(NamedTuple):
    pool: Pool
    parents: NDArray[np.uint8]
    """For each tableau and each rank, this counts the plays of that rank that lead to it."""
    rows: NDArray[np.int32]
    """For each tableau and each top rank, this is the row that waits for those plays."""
    by_play: Numbers
    """For each top rank on the present tableau, this is the row of the best play."""
    sources: Numbers
    """For each rank in the stock, this has the two cells that the first cell's draw leads to."""


def new_workspace(graph: Graph, pool: Pool) -> Workspace:
    shape = (len(graph.open_ranks), ALL_RANKS)
    return Workspace(
        pool=pool,
        parents=np.zeros(shape, np.uint8),
        rows=np.empty(shape, np.int32),
        by_play=np.zeros(ALL_RANKS, np.int64),
        sources=np.zeros(2 * ALL_RANKS, np.int64),
    )


@kernel("the expert's odds")
def induct(
    graph: Graph,
    fits: Fits,
    stocks: Stocks,
    work: Workspace,
    chances: Chances,
    probes: Probes,
    stop: NDArray[np.uint8],
) -> bool:
    """Fill `chances` for the best blind play that stays within the graph.

    Only the draw, and the top ranks by which a tableau can be entered, get a chance. The result is
    False if the pool ran out or `stop` was set, and then `chances` means nothing.
    """
    pool = work.pool
    for play in range(graph.first_play[-1]):
        work.parents[graph.child[play], graph.rank[play]] += 1
    for tableau in range(len(graph.open_ranks)):
        if free_rows(pool) < ROWS_FOR_ONE_TABLEAU or read_afresh(stop):
            return False
        open_ranks = graph.open_ranks[tableau]
        tops = _tops_that_matter(stocks, work, tableau)
        by_draw = WON if tableau == CLEARED else LOST
        if _gather_plays(graph, fits, work, tableau, tops):
            by_draw = _before_draw(fits, stocks, work, open_ranks)
        chances[tableau, DRAW_COLUMN] = _with_full_stock(stocks, pool, by_draw)
        copy_to_probe(probes, pool, tableau, DRAW_COLUMN, by_draw)
        for top in range(ALL_RANKS):
            row = work.by_play[top]
            if work.parents[tableau, top]:
                if may_draw_on(fits, open_ranks, top):
                    row = merge(pool, row, by_draw)
                retain(pool, row, work.parents[tableau, top])
                work.rows[tableau, top] = row
                chances[tableau, top] = _with_full_stock(stocks, pool, row)
                copy_to_probe(probes, pool, tableau, top, row)
            release(pool, row)
        release(pool, by_draw)
    return True


@inline
def _with_full_stock(stocks: Stocks, pool: Pool, row: int) -> int:
    return at(pool.cells, row * pool.row_length + stocks.full_stock)


@inline
def _tops_that_matter(stocks: Stocks, work: Workspace, tableau: int) -> int:
    """Find the ranks that can be on the waste here, by a draw or by the play that led here."""
    tops = 0
    for rank in stocks.ranks:
        tops |= 1 << rank
    for rank in range(ALL_RANKS):
        tops |= int(work.parents[tableau, rank] != 0) << rank
    return tops


@inline
def _gather_plays(graph: Graph, fits: Fits, work: Workspace, tableau: int, tops: int) -> bool:
    """Fill `work.by_play` from the children's rows, and say whether any play can still win."""
    can_win = False
    for top in range(ALL_RANKS):
        work.by_play[top] = LOST
    for play in plays_of(graph, tableau):
        rank = at(graph.rank, play)
        row = work.rows[at(graph.child, play), rank]
        fitting = at(fits.tops_for, rank) & tops if row != LOST else 0
        can_win |= fitting != 0
        while fitting:
            top = lowest_bit(fitting)
            work.by_play[top] = merge(work.pool, work.by_play[top], row)
            fitting = without_lowest(fitting)
        release(work.pool, row)
    return can_win


@inline
def _before_draw(fits: Fits, stocks: Stocks, work: Workspace, open_ranks: int) -> int:
    """Work out the row of `before_draw`. After a draw, the player plays or else draws again.

    To draw again is a cell of this same row, which is ready because the cells go up with the stock.
    """
    pool, terms = work.pool, len(stocks.ranks)
    row, cells, length = allocate(pool), pool.cells, pool.row_length
    for term in range(terms):
        rank, stride = stocks.ranks[term], stocks.strides[term]
        by_draw = row if may_draw_on(fits, open_ranks, rank) else LOST
        work.sources[2 * term] = by_draw * length - stride
        work.sources[2 * term + 1] = work.by_play[rank] * length - stride
    zeros = highest = load_at(cells, LOST * length)
    weight = 0
    for cell in range(0, length, LANES):
        total = high_total = zeros
        for term in range(terms):
            by_draw_chance = load_at(cells, at(work.sources, 2 * term) + cell)
            best = larger(by_draw_chance, load_at(cells, at(work.sources, 2 * term + 1) + cell))
            cards = load_at(stocks.weights, weight)
            total, high_total = total + best * cards, high_total + high_bytes(best) * cards
            weight += LANES
        mean = divide_up(total, high_total, load_at(stocks.weights, weight))
        weight += LANES
        store_at(cells, row * length + cell, mean)
        highest = highest | mean
    if any_less(zeros, highest):
        return row
    release(pool, row)
    return LOST
