"""A beam search finds a good line where a node limit cut the proof short. It proves nothing.

There is a level for each number of cards played. The best line often gives up a few short runs to
set up one long one, and it would be far behind at first. So a position competes only with those of
its own level and streak. Each such group has `width` places, a position's hash chooses its place,
and the higher rating keeps it. That drops repeats too, and needs no sorting.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from golfsolve.solver.compiled.bits import at, count_bits, has_bit, lowest_bit, without_lowest
from golfsolve.solver.compiled.hash_table import place_of
from golfsolve.solver.compiled.jit import inline, kernel
from golfsolve.solver.golf import moves
from golfsolve.solver.golf.moves import PLAIN_RANKS, Cards, State
from golfsolve.solver.golf.points.branch_and_bound import (
    FRAME,
    Search,
    enter,
    make_move,
    position_of,
)
from golfsolve.solver.golf.points.points_table import NEVER
from golfsolve.solver.golf.words import WILD_CODE
from golfsolve.solver.model.cards import JOKER_RANK
from golfsolve.solver.model.findings import Numbers

PLACES_PER_NODE, MOST_PLACES = 4, 2**19
"""Most places stay empty, as few positions have a long streak. A place takes 112 bytes."""
FOR_UNCOVERED, FOR_DRAWN, ONE_CARD = 3, -1, 8
"""A rating counts these for each card uncovered or drawn, where a further play counts ONE_CARD."""


class Beam(NamedTuple):
    """The arrays have an entry for each place: level by level, and in each by streak."""

    width: int
    nodes: NDArray[Any]
    ratings: Numbers
    """An empty place has NEVER."""
    parents: Numbers
    for_run: Numbers
    """For each length, the points of a run that long."""


def new_beam(search: Search, max_nodes: int) -> Beam:
    """Make a beam whose width grows with the limit."""
    groups = (search.board.size + 1) * (search.board.size + 2) // 2
    width = max(min(PLACES_PER_NODE * max_nodes, MOST_PLACES) // groups, 1)
    ratings, parents = np.zeros((2, groups * width), np.int64)
    for_run = np.concatenate([[0], search.points_table.for_card.cumsum()])
    return Beam(width, np.zeros(groups * width, FRAME), ratings, parents, for_run)


@kernel("the beam search for points")
def beam_points(search: Search, beam: Beam, cards: Cards) -> tuple[int, int]:
    """Return the most points found and the length of their line, which is in `search.line`."""
    board, ranks = search.board, search.ranks
    moves.sort_by_rank(board, cards, ranks)
    for place in range(len(beam.ratings)):
        beam.ratings[place] = NEVER if place else 0
    enter(beam.nodes[0], moves.opening(board, cards), search.points_table.first_streak, 0)
    beam.nodes[0]["tableau"] = len(search.runs.tableaux.left) - 1
    best = 0
    for place in range(len(beam.nodes)):
        if beam.ratings[place] == NEVER:
            continue
        position = position_of(beam.nodes[place])
        best = place if beam.nodes[place]["gained"] > beam.nodes[best]["gained"] else best
        # Each card is tried now if it fits or a wild is held, and at the first draw that it fits.
        waiting = position.uncovered if position.needed else 0
        tried = waiting if position.wilds else 0
        while waiting:
            fitting = waiting & at(ranks.playable_on, position.top)
            tried, waiting = tried | fitting, waiting ^ fitting
            while tried:
                slot, tried = lowest_bit(tried), without_lowest(tried)
                _offer(search, beam, place, position.drawn, slot, not has_bit(fitting, slot))
            if not moves.may_draw(board, position, fitting):
                break
            position = moves.after_draw(position, moves.top_after(board, ranks, position.drawn + 1))
    return beam.nodes[best]["gained"], _write_line(search, beam, best)


@inline
def _offer(search: Search, beam: Beam, parent: int, drawn: int, slot: int, by_wild: bool) -> None:
    """Make a move from a place, and keep the result if it beats what its own place holds."""
    before, after = search.frames[0], search.frames[1]
    search.frames[0] = beam.nodes[parent]
    before["wilds"] -= by_wild
    if drawn > before["drawn"]:
        before["streak"] = 0
    make_move(search, before, drawn, slot, after)
    level = search.board.size - count_bits(after["left"] | search.board.plus)
    group = level * (level + 1) // 2 + min(after["streak"], level)
    mixed = np.int64(place_of(after["left"] * moves.ALL_RANKS + after["top"], 32))
    place = group * beam.width + (mixed * beam.width >> 32)
    rating = _rating(search, beam, position_of(after), after["streak"]) + after["gained"] * ONE_CARD
    if rating > beam.ratings[place]:
        beam.nodes[place], beam.ratings[place], beam.parents[place] = after, rating, parent


@inline
def _rating(search: Search, beam: Beam, position: State, streak: int) -> int:
    """Estimate the points that the run can still gain, in units of 1 / ONE_CARD."""
    end = streak + _cards_with_predecessors(search, position)
    choice = FOR_UNCOVERED * count_bits(position.uncovered) + FOR_DRAWN * position.drawn
    for_card = abs(at(search.points_table.for_card, end))
    return (at(beam.for_run, end) - at(beam.for_run, streak)) * ONE_CARD + choice * for_card


@inline
def _cards_with_predecessors(search: Search, position: State) -> int:
    """Match the cards left greedily to predecessors among themselves and the top card.

    It goes round the ranks in steps of two, so that each rank shares one neighbour with the last.
    """
    slots, fits, left = search.ranks.slots, search.board.fits, position.left
    matched = 2 * count_bits(left & slots[JOKER_RANK]) + position.wilds
    unused = count_bits(left & slots[PLAIN_RANKS - 1]) + (position.top == PLAIN_RANKS - 1)
    for step in range(PLAIN_RANKS):
        rank, below = 2 * step % PLAIN_RANKS, (2 * step + PLAIN_RANKS - 1) % PLAIN_RANKS
        above = (rank + 1) % PLAIN_RANKS
        cards = count_bits(left & slots[rank])
        on_below = min(cards, unused) * has_bit(fits[below], rank)
        unused = count_bits(left & slots[above]) + (position.top == above)
        on_above = min(cards - on_below, unused) * has_bit(fits[above], rank)
        matched, unused = matched + on_below + on_above, unused - on_above
    return min(matched, count_bits(left))


@inline
def _write_line(search: Search, beam: Beam, place: int) -> int:
    """Write the moves that lead to a place in `search.line`, last first, and return their count."""
    length = end = moves.moves_made(search.board, position_of(beam.nodes[place]))
    while place:
        node, place = beam.nodes[place], beam.parents[place]
        end -= 1
        search.line[end] = node["played"]
        if node["wilds"] < beam.nodes[place]["wilds"]:
            end -= 1
            search.line[end] = WILD_CODE
        for drawn in range(node["drawn"] - 1, beam.nodes[place]["drawn"] - 1, -1):
            end -= 1
            search.line[end] = search.board.stock_start + drawn
    return length
