"""The open-stock bound is a relaxation: a game in which every pile card is always available.

A line of the real game is a line of this one, so what cannot be reached here cannot be reached at
all. This game has no cursor, and pile cards of one rank are alike, so the lowest always goes first.
Many real positions thus share one of this game, which is solved on demand by a depth-first search.
Its memo is a transposition table, with the entry

     57      52 51                          0
    [  result  |  a bit for each card left   ]      a score that was reached, or OUT_OF_REACH

`may_stay` never rises while the memo is kept, so what was out of reach stays so.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from golfsolve.solver.compiled.bits import (
    Masks,
    count_bits,
    lowest_bit,
    only_lowest,
    without_lowest,
)
from golfsolve.solver.compiled.hash_table import make_room, place_of
from golfsolve.solver.compiled.jit import inline
from golfsolve.solver.compiled.kernel_query import KernelQuery, must_stop
from golfsolve.solver.pyramid.moves import (
    COUPLES,
    DECK_SIZE,
    Board,
    below,
    partner_of,
    tableau_mates,
)
from golfsolve.solver.pyramid.search.cards import Cards, remove

NOT_KNOWN, OUT_OF_REACH = 62, 63
ALLOWANCE = 2000
"""One call takes at most this many nodes, and none if the bound is this far ahead of the search.

On a wide layout this game is as hard as the real one, so the bound must know when to give up.
"""
FRAME = np.dtype([(name, np.int64) for name in ("left", "uncovered", "leads", "lead", "mates")])


class OpenStock(NamedTuple):
    uses_spare_partners: bool
    frames: NDArray[Any]
    memo: Masks


def new_open_stock(uses_spare_partners: bool, memo_bits: int) -> OpenStock:
    frames = np.zeros(DECK_SIZE // 2 + 1, FRAME)
    return OpenStock(uses_spare_partners, frames, np.zeros(1 << memo_bits, np.int64))


@inline
def without_alike(board: Board, cards: Cards, left: int, place: int) -> int:
    """Return this game's `left` once the real game's pile card at `place` has gone.

    The lowest pile card of its rank goes in its stead. A tableau card is the caller's to remove.
    """
    if board.tableau >> place & 1:
        return left
    return left ^ only_lowest(left & board.piles & cards.alike[place])


@inline
def _score(board: Board, cards: Cards, left: int) -> int:
    """Count the cards that must go, less the pairs among the piles, which can as well come last."""
    score = count_bits(left & board.counted)
    piles = left & board.counted & board.piles
    if piles and board.top_is_up:
        for rank in range(COUPLES):
            low, high = cards.of_rank[rank], cards.of_rank[partner_of(rank)]
            score -= 2 * min(count_bits(piles & low), count_bits(piles & high))
    return score


@inline
def _has_spare_partners(board: Board, cards: Cards, left: int, place: int) -> bool:
    """Return whether the piles have a partner for each tableau card of this card's couple.

    Then none of them needs another tableau card, and this one may as well go at once.
    """
    alike, partners = cards.alike[place] & left, cards.partners[place] & left
    spare_partners = count_bits(partners & board.piles) - count_bits(alike & board.tableau)
    spare_alike = count_bits(alike & board.piles) - count_bits(partners & board.tableau)
    return min(spare_partners, spare_alike) >= 0


@inline
def _enter(
    board: Board, cards: Cards, game: OpenStock, frame: Any, left: int, uncovered: int
) -> None:
    """Set a frame up. A card with spare partners is its only move, if there is one."""
    frame.left, frame.uncovered, frame.leads, frame.mates = left, uncovered, uncovered, 0
    while uncovered and game.uses_spare_partners:
        place = lowest_bit(uncovered)
        if _has_spare_partners(board, cards, left, place):
            frame.leads, frame.lead = 0, place
            frame.mates = only_lowest(cards.partners[place] & left & board.piles)
            return
        uncovered = without_lowest(uncovered)


@inline
def _next_pair(board: Board, cards: Cards, frame: Any) -> int:
    """Return the frame's next pair, an uncovered lead card and one of its mates, or else 0."""
    while not frame.mates:
        if not frame.leads:
            return 0
        frame.lead, frame.leads = lowest_bit(frame.leads), without_lowest(frame.leads)
        partners = cards.partners[frame.lead] & frame.left
        frame.mates = only_lowest(partners & board.piles) | tableau_mates(
            board, frame.lead, partners, frame.left, frame.uncovered
        )
    pair: int = 1 << frame.lead | only_lowest(frame.mates)
    frame.mates = without_lowest(frame.mates)
    return pair


@inline
def _recall(game: OpenStock, counters: Any, left: int, may_stay: int) -> int:
    """Return the stored result if it settles the position for `may_stay`, or else NOT_KNOWN."""
    entry: int = game.memo[place_of(left, counters.memo_bits)]
    result = entry >> DECK_SIZE
    serves = entry & below(DECK_SIZE) == left and (result <= may_stay or result == OUT_OF_REACH)
    return result if serves else NOT_KNOWN


@inline
def _remember(game: OpenStock, counters: Any, left: int, result: int) -> None:
    counters.memo_entries += 1
    counters.memo_bits = make_room(game.memo, counters.memo_bits, 2 * counters.memo_entries)
    game.memo[place_of(left, counters.memo_bits)] = left | result << DECK_SIZE


@inline
def may_reach(
    board: Board,
    cards: Cards,
    game: OpenStock,
    counters: Any,
    query: KernelQuery,
    left: int,
    uncovered: int,
    may_stay: int,
) -> bool:
    """Return False only if every line leaves more than `may_stay` of the cards that must go.

    True proves nothing, and is also the answer when the allowance of nodes runs out.
    """
    depth, may_start = -1, 2 * counters.bound_nodes <= counters.nodes + ALLOWANCE
    last_node = counters.nodes + (ALLOWANCE if may_start else 0)
    while True:
        result = _recall(game, counters, left, may_stay)
        if result == NOT_KNOWN:
            result = _score(board, cards, left)
        if result <= may_stay:
            for above in range(depth + 1):
                _remember(game, counters, game.frames[above].left, result)
            return True
        if result != OUT_OF_REACH:
            if counters.nodes >= last_node or must_stop(query, counters.nodes):
                return True
            counters.nodes += 1
            counters.bound_nodes += 1
            depth += 1
            _enter(board, cards, game, game.frames[depth], left, uncovered)
        while depth >= 0:
            frame = game.frames[depth]
            pair = _next_pair(board, cards, frame)
            if pair:
                left, uncovered = remove(board, cards, frame.left, frame.uncovered, pair)
                break
            _remember(game, counters, frame.left, OUT_OF_REACH)
            depth -= 1
        if depth < 0:
            return False
