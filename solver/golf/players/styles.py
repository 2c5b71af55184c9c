"""Which of the planner's sets of weights suits a rule set, and how they vary with the stock."""

from enum import StrEnum
from functools import lru_cache

import numpy as np

from golfsolve.solver.golf.players.board import Numbers
from golfsolve.solver.golf.players.features import FEATURES
from golfsolve.solver.golf.players.weights import WEIGHTS
from golfsolve.solver.model.cards import DECK
from golfsolve.solver.model.options import Level
from golfsolve.solver.model.rules import Rules, cards_in_play

FULL_STOCK = 16
"""The early weights hold from this many stock cards up, and the late weights at none."""
LARGEST_USUAL_STOCK = 23


class Style(StrEnum):
    GOLF = "golf"
    WRAPPING_GOLF = "wrapping golf"
    FACE_DOWN = "face down"
    NO_STOCK = "no stock"
    GENERAL = "general"


def style_of(rules: Rules) -> Style:
    # The other styles learnt that an unseen card will come in time, and would wait for it here.
    if rules.stock and (cards_in_play(rules) < len(DECK) or rules.stock > LARGEST_USUAL_STOCK):
        return Style.GENERAL
    if any(slot.face_down for slot in rules.slots):
        return Style.FACE_DOWN
    if not rules.stock:
        return Style.NO_STOCK
    return Style.WRAPPING_GOLF if rules.level is Level.RELAXED else Style.GOLF


def phase_shares(rules: Rules) -> Numbers:
    """For each size of the stock, the late and the early weights' parts of FULL_STOCK."""
    early = np.minimum(np.arange(rules.stock + 1), FULL_STOCK)
    return np.stack([FULL_STOCK - early, early], axis=1)


def blend(rules: Rules, late_and_early: Numbers) -> Numbers:
    """A row of weights for each size of the stock."""
    return (phase_shares(rules) @ late_and_early + FULL_STOCK // 2) // FULL_STOCK


@lru_cache(maxsize=32)
def weights_for(rules: Rules) -> Numbers:
    tables, parts = WEIGHTS[style_of(rules)], []
    for name, feature in FEATURES.items():
        cells = np.array(tables[name].replace("|", " ").split(), np.int64)
        late, early = np.hsplit(cells.reshape(feature.rows, 2 * feature.columns), 2)
        parts.append([late.ravel(), early.ravel()])
    return blend(rules, np.hstack(parts))
