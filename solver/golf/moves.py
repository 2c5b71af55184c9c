"""This is the game as kernels play it: the rules as bitmasks, a position, and its moves.

Bit `i` of a mask stands for slot `i`, or for rank `i`. A place is an index into a deal's cards:

      0               size                       stock_start
    [ tableau slots | first waste card, if any | stock, first draw first | reserve | out of play ]

The reserve is the cards that plus slots add to the stock. They come in this order whichever slot
empties first, so the nth draw is always the same card, and only the stock's length varies.

A line is the places of the cards in the order in which they reach the waste, with `WILD_CODE` for
a wild. The rules are data of one type, so a kernel compiles once for all of them.
"""

from collections.abc import Iterable
from functools import cache, lru_cache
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
from golfsolve.solver.golf.game import slots_to_clear
from golfsolve.solver.model.cards import DECK, JOKER_RANK, RANKS
from golfsolve.solver.model.findings import Numbers
from golfsolve.solver.model.rules.options import EMPTY, Draw, Level
from golfsolve.solver.model.rules.rule_set import Rules, reserve_size, stock_start

Cards = NDArray[np.uint8]
"""One deal's card codes, by place."""

PLAIN_RANKS = len(RANKS)
ALL_RANKS = PLAIN_RANKS + 1
"""This count includes the joker's rank."""
EMPTY_WASTE = ALL_RANKS
"""The top "rank" of an empty waste: every card fits on it, and no draw is allowed."""
JOKER_CODE = len(DECK)
NO_RANK = ALL_RANKS


class Board(NamedTuple):
    """A board is a rule set as kernels take it. Boards are shared, so nothing may write to one."""

    size: int
    """The number of tableau slots."""
    stock_start: int
    stock_size: int
    """The stock's length at the opening."""
    waste_is_empty: bool
    must_be_stuck: bool
    """Whether a draw is allowed only when there is no play."""
    face_down: int
    fits: Masks
    """For each top rank, and for an empty waste, the ranks that can be played on it."""
    covered_by: Masks
    """For each slot, those that lie directly on it or lock it, whatever their numbers."""
    covers: Masks
    """For each slot, those that it lies directly on or locks."""
    over: Masks
    """For each slot, all that must go before it, directly or not."""
    under: Masks
    """For each slot, all that must wait for it, directly or not."""
    hidden_by: Masks
    """This is `covered_by` without the locks, which keep no card face down."""
    locked: int
    """The slots that have a lock."""
    plus: int
    """The plus slots."""
    adds: Numbers
    """For each slot, how many cards its emptying adds to the stock."""
    reserve: int
    """How many cards all the plus slots add."""
    wilds: int
    goal: int
    """The goal slots, or else all but the plus slots."""
    goal_rank: int
    """Unless this is NO_RANK, only the cards of this rank count towards the goal."""
    goal_count: int
    """How many cards of `goal` a win needs."""


@lru_cache(maxsize=32)
def board_of(rules: Rules) -> Board:
    hidden_by = np.array([mask_of(slot.covered_by) for slot in rules.slots], np.int64)
    covered_by = hidden_by | [mask_of(slot.locked_by) for slot in rules.slots]
    over, goal = _transitive_closure(covered_by.tolist()), slots_to_clear(rules)
    return Board(
        size=len(rules.slots),
        stock_start=stock_start(rules),
        stock_size=rules.stock,
        waste_is_empty=rules.waste == EMPTY,
        must_be_stuck=rules.draw is Draw.STUCK and rules.stock + reserve_size(rules) > 0,
        face_down=mask_of(index for index, slot in enumerate(rules.slots) if slot.face_down),
        fits=_fits_at(rules.level),
        covered_by=covered_by,
        covers=transposed(covered_by),
        over=over,
        under=transposed(over),
        hidden_by=hidden_by,
        locked=mask_of(index for index, slot in enumerate(rules.slots) if slot.locked_by),
        plus=mask_of(index for index, slot in enumerate(rules.slots) if slot.plus),
        adds=np.array([slot.plus for slot in rules.slots], np.int64),
        reserve=reserve_size(rules),
        wilds=rules.wilds,
        goal=mask_of(goal),
        goal_rank=RANKS.index(rules.goal.rank) if rules.goal else NO_RANK,
        goal_count=rules.goal.count if rules.goal else len(goal),
    )


def _transitive_closure(relation: list[int]) -> Masks:
    """This is Warshall's algorithm. A slot that nothing covers has nothing to pass on."""
    for slot in range(len(relation)):
        if over := relation[slot]:
            relation = [mask | over if mask >> slot & 1 else mask for mask in relation]
    return np.array(relation, np.int64)


@cache
def _fits_at(level: Level) -> Masks:
    fits = [mask_of(ranks_that_fit(level, top)) for top in range(ALL_RANKS)]
    return np.array([*fits, mask_of(range(ALL_RANKS))], np.int64)


def mask_of(indexes: Iterable[int]) -> int:
    mask = 0
    for index in indexes:
        mask |= 1 << index
    return mask


def longest_line(board: Board) -> int:
    return board.size + board.stock_size + board.reserve + board.wilds


class State(NamedTuple):
    """A state is a position as kernels hold it."""

    left: int
    """The slots that still hold a card."""
    uncovered: int
    """Those of them that nothing covers or locks."""
    top: int
    """The rank of the waste's top card, or EMPTY_WASTE."""
    drawn: int
    """How many cards have been drawn."""
    wilds: int
    """How many wilds are still held."""
    needed: int
    """How many more cards a win needs. At 0 the game is won, and ends."""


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
def start_on(board: Board, top: int) -> State:
    uncovered = unrelated(board.covered_by)
    return State(all_slots(board), uncovered, top, 0, board.wilds, board.goal_count)


@inline
def opening(board: Board, cards: Cards) -> State:
    return start_on(board, EMPTY_WASTE if board.waste_is_empty else rank_at(cards, board.size))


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
def without_card(board: Board, left: int, uncovered: int, slot: int) -> tuple[int, int]:
    """Return `left` and `uncovered` once `slot` is empty, and each plus slot that this uncovers."""
    while True:
        left ^= 1 << slot
        freed = uncovered_among(board.covered_by, at(board.covers, slot), left)
        uncovered = uncovered & left | freed
        if not uncovered & board.plus:
            return left, uncovered
        slot = lowest_bit(uncovered & board.plus)


@inline
def after_play(board: Board, position: State, slot: int, rank: int) -> State:
    left, uncovered = without_card(board, position.left, position.uncovered, slot)
    counts = board.goal >> slot & ((board.goal_rank == NO_RANK) | (board.goal_rank == rank))
    return State(left, uncovered, rank, position.drawn, position.wilds, position.needed - counts)


@inline
def after_draw(position: State, rank: int) -> State:
    left, uncovered, _, drawn, wilds, needed = position
    return State(left, uncovered, rank, drawn + 1, wilds, needed)


@inline
def after_wild(position: State) -> State:
    left, uncovered, _, drawn, wilds, needed = position
    return State(left, uncovered, JOKER_RANK, drawn, wilds - 1, needed)


@inline
def stock_size(board: Board, left: int) -> int:
    """Count the cards that the stock has had so far, drawn or not."""
    cards, emptied = board.stock_size, board.plus & ~left
    while emptied:
        cards += at(board.adds, lowest_bit(emptied))
        emptied = without_lowest(emptied)
    return cards


@inline
def may_draw(board: Board, position: State, plays: int) -> bool:
    """Return whether a draw is legal. `plays` are the slots that could be played instead."""
    if position.drawn == stock_size(board, position.left) or position.top == EMPTY_WASTE:
        return False
    return not (board.must_be_stuck and plays)


@inline
def moves_made(board: Board, position: State) -> int:
    plays = board.size - count_bits(position.left | board.plus)
    return plays + position.drawn + board.wilds - position.wilds


@inline
def score_of(board: Board, position: State) -> int:
    """A loss scores its cards needed, and a win minus the stock's cards left. Lower is better."""
    if position.needed:
        return position.needed
    return position.drawn - stock_size(board, position.left)


@inline
def plain_score(board: Board, cards_left: int, drawn: int) -> int:
    """This is `score_of` for the methods that know no goal and no plus slot."""
    return cards_left if cards_left else drawn - board.stock_size


class Ranks(NamedTuple):
    """This is a deal with every card known, indexed by rank, as suits never affect play."""

    at: Numbers
    """The rank at each place in play, and in the reserve."""
    slots: Masks
    """The tableau slots of each rank. A plus slot has no rank."""
    playable_on: Masks
    """For each top rank, and for an empty waste, the slots whose cards fit on it."""


def new_ranks(board: Board) -> Ranks:
    sizes = (board.stock_start + board.stock_size + board.reserve, ALL_RANKS, len(board.fits))
    return Ranks(*(np.zeros(size, np.int64) for size in sizes))


@inline
def sort_by_rank(board: Board, cards: Cards, ranks: Ranks) -> None:
    """Fill in `ranks` for one deal."""
    for rank in range(ALL_RANKS):
        ranks.slots[rank] = 0
    for place in range(len(ranks.at)):
        ranks.at[place] = rank_at(cards, place)
    for slot in range(board.size):
        ranks.slots[ranks.at[slot]] |= 1 << slot & ~board.plus
    for top in range(len(board.fits)):
        ranks.playable_on[top] = union(ranks.slots, board.fits[top])


@inline
def goal_cards(board: Board, ranks: Ranks) -> int:
    """Return the slots whose cards count towards the goal in this deal."""
    return board.goal if board.goal_rank == NO_RANK else at(ranks.slots, board.goal_rank)


@inline
def top_after(board: Board, ranks: Ranks, drawn: int) -> int:
    """Return the top rank just after so many draws. After none, it is the opening's."""
    if board.waste_is_empty and not drawn:
        return EMPTY_WASTE
    return at(ranks.at, board.stock_start + drawn - 1)
