"""The sweep: best scores where one may draw at any time, with no search at all.

TriPeaks has only 22,932 tableaux. The sweep visits each once, after all that lead
to it. By stock dominance it need only know the fewest draws with which each play can be made.
That is one byte, and every deal has the same tableaux, so 64 deals go through side by side, each
in its own lane.
"""

from typing import NamedTuple

import numpy as np

from golfsolve.solver.compiled.bits import Masks, count_bits, has_bit
from golfsolve.solver.compiled.jit import inline
from golfsolve.solver.compiled.simd import (
    ROW_BYTES,
    Lanes,
    Rows,
    any_less,
    capped_sum,
    filled,
    load,
    new_rows,
    prefetch,
    smaller,
    store,
)
from golfsolve.solver.golf.moves import Board, Cards, rank_at
from golfsolve.solver.golf.search.sweep.lattice import (
    HELD_IN_REGISTERS,
    Lattice,
    Tableaux,
    card_of,
    make_lattice,
    row_of,
)

NEVER = 255
CARD_ROWS = 53
"""One for each card's number plus one, and row 0 for no card."""
LOOK_AHEAD = 16
NEIGHBOURS = 8
"""A card fits on two ranks of four cards at most."""


class Sweep(NamedTuple):
    """The working memory of one thread."""

    board: Board
    lattice: Lattice
    misfits: Rows
    """For each card and top card, 0 where the first fits on the second and NEVER elsewhere."""
    chances: Rows
    """For each card, the numbers of draws after which it fits, and NEVER in the spare rows."""
    results: Rows
    """For each play under way, the fewest draws with which it can be made."""
    first_chance: Rows
    """For each tableau, the fewest draws after which a new run can start from it."""
    fewest_draws: Rows
    """For each number of cards gone, the fewest draws that it takes."""
    furthest: Masks
    """For each lane, a tableau with the most cards gone."""


def make_sweep(board: Board, tableaux: Tableaux) -> Sweep:
    lattice, rows = make_lattice(tableaux)
    sweep = Sweep(
        board=board,
        lattice=lattice,
        misfits=new_rows(CARD_ROWS * CARD_ROWS, np.uint8),
        chances=new_rows(CARD_ROWS * NEIGHBOURS, np.uint8),
        results=new_rows(rows, np.uint8),
        first_chance=new_rows(len(lattice.gone), np.uint8),
        fewest_draws=new_rows(board.size + 1, np.uint8),
        furthest=np.zeros(ROW_BYTES, np.int64),
    )
    sweep.results[0] = sweep.chances[:] = NEVER
    return sweep


@inline
def fits_on(board: Board, cards: Cards, place: int, top_place: int) -> bool:
    return has_bit(board.fits[rank_at(cards, top_place)], rank_at(cards, place))


@inline
def load_deal(sweep: Sweep, cards: Cards, lane: int) -> None:
    board, slot_of = sweep.board, sweep.lattice.slot_of
    for card in range(board.size):
        for top in range(board.size):
            fits = fits_on(board, cards, slot_of[card], slot_of[top])
            sweep.misfits[(card + 1) * CARD_ROWS + top + 1, lane] = 0 if fits else NEVER
        row = (card + 1) * NEIGHBOURS
        for spare in range(NEIGHBOURS):
            sweep.chances[row + spare, lane] = NEVER
        for drawn in range(board.stock_size + 1):
            if fits_on(board, cards, slot_of[card], board.size + drawn):
                sweep.chances[row, lane] = drawn
                row += 1


@inline
def visit_every_tableau(sweep: Sweep) -> None:
    """Fill in `first_chance`, `fewest_draws` and `furthest` for the deals that are loaded."""
    never = filled(sweep.results, NEVER)
    for plays in range(len(sweep.fewest_draws)):
        store(sweep.fewest_draws, plays, never if plays else filled(sweep.results, 0))
    for lane in range(ROW_BYTES):
        sweep.furthest[lane] = 0
    _visit(sweep, 0, filled(sweep.results, 0))
    for index in range(1, len(sweep.first_chance)):
        # The first two plays in have waited longest, and may have left the cache.
        ahead = min(index + LOOK_AHEAD, len(sweep.first_chance) - 1)
        prefetch(sweep.results, row_of(sweep.lattice.plays_in[ahead, 0]))
        prefetch(sweep.results, row_of(sweep.lattice.plays_in[ahead, 1]))
        _visit(sweep, index, never)


@inline
def _visit(sweep: Sweep, index: int, opening: Lanes) -> None:
    """From the plays that lead to a tableau, work out those that lead on from it."""
    plays_in, results = sweep.lattice.plays_in[index], sweep.results
    held = (
        _arrival(results, plays_in[0]),
        _arrival(results, plays_in[1]),
        _arrival(results, plays_in[2]),
        _arrival(results, plays_in[3]),
        _arrival(results, plays_in[4]),
        _arrival(results, plays_in[5]),
        _arrival(results, plays_in[6]),
    )
    arrived = filled(results, NEVER)
    for place in range(HELD_IN_REGISTERS):
        arrived = smaller(arrived, held[place][0])
    for place in range(HELD_IN_REGISTERS, len(plays_in)):
        arrived = smaller(arrived, load(results, row_of(plays_in[place])))
    _note_progress(sweep, sweep.lattice.gone[index], arrived)
    first_chance = smaller(opening, capped_sum(arrived, filled(results, 1)))
    store(sweep.first_chance, index, first_chance)

    plays_out = sweep.lattice.plays_out
    for place_out in range(len(plays_in)):
        play = plays_out[index, place_out]
        if not play:
            break
        # The card starts a new run, or goes on with one that led here.
        result = capped_sum(first_chance, _draws_until_fit(sweep, card_of(play), arrived))
        for place in range(HELD_IN_REGISTERS):
            result = smaller(result, _going_on(sweep, held[place], play))
        store(results, row_of(play), result)

    # Wide layouts have further plays in. They come after, to keep the loop above tight.
    for place in range(HELD_IN_REGISTERS, len(plays_in)):
        if not plays_in[place]:
            break
        for play in plays_out[index]:
            result = _going_on(sweep, _arrival(results, plays_in[place]), play)
            if play:
                store(results, row_of(play), smaller(result, load(results, row_of(play))))


@inline
def _arrival(results: Rows, play: int) -> tuple[Lanes, int]:
    return load(results, row_of(play)), card_of(play)


@inline
def _going_on(sweep: Sweep, arrival: tuple[Lanes, int], play: int) -> Lanes:
    draws, top = arrival
    return draws | load(sweep.misfits, card_of(play) * CARD_ROWS + top)


@inline
def _draws_until_fit(sweep: Sweep, card: int, arrived: Lanes) -> Lanes:
    """Counted from the first chance. One that is past wraps round, so that the sum is NEVER."""
    minus_first_chance = arrived ^ filled(sweep.chances, NEVER)
    wait = filled(sweep.chances, NEVER)
    for chance in range(NEIGHBOURS):
        wait = smaller(wait, load(sweep.chances, card * NEIGHBOURS + chance) + minus_first_chance)
    return wait


@inline
def _note_progress(sweep: Sweep, gone: int, arrived: Lanes) -> None:
    plays = count_bits(gone)
    known = load(sweep.fewest_draws, plays)
    if any_less(arrived, known):
        store(sweep.fewest_draws, plays, smaller(arrived, known))
        for lane in range(ROW_BYTES):
            if sweep.fewest_draws[plays, lane] != NEVER and plays > count_bits(
                sweep.furthest[lane]
            ):
                sweep.furthest[lane] = gone
