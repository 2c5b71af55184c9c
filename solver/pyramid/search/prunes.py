"""Tests and studies can switch off each of the search's prunes. No score changes."""

from enum import IntFlag, auto


class Prune(IntFlag):
    EARLIER_IS_BETTER = auto()  # See `depth_first._has_failed`.
    FIRST_CHANCE = auto()  # See `depth_first._try_pair`.
    MATCHING = auto()  # See `matching.prune_grid`.
    WASTE_STACK = auto()  # See `waste_stack.strike_buried_pairs`.
    OPEN_STOCK = auto()  # See `open_stock.may_reach`.
    SPARE_PARTNERS = auto()  # See `open_stock._has_spare_partners`.


ALL_PRUNES = ~Prune(0)
