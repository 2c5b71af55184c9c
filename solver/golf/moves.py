"""The rules and a position as bitmasks. Bit `i` stands for slot `i`, or for rank `i`."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from golfsolve.solver.compiled.bits import Masks, lowest_bit, union, without_lowest
from golfsolve.solver.compiled.jit import step
from golfsolve.solver.golf.fits import ranks_that_fit
from golfsolve.solver.golf.search.prunes import Prune
from golfsolve.solver.model.options import EMPTY, Draw
from golfsolve.solver.model.rules import Rules, stock_start

Cards = NDArray[np.uint8]
EMPTY_WASTE = 13
"""The top "rank" of an empty waste, on which everything fits."""


class Board(NamedTuple):
    size: int
    stock_start: int
    stock_size: int
    waste_is_empty: bool
    must_be_stuck: bool
    fits: Masks
    """For each top rank, the ranks that can be played on it."""
    covered_by: Masks
    covers: Masks
    last_cards_wait: bool


def make_board(rules: Rules, prunes: Prune) -> Board:
    covered_by, covers = np.zeros((2, len(rules.slots)), np.int64)
    for index, slot in enumerate(rules.slots):
        for cover in slot.covered_by:
            covered_by[index] |= 1 << cover
            covers[cover] |= 1 << index
    fits = [sum(1 << rank for rank in ranks_that_fit(rules.level, top)) for top in range(13)]
    must_be_stuck = rules.draw is Draw.STUCK and rules.stock > 0
    return Board(
        size=len(rules.slots),
        stock_start=stock_start(rules),
        stock_size=rules.stock,
        waste_is_empty=rules.waste == EMPTY,
        must_be_stuck=must_be_stuck,
        fits=np.array([*fits, (1 << 13) - 1], np.int64),
        covered_by=covered_by,
        covers=covers,
        last_cards_wait=Prune.LAST_CARDS_WAIT in prunes and not must_be_stuck,
    )


@step
def rank_at(cards: Cards, place: int) -> int:
    return int(cards[place]) % 13


@step
def first_top(board: Board, cards: Cards) -> int:
    return EMPTY_WASTE if board.waste_is_empty else rank_at(cards, board.size)


class Ranks(NamedTuple):
    """The deal being searched, without its suits."""

    at: Masks
    """The rank at each place of the deal."""
    slots: Masks
    """The tableau slots of each rank."""
    playable_on: Masks
    """For each top rank, the slots whose cards fit on it."""


def new_ranks() -> Ranks:
    return Ranks(*(np.zeros(size, np.int64) for size in (52, 13, 14)))


@step
def sort_by_rank(board: Board, cards: Cards, ranks: Ranks) -> None:
    for rank in range(13):
        ranks.slots[rank] = 0
    for place in range(len(cards)):
        ranks.at[place] = rank_at(cards, place)
    for slot in range(board.size):
        ranks.slots[ranks.at[slot]] |= 1 << slot
    for top in range(len(board.fits)):
        ranks.playable_on[top] = union(ranks.slots, board.fits[top])


@step
def unrelated(relation: Masks) -> int:
    """The slots that nothing covers (given `covered_by`), or that cover nothing (`covers`)."""
    slots = 0
    for slot in range(len(relation)):
        if not relation[slot]:
            slots |= 1 << slot
    return slots


@step
def uncovered_after(
    covers: Masks, covered_by: Masks, uncovered: int, remaining: int, played: int
) -> int:
    """The uncovered slots, once `played` has gone and left `remaining`."""
    uncovered &= remaining
    beneath: int = covers[played]
    while beneath:
        slot = lowest_bit(beneath)
        uncovered |= (covered_by[slot] & remaining == 0) << slot
        beneath = without_lowest(beneath)
    return uncovered


@step
def skip_waiting(same_rank: int, last_cards: int) -> int:
    """Of some uncovered cards of one rank, those worth trying.

    Last cards wait. Swap a card that covers nothing with a later card of its rank that is
    uncovered now: the ranks played are the same, and nothing is uncovered any later.
    Not so under the stuck rule, where a card uncovered sooner can forbid a draw.
    """
    return same_rank & ~last_cards or same_rank & -same_rank
