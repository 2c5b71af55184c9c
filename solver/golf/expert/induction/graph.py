"""One deal's tableaux and the plays between them, as a directed acyclic graph labelled with ranks.

Each tableau comes after all that it leads to, so the cleared one is first and the present one last.
The plays out of each are stored one after another, in compressed sparse row form.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from golfsolve.solver.compiled.bits import Masks, at, lowest_bit, without_lowest
from golfsolve.solver.compiled.jit import inline, kernel
from golfsolve.solver.golf.moves import ALL_RANKS, Board
from golfsolve.solver.golf.tableaux import Tableaux
from golfsolve.solver.model.findings import Numbers

CLEARED = 0
_DROPPED = -1


class Fits(NamedTuple):
    """These are the rules of a play and a draw, with a bit for each rank."""

    on_top: Masks
    """For each top rank, these are the ranks that can be played on it."""
    tops_for: Masks
    """For each rank, these are the top ranks that it can be played on."""
    must_be_stuck: bool


def fits_of(board: Board) -> Fits:
    on_top, ranks = board.fits[:ALL_RANKS], np.arange(ALL_RANKS)
    return Fits(on_top, ((on_top >> ranks[:, None] & 1) << ranks).sum(axis=1), board.must_be_stuck)


@inline
def may_draw_on(fits: Fits, open_ranks: int, top: int) -> bool:
    return not (fits.must_be_stuck and at(fits.on_top, top) & open_ranks)


class Graph(NamedTuple):
    first_play: NDArray[np.int32]
    """The plays of tableau `t` are those from `first_play[t]` up to `first_play[t + 1]`."""
    open_ranks: NDArray[np.uint16]
    """Each tableau has a bit for each uncovered rank, even where a beam has dropped that play."""
    slot: NDArray[np.uint8]
    rank: NDArray[np.uint8]
    child: NDArray[np.int32]
    """This is the tableau that each play leads to."""


@inline
def plays_of(graph: Graph, tableau: int) -> range:
    return range(at(graph.first_play, tableau), at(graph.first_play, tableau + 1))


def widest_cut(graph: Graph) -> int:
    """Count the most plays that lead from after a point in the tableaux' order to before it.

    In backward induction, no more rows than that wait at one time.
    """
    entering = np.bincount(graph.child[: graph.first_play[-1]], minlength=len(graph.open_ranks))
    return int((entering.cumsum() - graph.first_play[1:]).max())


def graph_of(tableaux: Tableaux, ranks: Numbers, kept: Numbers) -> Graph:
    """Build the graph of the tableaux whose indexes `kept` lists, in rising order."""
    most_plays = int(np.bitwise_count(tableaux.uncovered[kept]).sum())
    graph = Graph(
        first_play=np.zeros(len(kept) + 1, np.int32),
        open_ranks=np.empty(len(kept), np.uint16),
        slot=np.empty(most_plays, np.uint8),
        rank=np.empty(most_plays, np.uint8),
        child=np.empty(most_plays, np.int32),
    )
    _copy_plays(tableaux, ranks, kept, np.full(len(tableaux.left), _DROPPED, np.int32), graph)
    return graph


@kernel("the expert's graph")
def _copy_plays(
    tableaux: Tableaux, ranks: Numbers, kept: Numbers, new_index: NDArray[np.int32], graph: Graph
) -> None:
    play = np.uint64(0)
    for tableau in range(len(kept)):
        index, open_ranks = kept[tableau], 0
        new_index[index] = tableau
        slots, old_play = at(tableaux.uncovered, index), at(tableaux.first_play, index)
        while slots:
            slot = lowest_bit(slots)
            rank, child = at(ranks, slot), at(new_index, at(tableaux.leads_to, old_play))
            open_ranks |= 1 << rank
            if child != _DROPPED:
                graph.slot[play], graph.rank[play], graph.child[play] = slot, rank, child
                play += np.uint64(1)
            slots, old_play = without_lowest(slots), old_play + 1
        graph.first_play[tableau + 1], graph.open_ranks[tableau] = play, open_ranks
