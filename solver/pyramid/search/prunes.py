"""The search's shortcuts, each of which tests and studies can switch off."""

from enum import IntFlag, auto


class Prune(IntFlag):
    EARLIER_IS_BETTER = auto()
    FIRST_CHANCE = auto()
    MATCHING = auto()
    OPEN_STOCK = auto()
    SPARE_PARTNERS = auto()


ALL_PRUNES = ~Prune(0)
