"""Probes read the later positions of a played game out of the induction for an earlier one.

A tableau's row has a cell for every stock that draws can leave, and so for those that the game
really came to. The rows are freed as the induction goes on, so a probe copies those cells out.
"""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from golfsolve.solver.compiled.bits import at
from golfsolve.solver.compiled.jit import inline
from golfsolve.solver.golf.expert.induction.graph import Graph
from golfsolve.solver.golf.expert.induction.rows import Pool
from golfsolve.solver.golf.expert.induction.stocks import Stocks
from golfsolve.solver.golf.moves import ALL_RANKS
from golfsolve.solver.model.cards import rank_of
from golfsolve.solver.model.deals.values import Position
from golfsolve.solver.model.findings import Numbers

NO_PROBE = -1


class Probes(NamedTuple):
    of_tableau: NDArray[np.int32]
    """A tableau has a probe if the game came to it, or could have by one play."""
    cells: Numbers
    """This has the stock's cell after each number of draws."""
    chances: NDArray[np.uint16]
    """For each number of draws and each probe, this has a tableau's row of `Chances`."""


class Stop(NamedTuple):
    """The game came to this tableau of the graph after this many draws."""

    tableau: int
    draws: int


def place_probes(
    graph: Graph, stocks: Stocks, slots: list[int], views: Sequence[Position]
) -> tuple[Probes, list[Stop]]:
    """Follow a game's views from the graph's first position, for as long as they stay within it."""
    stride_of = dict(zip(stocks.ranks.tolist(), stocks.strides.tolist(), strict=True))
    stops, cells = [Stop(len(graph.open_ranks) - 1, 0)], [stocks.full_stock]
    for before, after in pairwise(views):
        tableau, draws = stops[-1]
        if len(after.stock) < len(before.stock):
            cells.append(cells[-1] - stride_of[rank_of(after.waste or "")])
            stops.append(Stop(tableau, draws + 1))
            continue
        plays = range(graph.first_play[tableau], graph.first_play[tableau + 1])
        made = [play for play in plays if after.tableau[slots[graph.slot[play]]] is None]
        if not made:
            break
        stops.append(Stop(int(graph.child[made[0]]), draws))
    probed = {tableau for tableau, _ in stops}
    for tableau, _ in stops:
        probed.update(
            graph.child[graph.first_play[tableau] : graph.first_play[tableau + 1]].tolist()
        )
    of_tableau = np.full(len(graph.open_ranks), NO_PROBE, np.int32)
    of_tableau[list(probed)] = np.arange(len(probed))
    chances = np.zeros((len(cells), len(probed), ALL_RANKS + 1), np.uint16)
    return Probes(of_tableau, np.array(cells, np.int64), chances), stops


@inline
def copy_to_probe(probes: Probes, pool: Pool, tableau: int, column: int, row: int) -> None:
    probe = probes.of_tableau[tableau]
    if probe != NO_PROBE:
        for draws in range(len(probes.cells)):
            cell = row * pool.row_length + probes.cells[draws]
            probes.chances[draws, probe, column] = at(pool.cells, cell)
