"""What a player can see. Players are given a view and never the deck, so they cannot peek."""

from typing import NamedTuple

import numpy as np

from golfsolve.solver.compiled.bits import has_bit
from golfsolve.solver.compiled.jit import step
from golfsolve.solver.golf.players.board import NO_RANK, Board, Numbers, Position, at
from golfsolve.solver.model.cards import DECK, RANKS, SUITS
from golfsolve.solver.model.decks import Decks

RANK_COUNT, SUIT_COUNT = len(RANKS), len(SUITS)


class View(NamedTuple):
    """Masks here keep the slots of cards that were played, so cut them down to those left."""

    ranks: Numbers
    """For each slot, its card's rank, or NO_RANK while it lies face down."""
    slots: Numbers
    """For each rank, the slots that show it."""
    followers: Numbers
    """For each rank, the slots that show a card that may be played on it."""
    feeders: Numbers
    """For each rank, the slots that show a card that it may be played on."""
    unseen: Numbers
    """For each rank, how many are in the stock, face down or out of play."""
    unseen_feeders: Numbers


def new_view() -> View:
    by_rank = (np.zeros(NO_RANK + 1, np.int64) for _ in View._fields[1:])
    return View(np.zeros(len(DECK), np.int64), *by_rank)


@step
def rank_at(deck: Decks, place: int) -> int:
    return int(deck[place] % RANK_COUNT)


@step
def look(board: Board, deck: Decks, position: Position, view: View) -> None:
    for rank in range(RANK_COUNT):
        view.slots[rank] = 0
        view.unseen[rank] = SUIT_COUNT
    hidden = board.face_down & position.left & ~position.uncovered
    for slot in range(board.size):
        if has_bit(hidden, slot):
            view.ranks[slot] = NO_RANK
        else:
            rank = view.ranks[slot] = rank_at(deck, slot)
            view.slots[rank] |= 1 << slot
            view.unseen[rank] -= 1
    for place in range(board.size, board.stock_start + position.drawn):
        view.unseen[rank_at(deck, place)] -= 1
    _find_neighbours(board, view)


@step
def _find_neighbours(board: Board, view: View) -> None:
    for rank in range(RANK_COUNT):
        below, above = board.rank_below[rank], board.rank_above[rank]
        neighbours = at(view.slots, below) | at(view.slots, above)
        view.followers[rank] = 0 if rank == board.blocking_rank else neighbours
        if above == board.blocking_rank:
            above = NO_RANK
        view.feeders[rank] = at(view.slots, below) | at(view.slots, above)
        view.unseen_feeders[rank] = at(view.unseen, below) + at(view.unseen, above)


@step
def plays(view: View, position: Position) -> int:
    """The slots whose cards are known to be playable."""
    if position.top == NO_RANK:
        return position.uncovered
    return position.uncovered & at(view.followers, position.top)


@step
def may_draw(board: Board, view: View, position: Position) -> bool:
    if position.drawn == board.stock or position.top == NO_RANK:
        return False
    return not (board.must_be_stuck and plays(view, position))
