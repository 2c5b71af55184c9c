"""The shape of a tableau, and words for a board that has another."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from itertools import accumulate

from golfsolve.readers.entries import refusal
from golfsolve.solver.model import variants
from golfsolve.solver.model.cards import DECK
from golfsolve.solver.model.layout import find_columns
from golfsolve.solver.model.rules import Rules, layout_in_words, stock_start


class Shape:
    """The columns and rows of a rule set's tableau."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.size = len(rules.slots)
        self.columns = find_columns(rules.slots) or ()
        """Each column's slots. Empty for a layout such as TriPeaks, which has no columns."""
        self.heights = [len(column) for column in self.columns]
        self.widths = list(Counter(slot.y for slot in rules.slots).values())
        self.covers = [list(slot.covered_by) for slot in rules.slots]

    def __str__(self) -> str:
        return f"{self.rules.variant} has {layout_in_words(self.rules)}"

    def check_variant(self, where: str, name: str) -> None:
        """Refuse cards that a file says are for a built-in game with another layout."""
        is_another = name in variants.VARIANTS and name != self.rules.variant
        if is_another and _built_in_shape(name).covers != self.covers:
            raise refusal(where, f"the cards are for the layout of {name!r}, but {self}")

    def ends_with_rows(self, sizes: Sequence[int]) -> bool:
        """Whether groups of these sizes break only where a row or a pile of the deal ends.

        Cards grouped in any other way, as by column, are likely not in slot order.
        """
        start = stock_start(self.rules)
        ends = {0, *accumulate(self.widths), start, start + self.rules.stock}
        return ends.issuperset(accumulate(sizes[:-1]))

    def other_reading(self, sizes: Sequence[int]) -> str:
        """What a tableau in lines of these sizes seems to be instead, to end a message with."""
        if sizes == self.widths:
            return "; these seem to be rows: write a column a line, or put Slots: above them"
        if sizes == self.heights:
            return "; these seem to be columns, which need no Slots: label"
        for name in variants.VARIANTS:
            other = _built_in_shape(name)
            if other.covers != self.covers and other.could_be(sizes):
                return f"; it seems to be {name} (--variant {name})"
        return "; a whole deck goes on one line" if sum(sizes) == len(DECK) else ""

    def could_be(self, sizes: Sequence[int]) -> bool:
        """Whether lines of these sizes could be this tableau, in columns or in slot order."""
        in_columns = 0 < len(sizes) == len(self.heights) and max(sizes) <= max(self.heights)
        return in_columns or sizes in (self.widths, [self.size])


@cache
def _built_in_shape(name: str) -> Shape:
    return Shape(variants.rules(name))
