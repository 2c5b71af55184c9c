"""A visit makes every play from one block, in all of its tableaux at once.

Within a run the top card matters as well as the tableau, but it is never stored for each tableau.
Tableaux arrive in groups that share a top rank. After an inner play, the top card is the last card
gone from that chain, which the tableau's own bit implies. So three bitsets, one for each inner
chain, record all the runs inside a block.

An inner play is an AND with the bitset of the tableaux where the card fits, and then a shift by its
chain's stride. That repeats until nothing new is reached. An outer play is an AND too, and leaves
the bits where they are: its result is queued for the block that has that card gone.
"""

from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from golfsolve.solver.compiled.bits import Masks, at, count_bits, lowest_bit, without_lowest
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
from golfsolve.solver.golf.search.flood.queues import Queues, push
from golfsolve.solver.model.cards import JOKER_RANK
from golfsolve.solver.model.findings import Numbers

ONE_SET, SET_PER_CHAIN = (1, SET_WORDS), (INNER_CHAINS, SET_WORDS)
Trio = tuple[Lanes, Lanes, Lanes]
"""A bitset for each of the three inner chains."""

ANY_TOP, NO_TOP = EMPTY_WASTE + 1, EMPTY_WASTE + 2
"""Two extra top ranks: all arrivals count under the first, for jokers, and none under the other."""

# What one step reads lies in one record, as a visit has few registers to spare for arrays.
TOP = [
    ("next_fits", np.int64, SET_PER_CHAIN),  # Where each inner chain's next card fits on this rank.
    ("arrived", np.int64, ONE_SET),  # What came to the current block with this rank on the waste.
]
FOLLOWER = [
    ("fits_last", np.int64, SET_PER_CHAIN),  # Where it fits on each inner chain's last card gone.
    ("exposed", np.int64, ONE_SET),  # Where no inner card covers it.
    ("over", np.int64),  # The outer cards that must go before it.
    ("queue", np.uint64),
    ("rank", np.uint64),
    ("below", np.uint64),  # The two top ranks that it fits on, besides a joker and an empty waste.
    ("above", np.uint64),
]


class Plays(NamedTuple):
    """Which card fits on which in one deal, as bitsets that are the same for every block."""

    followers: NDArray[np.void]
    """A `FOLLOWER` for each outer card, and then one for each rank that `next_rank` may be."""
    tops: NDArray[np.void]
    """A `TOP` for each rank on the waste."""
    follows: Rows
    """For each inner chain, a `Trio`: where each chain's next card fits on its last card gone."""
    fits: Masks
    """For each top rank, the ranks that can follow it in this direction."""
    fits_on: Numbers
    """For each rank, its `below` and `above`."""
    places: Numbers
    """For each card, its number in the forward direction, by which its rank is looked up."""


def make_plays(blocks: Blocks, fits: Masks, places: Iterable[int]) -> Plays:
    outer = blocks.cards[: blocks.outer.bit_count()]
    followers = new_records(len(outer) + ALL_RANKS, FOLLOWER)
    cards = followers[: len(outer)]
    cards["over"], cards["queue"] = outer["outer_over"], outer["chain"] + 1
    cards["exposed"][:, 0] = blocks.exposed[: len(outer)]
    fits_on = [
        [*(top for top in range(PLAIN_RANKS) if fits[top] >> rank & 1), NO_TOP, NO_TOP][:2]
        for rank in range(PLAIN_RANKS)
    ]
    return Plays(
        followers=followers,
        tops=new_records(NO_TOP + 1, TOP),
        follows=new_sets(INNER_CHAINS * INNER_CHAINS),
        fits=fits,
        fits_on=np.array([*fits_on, [ANY_TOP, ANY_TOP]], np.int64),
        places=np.fromiter(places, np.int64),
    )


@inline
def load_plays(plays: Plays, blocks: Blocks, ranks: Numbers) -> None:
    """Fill in the bitsets for a deal, given the rank of each of its cards."""
    none, outer = filled(plays.follows, 0), count_bits(blocks.outer)
    for card in range(len(plays.followers)):
        record = plays.followers[card]
        rank = at(ranks, at(plays.places, card)) if card < outer else card - outer
        record["rank"] = rank
        record["below"], record["above"] = plays.fits_on[rank, 0], plays.fits_on[rank, 1]
    for chain in range(INNER_CHAINS):
        cards = blocks.inner_chains[chain]
        for top in range(len(plays.fits)):
            store(plays.tops[top]["next_fits"], chain, none)
        for card in range(len(plays.followers)):
            store(plays.followers[card]["fits_last"], chain, none)
        for other in range(INNER_CHAINS):
            store(plays.follows, chain * INNER_CHAINS + other, none)
        while cards:
            _load_inner_card(plays, blocks, ranks, lowest_bit(cards))
            cards = without_lowest(cards)


@inline
def _load_inner_card(plays: Plays, blocks: Blocks, ranks: Numbers, card: int) -> None:
    chain, rank = blocks.cards[card]["chain"], at(ranks, at(plays.places, card))
    exposed, takes = load(blocks.exposed, card), at(plays.fits, rank)
    for top in range(len(plays.fits)):
        _add_if(plays.tops[top]["next_fits"], chain, exposed, plays.fits[top] >> rank)
    went_last = shifted(exposed, blocks.strides[chain])  # Where it is its chain's last card gone.
    for follower in range(len(plays.followers)):
        record = plays.followers[follower]
        _add_if(record["fits_last"], chain, went_last, takes >> int(np.int64(record["rank"])))
    for follower in range(count_bits(blocks.outer), len(plays.places)):
        row = chain * INNER_CHAINS + blocks.cards[follower]["chain"]
        both = went_last & load(blocks.exposed, follower)
        _add_if(plays.follows, row, both, takes >> at(ranks, at(plays.places, follower)))


@inline
def _add_if(sets: Rows, row: int, tableaux: Lanes, condition: int) -> None:
    """Add tableaux to a row if bit 0 of `condition` is set, without a branch."""
    store(sets, row, load(sets, row) | tableaux & filled(sets, -(condition & 1)))


@inline
def _masked(sets: Trio, masks: Rows, row: int) -> Trio:
    return (
        sets[0] & load(masks, row),
        sets[1] & load(masks, row + 1),
        sets[2] & load(masks, row + 2),
    )


@inline
def _union(sets: Trio) -> Lanes:
    return sets[0] | sets[1] | sets[2]


@inline
def _joined(one: Trio, other: Trio) -> Trio:
    return one[0] | other[0], one[1] | other[1], one[2] | other[2]


@inline
def visit(
    plays: Plays, queues: Queues, blocks: Blocks, key: int, waiting: int, next_rank: int
) -> Lanes:
    """Take what waits for block `key` in the queues `waiting`, and make every play from it.

    Outer plays go into the queues. Return the block's tableaux that were reached with a top card on
    which a card of `next_rank` fits. A start counts if `next_rank` fits on its waste.
    """
    tops = plays.tops
    arrived, may_play = _take_arrivals(tops, queues, waiting)
    played = _play_inner(plays.follows, blocks, key, may_play)
    store(tops[ANY_TOP]["arrived"], 0, arrived)
    on_wild = load(tops[JOKER_RANK]["arrived"], 0) | load(tops[EMPTY_WASTE]["arrived"], 0)
    cards = next_cards(blocks, key)
    while cards:
        card = lowest_bit(cards)
        cards = without_lowest(cards)
        record = plays.followers[np.uint64(card)]
        if record["over"] & ~key:
            continue
        fits = (on_wild | _fitting(tops, played, record)) & load(record["exposed"], 0)
        push(queues, record["queue"], key + ONE_GONE | 1 << card, record["rank"], fits)
    record = plays.followers[np.uint64(len(plays.followers) - ALL_RANKS + next_rank)]
    reached = on_wild | _fitting(tops, played, record)
    for top in range(ANY_TOP):
        store(tops[top]["arrived"], 0, filled(plays.follows, 0))
    return reached


@inline
def _fitting(tops: NDArray[np.void], played: Trio, follower: Any) -> Lanes:
    """Return the tableaux whose top card takes `follower`, be it an arrival's or an inner one."""
    below, above = tops[follower["below"]], tops[follower["above"]]
    on_inner = _union(_masked(played, follower["fits_last"], 0))
    return load(below["arrived"], 0) | load(above["arrived"], 0) | on_inner


@inline
def _take_arrivals(tops: NDArray[np.void], queues: Queues, waiting: int) -> tuple[Lanes, Trio]:
    """Return all the tableaux that arrived, and those where each inner chain's next card fits."""
    arrived = filled(tops[0]["arrived"], 0)
    may_play = (arrived, arrived, arrived)
    while waiting:
        ends = queues.ends[np.uint64(lowest_bit(waiting))]
        waiting = without_lowest(waiting)
        entry = queues.entries[ends["head"]]
        ends["head"] += np.uint64(1)
        tableaux, top = load(entry["tableaux"], 0), tops[entry["top"]]
        arrived = arrived | tableaux
        may_play = _joined(may_play, _masked((tableaux, tableaux, tableaux), top["next_fits"], 0))
        store(top["arrived"], 0, load(top["arrived"], 0) | tableaux)
    return arrived, may_play


@inline
def _play_inner(follows: Rows, blocks: Blocks, key: int, may_play: Trio) -> Trio:
    """Make inner plays until none is new. Return the tableaux that each chain's plays reached."""
    # No tableau of this block can lack an inner card that still lies under an outer one.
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
        may_play = _joined(
            _masked((a, a, a), follows, 0), _masked((b, b, b), follows, INNER_CHAINS)
        )
        may_play = _joined(may_play, _masked((c, c, c), follows, 2 * INNER_CHAINS))
        if not has_any(_union(may_play)):
            return possible ^ unreached[0], possible ^ unreached[1], possible ^ unreached[2]
