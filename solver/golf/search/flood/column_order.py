"""Reordering each deal's columns, so that the three easiest lie inside the bitset.

Inner plays come almost free, while each outer play leads to another block. So fewer blocks are
visited if the columns that are played the most are the inner ones. Only columns of one height are
exchanged, which leaves the game, and so every score, as it was.
"""

import numpy as np

from golfsolve.solver.golf.moves import ALL_RANKS, board_of
from golfsolve.solver.golf.search.blocks import chains_of
from golfsolve.solver.model.deals.decks import RANK_OF_CODE, Decks
from golfsolve.solver.model.findings import Numbers
from golfsolve.solver.model.rules.layout import find_columns
from golfsolve.solver.model.rules.rule_set import Rules

RUN_WORTH = 4
"""What a card adds to its column's ease if it fits on the card that covers it."""


class ColumnOrder:
    def __init__(self, rules: Rules) -> None:
        chains = chains_of(rules)
        order, inner = chains.order, {slot for chain in chains.inner for slot in chain}
        columns = [column[::-1] for column in find_columns(rules.slots) or ()]
        if len({len(column) for column in columns}) != 1:
            columns = [tuple(order)]
        columns.sort(key=lambda column: -len(inner.intersection(column)))
        self._columns = np.array(columns)
        self._card_numbers = np.argsort(order)[self._columns].ravel()
        fits = board_of(rules).fits[:ALL_RANKS, None] >> np.arange(ALL_RANKS) & 1
        self._fits = fits[RANK_OF_CODE][:, RANK_OF_CODE]
        """Whether a card can be played, indexed by the top card's code and then its own."""
        self._ways_in = fits.sum(axis=0)[RANK_OF_CODE]

    def slots(self, decks: Decks) -> Numbers:
        """Return a row for each deal, with the slot that each card of the blocks stands for."""
        cards = decks[:, self._columns]
        cards_freed = np.arange(cards.shape[2], 0, -1)
        runs = self._fits[cards[..., :-1], cards[..., 1:]].sum(axis=2)
        ease = self._ways_in[cards] @ cards_freed + RUN_WORTH * runs
        slots = np.empty((len(decks), len(self._card_numbers)), np.int64)
        easiest_first = self._columns[np.argsort(-ease, kind="stable")]
        slots[:, self._card_numbers] = easiest_first.reshape(slots.shape)
        return slots
