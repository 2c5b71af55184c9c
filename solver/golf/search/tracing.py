"""Reading a line back out of a method that knows only the fewest draws that reach each tableau.

The flood and the sweep store no moves, so a line is traced from its end. A depth-first search puts
cards back, as a run in reverse, until the run's first card fits on the stock card before it and
the tableau is one that fewer draws reach. Then the trace steps back over that draw.

Each method looks tableaux up in its own way, so it owns the loop, and calls `step_back` in it.
"""

from typing import NamedTuple

import numpy as np

from golfsolve.solver.compiled.bits import Masks, count_bits, has_bit, lowest_bit, without_lowest
from golfsolve.solver.compiled.hash_table import HashTable, clear, make_room
from golfsolve.solver.compiled.jit import inline
from golfsolve.solver.golf.moves import Board, Cards, Ranks, new_ranks, sort_by_rank, top_after
from golfsolve.solver.golf.search.transpositions import seen_before
from golfsolve.solver.model.findings import Numbers


class Tracer(NamedTuple):
    """The working memory of a trace. Its tableau cards are numbered as the method numbers them."""

    board: Board
    cards: Cards
    ranks: Ranks
    table: HashTable
    put_back: Numbers
    """The cards of the run so far, its last card first."""
    untried: Masks
    """For each of those, the other cards that could stand in its place."""


class Trace(NamedTuple):
    """How far back a trace has come. It is complete when `drawn` is -1."""

    gone: int
    drawn: int
    depth: int
    """How many cards of the current run have been put back."""
    table_bits: int
    steps: int


def new_tracer(board: Board, table: HashTable) -> Tracer:
    put_back, untried = np.zeros((2, board.size + 1), np.int64)
    cards = np.zeros(board.stock_start + board.stock_size, np.uint8)
    return Tracer(board, cards, new_ranks(board), table, put_back, untried)


@inline
def load_cards(tracer: Tracer, cards: Cards, slots: Numbers) -> None:
    """Fill in `tracer.ranks` for a deal. The method's card `n` lies in slot `slots[n]`."""
    for place in range(len(tracer.cards)):
        tracer.cards[place] = cards[slots[place] if place < tracer.board.size else place]
    sort_by_rank(tracer.board, tracer.cards, tracer.ranks)


@inline
def start_trace(tracer: Tracer, gone: int, drawn: int) -> Trace:
    return Trace(gone, drawn, 0, clear(tracer.table), 0)


@inline
def step_back(
    tracer: Tracer, trace: Trace, reached: bool, reached_sooner: bool, slots: Numbers, line: Cards
) -> Trace:
    """Undo one draw or play, backtracking first if need be, and write that move into `line`.

    `reached` says whether `trace.drawn` draws reach the tableau `trace.gone`, and `reached_sooner`
    whether one draw fewer does. Only the full tableau is reached with -1 draws.
    """
    board, ranks, untried = tracer.board, tracer.ranks, tracer.untried
    gone, drawn, depth, bits, steps = trace
    follower = tracer.put_back[depth - 1] if depth else -1
    if reached_sooner and _fits_on(ranks, follower, top_after(board, ranks, drawn)):
        if drawn:
            line[count_bits(gone) + drawn - 1] = board.stock_start + drawn - 1
        return Trace(gone, drawn - 1, 0, bits, steps)

    # Different orders of the same cards meet again, and what failed once would fail again.
    bits = make_room(tracer.table, bits, steps)
    if depth and reached:
        reached = not seen_before(tracer.table, bits, ~gone, ranks.at[follower], drawn)
    untried[depth] = _last_cards(tracer, gone, follower) if reached else 0
    while not untried[depth]:
        if not depth:
            raise AssertionError("the search reached a tableau that no run leads to")
        depth -= 1
        gone |= 1 << tracer.put_back[depth]
    card = tracer.put_back[depth] = lowest_bit(untried[depth])
    untried[depth] = without_lowest(untried[depth])
    line[count_bits(gone) + drawn - 1] = slots[card]
    return Trace(gone ^ 1 << card, drawn, depth + 1, bits, steps + 1)


@inline
def _fits_on(ranks: Ranks, follower: int, top: int) -> bool:
    """A `follower` of -1 stands for the end of a run, which can come after any card."""
    return follower < 0 or has_bit(ranks.playable_on[top], follower)


@inline
def _last_cards(tracer: Tracer, gone: int, follower: int) -> int:
    """Return the cards that can have been played last, just before the card `follower`."""
    cards, last = gone, 0
    while cards:
        card = lowest_bit(cards)
        fits = _fits_on(tracer.ranks, follower, tracer.ranks.at[card])
        last |= (fits & (tracer.board.covers[card] & gone == 0)) << card
        cards = without_lowest(cards)
    return last
