"""The sweep's recurrence. For a tableau T, and a card c that is uncovered in it:

    first_chance(T) = 1 + the least draws(play) of the plays that lead to T; 0 for the full tableau
    draws(T, c)     = the least of
        the first number of draws, from first_chance(T) on, after which c fits on the waste, and
        draws(play) for each play that leads to T and whose card c fits on.

The first case starts a new run, and the second goes on with one.

With wilds there is a sweep for each number of them that may be spent, from none up. Each sweep but
the first has a third case: the fewest draws that reach T with one wild fewer, as c fits on a wild.
A wild with no play after it gains nothing.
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
    larger,
    load,
    new_rows,
    prefetch,
    smaller,
    store,
)
from golfsolve.solver.golf.moves import Board, Ranks
from golfsolve.solver.golf.search.sweep.lattice import (
    HELD_IN_REGISTERS,
    Lattice,
    card_of,
    make_lattice,
    row_of,
)
from golfsolve.solver.golf.tableaux import Tableaux

NEVER = 255
CARD_ROWS = 53
"""There is a row for each card's number plus one, and row 0 stands for no card."""
LOOK_AHEAD = 16
"""Rows are prefetched this many tableaux before they are read."""
NEIGHBOURS = 8
"""A card fits on two ranks of four cards at most."""


class Sweep(NamedTuple):
    """The working memory of one thread. Each row has a lane for each deal."""

    lattice: Lattice
    misfits: Rows
    """For each card and top card, 0 where the first fits on the second and NEVER elsewhere."""
    chances: Rows
    """For each card, the numbers of draws after which it fits, and NEVER in the spare rows."""
    results: Rows
    """For each play under way, the fewest draws with which it can be made."""
    first_chance: Rows
    """For each number of wilds and each tableau, the fewest draws after which a run can start."""
    fewest_draws: Rows
    """For each number of cards gone, the fewest draws that it takes."""
    furthest: Masks
    """For each lane, a tableau with the most cards gone."""


def make_sweep(board: Board, tableaux: Tableaux) -> Sweep:
    lattice, rows = make_lattice(tableaux)
    first_chance = new_rows((board.wilds + 1) * len(lattice.gone), np.uint8)
    sweep = Sweep(
        lattice=lattice,
        misfits=new_rows(CARD_ROWS * CARD_ROWS, np.uint8),
        chances=new_rows(CARD_ROWS * NEIGHBOURS, np.uint8),
        results=new_rows(rows, np.uint8),
        first_chance=first_chance.reshape(board.wilds + 1, -1, ROW_BYTES),
        fewest_draws=new_rows(board.size + 1, np.uint8),
        furthest=np.zeros(ROW_BYTES, np.int64),
    )
    sweep.results[0] = sweep.chances[:] = NEVER
    return sweep


@inline
def load_lane(sweep: Sweep, board: Board, ranks: Ranks, lane: int) -> None:
    """Write one deal into its lane of `misfits` and `chances`."""
    for card in range(board.size):
        for top in range(board.size):
            fits = has_bit(ranks.playable_on[ranks.at[top]], card)
            sweep.misfits[(card + 1) * CARD_ROWS + top + 1, lane] = 0 if fits else NEVER
        row = (card + 1) * NEIGHBOURS
        for spare in range(NEIGHBOURS):
            sweep.chances[row + spare, lane] = NEVER
        for drawn in range(board.stock_size + 1):
            if has_bit(ranks.playable_on[ranks.at[board.size + drawn]], card):
                sweep.chances[row, lane] = drawn
                row += 1


@inline
def visit_every_tableau(sweep: Sweep, wilds: int) -> None:
    """Fill in `first_chance`, `fewest_draws` and `furthest` for the deals that are loaded.

    A line may spend this many wilds. The sweep with one fewer must have come before.
    """
    never = filled(sweep.results, NEVER)
    for plays in range(len(sweep.fewest_draws)):
        store(sweep.fewest_draws, plays, never if plays else filled(sweep.results, 0))
    for lane in range(ROW_BYTES):
        sweep.furthest[lane] = 0
    _visit(sweep, wilds, 0, filled(sweep.results, 0))
    for index in range(1, len(sweep.lattice.gone)):
        # The first two plays in have waited longest, and may have left the cache.
        ahead = min(index + LOOK_AHEAD, len(sweep.lattice.gone) - 1)
        prefetch(sweep.results, row_of(sweep.lattice.plays_in[ahead, 0]))
        prefetch(sweep.results, row_of(sweep.lattice.plays_in[ahead, 1]))
        _visit(sweep, wilds, index, never)


@inline
def _visit(sweep: Sweep, wilds: int, index: int, opening: Lanes) -> None:
    """From the plays that lead to a tableau, work out those that lead on from it.

    `opening` is 0 for the full tableau, where a run can start with no draw, and otherwise NEVER.
    """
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
    store(sweep.first_chance[wilds], index, first_chance)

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
    if wilds:
        _play_on_a_wild(sweep, index, load(sweep.first_chance[wilds - 1], index))


@inline
def _play_on_a_wild(sweep: Sweep, index: int, first_chance: Lanes) -> None:
    """Let each play from a tableau follow a wild, which comes a draw before its `first_chance`."""
    results, one = sweep.results, filled(sweep.results, 1)
    draws = larger(first_chance, one) - one
    # No real number of draws has the top bit, so this turns only NEVER - 1 back into NEVER.
    draws = capped_sum(draws, draws & filled(results, 128))
    for play in sweep.lattice.plays_out[index]:
        if play:
            store(results, row_of(play), smaller(draws, load(results, row_of(play))))


@inline
def _arrival(results: Rows, play: int) -> tuple[Lanes, int]:
    return load(results, row_of(play)), card_of(play)


@inline
def _going_on(sweep: Sweep, arrival: tuple[Lanes, int], play: int) -> Lanes:
    """Return the arrival's draws where the play's card fits on its card, and NEVER elsewhere."""
    draws, top = arrival
    return draws | load(sweep.misfits, card_of(play) * CARD_ROWS + top)


@inline
def _draws_until_fit(sweep: Sweep, card: int, arrived: Lanes) -> Lanes:
    """Return how many draws after the first chance the card first fits on the waste.

    A fit that is already past wraps round to a wait so long that the saturating sum is NEVER.
    """
    minus_first_chance = arrived ^ filled(sweep.chances, NEVER)
    wait = filled(sweep.chances, NEVER)
    for chance in range(NEIGHBOURS):
        wait = smaller(wait, load(sweep.chances, card * NEIGHBOURS + chance) + minus_first_chance)
    return wait


@inline
def _note_progress(sweep: Sweep, gone: int, arrived: Lanes) -> None:
    """Keep this tableau for each lane in which it is the emptiest reached so far."""
    plays = count_bits(gone)
    known = load(sweep.fewest_draws, plays)
    if any_less(arrived, known):
        store(sweep.fewest_draws, plays, smaller(arrived, known))
        for lane in range(ROW_BYTES):
            if sweep.fewest_draws[plays, lane] != NEVER and plays > count_bits(
                sweep.furthest[lane]
            ):
                sweep.furthest[lane] = gone
