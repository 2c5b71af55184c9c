"""The rules as bit masks, and how a move changes a position. A mask has one bit for each slot."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from golfsolve.solver.compiled.bits import count_bits, lowest_bit, without_lowest
from golfsolve.solver.compiled.jit import step
from golfsolve.solver.model.cards import ACE, KING, RANKS
from golfsolve.solver.model.options import Draw, Level
from golfsolve.solver.model.rules import Rules, stock_start

Numbers = NDArray[np.int64]

NO_RANK = len(RANKS)
"""The rank of an empty waste, of a face-down card, and of what lies beyond an end of the ranks."""


class Board(NamedTuple):
    size: int
    stock: int
    stock_start: int
    face_down: int
    must_be_stuck: bool
    blocking_rank: int
    """Nothing may be played on this rank. It is NO_RANK unless the level is strict."""
    rank_above: Numbers
    rank_below: Numbers
    over: Numbers
    """For each slot, all the slots that must go before it."""
    under: Numbers
    """For each slot, all the slots that wait for it."""
    just_under: Numbers
    """For each slot, the slots that it touches and covers."""


class Position(NamedTuple):
    left: int
    uncovered: int
    top: int
    drawn: int


@lru_cache(maxsize=32)
def board_of(rules: Rules) -> Board:
    covers = [_mask(slot.covered_by) for slot in rules.slots]
    over = covers.copy()
    for index, slot in reversed(list(enumerate(rules.slots))):
        for cover in slot.covered_by:
            over[index] |= over[cover]
    wraps = rules.level is Level.RELAXED
    return Board(
        size=len(rules.slots),
        stock=rules.stock,
        stock_start=stock_start(rules),
        face_down=_mask(index for index, slot in enumerate(rules.slots) if slot.face_down),
        must_be_stuck=rules.draw is Draw.STUCK,
        blocking_rank=KING if rules.level is Level.STRICT else NO_RANK,
        rank_above=np.array([*range(ACE + 1, KING + 1), ACE if wraps else NO_RANK, NO_RANK]),
        rank_below=np.array([KING if wraps else NO_RANK, *range(ACE, KING), NO_RANK]),
        over=np.array(over),
        under=_inverse(over),
        just_under=_inverse(covers),
    )


def _mask(slots: Iterable[int]) -> int:
    return sum(1 << slot for slot in slots)


def _inverse(masks: Sequence[int]) -> Numbers:
    """For each slot, the slots whose masks have it."""
    slots = range(len(masks))
    return np.array([_mask(other for other in slots if masks[other] >> slot & 1) for slot in slots])


@step
def at(numbers: Numbers, index: int) -> int:
    """`numbers[index]`, without the test for a negative index that Numba would add."""
    return int(numbers[np.uint64(index)])


@step
def uncovered_among(board: Board, slots: int, left: int) -> int:
    uncovered = 0
    while slots:
        slot = lowest_bit(slots)
        uncovered |= int(at(board.over, slot) & left == 0) << slot
        slots = without_lowest(slots)
    return uncovered


@step
def after_play(board: Board, position: Position, slot: int, rank: int) -> Position:
    left = position.left ^ 1 << slot
    freed = uncovered_among(board, at(board.just_under, slot), left)
    return Position(left, position.uncovered & left | freed, rank, position.drawn)


@step
def after_draw(position: Position, rank: int) -> Position:
    return Position(position.left, position.uncovered, rank, position.drawn + 1)


@step
def turns_a_card_up(board: Board, before: Position, after: Position) -> bool:
    return after.uncovered & ~before.uncovered & board.face_down != 0


@step
def moves_made(board: Board, position: Position) -> int:
    return board.size - count_bits(position.left) + position.drawn


@step
def score_of(board: Board, position: Position) -> int:
    return count_bits(position.left) if position.left else position.drawn - board.stock
