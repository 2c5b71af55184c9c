"""This is Pyramid as kernels play it. A set of cards is a bitmask of their places in the deal.

     51                                                       0
    [ out of play |    stock    <-cursor    waste | tableau ]

The waste and the stock are the "piles". Their cards never change their order, so a draw only moves
the cursor up past a card, and a redeal moves it back to 0. A "turn" is a draw or a redeal. A
removal is the mask of its cards: a king, or a pair that adds up to 13.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from golfsolve.solver.compiled.bits import (
    Masks,
    count_bits,
    highest_bit,
    lowest_bit,
    only_lowest,
    transposed,
    without_lowest,
)
from golfsolve.solver.compiled.jit import inline
from golfsolve.solver.model.cards import CARDS, DECK, KING, QUEEN, RANKS, SUITS, UNSEEN
from golfsolve.solver.model.deals.decks import Decks
from golfsolve.solver.model.deals.positions import redeals_left, waste_pile
from golfsolve.solver.model.deals.values import Position
from golfsolve.solver.model.rules.layout import buried_first
from golfsolve.solver.model.rules.options import Level, StockTop
from golfsolve.solver.model.rules.rule_set import Rules, cards_in_play
from golfsolve.solver.pyramid.words import DRAW, PLACES, REDEAL

DECK_SIZE, RANK_COUNT, SUIT_COUNT = len(DECK), len(RANKS), len(SUITS)
COUPLES = KING // 2
"""A couple is two ranks that add up to 13. It is numbered by the lower one."""


class Board(NamedTuple):
    """A board is a rule set as kernels take it. `tableau` and `piles` are masks of places.

    Boards are shared, so nothing may write to one.
    """

    tableau: int
    piles: int
    counted: int
    """The cards that must go for a win."""
    covers: Masks
    """For each place, those that lie directly on it."""
    beneath: Masks
    """For each place, those that it lies directly on."""
    over: Masks
    """For each place, all that must go to uncover it."""
    under: Masks
    """For each place, all that it keeps covered."""
    gone_with: Masks
    """For each place, all that is gone once its card has paired with the waste's top.

    That is the card and all that is `over` it, or in the stock all that is drawn before it.
    """
    apart: Masks
    """For each place, those that are never available with it."""
    pairs_with_cover: bool
    """Whether a card may pair with the only card that still covers it."""
    top_is_up: bool
    """Whether the stock's top card is available, as well as the waste's."""


class State(NamedTuple):
    """A state is a position as kernels hold it. `redeals` are those still allowed."""

    left: int
    cursor: int
    redeals: int


@lru_cache(maxsize=32)
def board_of(rules: Rules) -> Board:
    is_relaxed, top_is_up = rules.level is Level.RELAXED, rules.stock_top is StockTop.UP
    tableau, in_play = (1 << len(rules.slots)) - 1, (1 << cards_in_play(rules)) - 1
    covers, over, apart = np.zeros((3, DECK_SIZE), np.int64)
    for place in reversed(buried_first(rules.slots)):
        for cover in rules.slots[place].covered_by:
            covers[place] |= 1 << cover
            apart[place] |= over[cover]
        over[place] = covers[place] | apart[place]
    gone_with = over | 1 << np.arange(DECK_SIZE)
    gone_with[len(rules.slots) :] = np.cumsum(gone_with[len(rules.slots) :])
    if not is_relaxed:
        apart = over.copy()
    if not top_is_up:
        apart[len(rules.slots) :] = in_play - tableau
    return Board(
        tableau=tableau,
        piles=in_play - tableau,
        counted=in_play if rules.level is Level.STRICT else tableau,
        covers=covers,
        beneath=transposed(covers),
        over=over,
        under=transposed(over),
        gone_with=gone_with,
        apart=apart | transposed(apart),
        pairs_with_cover=is_relaxed,
        top_is_up=top_is_up,
    )


def opening(rules: Rules) -> State:
    return State((1 << cards_in_play(rules)) - 1, 0, rules.passes - 1)


def state_of(rules: Rules, position: Position) -> tuple[Decks, State]:
    """Return a position as a one-row deal and a state. A place with no known card has code 0."""
    decks, left = np.zeros((1, DECK_SIZE), np.uint8), 0
    for place, card in enumerate([*position.tableau, *waste_pile(position), *position.stock]):
        if card:
            left |= 1 << place
            decks[0, place] = 0 if card == UNSEEN else CARDS.index(card)
    cursor = len(position.tableau) + len(waste_pile(position))
    return decks, State(left, cursor, redeals_left(rules, position))


@inline
def rank_at(deck: Decks, place: int) -> int:
    rank: int = deck[place] % RANK_COUNT
    return rank


@inline
def partner_of(rank: int) -> int:
    """Return the rank that makes 13 with this one, which must not be the king."""
    return QUEEN - rank


@inline
def sort_by_rank(deck: Decks, cards: int, of_rank: Masks) -> None:
    for rank in range(RANK_COUNT):
        of_rank[rank] = 0
    while cards:
        of_rank[rank_at(deck, lowest_bit(cards))] |= only_lowest(cards)
        cards = without_lowest(cards)


@inline
def below(place: int) -> int:
    """Return the mask of all lower places."""
    return (1 << place) - 1


@inline
def only_highest(cards: int) -> int:
    """Return the highest bit alone, or 0 for an empty mask."""
    return 1 << highest_bit(cards | 1) & cards


@inline
def uncovered_among(board: Board, cards: int, left: int) -> int:
    uncovered = 0
    while cards:
        uncovered |= 0 if board.covers[lowest_bit(cards)] & left else only_lowest(cards)
        cards = without_lowest(cards)
    return uncovered


@inline
def tableau_mates(board: Board, place: int, partners: int, left: int, uncovered: int) -> int:
    """Return the tableau `partners` that an uncovered card can go with. Each pair comes once."""
    mates = partners & uncovered & below(place)
    if board.pairs_with_cover:
        mates |= uncovered_among(board, partners & board.beneath[place] & left, left ^ 1 << place)
    return mates


@inline
def stock_of(board: Board, state: State) -> int:
    return state.left & board.piles & ~below(state.cursor)


@inline
def waste_of(board: Board, state: State) -> int:
    return state.left & board.piles & below(state.cursor)


@inline
def pile_tops(board: Board, state: State) -> int:
    """Return the available cards of the waste and the stock."""
    stock_top = only_lowest(stock_of(board, state)) if board.top_is_up else 0
    return only_highest(waste_of(board, state)) | stock_top


@inline
def can_turn(board: Board, state: State) -> bool:
    """Return whether a draw or a redeal is allowed. They never both are."""
    return (state.left & board.piles if state.redeals else stock_of(board, state)) != 0


@inline
def turn_code(board: Board, state: State) -> int:
    return DRAW if stock_of(board, state) else REDEAL


@inline
def after_turn(board: Board, state: State) -> State:
    stock = stock_of(board, state)
    if stock:
        return State(state.left, lowest_bit(stock) + 1, state.redeals)
    return State(state.left, 0, state.redeals - 1)


@inline
def removal_code(cards: int) -> int:
    return lowest_bit(cards) + highest_bit(cards) * PLACES


@inline
def without(state: State, cards: int) -> State:
    return State(state.left & ~cards, state.cursor, state.redeals)


@inline
def score_of(board: Board, state: State) -> int:
    """A loss scores its cards that had to go, and a win minus the redeals left."""
    return count_bits(state.left & board.counted) or -state.redeals
