"""The flood's passes, one for each number of draws.

Where one may draw at any time, a pass starts from all that the pass before it reached, less what
the rank bound, a beam or the passes from the end rule out.
"""

from typing import NamedTuple

import numpy as np

from golfsolve.solver.compiled.bits import Masks, at, count_bits, lowest_bit, union, without_lowest
from golfsolve.solver.compiled.jit import inline
from golfsolve.solver.compiled.kernel_query import KernelQuery, must_stop
from golfsolve.solver.compiled.simd import SET_WORDS, WORD_BITS, filled, has_any, load, store
from golfsolve.solver.golf.moves import EMPTY_WASTE, Board, Ranks, score_of
from golfsolve.solver.golf.search.flood.beam import Beam, narrow
from golfsolve.solver.golf.search.flood.bidirectional import Side, can_be_cleared
from golfsolve.solver.golf.search.flood.block_bound import (
    BlockBound,
    allow_to_stay,
    hopeful,
    note_draw,
    watch_tightest,
)
from golfsolve.solver.golf.search.flood.record import Record, last_visits, place_of
from golfsolve.solver.golf.search.flood.runs import (
    NO_KEY,
    STARTS,
    Queues,
    empty_queues,
    next_block,
    push,
    visit,
)
from golfsolve.solver.model.cards import JOKER_RANK
from golfsolve.solver.model.findings import Numbers

WHOLE, NARROWED, OUT_OF_ROOM, STOPPED = range(4)
"""How a flood ends. Only a whole one proves that there is nothing better."""


class Flood(NamedTuple):
    """The working memory of one thread. Its cards are numbered as the forward blocks have them."""

    board: Board
    forward: Side
    backward: Side
    precedence: Masks
    """For each card, a bit at its place in `covers_first`."""
    ranks: Ranks
    tops: Numbers
    """The rank on the waste after each number of draws."""
    bound: BlockBound
    queues: Queues
    beam: Beam


class Plan(NamedTuple):
    width: int
    """The most blocks that a pass may start from."""
    both_ends: bool
    must_better: bool
    """Unless it must better the line in hand, a whole flood always gives the same line."""


class Reach(NamedTuple):
    """A tableau, and the draws that it takes."""

    gone: int
    drawn: int


@inline
def score_at(board: Board, reach: Reach) -> int:
    return score_of(board, board.size - count_bits(reach.gone), reach.drawn)


@inline
def run_passes(
    flood: Flood, plan: Plan, target: int, most_draws: int, query: KernelQuery, nodes: int
) -> tuple[int, Reach, int, int]:
    """Look for a score of `target` or less. A node is a visit to a block.

    Returns how it ended, the best reach, the entries made in the forward record, and `nodes`.
    """
    board, forward, backward = flood.board, flood.forward, flood.backward
    last_pass = board.stock_size + min(target, 0)
    watch_tightest(flood.bound, forward.blocks, flood.ranks, flood.tops[: last_pass + 1])
    outcome, best, drawn, from_end = WHOLE, Reach(0, 0), 0, 0
    may_go_back = plan.both_ends and target <= 0
    while drawn <= min(last_pass, most_draws):
        empty_queues(flood.queues)
        ends_have_met = drawn + from_end > last_pass
        goes_back = may_go_back and not ends_have_met and _is_cheaper_back(flood, drawn, from_end)
        if goes_back:
            _queue_endings(flood.queues, backward.record, from_end)
            side, index, next_card = backward, from_end, at(flood.tops, last_pass - from_end)
        else:
            allow_to_stay(flood.bound, max(min(target, score_at(board, best)), 0))
            starts = _queue_starts(flood, drawn, last_pass - drawn if ends_have_met else -1)
            note_draw(flood.bound, at(flood.tops, drawn))
            if not starts:
                break
            # Once the ends have met, every start leads to a win.
            width = 1 if ends_have_met and query.verdict_only else plan.width
            if starts > width:
                narrow(flood.beam, flood.queues, forward.blocks, starts, width)
                outcome = NARROWED
            side, index, next_card = forward, drawn, JOKER_RANK  # A run may end anywhere.

        ended, nodes = _run_pass(side, flood.queues, index, next_card, query, nodes)
        if goes_back:
            # All of these passes are needed at once, so their record must not come round.
            may_go_back = ended == WHOLE and _has_room(backward.record, flood.queues, from_end + 1)
            from_end += ended == WHOLE
            continue
        if ended != WHOLE:
            return ended, best, at(forward.record.starts, drawn + 1), nodes
        if drawn == 0 and board.waste_is_empty:
            forward.record.sets[0, 0] &= ~1  # No draw is allowed before the first play.
        best = _best_reach(flood, drawn, best, max(target, 0))
        drawn += 1
        if count_bits(best.gone) == board.size:
            break
    return outcome, best, at(forward.record.starts, drawn), nodes


@inline
def _is_cheaper_back(flood: Flood, drawn: int, from_end: int) -> bool:
    return last_visits(flood.backward.record, from_end) < last_visits(flood.forward.record, drawn)


@inline
def _has_room(record: Record, queues: Queues, passes: int) -> bool:
    return at(record.starts, passes) + queues.length - 1 <= len(record.keys)


@inline
def _run_pass(
    side: Side, queues: Queues, index: int, next_card: int, query: KernelQuery, nodes: int
) -> tuple[int, int]:
    """Record the starts, and the ends of the runs on which a card of rank `next_card` fits."""
    record, ended = side.record, WHOLE
    entries = at(record.starts, index)
    room = entries + queues.length - 1
    key, waiting = next_block(queues)
    while key != NO_KEY:
        if entries == room or must_stop(query, nodes):
            ended = OUT_OF_ROOM if entries == room else STOPPED
            break
        place = place_of(record, entries)
        record.keys[np.uint64(place)] = key
        store(record.sets, place, visit(side.runs, queues, side.blocks, key, waiting, next_card))
        entries += 1
        nodes += 1
        key, waiting = next_block(queues)
    record.starts[np.uint64(index + 1)] = entries
    return ended, nodes


@inline
def _entries_before(record: Record, index: int) -> tuple[int, int]:
    """Those of the pass before this one. The first starts as if one had reached the start alone."""
    if index:
        return at(record.starts, index - 1), at(record.starts, index)
    store(record.sets, 0, filled(record.sets, 0))
    record.keys[0], record.sets[0, 0] = 0, 1
    return 0, 1


@inline
def _queue_starts(flood: Flood, drawn: int, from_end: int) -> int:
    """`from_end` is the same pass from the end, or -1. Returns how many blocks there are."""
    record, queues, top = flood.forward.record, flood.queues, np.uint64(at(flood.tops, drawn))
    first, end = _entries_before(record, drawn)
    for entry in range(first, end):
        place = place_of(record, entry)
        key = at(record.keys, place)
        tableaux = hopeful(flood.bound, key, load(record.sets, place))
        if from_end >= 0 and has_any(tableaux):
            tableaux = tableaux & can_be_cleared(flood.backward, key, from_end)
        push(queues, np.uint64(STARTS), key, top, tableaux)
    return int(np.int64(queues.ends[STARTS]["tail"]))


@inline
def _queue_endings(queues: Queues, record: Record, from_end: int) -> None:
    first, end = _entries_before(record, from_end)
    for entry in range(first, end):
        key, tableaux = at(record.keys, entry), load(record.sets, entry)
        push(queues, np.uint64(STARTS), key, np.uint64(EMPTY_WASTE), tableaux)


@inline
def _best_reach(flood: Flood, drawn: int, best: Reach, may_stay: int) -> Reach:
    """The most cards gone, then the first by precedence, then the fewest draws."""
    blocks, record, size = flood.forward.blocks, flood.forward.record, flood.board.size
    first, end = record.starts[drawn], record.starts[drawn + 1]
    for entry in range(first if may_stay else end - 1, end):
        place = place_of(record, entry)
        key = record.keys[place] & blocks.outer
        inner = max(max(count_bits(best.gone), size - may_stay) - count_bits(key), 0)
        if not has_any(load(record.sets, place) & load(blocks.at_least, inner)):
            continue
        for word in range(SET_WORDS):
            bits = record.sets[place, word] & blocks.at_least[inner, word]
            while bits:
                gone = key | blocks.inner_gone[word * WORD_BITS + lowest_bit(bits)]
                lead = count_bits(gone) - count_bits(best.gone)
                if lead > 0 or (
                    lead == 0
                    and union(flood.precedence, gone & ~best.gone)
                    < union(flood.precedence, best.gone & ~gone)
                ):
                    best = Reach(gone, drawn)
                bits = without_lowest(bits)
    return best
