"""The memo is a transposition table of upper bounds on the points still to be gained.

An entry holds the whole position, so there are no false hits. `hash_table` clears and grows it.
"""

from typing import Any, NamedTuple

import numpy as np

from golfsolve.solver.compiled.hash_table import HashTable, place_of
from golfsolve.solver.compiled.jit import inline
from golfsolve.solver.golf.moves import State
from golfsolve.solver.golf.points.points_table import UNBOUNDED
from golfsolve.solver.model.cards import JOKER_RANK

ENTRY = np.dtype(
    [
        ("key", np.int64),  # The empty slots, with all the higher bits set, so that it is not 0.
        ("run", np.int32),  # The streak, the top and the wilds, from `_run`.
        ("drawn", np.int32),
        ("most", np.int64),
    ]
)
MIXER = 0x2545F4914F6CDD1D


class Memo(NamedTuple):
    entries: HashTable
    draws_can_wait: bool
    """If so, an entry also bounds the same position after more draws, and shares its place."""
    for_draw: int
    """The points for one draw."""


@inline
def _run(position: State, streak: int) -> int:
    """With no streak the draws fix the top card, unless a wild may have covered it."""
    run = streak << 4 | position.top if streak or position.top == JOKER_RANK else 0
    return run << 4 | position.wilds


@inline
def _entry(memo: Memo, bits: int, position: State, streak: int) -> Any:
    rest = _run(position, streak) << 8 | (0 if memo.draws_can_wait else position.drawn)
    return memo.entries[place_of(position.left + rest * MIXER, bits)]


@inline
def remember(memo: Memo, bits: int, position: State, streak: int, most: int) -> None:
    """Store `most` as a bound on the points to come.

    The opening must not be stored: it may have no streak without having come from a draw.
    """
    entry = _entry(memo, bits, position, streak)
    entry["key"], entry["run"] = ~position.left, _run(position, streak)
    entry["drawn"], entry["most"] = position.drawn, most


@inline
def recall(memo: Memo, bits: int, position: State, streak: int) -> int:
    """Return the stored bound on the points to come, or UNBOUNDED if none applies."""
    entry = _entry(memo, bits, position, streak)
    further = position.drawn - entry["drawn"]
    is_same = entry["key"] == ~position.left and entry["run"] == _run(position, streak)
    if is_same and (further == 0 or (further > 0 and memo.draws_can_wait)):
        # The stored position could have made the further draws, so its bound includes them.
        return int(entry["most"] - further * memo.for_draw)
    return UNBOUNDED
