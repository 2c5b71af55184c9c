"""Numbered deals. A number means the same cards for ever, so nothing here may change."""

from collections.abc import Sequence

import numpy as np

from golfsolve.solver.model.cards import CARDS
from golfsolve.solver.model.deals.decks import Decks, to_decks
from golfsolve.solver.model.deals.numbering import Shuffle
from golfsolve.solver.model.deals.pysol import pysol_deal, pysol_game
from golfsolve.solver.model.rules.rule_set import Rules, fixed_cards


def numbered_decks(rules: Rules, shuffle: Shuffle, numbers: Sequence[int]) -> Decks:
    if shuffle is Shuffle.PYSOLFC:
        game = pysol_game(rules)
        return to_decks([pysol_deal(game, number) for number in numbers])
    decks = _mulberry32_decks(rules, numbers)
    return with_fixed_cards(rules, decks[:, rules.order] if rules.order else decks)


def with_fixed_cards(rules: Rules, decks: Decks) -> Decks:
    """Take out each fixed card's first occurrence, and then put each in at its place."""
    fixed = {place: CARDS.index(card) for place, card in fixed_cards(rules).items()}
    for code in fixed.values():
        width = decks.shape[1]
        stays = np.arange(width) != (decks == code).argmax(axis=1)[:, None]
        decks = decks[stays].reshape(len(decks), width - 1)
    for place, code in fixed.items():
        decks = np.insert(decks, place, code, axis=1)
    return np.ascontiguousarray(decks)


def _mulberry32_decks(rules: Rules, numbers: Sequence[int]) -> Decks:
    """Run a Fisher-Yates shuffle seeded with each number, vectorised across the numbers."""
    state, size = np.array(numbers, np.uint32), len(rules.deck)
    decks = np.tile(to_decks([" ".join(rules.deck)])[0], len(state))
    starts = np.arange(0, len(decks), size)
    for place in range(size - 1, 0, -1):
        state += np.uint32(0x6D2B79F5)
        mixed = (state ^ state >> 15) * (state | 1)
        mixed ^= mixed + (mixed ^ mixed >> 7) * (mixed | 61)
        chosen = starts + ((mixed ^ mixed >> 14).astype(np.int64) * (place + 1) >> 32)
        decks[chosen], decks[starts + place] = decks[starts + place], decks[chosen]
    return decks.reshape(-1, size)
