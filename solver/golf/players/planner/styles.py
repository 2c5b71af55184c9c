"""A style is one of the planner's sets of weights. Choosing one imports no Numba."""

from enum import StrEnum

from golfsolve.solver.model.cards import DECK
from golfsolve.solver.model.rules.options import Level
from golfsolve.solver.model.rules.rule_set import Rules, cards_in_play, has_special_cards

LARGEST_USUAL_STOCK = 23


class Style(StrEnum):
    GOLF = "golf"
    WRAPPING_GOLF = "wrapping golf"
    FACE_DOWN = "face down"
    NO_STOCK = "no stock"
    GENERAL = "general"


def style_of(rules: Rules, lost_count: bool = False) -> Style:
    """`lost_count` says that some gone cards are unnamed, which is like being out of play."""
    if has_special_cards(rules) or sorted(rules.deck) != sorted(DECK):
        return Style.GENERAL
    # The other styles learnt that an unseen card will come in time, and would wait for it here.
    some_never_come = lost_count or cards_in_play(rules) < len(DECK)
    if rules.stock and (some_never_come or rules.stock > LARGEST_USUAL_STOCK):
        return Style.GENERAL
    if any(slot.face_down for slot in rules.slots):
        return Style.FACE_DOWN
    if not rules.stock:
        return Style.NO_STOCK
    return Style.WRAPPING_GOLF if rules.level is Level.RELAXED else Style.GOLF
