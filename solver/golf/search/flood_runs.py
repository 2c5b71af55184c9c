"""One pass of the flood: every run that can follow one card of the waste.

Blocks are visited by rising key, and so each after all that lead to it. Playing from one outer
chain keeps blocks in that order, so each chain hands its results on through a plain queue, and the
pass merges the queues. Only blocks that are reached cost time or memory.

What one step reads lies in one record, as the step has few registers to spare for arrays.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from golfsolve.solver.compiled.bits import least, lowest_bit, without_lowest
from golfsolve.solver.compiled.jit import step
from golfsolve.solver.compiled.lanes import (
    SET_WORDS,
    Lanes,
    Rows,
    filled,
    has_any,
    load,
    new_records,
    new_sets,
    shifted,
    store,
)
from golfsolve.solver.golf.moves import EMPTY_WASTE, PLAIN_RANKS, Board
from golfsolve.solver.golf.search.blocks import INNER_CHAINS, ONE_GONE, Blocks, next_cards
from golfsolve.solver.model.cards import JOKER_RANK
from golfsolve.solver.model.findings import Numbers

ONE_SET, SET_PER_CHAIN = (1, SET_WORDS), (INNER_CHAINS, SET_WORDS)
Trio = tuple[Lanes, Lanes, Lanes]
"""A set for each inner chain."""

NO_KEY = 2**63 - 1
"""It stands after a queue's last entry."""
STARTS = 0
"""The queue of the tableaux that a pass starts from. Outer chain `n` has queue `n + 1`."""
ANY_TOP, NO_TOP = EMPTY_WASTE + 1, EMPTY_WASTE + 2

ENDS = np.dtype([("head", np.uint64), ("tail", np.uint64)], align=True)
ENTRY = [("tableaux", np.int64, ONE_SET), ("key", np.int64), ("top", np.uint64)]
TOP = [
    ("next_fits", np.int64, SET_PER_CHAIN),  # Where the chain's next card fits on this rank.
    ("arrived", np.int64, ONE_SET),  # What came to the block in hand with this rank on top.
]
OUTER_CARD = [
    ("fits_last", np.int64, SET_PER_CHAIN),  # Where it fits on the chain's last card gone.
    ("exposed", np.int64, ONE_SET),
    ("over", np.int64),
    ("queue", np.uint64),
    ("rank", np.uint64),
    ("below", np.uint64),  # The tops that it fits on, besides the wild ones.
    ("above", np.uint64),
]


class Queues(NamedTuple):
    length: int
    """A visit adds one entry to a queue at most, so a pass must make fewer visits than this."""
    ends: NDArray[np.void]
    entries: NDArray[np.void]


def make_queues(count: int, length: int) -> Queues:
    return Queues(length, np.zeros(count, ENDS), new_records(count * length, ENTRY))


@step
def empty_queues(queues: Queues) -> None:
    for queue in range(len(queues.ends)):
        ends = queues.ends[queue]
        ends["head"] = ends["tail"] = queue * queues.length
        queues.entries[ends["head"]]["key"] = NO_KEY


@step
def push(queues: Queues, queue: np.uint64, key: int, top: np.uint64, tableaux: Lanes) -> None:
    """An empty set is written too, and then overwritten: a branch here is often mispredicted."""
    ends = queues.ends[queue]
    tail = ends["tail"]
    entry = queues.entries[tail]
    entry["key"], entry["top"] = key, top
    store(entry["tableaux"], 0, tableaux)
    tail = ends["tail"] = tail + np.uint64(has_any(tableaux))
    queues.entries[tail]["key"] = NO_KEY


@step
def next_block(queues: Queues) -> tuple[int, int]:
    """The lowest key at the head of a queue, and a bit for each queue that has it."""
    key, waiting = NO_KEY, 0
    for queue in range(len(queues.ends)):
        head = queues.entries[queues.ends[queue]["head"]]["key"]
        lowest = least(key, head)
        waiting = waiting & -(lowest == key) | (lowest == head) << queue
        key = lowest
    return key, waiting


class Runs(NamedTuple):
    """One deal's plays as sets."""

    outer_cards: NDArray[np.void]
    tops: NDArray[np.void]
    follows: Rows
    """For each inner chain, a `Trio`: where each chain's next card fits on its last card gone."""
    fits_on: Numbers
    """For each rank, its `below` and `above`."""


def make_runs(board: Board, blocks: Blocks) -> Runs:
    outer = blocks.cards[: blocks.outer.bit_count()]
    cards = new_records(len(outer), OUTER_CARD)
    cards["over"], cards["queue"] = outer["outer_over"], outer["chain"] + 1
    cards["exposed"][:, 0] = blocks.exposed[: len(outer)]
    fits = board.fits.tolist()
    fits_on = [
        [*(top for top in range(PLAIN_RANKS) if fits[top] >> rank & 1), NO_TOP, NO_TOP][:2]
        for rank in range(PLAIN_RANKS)
    ]
    return Runs(
        outer_cards=cards,
        tops=new_records(NO_TOP + 1, TOP),
        follows=new_sets(INNER_CHAINS * INNER_CHAINS),
        fits_on=np.array([*fits_on, [ANY_TOP, ANY_TOP]], np.int64),
    )


@step
def load_runs(runs: Runs, board: Board, blocks: Blocks, ranks: Numbers) -> None:
    none = filled(runs.follows, 0)
    for card in range(len(runs.outer_cards)):
        about, rank = runs.outer_cards[card], ranks[card]
        about["rank"] = rank
        about["below"], about["above"] = runs.fits_on[rank, 0], runs.fits_on[rank, 1]
    for chain in range(INNER_CHAINS):
        cards = blocks.inner_chains[chain]
        for top in range(len(board.fits)):
            store(runs.tops[top]["next_fits"], chain, none)
        for card in range(len(runs.outer_cards)):
            store(runs.outer_cards[card]["fits_last"], chain, none)
        for other in range(INNER_CHAINS):
            store(runs.follows, chain * INNER_CHAINS + other, none)
        while cards:
            _load_inner_card(runs, board, blocks, ranks, lowest_bit(cards))
            cards = without_lowest(cards)


@step
def _load_inner_card(runs: Runs, board: Board, blocks: Blocks, ranks: Numbers, card: int) -> None:
    chain, rank = blocks.cards[card]["chain"], ranks[card]
    exposed = load(blocks.exposed, card)
    for top in range(len(board.fits)):
        _add_if(runs.tops[top]["next_fits"], chain, exposed, board.fits[top] >> rank)
    went_last = shifted(exposed, blocks.strides[chain])
    for follower in range(len(runs.outer_cards)):
        fits = board.fits[rank] >> ranks[follower]
        _add_if(runs.outer_cards[follower]["fits_last"], chain, went_last, fits)
    for follower in range(len(runs.outer_cards), board.size):
        row = chain * INNER_CHAINS + blocks.cards[follower]["chain"]
        both = went_last & load(blocks.exposed, follower)
        _add_if(runs.follows, row, both, board.fits[rank] >> ranks[follower])


@step
def _add_if(sets: Rows, row: int, tableaux: Lanes, lowest_bit_set: int) -> None:
    store(sets, row, load(sets, row) | tableaux & filled(sets, -(lowest_bit_set & 1)))


@step
def _among(sets: Trio, table: Rows, row: int) -> Trio:
    return (
        sets[0] & load(table, row),
        sets[1] & load(table, row + 1),
        sets[2] & load(table, row + 2),
    )


@step
def _union(sets: Trio) -> Lanes:
    return sets[0] | sets[1] | sets[2]


@step
def _joined(one: Trio, other: Trio) -> Trio:
    return one[0] | other[0], one[1] | other[1], one[2] | other[2]


@step
def visit(runs: Runs, queues: Queues, blocks: Blocks, key: int, waiting: int) -> Lanes:
    """Take what arrived at a block, make every play from it, and return all that it reached."""
    tops = runs.tops
    arrived, may_play = _take_arrivals(tops, queues, waiting)
    played = _play_inner(runs.follows, blocks, key, may_play)
    store(tops[ANY_TOP]["arrived"], 0, arrived)
    on_wild = load(tops[JOKER_RANK]["arrived"], 0) | load(tops[EMPTY_WASTE]["arrived"], 0)
    cards = next_cards(blocks, key)
    while cards:
        card = lowest_bit(cards)
        cards = without_lowest(cards)
        about = runs.outer_cards[np.uint64(card)]
        if about["over"] & ~key:
            continue
        fits = load(tops[about["below"]]["arrived"], 0) | load(tops[about["above"]]["arrived"], 0)
        fits = fits | on_wild | _union(_among(played, about["fits_last"], 0))
        next_key = key + ONE_GONE | 1 << card
        push(queues, about["queue"], next_key, about["rank"], fits & load(about["exposed"], 0))
    for top in range(ANY_TOP):
        store(tops[top]["arrived"], 0, filled(runs.follows, 0))
    return arrived | _union(played)


@step
def _take_arrivals(tops: NDArray[np.void], queues: Queues, waiting: int) -> tuple[Lanes, Trio]:
    """All the tableaux that arrived, and those in which each inner chain's next card fits."""
    arrived = filled(tops[0]["arrived"], 0)
    may_play = (arrived, arrived, arrived)
    while waiting:
        ends = queues.ends[np.uint64(lowest_bit(waiting))]
        waiting = without_lowest(waiting)
        entry = queues.entries[ends["head"]]
        ends["head"] += np.uint64(1)
        tableaux, top = load(entry["tableaux"], 0), tops[entry["top"]]
        arrived = arrived | tableaux
        may_play = _joined(may_play, _among((tableaux, tableaux, tableaux), top["next_fits"], 0))
        store(top["arrived"], 0, load(top["arrived"], 0) | tableaux)
    return arrived, may_play


@step
def _play_inner(follows: Rows, blocks: Blocks, key: int, may_play: Trio) -> Trio:
    """Play on within the block. Returns the tableaux reached by a card of each inner chain."""
    impossible = filled(follows, 0)
    cards = blocks.under_outer
    while cards:
        card = lowest_bit(cards)
        if blocks.cards[card]["outer_over"] & ~key:
            impossible = impossible | load(blocks.gone, card)
        cards = without_lowest(cards)
    possible = impossible ^ filled(follows, -1)
    unreached = (possible, possible, possible)
    while True:
        a = shifted(may_play[0], 1) & unreached[0]
        b = shifted(may_play[1], blocks.strides[1]) & unreached[1]
        c = shifted(may_play[2], blocks.strides[2]) & unreached[2]
        unreached = (unreached[0] ^ a, unreached[1] ^ b, unreached[2] ^ c)
        may_play = _joined(_among((a, a, a), follows, 0), _among((b, b, b), follows, INNER_CHAINS))
        may_play = _joined(may_play, _among((c, c, c), follows, 2 * INNER_CHAINS))
        if not has_any(_union(may_play)):
            return possible ^ unreached[0], possible ^ unreached[1], possible ^ unreached[2]
