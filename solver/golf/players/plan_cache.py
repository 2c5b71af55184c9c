"""A direct-mapped cache keeps each position's plans, as games of one deal share most positions.

It changes no move, because within one deal a position always shows the same cards.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from golfsolve.solver.compiled.jit import inline
from golfsolve.solver.golf.moves import State
from golfsolve.solver.golf.players.planner.runs import MOST_RUNS
from golfsolve.solver.golf.players.plans import Options, hash32, new_options

OPTIONS_PER_ENTRY = 8

ENTRY = np.dtype(
    [
        ("left", np.int64),
        ("generation", np.int64),
        *((name, np.int32) for name in ("start", "end")),
        *((name, np.int16) for name in ("top", "wilds", "drawn")),
    ],
    align=True,
)
"""An entry has a position, and the span of the options that lists its plans."""
COUNTS = np.dtype([("generation", np.int64), ("options_used", np.int64)])


class PlanCache(NamedTuple):
    options: Options
    entries: NDArray[Any]
    counts: NDArray[Any]
    """This is a single record."""


def entries_for(slots: int, games: int) -> int:
    """Return the cache's size for a layout of this many slots, and this many games of each deal.

    No position comes twice in a game, so a single game needs only one entry. The positions of a
    series double with about every eight slots, and a small cache is quicker.
    """
    return 256 << slots // 8 if games > 1 else 1


def new_plan_cache(entries: int) -> PlanCache:
    """`entries` must be a power of two."""
    options = entries * OPTIONS_PER_ENTRY + MOST_RUNS
    return PlanCache(new_options(options), np.zeros(entries, ENTRY), np.zeros(1, COUNTS))


@inline
def clear(cache: PlanCache) -> None:
    """Begin a new generation. The old entries stay in place, but no longer match."""
    cache.counts[0].generation += 1
    cache.counts[0].options_used = 0


@inline
def entry_for(cache: PlanCache, position: State) -> Any:
    """Return the only entry that could hold this position."""
    digest = hash32(
        position.left ^ position.wilds << 44 ^ position.top << 48 ^ position.drawn << 52
    )
    return cache.entries[digest & len(cache.entries) - 1]


@inline
def holds(cache: PlanCache, entry: Any, position: State) -> bool:
    return bool(
        entry.left == position.left
        and entry.top == position.top
        and entry.drawn == position.drawn
        and entry.wilds == position.wilds
        and entry.generation == cache.counts[0].generation
    )


@inline
def make_room(cache: PlanCache, options: int) -> int:
    """Return where a list of this many options can start, clearing the cache if it is full."""
    if cache.counts[0].options_used + options > len(cache.options.plans):
        clear(cache)
    return int(cache.counts[0].options_used)


@inline
def store(cache: PlanCache, entry: Any, position: State, start: int, end: int) -> None:
    entry.left, entry.top, entry.drawn = position.left, position.top, position.drawn
    entry.wilds, entry.generation = position.wilds, cache.counts[0].generation
    entry.start, entry.end = start, end
    cache.counts[0].options_used = end
