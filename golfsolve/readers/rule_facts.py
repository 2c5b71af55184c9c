"""The rules limit what a file can mean, by their deck and by the rows and columns of the layout."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from itertools import accumulate, chain, groupby

from golfsolve.readers.entries import refusal
from golfsolve.readers.words.spellings import Spellings
from golfsolve.solver.model.cards import JOKER
from golfsolve.solver.model.rules import variants
from golfsolve.solver.model.rules.layout import find_columns
from golfsolve.solver.model.rules.options import TERMS
from golfsolve.solver.model.rules.rule_set import (
    Rules,
    fixed_cards,
    layout_in_words,
    reserve_size,
    stock_start,
)

IN_SLOT_ORDER = "in slot order"


class RuleFacts:
    """These facts about a rule set are worked out once, because every line needs them."""

    def __init__(self, rules: Rules) -> None:
        self.rules, self.deck = rules, rules.deck
        self.deck_size = len(rules.deck)
        self.copies = Counter(rules.deck)
        self.fixed = fixed_cards(rules)
        self.spellings = Spellings(JOKER in self.copies or bool(rules.wilds))
        self.counts = ["redeals"] * ("passes" in TERMS[rules.family].own_keys)
        """These name the numbers that a position has under these rules, beside its cards."""
        self.counts += ["streak"] * bool(rules.points) + ["wilds"] * bool(rules.wilds)
        self.counts += ["goal_left"] * bool(rules.goal)
        self.reserve = reserve_size(rules)
        self.has_stock = bool(rules.stock or self.reserve)

        slots = rules.slots
        self.size = len(slots)
        self.covers = [list(slot.covered_by) for slot in slots]
        self.columns = find_columns(slots) or ()
        """Each column lists its slots. A layout such as TriPeaks has no columns."""
        self.heights = [len(column) for column in self.columns]
        drawn = sorted(range(self.size), key=lambda index: (slots[index].y, slots[index].x))
        self.rows = [list(row) for _, row in groupby(drawn, lambda index: slots[index].y)]
        """Each row lists its slots from left to right, which need not be slot order."""
        self.widths = [len(row) for row in self.rows]
        self._is_drawn_in_slot_order = drawn == sorted(drawn)

    def __str__(self) -> str:
        return f"{self.rules.variant} has {layout_in_words(self.rules)}"

    def has_a_deck(self, text: str) -> bool:
        return self.spellings.count_cards(text) >= self.deck_size

    def meanings(self, sizes: Sequence[int]) -> dict[str, list[int]]:
        """Name each way in which lines of these sizes fill the tableau, with its order of slots."""
        found = {}
        if sum(sizes) == self.size and self.ends_with_rows(sizes):
            found[IN_SLOT_ORDER] = list(range(self.size))
        groupings = {"a column a line": self.columns, "a picture, a row a line": self.rows}
        if self.widths != self.widths[::-1]:
            groupings["rows with the base first"] = self.rows[::-1]
        for name, lines in groupings.items():
            slots = list(chain.from_iterable(lines))
            if lines and list(map(len, lines)) == list(sizes) and slots not in found.values():
                found[name] = slots
        return found

    def ends_with_rows(self, sizes: Sequence[int]) -> bool:
        """Say whether groups of these sizes break only where a row or a pile of the deal ends.

        Cards grouped in any other way, as by column, are likely not in slot order.
        """
        start = stock_start(self.rules)
        rows = accumulate(self.widths) if self._is_drawn_in_slot_order else range(start + 1)
        return {0, *rows, start, start + self.rules.stock}.issuperset(accumulate(sizes[:-1]))

    def check_variant(self, where: str, name: str) -> None:
        """Refuse cards that a file says are for a built-in game with another layout."""
        is_another = name in variants.VARIANTS and name != self.rules.variant
        if is_another and _built_in_facts(name).covers != self.covers:
            raise refusal(where, f"the cards are for the layout of {name!r}, but {self}")

    def suggestion(self, sizes: Sequence[int]) -> str:
        """Suggest what lines of these sizes may be instead, as the end of a refusal."""
        if sizes == self.widths:
            return "; these seem to be rows: write a column a line, or put Slots: above them"
        if sizes and sizes == self.heights:
            return "; these seem to be columns, which need no Slots: label"
        others = [_built_in_facts(name) for name in variants.VARIANTS]
        fitting = [other for other in others if other.covers != self.covers and other.fits(sizes)]
        if not fitting:
            return ""
        name = min(fitting, key=lambda other: other.size - sum(sizes)).rules.variant
        return f"; it seems to be {name} (--variant {name})"

    def fits(self, sizes: Sequence[int]) -> bool:
        """Say whether lines of these sizes could be this tableau, in columns or in slot order."""
        in_columns = 0 < len(sizes) == len(self.heights) and max(sizes) <= max(self.heights)
        return in_columns or sizes in (self.widths, [self.size])


@cache
def _built_in_facts(name: str) -> RuleFacts:
    return RuleFacts(variants.rules(name))
