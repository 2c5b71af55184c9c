"""Numbered deals. A number means the same cards for ever, so nothing here may change."""

from collections.abc import Sequence
from enum import StrEnum

import numpy as np

from golfsolve.solver.model.cards import DECK
from golfsolve.solver.model.decks import Decks, to_decks
from golfsolve.solver.model.pysol import pysol_deal, pysol_game
from golfsolve.solver.model.rules import Rules, fixed_waste

LAST_NUMBER = 2**32 - 1


class Shuffle(StrEnum):
    MULBERRY32 = "mulberry32"
    PYSOLFC = "pysolfc"


def first_number(shuffle: Shuffle) -> int:
    return 1 if shuffle is Shuffle.PYSOLFC else 0


def numbered_decks(rules: Rules, shuffle: Shuffle, numbers: Sequence[int]) -> Decks:
    if shuffle is Shuffle.PYSOLFC:
        game = pysol_game(rules)
        return to_decks([pysol_deal(game, number) for number in numbers])
    decks = _mulberry32_decks(numbers)
    if card := fixed_waste(rules):
        code = DECK.index(card)
        others = decks[decks != code].reshape(len(decks), len(DECK) - 1)
        decks = np.insert(others, len(rules.slots), code, axis=1)
    return decks


def _mulberry32_decks(numbers: Sequence[int]) -> Decks:
    """One Fisher-Yates shuffle for each number, all in step."""
    state = np.array(numbers, np.uint32)
    decks = np.tile(np.arange(len(DECK), dtype=np.uint8), len(state))
    starts = np.arange(0, len(decks), len(DECK))
    for place in range(len(DECK) - 1, 0, -1):
        state += np.uint32(0x6D2B79F5)
        mixed = (state ^ state >> 15) * (state | 1)
        mixed ^= mixed + (mixed ^ mixed >> 7) * (mixed | 61)
        chosen = starts + ((mixed ^ mixed >> 14).astype(np.int64) * (place + 1) >> 32)
        decks[chosen], decks[starts + place] = decks[starts + place], decks[chosen]
    return decks.reshape(-1, len(DECK))
