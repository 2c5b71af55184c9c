"""A view holds what a player can see. Players never get the deck, so they cannot peek."""

from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from golfsolve.solver.compiled.bits import (
    Masks,
    at,
    has_bit,
    lowest_bit,
    transposed,
    without_lowest,
)
from golfsolve.solver.compiled.jit import inline
from golfsolve.solver.golf.moves import (
    ALL_RANKS,
    NO_RANK,
    PLAIN_RANKS,
    Board,
    Cards,
    State,
    all_slots,
    rank_at,
    uncovered_among,
)
from golfsolve.solver.model.cards import ACE, JOKER_RANK, KING, rank_of
from golfsolve.solver.model.findings import Numbers
from golfsolve.solver.model.rules.options import Level

RANK = np.dtype(
    [
        # The rules give these.
        ("above", np.int64),  # The next rank up. Beyond the ends, and by a joker, is NO_RANK.
        ("below", np.int64),
        ("fits_on", np.int64),  # A mask of the top ranks that it can be played on.
        ("in_deck", np.int64),  # How many cards the deal may hold, in play or out of it.
        # `look` finds these.
        ("slots", np.int64),  # The slots that show it. NO_RANK has those that show none.
        ("unseen", np.int64),  # How many are in the stock, face down or out of play.
        # `find_neighbours` finds these, which leave out the jokers.
        ("followers", np.int64),  # The slots that show a card that can be played on it.
        ("feeders", np.int64),  # The slots that show a card that it can be played on.
        ("unseen_feeders", np.int64),  # How many unseen cards it can be played on.
    ]
)


class View(NamedTuple):
    """The masks include the slots of played cards, so intersect them with the slots left."""

    by_rank: NDArray[Any]
    """Each rank has a RANK record, and so has NO_RANK."""
    dead_end: int
    """No rank may be played on this one. It is NO_RANK unless the level is strict."""
    ranks: Numbers
    """For each slot, its card's rank, or NO_RANK while it lies face down or is a plus card."""
    playable_on: Masks
    """For each top rank, and for an empty waste, the slots that show a card that fits on it."""
    first_undrawn: Numbers
    """This single number is the place of the stock's top card."""


def count_by_rank(cards: Iterable[str]) -> Numbers:
    counts = np.zeros(ALL_RANKS, np.int64)
    for card in cards:
        counts[rank_of(card)] += 1
    return counts


def new_view(board: Board, level: Level, deck: Iterable[str]) -> View:
    by_rank = np.zeros(NO_RANK + 1, RANK)
    above, below = by_rank["above"], by_rank["below"]
    above[:] = below[:] = NO_RANK
    above[ACE:KING], below[ACE + 1 : KING + 1] = range(ACE + 1, KING + 1), range(ACE, KING)
    if level is Level.RELAXED:
        above[KING], below[ACE] = ACE, KING
    by_rank["fits_on"] = transposed(board.fits)
    by_rank["in_deck"][:ALL_RANKS] = count_by_rank(deck)
    arrays = (np.zeros(size, np.int64) for size in (board.size, len(board.fits), 1))
    return View(by_rank, KING if level is Level.STRICT else NO_RANK, *arrays)


@inline
def of_rank(view: View, rank: int) -> Any:
    return view.by_rank[np.uint64(rank)]


@inline
def forget(board: Board, view: View) -> None:
    """Hide every card, as a new deal begins."""
    for rank in range(NO_RANK + 1):
        cards = of_rank(view, rank)
        cards.slots, cards.unseen, view.playable_on[rank] = 0, cards.in_deck, 0
    for slot in range(board.size):
        view.ranks[slot] = NO_RANK
    of_rank(view, NO_RANK).slots, view.first_undrawn[0] = all_slots(board), board.size


@inline
def look(board: Board, cards: Cards, position: State, view: View) -> None:
    """Show just the cards that are face up or were drawn, by updating a view of the same deal.

    Its last position may be of another game, so cards may have to be hidden again.
    """
    hidden = face_down_slots(board, position) | board.plus
    to_turn = hidden ^ of_rank(view, NO_RANK).slots
    of_rank(view, NO_RANK).slots = hidden
    while to_turn:
        slot, to_turn = lowest_bit(to_turn), without_lowest(to_turn)
        _turn_over(view, slot, rank_at(cards, slot), has_bit(hidden, slot))
    first_undrawn = board.stock_start + position.drawn
    for place in range(view.first_undrawn[0], first_undrawn):
        of_rank(view, rank_at(cards, place)).unseen -= 1
    for place in range(first_undrawn, view.first_undrawn[0]):
        of_rank(view, rank_at(cards, place)).unseen += 1
    view.first_undrawn[0] = first_undrawn


@inline
def _turn_over(view: View, slot: int, rank: int, hides: bool) -> None:
    cards = of_rank(view, rank)
    view.ranks[slot] = NO_RANK if hides else rank
    cards.slots ^= 1 << slot
    cards.unseen += 1 if hides else -1
    tops = cards.fits_on
    while tops:
        view.playable_on[lowest_bit(tops)] ^= 1 << slot
        tops = without_lowest(tops)


@inline
def find_neighbours(view: View) -> None:
    """Fill in the followers and feeders after a `look`. Only an evaluation needs them."""
    jokers, hidden = of_rank(view, JOKER_RANK).slots, of_rank(view, NO_RANK).slots
    for rank in range(PLAIN_RANKS):
        cards = of_rank(view, rank)
        below = of_rank(view, cards.below)
        above = of_rank(view, NO_RANK if cards.above == view.dead_end else cards.above)
        cards.followers = view.playable_on[rank] & ~jokers
        cards.feeders = (below.slots | above.slots) & ~hidden
        cards.unseen_feeders = below.unseen + above.unseen


@inline
def plays(view: View, position: State) -> int:
    """Return the slots whose cards are known to be playable."""
    return position.uncovered & at(view.playable_on, position.top)


@inline
def turns_a_card_up(board: Board, before: State, after: State) -> bool:
    if not board.locked:  # This shortcut is for speed alone.
        return after.uncovered & ~before.uncovered & board.face_down != 0
    return face_down_slots(board, before) & ~face_down_slots(board, after) != 0


@inline
def face_down_slots(board: Board, position: State) -> int:
    """A card turns up once no card lies on it, even if it is locked. A plus card never does."""
    waiting = board.face_down & ~board.plus & position.left & ~position.uncovered
    return waiting ^ uncovered_among(board.hidden_by, waiting & board.locked, position.left)
