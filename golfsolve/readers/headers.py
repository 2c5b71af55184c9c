"""A spreadsheet's header row, and the rows under it."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence

from golfsolve.readers.entries import Deck, refusal
from golfsolve.readers.rows import cells_of, delimiter_of, find_deck, lines_of_row
from golfsolve.readers.shapes import Shape
from golfsolve.readers.words import DECK_NAMES, is_prose, plain_name, split_words
from golfsolve.solver.model.cards import DECK

ID_NAMES = ("id", "deal id", "name")
PILE_ORDER = {"tableau": 0, "waste": 1, "foundation": 1, "stock": 2, "talon": 2}

_NUMBERED = re.compile(r"(\D*)(\d{1,2})")
_PILE_COLUMN = re.compile(rf"({'|'.join(PILE_ORDER)})s? ?\d*")
_FORMULA_GUARD = re.compile(r"^'(?='|\s*[-=+@])")  # As the csv export writes it.


class Header:
    """A line taken as a header row. Ask `is_likely` before relying on it."""

    def __init__(self, line: str, shape: Shape) -> None:
        self._shape = shape
        self._delimiter = delimiter_of(line)
        self.names = [plain_name(cell) for cell in cells_of([line], self._delimiter)]
        self._id_column = self._column(ID_NAMES)
        self._variant_column = self._column(["variant"])
        self._is_wide = sum(map(bool, self.names)) >= len(DECK)
        self._deck_column = None if self._is_wide else self._column(DECK_NAMES)
        self._moves = _moves_into_order(self.names)

    def is_likely(self) -> bool:
        has_known_name = not {"id", *DECK_NAMES}.isdisjoint(self.names)
        return self._is_wide or (has_known_name and len(self.names) > 1)

    def check_pile_order(self, where: str) -> None:
        piles = [found[1] for found in map(_PILE_COLUMN.fullmatch, self.names) if found]
        if self._deck_column is None and piles != sorted(piles, key=PILE_ORDER.__getitem__):
            raise refusal(where, "the columns must be in slot order: tableau, waste, then stock")

    def deck(self, where: str, line: str, following: Iterable[str]) -> Deck | None:
        """The deck in the row that starts with `line`; None for a stray note without an id."""
        cells = cells_of(lines_of_row(where, line, following), self._delimiter)
        cells += [""] * (len(self.names) - len(cells))
        if self._moves:
            cells = [cells[self._moves.get(column, column)] for column in range(len(cells))]
        if not cells[self._id_column or 0] and is_prose(split_words(" ".join(cells))):
            return None
        if self._variant_column is not None:
            self._shape.check_variant(where, cells[self._variant_column])
        before, deck = self._find_deck(where, cells)
        if self._id_column is not None:
            deck.id = _FORMULA_GUARD.sub("", cells[self._id_column])
        elif len(before) == 1 and len(self.names) in (2, len(DECK) + 1):
            deck.id = before[0]  # The only other column, under whatever name.
        return deck

    def _find_deck(self, where: str, cells: Sequence[str]) -> tuple[Sequence[str], Deck]:
        if self._deck_column is not None:
            words = split_words(cells[self._deck_column])
            if len(words) != 1:  # One word: the deck runs on through the cells to the right.
                return cells[: self._deck_column], Deck(where, words)
        others = [cell for column, cell in enumerate(cells) if column != self._id_column]
        before, deck, _ = find_deck(where, others)
        return before, deck

    def _column(self, names: Sequence[str]) -> int | None:
        return next((self.names.index(name) for name in names if name in self.names), None)


def _moves_into_order(names: Sequence[str]) -> dict[int, int]:
    """Where to take each cell from, if numbered columns stand as `card 1, card 10, card 11`."""
    series = defaultdict(list)
    for column, name in enumerate(names):
        if numbered := _NUMBERED.fullmatch(name):
            series[numbered[1]].append((int(numbered[2]), column))
    return {
        place: column
        for members in series.values()
        if len(dict(members)) == len(members)  # Numbers that start again give no order.
        for (_, place), (_, column) in zip(members, sorted(members), strict=True)
        if place != column
    }
