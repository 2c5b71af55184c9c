"""The search holds one deal's cards as masks of places, and removes kings as it goes.

Kings play no part in the search. Removing a card never hinders another move, so a king goes as soon
as it is available: one in the tableau when it is uncovered, and one in the piles when a draw comes
to it, which is as if it had never been there. `lines` puts them back.
"""

from typing import NamedTuple

import numpy as np

from golfsolve.solver.compiled.bits import Masks, highest_bit, lowest_bit, only_lowest
from golfsolve.solver.compiled.jit import inline
from golfsolve.solver.model.cards import KING
from golfsolve.solver.model.deals.decks import Decks
from golfsolve.solver.pyramid.moves import (
    DECK_SIZE,
    RANK_COUNT,
    Board,
    partner_of,
    rank_at,
    sort_by_rank,
    uncovered_among,
)


class Cards(NamedTuple):
    of_rank: Masks
    alike: Masks
    """For each place, the cards of its rank."""
    partners: Masks
    """For each place, the cards that make 13 with it."""


def new_cards() -> Cards:
    return Cards(np.zeros(RANK_COUNT, np.int64), *np.zeros((2, DECK_SIZE), np.int64))


@inline
def read_deck(cards: Cards, deck: Decks, left: int) -> None:
    """Fill in `cards` for one deal. Its masks hold only the places of `left`."""
    sort_by_rank(deck, left, cards.of_rank)
    for place in range(DECK_SIZE):
        rank = rank_at(deck, place)
        cards.alike[place] = cards.of_rank[rank]
        cards.partners[place] = 0 if rank == KING else cards.of_rank[partner_of(rank)]


@inline
def uncover(board: Board, cards: Cards, left: int, uncovered: int, freed: int) -> tuple[int, int]:
    """Return the new `left` and `uncovered`, with every king removed that comes free.

    `freed` are the places that have just lost a cover.
    """
    while True:
        uncovered |= uncovered_among(board, freed & left, left)
        king = only_lowest(uncovered & left & cards.of_rank[KING])
        if not king:
            return left, uncovered & left
        left, freed = left ^ king, board.beneath[lowest_bit(king)]


@inline
def remove(board: Board, cards: Cards, left: int, uncovered: int, pair: int) -> tuple[int, int]:
    """Return `left` and `uncovered` after a pair goes, and the kings that it frees."""
    freed = board.beneath[lowest_bit(pair)] | board.beneath[highest_bit(pair)]
    return uncover(board, cards, left & ~pair, uncovered, freed)
