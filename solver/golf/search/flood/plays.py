"""Which card fits on which in one deal, as bitsets that are the same for every block.

What one step of a visit reads lies in one record, as it has few registers to spare for arrays.
"""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from golfsolve.solver.compiled.bits import Masks, at, lowest_bit, without_lowest
from golfsolve.solver.compiled.jit import inline
from golfsolve.solver.compiled.simd import (
    SET_WORDS,
    Lanes,
    Rows,
    filled,
    load,
    new_records,
    new_sets,
    shifted,
    store,
)
from golfsolve.solver.golf.moves import ALL_RANKS, EMPTY_WASTE, PLAIN_RANKS, mask_of
from golfsolve.solver.golf.search.blocks import INNER_CHAINS, Blocks
from golfsolve.solver.model.cards import JOKER_RANK
from golfsolve.solver.model.findings import Numbers

ANY_TOP, NO_TOP = EMPTY_WASTE + 1, EMPTY_WASTE + 2
"""Two extra top ranks: all arrivals count under the first, for jokers, and none under the other."""

ONE_SET, SET_PER_CHAIN = (1, SET_WORDS), (INNER_CHAINS, SET_WORDS)
RANK = [
    ("next_fits", np.int64, SET_PER_CHAIN),  # Where each inner chain's next card fits on this rank.
    ("arrived", np.int64, ONE_SET),  # What came to the current block with this rank on the waste.
    ("fits_last", np.int64, SET_PER_CHAIN),  # Where it fits on each inner chain's last card gone.
    ("below", np.uint64),  # The two top ranks that it fits on, besides a joker and an empty waste.
    ("above", np.uint64),
    ("followers", np.int64),  # The ranks that fit on it.
    ("fits_on", np.int64),  # The ranks that it fits on.
]
OUTER_CARD = [
    ("fits_last", np.int64, SET_PER_CHAIN),  # This, `below` and `above` are copies of its rank's.
    ("exposed", np.int64, ONE_SET),  # Where no inner card covers it.
    ("over", np.int64),  # The outer cards that must go before it.
    ("queue", np.uint64),
    ("below", np.uint64),
    ("above", np.uint64),
    ("rank", np.uint64),
]


class Plays(NamedTuple):
    """The plays of one direction. Backwards, a card "fits on" the one that was played after it."""

    ranks: NDArray[np.void]
    outer_cards: NDArray[np.void]
    follows: Rows
    """For each two inner chains, where the second's next card fits on the first's last one gone."""
    cards_of_rank: Masks
    places: Numbers
    """For each card, its number in the forward direction, by which its rank is looked up."""


def make_plays(blocks: Blocks, fits: Masks, places: Iterable[int]) -> Plays:
    """`fits` has, for each top rank, the ranks that can follow it in this direction."""
    outer = blocks.cards[: blocks.outer.bit_count()]
    cards = new_records(len(outer), OUTER_CARD)
    cards["over"], cards["queue"] = outer["outer_over"], outer["chain"] + 1
    cards["exposed"][:, 0] = blocks.exposed[: len(outer)]
    ranks = new_records(NO_TOP + 1, RANK)
    ranks["followers"][: len(fits)] = fits
    for rank, record in enumerate(ranks[:ALL_RANKS]):
        tops = [top for top in range(ALL_RANKS) if fits[top] >> rank & 1]
        plain = [*(top for top in tops if top < PLAIN_RANKS), NO_TOP, NO_TOP]
        record["fits_on"] = mask_of(tops)
        record["below"], record["above"] = (ANY_TOP, ANY_TOP) if rank == JOKER_RANK else plain[:2]
    follows = new_sets(INNER_CHAINS * INNER_CHAINS)
    cards_of_rank = np.zeros(ALL_RANKS, np.int64)
    return Plays(ranks, cards, follows, cards_of_rank, np.fromiter(places, np.int64))


@inline
def load_plays(plays: Plays, blocks: Blocks, rank_at: Numbers) -> None:
    """Fill in the bitsets for a deal, given the rank of each of its cards."""
    plays.cards_of_rank[:] = 0
    for card in range(len(plays.places)):
        rank = at(rank_at, at(plays.places, card))
        plays.cards_of_rank[rank] |= 1 << card
        if card < len(plays.outer_cards):
            plays.outer_cards[card]["rank"] = rank
    for chain in range(INNER_CHAINS):
        _load_inner_chain(plays, blocks, rank_at, chain)
    for record in plays.outer_cards:
        own = plays.ranks[record["rank"]]
        record["below"], record["above"] = own["below"], own["above"]
        for chain in range(INNER_CHAINS):
            store(record["fits_last"], chain, load(own["fits_last"], chain))


@inline
def _load_inner_chain(plays: Plays, blocks: Blocks, rank_at: Numbers, chain: int) -> None:
    none = filled(plays.follows, 0)
    for record in plays.ranks:
        store(record["next_fits"], chain, none)
        store(record["fits_last"], chain, none)
    cards = blocks.inner_chains[chain]
    while cards:
        card = lowest_bit(cards)
        cards = without_lowest(cards)
        own, exposed = plays.ranks[at(rank_at, at(plays.places, card))], load(blocks.exposed, card)
        tops, followers = own["fits_on"] | 1 << EMPTY_WASTE, own["followers"]
        while tops:
            _add(plays.ranks[lowest_bit(tops)]["next_fits"], chain, exposed)
            tops = without_lowest(tops)
        went_last = shifted(exposed, blocks.strides[chain])
        while followers:
            _add(plays.ranks[lowest_bit(followers)]["fits_last"], chain, went_last)
            followers = without_lowest(followers)
    for other in range(INNER_CHAINS):
        store(plays.follows, chain * INNER_CHAINS + other, none)
    for card in range(len(plays.outer_cards), len(plays.places)):
        fits_last = load(plays.ranks[at(rank_at, at(plays.places, card))]["fits_last"], chain)
        row = chain * INNER_CHAINS + blocks.cards[card]["chain"]
        _add(plays.follows, row, fits_last & load(blocks.exposed, card))


@inline
def _add(sets: Rows, row: int, tableaux: Lanes) -> None:
    store(sets, row, load(sets, row) | tableaux)
