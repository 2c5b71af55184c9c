"""The flood's passes, one for each number of draws, and the record of what each one reached.

Where one may draw at any time, a pass starts from all that the pass before it reached, less what
the rank bound rules out. A beam also keeps only the most promising blocks, and so proves nothing.
"""

from typing import NamedTuple

import numpy as np

from golfsolve.solver.compiled.bits import (
    Masks,
    count_bits,
    highest_bit,
    lowest_bit,
    union,
    without_lowest,
)
from golfsolve.solver.compiled.jit import step
from golfsolve.solver.compiled.lanes import (
    SET_WORDS,
    WORD_BITS,
    Rows,
    filled,
    has_any,
    load,
    store,
)
from golfsolve.solver.compiled.question import Question, must_stop
from golfsolve.solver.golf.moves import Board, Ranks, score_of
from golfsolve.solver.golf.search.block_bound import (
    BlockBound,
    allow_to_stay,
    hopeful,
    note_draw,
    watch_tightest,
)
from golfsolve.solver.golf.search.blocks import Blocks, bit_of, key_of, set_has
from golfsolve.solver.golf.search.flood_runs import (
    NO_KEY,
    STARTS,
    Queues,
    Runs,
    empty_queues,
    next_block,
    push,
    visit,
)
from golfsolve.solver.model.findings import Numbers

WHOLE, NARROWED, OUT_OF_ROOM, STOPPED = range(4)
"""How a flood ends. Only a whole one proves that there is nothing better."""


class Record(NamedTuple):
    """The blocks that each pass reached, by rising key. It is a ring, which forgets old passes."""

    keys: Masks
    sets: Rows
    starts: Numbers
    """How many entries were made before each pass."""


class Beam(NamedTuple):
    outer_chains: Masks
    card_worth: int
    """Of an inner card that is gone: about what an outer one takes off its chain's square."""
    keys: Masks
    worths: Numbers


class Flood(NamedTuple):
    """The working memory of one thread. Its cards are numbered as the blocks have them."""

    board: Board
    blocks: Blocks
    inner_gone: Masks
    """For each bit of a set."""
    precedence: Masks
    """For each card, a bit at its place in `covers_first`."""
    ranks: Ranks
    tops: Numbers
    """The rank on the waste after each number of draws."""
    bound: BlockBound
    runs: Runs
    queues: Queues
    record: Record
    beam: Beam


class Reach(NamedTuple):
    """A tableau, and the draws that it takes."""

    gone: int
    drawn: int


@step
def score_at(board: Board, reach: Reach) -> int:
    return score_of(board, board.size - count_bits(reach.gone), reach.drawn)


@step
def run_passes(
    flood: Flood, target: int, width: int, most_draws: int, question: Question, nodes: int
) -> tuple[int, Reach, int, int]:
    """Look for a score of `target` or less. A node is a visit to a block.

    Returns how it ended, the best reach, the entries made in the record, and `nodes`.
    """
    board, blocks, queues, record = flood.board, flood.blocks, flood.queues, flood.record
    last_pass = board.stock_size + min(target, 0)
    watch_tightest(flood.bound, blocks, flood.ranks, flood.tops[: last_pass + 1])
    outcome, best, entries = WHOLE, Reach(0, 0), 0
    for drawn in range(min(last_pass, most_draws) + 1):
        empty_queues(queues)
        record.starts[drawn] = entries
        allow_to_stay(flood.bound, max(min(target, score_at(board, best)), 0))
        starts = _queue_starts(flood, drawn)
        note_draw(flood.bound, flood.tops[drawn])
        if not starts:
            break
        if starts > width:
            _narrow(flood.beam, queues, blocks, starts, width)
            outcome = NARROWED

        room = entries + queues.length - 1
        key, waiting = next_block(queues)
        while key != NO_KEY:
            if entries == room or must_stop(question, nodes):
                return OUT_OF_ROOM if entries == room else STOPPED, best, entries, nodes
            place = entries & len(record.keys) - 1
            record.keys[np.uint64(place)] = key
            store(record.sets, place, visit(flood.runs, queues, blocks, key, waiting))
            entries += 1
            nodes += 1
            key, waiting = next_block(queues)
        record.starts[drawn + 1] = entries
        if drawn == 0 and board.waste_is_empty:
            record.sets[0, 0] &= ~1  # No draw is allowed before the first play.

        best = _best_reach(flood, drawn, best, max(target, 0))
        if count_bits(best.gone) == board.size:
            break
    return outcome, best, entries, nodes


@step
def _queue_starts(flood: Flood, drawn: int) -> int:
    """Returns how many blocks there are to start from."""
    record, queues = flood.record, flood.queues
    if not drawn:  # It starts as if a pass had reached the whole tableau alone.
        store(record.sets, 0, filled(record.sets, 0))
        record.keys[0], record.sets[0, 0] = 0, 1
    first, end = (record.starts[drawn - 1], record.starts[drawn]) if drawn else (0, 1)
    top = np.uint64(flood.tops[drawn])
    for entry in range(first, end):
        place = entry & len(record.keys) - 1
        key = record.keys[np.uint64(place)]
        tableaux = hopeful(flood.bound, key, load(record.sets, place))
        push(queues, np.uint64(STARTS), key, top, tableaux)
    return int(np.int64(queues.ends[STARTS]["tail"]))


@step
def _narrow(beam: Beam, queues: Queues, blocks: Blocks, starts: int, width: int) -> None:
    """Keep the `width` best blocks in the queue of starts."""
    worths, top = beam.worths[:starts], queues.entries[0]["top"]
    low, high = 0, 0
    for place in range(starts):
        key = beam.keys[place] = queues.entries[place]["key"]
        worths[place] = _worth(beam, blocks, key, queues.entries[place]["tableaux"])
        low, high = min(low, worths[place]), max(high, worths[place])
    better = 0  # Than `high`, which ends as the worth of the last block kept.
    while low < high:
        middle, count = (low + high) >> 1, 0
        for worth in worths:
            count += worth > middle
        if count < width:
            high, better = middle, count
        else:
            low = middle + 1
    ties = width - better
    queues.ends[STARTS]["tail"] = 0
    for place in range(starts):
        ties -= worths[place] == high
        if worths[place] > high or (worths[place] == high and ties >= 0):
            # A push marks the place after its own, so the keys are read from a copy.
            tableaux = load(queues.entries[place]["tableaux"], 0)
            push(queues, np.uint64(STARTS), beam.keys[place], top, tableaux)


@step
def _worth(beam: Beam, blocks: Blocks, key: int, tableaux: Rows) -> int:
    """Short and even chains are good, and so are many tableaux to choose from."""
    most_gone = choice = 0
    while has_any(load(tableaux, 0) & load(blocks.at_least, most_gone + 1)):
        most_gone += 1
    for word in range(SET_WORDS):
        choice += count_bits(tableaux[0, word])
    worth = beam.card_worth * most_gone + 2 * highest_bit(choice)
    for chain in beam.outer_chains:
        worth -= count_bits(chain & ~key) * count_bits(chain & ~key)
    return worth


@step
def _best_reach(flood: Flood, drawn: int, best: Reach, may_stay: int) -> Reach:
    """The most cards gone, then the first by precedence, then the fewest draws."""
    record, size = flood.record, flood.board.size
    first, end = record.starts[drawn], record.starts[drawn + 1]
    for entry in range(first if may_stay else end - 1, end):
        place = entry & len(record.keys) - 1
        key = record.keys[place] & flood.blocks.outer
        inner = max(max(count_bits(best.gone), size - may_stay) - count_bits(key), 0)
        if not has_any(load(record.sets, place) & load(flood.blocks.at_least, inner)):
            continue
        for word in range(SET_WORDS):
            bits = record.sets[place, word] & flood.blocks.at_least[inner, word]
            while bits:
                gone = key | flood.inner_gone[word * WORD_BITS + lowest_bit(bits)]
                lead = count_bits(gone) - count_bits(best.gone)
                if lead > 0 or (
                    lead == 0
                    and union(flood.precedence, gone & ~best.gone)
                    < union(flood.precedence, best.gone & ~gone)
                ):
                    best = Reach(gone, drawn)
                bits = without_lowest(bits)
    return best


@step
def remembers(record: Record, entries: int, drawn: int) -> bool:
    """Whether it still has this pass and the one before."""
    return bool(entries - record.starts[max(drawn - 1, 0)] <= len(record.keys))


@step
def was_reached(record: Record, blocks: Blocks, gone: int, drawn: int) -> bool:
    """With no more than so many draws. With -1, only the whole tableau was."""
    if drawn < 0:
        return not gone
    key, wrap = key_of(blocks, gone), len(record.keys) - 1
    entry, count = record.starts[drawn], record.starts[drawn + 1] - record.starts[drawn]
    while count > 1:
        half = count >> 1
        entry += half * (record.keys[entry + half & wrap] <= key)
        count -= half
    return record.keys[entry & wrap] == key and set_has(
        record.sets, entry & wrap, bit_of(blocks, gone)
    )
