"""The matching bound is a bipartite matching of cards to partners, solved by look-up.

A couple is two ranks that add up to 13. Its eight cards have 16 pairs, so the pairs that may still
be made are a 16-bit grid:

              Qc Qd Qh Qs
          Ac   0  1  2  3        A card's pairs are its row or its column.
          Ad   4  5  6  7        A pair's bit is cleared when it is ruled out.
          Ah   8  9 10 11        A pair that was made is the only bit left
          As  12 13 14 15        in its row and its column.

A win gives each card that must go a partner of its own. If the cards that need not go are thought
of as paired with one another, that is a perfect matching of the grid. So a pair in no perfect
matching is in no win. Short of a win, the cards that a maximum matching leaves out must stay.
Both facts are worked out once for all 65,536 grids.
"""

from functools import cache
from itertools import permutations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from golfsolve.solver.compiled.bits import Masks, count_bits, lowest_bit, union, without_lowest
from golfsolve.solver.compiled.jit import inline
from golfsolve.solver.model.cards import KING
from golfsolve.solver.model.deals.decks import Decks
from golfsolve.solver.pyramid.moves import (
    COUPLES,
    DECK_SIZE,
    RANK_COUNT,
    SUIT_COUNT,
    Board,
    partner_of,
    rank_at,
)
from golfsolve.solver.pyramid.search.cards import Cards

Grids = NDArray[np.uint16]
ROW, COLUMN, EVERY_PAIR = 0x000F, 0x1111, 0xFFFF
HOPELESS = -1


class Matching(NamedTuple):
    matchable: Grids
    """For each grid, its pairs that are in a perfect matching."""
    most_pairs: NDArray[np.uint8]
    """For each grid, the size of its maximum matching."""
    couple: Masks
    """For each place, its card's couple."""
    pairs_of: Masks
    """For each place, its card's row or column of the grid."""
    must_go: Masks
    """For each rank, the rows or columns of its cards that must go for a win."""
    counted_pairs: Masks
    """For each couple, the pairs with a card that must go."""


def new_matching() -> Matching:
    sizes = DECK_SIZE, DECK_SIZE, RANK_COUNT, COUPLES
    return Matching(*_every_grid(), *(np.zeros(size, np.int64) for size in sizes))


@cache
def _every_grid() -> tuple[Grids, NDArray[np.uint8]]:
    grids = np.arange(EVERY_PAIR + 1, dtype=np.uint16)
    has_pair = [(grids >> pair & 1).astype(np.uint8) for pair in range(SUIT_COUNT**2)]
    matchable, most_pairs = np.zeros_like(grids), np.zeros(len(grids), np.uint8)
    for columns in permutations(range(SUIT_COUNT)):
        pairs = [SUIT_COUNT * row + column for row, column in enumerate(columns)]
        size = np.sum([has_pair[pair] for pair in pairs], axis=0, dtype=np.uint8)
        matchable[size == SUIT_COUNT] |= sum(1 << pair for pair in pairs)
        most_pairs = np.maximum(most_pairs, size)
    return matchable, most_pairs


@inline
def first_grids(
    board: Board, cards: Cards, matching: Matching, deck: Decks, left: int, grids: Grids
) -> None:
    """Set `matching` up for a deal, and write each couple's grid at the root.

    A card that must go loses the partners that are gone, or are never available with it.
    """
    for place in range(DECK_SIZE):
        rank, suit = rank_at(deck, place), deck[place] // RANK_COUNT
        is_low = rank < COUPLES
        matching.couple[place] = rank if is_low else partner_of(rank)
        matching.pairs_of[place] = ROW << SUIT_COUNT * suit if is_low else COLUMN << suit
    must_go = left & board.counted & ~cards.of_rank[KING]
    for rank in range(KING):
        matching.must_go[rank] = union(matching.pairs_of, cards.of_rank[rank] & must_go)
    for couple in range(COUPLES):
        grids[couple] = EVERY_PAIR
        low, high = matching.must_go[couple], matching.must_go[partner_of(couple)]
        matching.counted_pairs[couple] = low | high
    while must_go:
        place = lowest_bit(must_go)
        possible = union(matching.pairs_of, cards.partners[place] & ~board.apart[place])
        grids[matching.couple[place]] &= possible | ~matching.pairs_of[place]
        must_go = without_lowest(must_go)


@inline
def prune_grid(matching: Matching, grids: Grids, couple: int, grid: int, may_stay: int) -> int:
    """Return a couple's new `grid` without its useless pairs, or HOPELESS.

    It is hopeless if, with the other couples' `grids`, more than `may_stay` cards must stay.
    """
    if may_stay == 0:
        return int(matching.matchable[grid]) or HOPELESS
    stay = 0
    for other in range(COUPLES):
        for rank in (other, partner_of(other)):
            needed, pairs = matching.must_go[rank], grid if other == couple else grids[other]
            stay += count_bits(needed) // SUIT_COUNT - matching.most_pairs[pairs & needed]
    return grid if stay <= may_stay else HOPELESS
