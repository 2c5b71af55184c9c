"""The search's shortcuts, each of which tests and studies can switch off."""

from dataclasses import dataclass
from enum import IntFlag, auto

from golfsolve.solver.compiled.bits import only_lowest
from golfsolve.solver.compiled.jit import inline


class Prune(IntFlag):
    STOCK_DOMINANCE = auto()
    RANK_BOUND = auto()
    LAST_CARDS_WAIT = auto()
    FLOOD = auto()
    BEAMS = auto()
    SWEEP = auto()
    RING_WALK = auto()
    CROSSINGS = auto()
    BOTH_ENDS = auto()
    RESTARTS = auto()


ALL_PRUNES = ~Prune(0)
DEPTH_FIRST_ONLY = ALL_PRUNES & ~(Prune.FLOOD | Prune.SWEEP)
"""Without the methods that take all tableaux together."""


@dataclass(frozen=True)
class Tuning:
    """Settings that change the time and never a score."""

    prunes: Prune = ALL_PRUNES
    table_bits: int = 22
    """The table has 2**table_bits entries."""
    nodes_per_card: int = 2
    """The length of the brief search."""
    long_search: int = 100_000
    """The nodes after which the full search of a large layout first gives restarts a turn."""
    first_width: int = 14
    """The blocks that the narrowest beam keeps."""
    few_blocks: int = 50_000
    """Up to here a whole flood takes milliseconds. A layout with more is large."""


@inline
def skip_waiting(same_rank: int, last_cards: int) -> int:
    """Of some uncovered cards of one rank, those worth trying.

    Last cards wait. Swap a card that covers nothing with a later card of its rank that is
    uncovered now: the ranks played are the same, and nothing is uncovered any later.
    Not so under the stuck rule, where a card uncovered sooner can forbid a draw.
    """
    covering = same_rank & ~last_cards
    return covering if covering else only_lowest(same_rank)
