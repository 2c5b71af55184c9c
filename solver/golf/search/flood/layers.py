"""One layer of the flood, in either direction: its starts, its visits and its emptiest tableau.

A layer starts from the tableaux of the layer before it, less those that the rank bound
(`block_bound`) or the opposite direction (`bidirectional`) shows cannot reach the target.
"""

from typing import NamedTuple

import numpy as np

from golfsolve.solver.compiled.bits import at, count_bits, lowest_bit
from golfsolve.solver.compiled.jit import inline
from golfsolve.solver.compiled.kernel_query import KernelQuery, must_stop
from golfsolve.solver.compiled.simd import WORD_BITS, filled, has_any, load, store
from golfsolve.solver.golf.moves import EMPTY_WASTE, Board, plain_score
from golfsolve.solver.golf.search.flood.beam import Beam
from golfsolve.solver.golf.search.flood.bidirectional import Direction, can_be_cleared
from golfsolve.solver.golf.search.flood.block_bound import RankSets, set_allowance, within_bound
from golfsolve.solver.golf.search.flood.history import History, place_of
from golfsolve.solver.golf.search.flood.queues import (
    NO_KEY,
    STARTS,
    Queues,
    empty_queues,
    next_block,
    push,
)
from golfsolve.solver.golf.search.flood.visit import visit
from golfsolve.solver.golf.search.tracing import Tracer
from golfsolve.solver.model.cards import JOKER_RANK
from golfsolve.solver.model.findings import Numbers

EXHAUSTIVE, TRUNCATED, PAUSED, OUT_OF_ROOM, STOPPED = range(5)
"""The outcomes of a layer or a search. Only an exhaustive one proves that no line is better."""
NOT_MET = -1


class Flood(NamedTuple):
    """The working memory of one thread. Its cards are numbered as in the forward blocks."""

    board: Board
    forward: Direction
    backward: Direction
    tops: Numbers
    """The rank on the waste after each number of draws."""
    rank_sets: RankSets
    queues: Queues
    beam: Beam
    tracer: Tracer


class Layer(NamedTuple):
    """A layer that is about to be built."""

    direction: Direction
    number: int
    top: int
    """The rank that its runs start on."""
    next_rank: int
    """A card of this rank must fit on the last card of each run."""
    spent_tops: Numbers
    """The stock cards of this direction's earlier layers."""
    opposite: int
    """The backward layer that has the same card on the waste, or `NOT_MET`."""


class LineEnd(NamedTuple):
    """Where a line ends: the tableau cards that it has played, and its number of draws."""

    gone: int
    drawn: int


@inline
def score_at(board: Board, end: LineEnd) -> int:
    return plain_score(board, board.size - count_bits(end.gone), end.drawn)


@inline
def forward_layer(flood: Flood, drawn: int, opposite: int) -> Layer:
    """A run may end on any card, which is to say that a joker must fit on its last."""
    tops = flood.tops
    return Layer(flood.forward, drawn, at(tops, drawn), JOKER_RANK, tops[:drawn], opposite)


@inline
def backward_layer(flood: Flood, number: int, most_draws: int) -> Layer:
    """In reverse, a run starts with any card, as on an empty waste, and ends on a stock card."""
    tops = flood.tops[most_draws - number : most_draws + 1]
    return Layer(flood.backward, number, EMPTY_WASTE, at(tops, 0), tops[1:], NOT_MET)


@inline
def queue_starts(flood: Flood, layer: Layer, may_stay: int) -> int:
    """Queue the tableaux that a layer starts from, and return how many blocks they are in."""
    bound, history, queues = layer.direction.bound, layer.direction.history, flood.queues
    empty_queues(queues)
    set_allowance(bound, layer.spent_tops, may_stay)
    first, end = _entries_before(history, layer.number)
    for entry in range(first, end):
        place = place_of(history, entry)
        key = at(history.keys, place)
        tableaux = within_bound(bound, key, load(history.sets, place))
        if layer.opposite != NOT_MET and has_any(tableaux):
            tableaux = tableaux & can_be_cleared(flood.backward, key, layer.opposite)
        push(queues, np.uint64(STARTS), key, np.uint64(layer.top), tableaux)
    return int(np.int64(queues.ends[STARTS]["tail"]))


@inline
def _entries_before(history: History, layer: int) -> tuple[int, int]:
    """Return the range of the previous layer's entries. For layer 0, write the opening as one."""
    if layer:
        return at(history.first_entry, layer - 1), at(history.first_entry, layer)
    store(history.sets, 0, filled(history.sets, 0))
    history.keys[0], history.sets[0, 0] = 0, 1
    return 0, 1


@inline
def build_layer(layer: Layer, queues: Queues, query: KernelQuery, nodes: int) -> tuple[int, int]:
    """Visit every block that the queued starts lead to, and return the outcome and `nodes`."""
    blocks, plays, _, history = layer.direction
    entry, ended = at(history.first_entry, layer.number), EXHAUSTIVE
    queues_full_at = nodes + queues.length - 1
    key, waiting = next_block(queues)
    while key != NO_KEY:
        if nodes == queues_full_at or must_stop(query, nodes):
            ended = OUT_OF_ROOM if nodes == queues_full_at else STOPPED
            break
        reached = visit(plays, queues, blocks, key, waiting, layer.next_rank)
        place = place_of(history, entry)
        history.keys[np.uint64(place)] = key
        store(history.sets, place, reached)
        entry += has_any(reached)  # Backward runs pass through many blocks in which none ends.
        nodes += 1
        key, waiting = next_block(queues)
    history.first_entry[np.uint64(layer.number + 1)] = entry
    return ended, nodes


@inline
def best_end(flood: Flood, drawn: int, best: LineEnd, may_stay: int) -> LineEnd:
    """Return this layer's emptiest tableau if it beats `best` with `may_stay` cards at most."""
    blocks, history = flood.forward.blocks, flood.forward.history
    first, end = history.first_entry[drawn], history.first_entry[drawn + 1]
    # The cleared tableau has the highest key, so only the last block can hold it.
    for entry in range(first if may_stay else end - 1, end):
        place = place_of(history, entry)
        outer_gone = history.keys[place] & blocks.outer
        while True:
            wanted = max(count_bits(best.gone) + 1, flood.board.size - may_stay)
            inner = max(wanted - count_bits(outer_gone), 0)
            if not has_any(load(history.sets, place) & load(blocks.at_least, inner)):
                break
            word = 0
            while not history.sets[place, word] & blocks.at_least[inner, word]:
                word += 1
            bits = history.sets[place, word] & blocks.at_least[inner, word]
            inner_gone = blocks.inner_gone[word * WORD_BITS + lowest_bit(bits)]
            best = LineEnd(outer_gone | inner_gone, drawn)
    return best
