"""Which slot of a deal each card of the blocks stands for.

Plays from inner chains come almost free, so where the columns are alike, each deal has its easiest
columns inside. That saves a fifth of the visits in Golf, and changes no score and no whole flood's
line.
"""

import numpy as np

from golfsolve.solver.golf.moves import ALL_RANKS, board_of
from golfsolve.solver.golf.search.blocks import chains_of
from golfsolve.solver.model.deals.decks import RANK_OF_CODE, Decks
from golfsolve.solver.model.findings import Numbers
from golfsolve.solver.model.rules.layout import find_columns
from golfsolve.solver.model.rules.rule_set import Rules

RUN_WORTH = 4
"""Of a card that fits on the one before it."""


class ColumnOrder:
    def __init__(self, rules: Rules) -> None:
        chains = chains_of(rules)
        order, inner = chains.order, {slot for chain in chains.inner for slot in chain}
        columns = [column[::-1] for column in find_columns(rules.slots) or ()]
        if len({len(column) for column in columns}) != 1:
            columns = [tuple(order)]
        columns.sort(key=lambda column: -len(inner.intersection(column)))
        self._columns = np.array(columns)
        self._seats = np.argsort(order)[self._columns].ravel()
        fits = board_of(rules).fits[:ALL_RANKS, None] >> np.arange(ALL_RANKS) & 1
        self._fits = fits[RANK_OF_CODE][:, RANK_OF_CODE]
        """By the codes of a top card and a card to play."""
        self._ways_in = fits.sum(axis=0)[RANK_OF_CODE]

    def slots(self, decks: Decks) -> Numbers:
        """A row for each deal."""
        cards = decks[:, self._columns]
        cards_freed = np.arange(cards.shape[2], 0, -1)
        runs = self._fits[cards[..., :-1], cards[..., 1:]].sum(axis=2)
        ease = self._ways_in[cards] @ cards_freed + RUN_WORTH * runs
        slots = np.empty((len(decks), len(self._seats)), np.int64)
        easiest_first = self._columns[np.argsort(-ease, kind="stable")]
        slots[:, self._seats] = easiest_first.reshape(slots.shape)
        return slots
