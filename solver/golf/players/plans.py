"""A player picks among its plans by softmax (a Boltzmann choice), in integer arithmetic.

A plan is a run of up to nine plays, and perhaps a draw after it. A play is its slot plus one.
If its card does not fit on the waste, then the play begins with a wild.

    bits   54     53-48  ...  11-6    5-0
           draw   ninth       second  first
"""

from typing import NamedTuple

import numpy as np

from golfsolve.solver.compiled.jit import inline
from golfsolve.solver.model.findings import Numbers

PLAY_BITS = 6
MOST_PLAYS = 9
DRAW = 1 << MOST_PLAYS * PLAY_BITS
RESIGN = 0
"""A player with no legal move has this empty plan."""

HALVING = 32
"""This is the softmax temperature: a plan whose value is this much lower is half as likely."""
WIDEST_GAP = 7 * HALVING
"""A plan whose value is this far below the best is never chosen."""
LOW_32 = 2**32 - 1


class Options(NamedTuple):
    """These arrays hold many positions' lists of plans, each in a span of its own."""

    plans: Numbers
    values: Numbers
    odds: Numbers
    """The odds are cumulative: each includes those of the plans before it in its list."""


def new_options(size: int) -> Options:
    return Options(*(np.empty(size, np.int64) for _ in Options._fields))


@inline
def with_play(plays: int, length: int, slot: int) -> int:
    return plays | (slot + 1) << (length * PLAY_BITS)


@inline
def plays_of(plan: int) -> int:
    return plan & ~DRAW


@inline
def ends_in_draw(plan: int) -> bool:
    return plan & DRAW != 0


@inline
def first_slot(plays: int) -> int:
    return plays % (1 << PLAY_BITS) - 1


@inline
def later_plays(plays: int) -> int:
    return plays >> PLAY_BITS


@inline
def _odds(gap: int) -> int:
    """Approximate a constant times 2 ** (-gap / HALVING), linearly between the halvings."""
    return (2 * HALVING - gap % HALVING) << (WIDEST_GAP // HALVING - gap // HALVING)


@inline
def apply_softmax(options: Options, start: int, end: int) -> int:
    """Drop a list's plans that are far below its best, give the rest odds, and return its end."""
    best = options.values[start]
    for index in range(start + 1, end):
        best = max(best, options.values[index])
    kept, total = start, 0
    for index in range(start, end):
        gap = best - options.values[index]
        if gap < WIDEST_GAP:
            total += _odds(gap)
            options.plans[kept], options.odds[kept] = options.plans[index], total
            kept += 1
    return kept


@inline
def hash32(number: int) -> int:
    """Hash a number to 32 bits. No product overflows, so every machine agrees."""
    bits = (number ^ number >> 32) & LOW_32
    bits = (bits ^ bits >> 16) * 0x21F0AAAD & LOW_32
    bits = (bits ^ bits >> 15) * 0x735A2D97 & LOW_32
    return bits ^ bits >> 15


@inline
def choose(options: Options, start: int, end: int, seed: int, moves_made: int) -> int:
    """Sample an index of a list by its odds. The random number does not depend on the cards."""
    roll = hash32(hash32(seed) + moves_made + 1) * options.odds[end - 1] >> 32
    chosen = start
    while options.odds[chosen] <= roll:
        chosen += 1
    return chosen
