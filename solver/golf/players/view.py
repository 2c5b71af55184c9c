"""A view holds what a player can see. Players never get the deck, so they cannot peek."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from golfsolve.solver.compiled.bits import Masks, at, has_bit, union
from golfsolve.solver.compiled.jit import inline
from golfsolve.solver.golf.moves import (
    ALL_RANKS,
    NO_RANK,
    PLAIN_RANKS,
    Board,
    Cards,
    State,
    rank_at,
    uncovered_among,
)
from golfsolve.solver.model.cards import ACE, JOKER_RANK, KING, rank_of
from golfsolve.solver.model.findings import Numbers
from golfsolve.solver.model.rules.options import Level


class RankOrder(NamedTuple):
    """These arrays give each rank's two neighbours. Beyond the ends, and by a joker, is NO_RANK."""

    above: Numbers
    below: Numbers
    dead_end: int
    """No rank may be played on this one. It is NO_RANK unless the level is strict."""


def rank_order_of(level: Level) -> RankOrder:
    above, below = np.full((2, NO_RANK + 1), NO_RANK, np.int64)
    above[ACE:KING], below[ACE + 1 : KING + 1] = range(ACE + 1, KING + 1), range(ACE, KING)
    if level is Level.RELAXED:
        above[KING], below[ACE] = ACE, KING
    return RankOrder(above, below, KING if level is Level.STRICT else NO_RANK)


class View(NamedTuple):
    """The masks include the slots of played cards, so intersect them with the slots left."""

    order: RankOrder
    in_deck: Numbers
    """For each rank, how many cards the deal may hold, in play or out of it."""
    ranks: Numbers
    """For each slot, its card's rank, or NO_RANK while it lies face down or is a plus card."""
    slots: Masks
    """For each rank, the slots that show it. NO_RANK has those that show none."""
    playable_on: Masks
    """For each top rank, and for an empty waste, the slots that show a card that fits on it."""
    followers: Masks
    """For each rank but the joker's, this is `playable_on` without the jokers."""
    feeders: Masks
    """For each rank, the slots that show a card that it may be played on, apart from jokers."""
    unseen: Numbers
    """For each rank, how many are in the stock, face down or out of play."""
    unseen_feeders: Numbers
    """For each rank, how many unseen cards it may be played on, apart from jokers."""


def count_by_rank(cards: Iterable[str]) -> Numbers:
    counts = np.zeros(ALL_RANKS, np.int64)
    for card in cards:
        counts[rank_of(card)] += 1
    return counts


def new_view(board: Board, level: Level, deck: Iterable[str]) -> View:
    by_rank = np.zeros((6, NO_RANK + 1), np.int64)
    return View(rank_order_of(level), count_by_rank(deck), np.zeros(board.size, np.int64), *by_rank)


@inline
def look(board: Board, cards: Cards, position: State, view: View) -> None:
    """Fill the view from the cards that are face up or were drawn."""
    for rank in range(ALL_RANKS):
        view.slots[rank] = 0
        view.unseen[rank] = view.in_deck[rank]
    hidden = view.slots[NO_RANK] = face_down_slots(board, position) | board.plus
    for slot in range(board.size):
        if has_bit(hidden, slot):
            view.ranks[slot] = NO_RANK
        else:
            rank = view.ranks[slot] = rank_at(cards, slot)
            view.slots[rank] |= 1 << slot
            view.unseen[rank] -= 1
    for place in range(board.size, board.stock_start + position.drawn):
        view.unseen[rank_at(cards, place)] -= 1
    for top in range(len(board.fits)):
        view.playable_on[top] = union(view.slots, board.fits[top])


@inline
def find_neighbours(view: View) -> None:
    """Fill in the followers and feeders after a `look`. Only an evaluation needs them."""
    for rank in range(PLAIN_RANKS):
        view.followers[rank] = view.playable_on[rank] & ~view.slots[JOKER_RANK]
        below, above = view.order.below[rank], view.order.above[rank]
        if above == view.order.dead_end:
            above = NO_RANK
        view.feeders[rank] = (at(view.slots, below) | at(view.slots, above)) & ~view.slots[NO_RANK]
        view.unseen_feeders[rank] = at(view.unseen, below) + at(view.unseen, above)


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
