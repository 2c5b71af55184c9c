"""One pass of the flood: every run that can follow one card of the waste.

Blocks are visited by rising key, and so each after all that lead to it. Playing from one outer
chain keeps blocks in that order, so each chain hands its results on through a plain queue, and the
pass merges the queues. Only blocks that are reached cost time or memory.

What one step reads lies in one record, as the step has few registers to spare for arrays.
"""

from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from golfsolve.solver.compiled.bits import Masks, at, count_bits, least, lowest_bit, without_lowest
from golfsolve.solver.compiled.jit import inline
from golfsolve.solver.compiled.simd import (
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
from golfsolve.solver.golf.moves import ALL_RANKS, EMPTY_WASTE, PLAIN_RANKS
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
FOLLOWER = [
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


@inline
def empty_queues(queues: Queues) -> None:
    for queue in range(len(queues.ends)):
        ends = queues.ends[queue]
        ends["head"] = ends["tail"] = queue * queues.length
        queues.entries[ends["head"]]["key"] = NO_KEY


@inline
def push(queues: Queues, queue: np.uint64, key: int, top: np.uint64, tableaux: Lanes) -> None:
    """An empty set is written too, and then overwritten: a branch here is often mispredicted."""
    ends = queues.ends[queue]
    tail = ends["tail"]
    entry = queues.entries[tail]
    entry["key"], entry["top"] = key, top
    store(entry["tableaux"], 0, tableaux)
    tail = ends["tail"] = tail + np.uint64(has_any(tableaux))
    queues.entries[tail]["key"] = NO_KEY


@inline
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

    followers: NDArray[np.void]
    """The outer cards, and then a card of each rank that may have to follow a run."""
    tops: NDArray[np.void]
    follows: Rows
    """For each inner chain, a `Trio`: where each chain's next card fits on its last card gone."""
    fits: Masks
    fits_on: Numbers
    """For each rank, its `below` and `above`."""
    places: Numbers
    """For each card, where a deal has its rank."""


def make_runs(blocks: Blocks, fits: Masks, places: Iterable[int]) -> Runs:
    outer = blocks.cards[: blocks.outer.bit_count()]
    followers = new_records(len(outer) + ALL_RANKS, FOLLOWER)
    cards = followers[: len(outer)]
    cards["over"], cards["queue"] = outer["outer_over"], outer["chain"] + 1
    cards["exposed"][:, 0] = blocks.exposed[: len(outer)]
    fits_on = [
        [*(top for top in range(PLAIN_RANKS) if fits[top] >> rank & 1), NO_TOP, NO_TOP][:2]
        for rank in range(PLAIN_RANKS)
    ]
    return Runs(
        followers=followers,
        tops=new_records(NO_TOP + 1, TOP),
        follows=new_sets(INNER_CHAINS * INNER_CHAINS),
        fits=fits,
        fits_on=np.array([*fits_on, [ANY_TOP, ANY_TOP]], np.int64),
        places=np.fromiter(places, np.int64),
    )


@inline
def load_runs(runs: Runs, blocks: Blocks, ranks: Numbers) -> None:
    none, outer = filled(runs.follows, 0), count_bits(blocks.outer)
    for card in range(len(runs.followers)):
        about = runs.followers[card]
        rank = at(ranks, at(runs.places, card)) if card < outer else card - outer
        about["rank"] = rank
        about["below"], about["above"] = runs.fits_on[rank, 0], runs.fits_on[rank, 1]
    for chain in range(INNER_CHAINS):
        cards = blocks.inner_chains[chain]
        for top in range(len(runs.fits)):
            store(runs.tops[top]["next_fits"], chain, none)
        for card in range(len(runs.followers)):
            store(runs.followers[card]["fits_last"], chain, none)
        for other in range(INNER_CHAINS):
            store(runs.follows, chain * INNER_CHAINS + other, none)
        while cards:
            _load_inner_card(runs, blocks, ranks, lowest_bit(cards))
            cards = without_lowest(cards)


@inline
def _load_inner_card(runs: Runs, blocks: Blocks, ranks: Numbers, card: int) -> None:
    chain, rank = blocks.cards[card]["chain"], at(ranks, at(runs.places, card))
    exposed, takes = load(blocks.exposed, card), at(runs.fits, rank)
    for top in range(len(runs.fits)):
        _add_if(runs.tops[top]["next_fits"], chain, exposed, runs.fits[top] >> rank)
    went_last = shifted(exposed, blocks.strides[chain])
    for follower in range(len(runs.followers)):
        about = runs.followers[follower]
        _add_if(about["fits_last"], chain, went_last, takes >> int(np.int64(about["rank"])))
    for follower in range(count_bits(blocks.outer), len(runs.places)):
        row = chain * INNER_CHAINS + blocks.cards[follower]["chain"]
        both = went_last & load(blocks.exposed, follower)
        _add_if(runs.follows, row, both, takes >> at(ranks, at(runs.places, follower)))


@inline
def _add_if(sets: Rows, row: int, tableaux: Lanes, lowest_bit_set: int) -> None:
    store(sets, row, load(sets, row) | tableaux & filled(sets, -(lowest_bit_set & 1)))


@inline
def _among(sets: Trio, table: Rows, row: int) -> Trio:
    return (
        sets[0] & load(table, row),
        sets[1] & load(table, row + 1),
        sets[2] & load(table, row + 2),
    )


@inline
def _union(sets: Trio) -> Lanes:
    return sets[0] | sets[1] | sets[2]


@inline
def _joined(one: Trio, other: Trio) -> Trio:
    return one[0] | other[0], one[1] | other[1], one[2] | other[2]


@inline
def visit(
    runs: Runs, queues: Queues, blocks: Blocks, key: int, waiting: int, next_card: int
) -> Lanes:
    """Take what arrived at a block, and make every play from it.

    Returns the tableaux that it reached with a top on which a card of rank `next_card` fits.
    """
    tops = runs.tops
    arrived, may_play = _take_arrivals(tops, queues, waiting)
    played = _play_inner(runs.follows, blocks, key, may_play)
    store(tops[ANY_TOP]["arrived"], 0, arrived)
    on_wild = load(tops[JOKER_RANK]["arrived"], 0) | load(tops[EMPTY_WASTE]["arrived"], 0)
    cards = next_cards(blocks, key)
    while cards:
        card = lowest_bit(cards)
        cards = without_lowest(cards)
        about = runs.followers[np.uint64(card)]
        if about["over"] & ~key:
            continue
        fits = (on_wild | _fitting(tops, played, about)) & load(about["exposed"], 0)
        push(queues, about["queue"], key + ONE_GONE | 1 << card, about["rank"], fits)
    about = runs.followers[np.uint64(len(runs.followers) - ALL_RANKS + next_card)]
    reached = on_wild | _fitting(tops, played, about)
    for top in range(ANY_TOP):
        store(tops[top]["arrived"], 0, filled(runs.follows, 0))
    return reached


@inline
def _fitting(tops: NDArray[np.void], played: Trio, follower: Any) -> Lanes:
    below, above = tops[follower["below"]], tops[follower["above"]]
    on_inner = _union(_among(played, follower["fits_last"], 0))
    return load(below["arrived"], 0) | load(above["arrived"], 0) | on_inner


@inline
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


@inline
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
