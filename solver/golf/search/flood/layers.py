"""The flood's main loop, which builds one layer for each number of draws.

A forward layer starts from the tableaux of the layer before it, less those that three filters drop:
the rank bound (`block_bound`), the backward layers (`bidirectional`) and a beam (`beam`). The first
two drop only tableaux from which the target cannot be reached. A beam may drop any.
"""

from typing import NamedTuple

import numpy as np

from golfsolve.solver.compiled.bits import at, count_bits, lowest_bit
from golfsolve.solver.compiled.jit import inline
from golfsolve.solver.compiled.kernel_query import KernelQuery, must_stop
from golfsolve.solver.compiled.simd import WORD_BITS, filled, has_any, load, store
from golfsolve.solver.golf.moves import EMPTY_WASTE, Board, plain_score
from golfsolve.solver.golf.search.flood.beam import Beam, truncate
from golfsolve.solver.golf.search.flood.bidirectional import Direction, can_be_cleared
from golfsolve.solver.golf.search.flood.block_bound import (
    BlockBound,
    allow_to_stay,
    note_draw,
    watch_tightest,
    within_bound,
)
from golfsolve.solver.golf.search.flood.history import History, last_layer_size, place_of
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

EXHAUSTIVE, TRUNCATED, OUT_OF_ROOM, STOPPED = range(4)
"""The outcomes of a search. Only an exhaustive one proves that no better line exists."""


class Flood(NamedTuple):
    """The working memory of one thread. Its cards are numbered as in the forward blocks."""

    board: Board
    forward: Direction
    backward: Direction
    tops: Numbers
    """The rank on the waste after each number of draws."""
    bound: BlockBound
    queues: Queues
    beam: Beam
    tracer: Tracer


class Plan(NamedTuple):
    width: int
    """The most blocks that a layer may start from: a beam's width, or `NO_LIMIT`."""
    both_ends: bool


class LineEnd(NamedTuple):
    """Where a line ends: the tableau cards that it has played, and its number of draws."""

    gone: int
    drawn: int


@inline
def score_at(board: Board, end: LineEnd) -> int:
    return plain_score(board, board.size - count_bits(end.gone), end.drawn)


@inline
def search_layers(
    flood: Flood, plan: Plan, target: int, most_draws: int, query: KernelQuery, nodes: int
) -> tuple[int, LineEnd, int, int]:
    """Search the loaded deal for its best score of `target` or less, up to layer `most_draws`.

    Return the outcome, the end of the best line (which misses the target if none was found), the
    entries written to the forward history, and `nodes` plus one for each visit to a block.
    """
    board, forward, backward = flood.board, flood.forward, flood.backward
    last_layer = board.stock_size + min(target, 0)  # A score of -n leaves n cards undrawn.
    watch_tightest(flood.bound, forward.blocks, flood.tracer.ranks, flood.tops[: last_layer + 1])
    outcome, best = EXHAUSTIVE, LineEnd(0, 0)
    drawn = from_end = 0  # These count the finished forward and backward layers.
    may_go_back = plan.both_ends and target <= 0  # Only a win has a known last tableau.
    while drawn <= min(last_layer, most_draws):
        empty_queues(flood.queues)
        ends_have_met = drawn + from_end > last_layer
        goes_back = may_go_back and not ends_have_met and _is_cheaper_back(flood, drawn, from_end)
        if goes_back:
            _queue_backward_starts(flood.queues, backward.history, from_end)
            direction, layer, next_rank = backward, from_end, at(flood.tops, last_layer - from_end)
        else:
            # Branch and bound: only a line that beats the best so far is of any use.
            allow_to_stay(flood.bound, max(min(target, score_at(board, best) - 1), 0))
            starts = _queue_starts(flood, drawn, last_layer - drawn if ends_have_met else -1)
            note_draw(flood.bound, at(flood.tops, drawn))
            if not starts:
                break
            # Once the ends have met, every start leads to a win, so a verdict needs only one.
            width = 1 if ends_have_met and query.verdict_only else plan.width
            if starts > width:
                truncate(flood.beam, flood.queues, forward.blocks, starts, width)
                outcome = TRUNCATED
            # A run may end on any card, which is to say that a joker must fit on its last.
            direction, layer, next_rank = forward, drawn, JOKER_RANK

        # Both directions share this one call, so that its long code is compiled only once.
        ended, nodes = _build_layer(direction, flood.queues, layer, next_rank, query, nodes)
        if goes_back:
            # Every backward layer is needed later, so none may be overwritten.
            from_end += ended == EXHAUSTIVE
            may_go_back = ended == EXHAUSTIVE and _has_room(backward, flood.queues, from_end)
            continue
        if ended != EXHAUSTIVE:
            return ended, best, at(forward.history.first_entry, drawn + 1), nodes
        if drawn == 0 and board.waste_is_empty:
            # No draw is allowed before the first play, so layer 1 must lack the full tableau.
            forward.history.sets[0, 0] &= ~1
        best = _best_end(flood, drawn, best, max(target, 0))
        drawn += 1
        if count_bits(best.gone) == board.size:
            break
    return outcome, best, at(forward.history.first_entry, drawn), nodes


@inline
def _is_cheaper_back(flood: Flood, drawn: int, from_end: int) -> bool:
    forward_size = last_layer_size(flood.forward.history, drawn)
    return last_layer_size(flood.backward.history, from_end) < forward_size


@inline
def _has_room(direction: Direction, queues: Queues, layer: int) -> bool:
    history = direction.history
    return at(history.first_entry, layer) + queues.length - 1 <= len(history.keys)


@inline
def _build_layer(
    direction: Direction, queues: Queues, layer: int, next_rank: int, query: KernelQuery, nodes: int
) -> tuple[int, int]:
    """Visit every block that the queued starts lead to, and return the outcome and `nodes`.

    The layer gets the starts, and the ends of the runs on which a card of `next_rank` fits.
    """
    plays, blocks, history = direction.plays, direction.blocks, direction.history
    entry, ended = at(history.first_entry, layer), EXHAUSTIVE
    room = entry + queues.length - 1
    key, waiting = next_block(queues)
    while key != NO_KEY:
        if entry == room or must_stop(query, nodes):
            ended = OUT_OF_ROOM if entry == room else STOPPED
            break
        place = place_of(history, entry)
        history.keys[np.uint64(place)] = key
        store(history.sets, place, visit(plays, queues, blocks, key, waiting, next_rank))
        entry += 1
        nodes += 1
        key, waiting = next_block(queues)
    history.first_entry[np.uint64(layer + 1)] = entry
    return ended, nodes


@inline
def _entries_before(history: History, layer: int) -> tuple[int, int]:
    """Return the range of the previous layer's entries. For layer 0, write the opening as one."""
    if layer:
        return at(history.first_entry, layer - 1), at(history.first_entry, layer)
    store(history.sets, 0, filled(history.sets, 0))
    history.keys[0], history.sets[0, 0] = 0, 1
    return 0, 1


@inline
def _queue_starts(flood: Flood, drawn: int, backward_layer: int) -> int:
    """Queue the tableaux that forward layer `drawn` starts from, and return how many blocks.

    `backward_layer` is the one that has the same card on the waste, or -1 if it is not built.
    """
    history, queues, top = flood.forward.history, flood.queues, np.uint64(at(flood.tops, drawn))
    first, end = _entries_before(history, drawn)
    for entry in range(first, end):
        place = place_of(history, entry)
        key = at(history.keys, place)
        tableaux = within_bound(flood.bound, key, load(history.sets, place))
        if backward_layer >= 0 and has_any(tableaux):
            tableaux = tableaux & can_be_cleared(flood.backward, key, backward_layer)
        push(queues, np.uint64(STARTS), key, top, tableaux)
    return int(np.int64(queues.ends[STARTS]["tail"]))


@inline
def _queue_backward_starts(queues: Queues, history: History, layer: int) -> None:
    """Any card can end a run, so in reverse any card can start one, as on an empty waste."""
    first, end = _entries_before(history, layer)
    for entry in range(first, end):
        key, tableaux = at(history.keys, entry), load(history.sets, entry)
        push(queues, np.uint64(STARTS), key, np.uint64(EMPTY_WASTE), tableaux)


@inline
def _best_end(flood: Flood, drawn: int, best: LineEnd, may_stay: int) -> LineEnd:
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
