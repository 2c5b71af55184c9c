"""Which pairs may still be made. The eight cards of a couple have 16 pairs, and so a 16-bit grid.

              Qc Qd Qh Qs
          Ac   0  1  2  3        A card's "line" is its row or its column,
          Ad   4  5  6  7        and a pair is the bit where two lines cross.
          Ah   8  9 10 11
          As  12 13 14 15

A win gives each card that counts a partner of its own. If the cards that need not go are thought
of as paired with one another, that is a perfect matching of the grid. So a pair in no perfect
matching is in no win, and a grid with none means that the game is lost.
"""

from functools import cache
from itertools import permutations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from golfsolve.solver.compiled.bits import Masks, lowest_bit, union, without_lowest
from golfsolve.solver.compiled.jit import step
from golfsolve.solver.model.cards import KING, SUITS
from golfsolve.solver.model.decks import Decks
from golfsolve.solver.pyramid.moves import (
    COUPLES,
    DECK_SIZE,
    RANK_COUNT,
    Board,
    partner_of,
    rank_at,
)
from golfsolve.solver.pyramid.search.cards import Cards

Grids = NDArray[np.uint16]
SIDE = len(SUITS)
ROW, COLUMN, EVERY_PAIR = 0x000F, 0x1111, 0xFFFF


class Matching(NamedTuple):
    useful: Grids
    """For each grid, its pairs that are in a perfect matching."""
    couple: Masks
    line: Masks


def new_matching() -> Matching:
    return Matching(_useful_pairs(), *np.zeros((2, DECK_SIZE), np.int64))


@cache
def _useful_pairs() -> Grids:
    grids = np.arange(EVERY_PAIR + 1, dtype=np.uint16)
    useful = np.zeros_like(grids)
    for columns in permutations(range(SIDE)):
        pairs = sum(1 << SIDE * row + column for row, column in enumerate(columns))
        useful[grids & pairs == pairs] |= pairs
    return useful


@step
def first_grids(
    board: Board, cards: Cards, matching: Matching, deck: Decks, left: int, grids: Grids
) -> None:
    """Write each couple's grid for a search for a win."""
    for place in range(DECK_SIZE):
        rank, suit = rank_at(deck, place), deck[place] // RANK_COUNT
        is_low = rank < COUPLES
        matching.couple[place] = rank if is_low else partner_of(rank)
        matching.line[place] = ROW << SIDE * suit if is_low else COLUMN << suit
    for couple in range(COUPLES):
        grids[couple] = EVERY_PAIR
    must_go = left & board.counted & ~cards.of_rank[KING]
    while must_go:
        place = lowest_bit(must_go)
        possible = union(matching.line, cards.partners[place] & ~board.apart[place])
        grids[matching.couple[place]] &= possible | ~matching.line[place]
        must_go = without_lowest(must_go)
