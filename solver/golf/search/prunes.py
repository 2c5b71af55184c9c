"""The search's shortcuts, each of which tests and studies can switch off."""

from enum import IntFlag, auto


class Prune(IntFlag):
    STOCK_DOMINANCE = auto()
    RANK_BOUND = auto()
    LAST_CARDS_WAIT = auto()
    SWEEP = auto()
    RING_WALK = auto()
    CROSSINGS = auto()
    BOTH_ENDS = auto()
    RESTARTS = auto()


ALL_PRUNES = ~Prune(0)
