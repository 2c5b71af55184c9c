"""The search's shortcuts, each of which tests and studies can switch off."""

from dataclasses import dataclass
from enum import IntFlag, auto

from golfsolve.solver.compiled.bits import only_lowest
from golfsolve.solver.compiled.jit import inline


class Prune(IntFlag):
    """The reason why a shortcut loses no solution stands beside its code."""

    STOCK_DOMINANCE = auto()  # dfs.forward
    RANK_BOUND = auto()  # rank_bound, flood.block_bound
    LAST_CARDS_WAIT = auto()  # skip_waiting, below
    DEEPENING = auto()  # dfs.deepening
    FLOOD = auto()
    BEAMS = auto()  # flood.beam
    SWEEP = auto()
    RING_WALK = auto()
    CROSSINGS = auto()  # ring.arcs
    BORDER_CARDS = auto()  # ring.arcs
    BOTH_ENDS = auto()  # flood.bidirectional, dfs.backward, ring
    RESTARTS = auto()  # dfs.method, ring


ALL_PRUNES = ~Prune(0)
DEPTH_FIRST_ONLY = ALL_PRUNES & ~(Prune.FLOOD | Prune.SWEEP)
"""This leaves the methods that search one position at a time."""


@dataclass(frozen=True)
class Tuning:
    """Settings that change the time and never a score."""

    prunes: Prune = ALL_PRUNES
    table_bits: int = 22
    """The transposition table has 2**table_bits entries, and the flood's history no more."""
    nodes_per_card: int = 2
    """The brief search gets this many nodes for each tableau card."""
    long_search: int = 100_000
    """After this many nodes, the full search of a large layout first gives restarts a turn."""
    first_width: int = 14
    """The flood's first beam keeps this many blocks."""
    first_pause: int = 24
    """The flood tries its first bridge once its layers have more blocks. It must be 3 or more."""
    few_blocks: int = 50_000
    """A layout with more blocks is large. With fewer, an exhaustive flood takes milliseconds."""


@inline
def skip_waiting(same_rank: int, last_cards: int) -> int:
    """Return those of some uncovered cards of one rank that are worth trying.

    A last card, one that covers nothing, can wait. In any line, swap it with a later card of its
    rank that is uncovered now: the ranks played are the same, and nothing is uncovered any later.
    This does not hold under the stuck rule, where a card uncovered sooner can forbid a draw.
    Nor does it hold with goal slots, where two cards of one rank need not count alike. A plus slot
    that is uncovered sooner only adds its cards sooner, and a wild fits whichever card is played.
    """
    covering = same_rank & ~last_cards
    return covering if covering else only_lowest(same_rank)
