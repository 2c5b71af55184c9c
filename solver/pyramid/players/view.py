"""A view is what a player knows. Only `look` reads the deck, and only the places on show."""

from typing import NamedTuple

import numpy as np

from golfsolve.solver.compiled.bits import Masks, lowest_bit, only_lowest, without_lowest
from golfsolve.solver.compiled.jit import inline
from golfsolve.solver.model.cards import KING
from golfsolve.solver.model.deals.decks import Decks
from golfsolve.solver.pyramid.moves import (
    DECK_SIZE,
    RANK_COUNT,
    Board,
    State,
    below,
    partner_of,
    pile_tops,
    rank_at,
    tableau_mates,
)

NOT_SEEN, GONE = -1, -2
MOST_REMOVALS = 100
"""Each of the 6 couples has 16 pairs, and there are 4 kings."""


class View(NamedTuple):
    places: Masks
    """For each card, the place where it was seen, or NOT_SEEN."""
    ranks: Masks
    """For each place that was seen, its rank."""
    of_rank: Masks
    """For each rank, the places where it was seen."""
    removals: Masks


def new_view() -> View:
    sizes = DECK_SIZE, DECK_SIZE, RANK_COUNT, MOST_REMOVALS
    return View(*(np.zeros(size, np.int64) for size in sizes))


@inline
def reset_view(view: View, gone: int) -> None:
    """Begin a game. `gone` has a bit for each card that is known to have left it already."""
    for card in range(DECK_SIZE):
        view.places[card] = GONE if gone >> card & 1 else NOT_SEEN
    for rank in range(RANK_COUNT):
        view.of_rank[rank] = 0


@inline
def look(view: View, deck: Decks, places: int) -> None:
    while places:
        place = lowest_bit(places)
        view.places[deck[place]], view.ranks[place] = place, rank_at(deck, place)
        view.of_rank[view.ranks[place]] |= 1 << place
        places = without_lowest(places)


@inline
def list_removals(board: Board, view: View, state: State, uncovered: int) -> int:
    """Write the legal removals to the view, and return their number."""
    available, count = uncovered | pile_tops(board, state), 0
    leads = available
    while leads:
        lead, leads = lowest_bit(leads), without_lowest(leads)
        if view.ranks[lead] == KING:
            mates = 1 << lead
        else:
            partners = view.of_rank[partner_of(view.ranks[lead])]
            mates = tableau_mates(board, lead, partners, state.left, uncovered)
            mates |= partners & available & below(lead)
        while mates:
            view.removals[count] = 1 << lead | only_lowest(mates)
            mates, count = without_lowest(mates), count + 1
    return count
