"""This is the game as kernels play it: the rules as bitmasks, a position, and its moves.

Bit `i` of a mask stands for slot `i`, or for rank `i`. A place is an index into a deal's cards:

      0               size                       stock_start
    [ tableau slots | first waste card, if any | stock, first draw first | out of play ]

A line is the places of the cards in the order in which they reach the waste. The rules are data of
one type, so a kernel compiles once for all of them.
"""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from golfsolve.solver.compiled.bits import (
    Masks,
    at,
    count_bits,
    lowest_bit,
    transposed,
    union,
    without_lowest,
)
from golfsolve.solver.compiled.jit import inline
from golfsolve.solver.golf.fits import ranks_that_fit
from golfsolve.solver.model.cards import DECK, JOKER_RANK, RANKS
from golfsolve.solver.model.findings import Numbers
from golfsolve.solver.model.rules.layout import buried_first
from golfsolve.solver.model.rules.options import EMPTY, Draw
from golfsolve.solver.model.rules.rule_set import Rules, stock_start

Cards = NDArray[np.uint8]
"""One deal's card codes, by place."""

PLAIN_RANKS = len(RANKS)
ALL_RANKS = PLAIN_RANKS + 1
"""This count includes the joker's rank."""
EMPTY_WASTE = ALL_RANKS
"""The top "rank" of an empty waste: every card fits on it, and no draw is allowed."""
JOKER_CODE = len(DECK)


class Board(NamedTuple):
    """A board is a rule set as kernels take it. Boards are shared, so nothing may write to one."""

    size: int
    """The number of tableau slots."""
    stock_start: int
    stock_size: int
    waste_is_empty: bool
    must_be_stuck: bool
    """Whether a draw is allowed only when there is no play."""
    face_down: int
    fits: Masks
    """For each top rank, and for an empty waste, the ranks that can be played on it."""
    covered_by: Masks
    """For each slot, those that lie directly on it. Their numbers may be lower or higher."""
    covers: Masks
    """For each slot, those that it lies directly on."""
    over: Masks
    """For each slot, all that must go before it, directly or not."""
    under: Masks
    """For each slot, all that must wait for it, directly or not."""


@lru_cache(maxsize=32)
def board_of(rules: Rules) -> Board:
    covered_by = np.array([mask_of(slot.covered_by) for slot in rules.slots], np.int64)
    over = covered_by.copy()
    for slot in reversed(buried_first(rules.slots)):
        for cover in rules.slots[slot].covered_by:
            over[slot] |= over[cover]
    fits = [mask_of(ranks_that_fit(rules.level, top)) for top in range(ALL_RANKS)]
    return Board(
        size=len(rules.slots),
        stock_start=stock_start(rules),
        stock_size=rules.stock,
        waste_is_empty=rules.waste == EMPTY,
        must_be_stuck=rules.draw is Draw.STUCK and rules.stock > 0,
        face_down=mask_of(index for index, slot in enumerate(rules.slots) if slot.face_down),
        fits=np.array([*fits, mask_of(range(ALL_RANKS))], np.int64),
        covered_by=covered_by,
        covers=transposed(covered_by),
        over=over,
        under=transposed(over),
    )


def mask_of(indexes: Iterable[int]) -> int:
    return sum(1 << index for index in set(indexes))


class State(NamedTuple):
    """A state is a position as kernels hold it."""

    left: int
    """The slots that still hold a card."""
    uncovered: int
    top: int
    """The rank of the waste's top card, or EMPTY_WASTE."""
    drawn: int
    """How many cards have been drawn."""


@inline
def rank_at(cards: Cards, place: int) -> int:
    code = int(cards[place])
    return JOKER_RANK if code == JOKER_CODE else code % PLAIN_RANKS


@inline
def all_slots(board: Board) -> int:
    return ~(-1 << board.size)


@inline
def unrelated(relation: Masks) -> int:
    """Return the slots that nothing covers (given `covered_by`) or that cover none (`covers`)."""
    slots = 0
    for slot in range(len(relation)):
        if not relation[slot]:
            slots |= 1 << slot
    return slots


@inline
def opening(board: Board, cards: Cards) -> State:
    top = EMPTY_WASTE if board.waste_is_empty else rank_at(cards, board.size)
    return State(all_slots(board), unrelated(board.covered_by), top, 0)


@inline
def uncovered_among(covered_by: Masks, slots: int, left: int) -> int:
    """Return those of `slots` on which no card of `left` lies."""
    uncovered = 0
    while slots:
        slot = lowest_bit(slots)
        uncovered |= int(at(covered_by, slot) & left == 0) << slot
        slots = without_lowest(slots)
    return uncovered


@inline
def after_play(board: Board, position: State, slot: int, rank: int) -> State:
    left = position.left ^ 1 << slot
    freed = uncovered_among(board.covered_by, at(board.covers, slot), left)
    return State(left, position.uncovered & left | freed, rank, position.drawn)


@inline
def after_draw(position: State, rank: int) -> State:
    return State(position.left, position.uncovered, rank, position.drawn + 1)


@inline
def may_draw(board: Board, position: State, plays: int) -> bool:
    """Return whether a draw is legal. `plays` are the slots that could be played instead."""
    if position.drawn == board.stock_size or position.top == EMPTY_WASTE:
        return False
    return not (board.must_be_stuck and plays)


@inline
def moves_made(board: Board, position: State) -> int:
    return board.size - count_bits(position.left) + position.drawn


@inline
def score_of(board: Board, cards_left: int, drawn: int) -> int:
    """A loss scores its cards left, and a win minus the stock's cards left. Lower is better."""
    return cards_left if cards_left else drawn - board.stock_size


class Ranks(NamedTuple):
    """This is a deal with every card known, indexed by rank, as suits never affect play."""

    at: Numbers
    """The rank at each place in play."""
    slots: Masks
    """The tableau slots of each rank."""
    playable_on: Masks
    """For each top rank, and for an empty waste, the slots whose cards fit on it."""


def new_ranks(board: Board) -> Ranks:
    sizes = (board.stock_start + board.stock_size, ALL_RANKS, len(board.fits))
    return Ranks(*(np.zeros(size, np.int64) for size in sizes))


@inline
def sort_by_rank(board: Board, cards: Cards, ranks: Ranks) -> None:
    """Fill in `ranks` for one deal."""
    for rank in range(ALL_RANKS):
        ranks.slots[rank] = 0
    for place in range(len(ranks.at)):
        ranks.at[place] = rank_at(cards, place)
    for slot in range(board.size):
        ranks.slots[ranks.at[slot]] |= 1 << slot
    for top in range(len(board.fits)):
        ranks.playable_on[top] = union(ranks.slots, board.fits[top])


@inline
def top_after(board: Board, ranks: Ranks, drawn: int) -> int:
    """Return the top rank just after so many draws. After none, it is the opening's."""
    if board.waste_is_empty and not drawn:
        return EMPTY_WASTE
    return at(ranks.at, board.stock_start + drawn - 1)
