"""A spreadsheet's header row says how to read the rows under it."""

import re
from collections import defaultdict
from collections.abc import Sequence

from golfsolve.readers.entries import DealNumber, Deck, Notice, refusal
from golfsolve.readers.formats.text.rows import cells_of, delimiter_of, find_deck, whole_row
from golfsolve.readers.rule_facts import RuleFacts
from golfsolve.readers.words.numbers import NUMBER_NAMES, is_like_a_number, is_rising
from golfsolve.readers.words.spellings import DECK_NAMES, OUR_FIELD, plain_name, split_words
from golfsolve.readers.words.streams import Lines
from golfsolve.solver.model.cards import DECK

ID_NAMES = ("id", "deal id", "name")
TOTAL_NAMES = ("total", "totals", "sum")
MOVES_ARE_IGNORED = "the moves are ignored: a played game must be JSON"
PILE_ORDER = {"tableau": 0, "waste": 1, "foundation": 1, "stock": 2, "talon": 2}

_NUMBERED = re.compile(r"(\D*)(\d{1,3})")
_PILE_COLUMN = re.compile(rf"({'|'.join(PILE_ORDER)})s? ?\d*")
_FORMULA_GUARD = re.compile(r"^'(?='|\s*[-=+@])")  # The csv export adds this apostrophe.


class Header:
    """Any line can be parsed as a header row, so ask `is_likely` before relying on it."""

    def __init__(self, line: str, facts: RuleFacts) -> None:
        self._facts = facts
        self._delimiter = delimiter_of(line)
        self.names = [plain_name(cell) for cell in cells_of(line, self._delimiter)]
        self._id_column = self._column(ID_NAMES)
        self._variant_column = self._column(["variant"])
        self._number_column = self._column(NUMBER_NAMES)
        self._is_ours = {"number", "cards", OUR_FIELD, "variant"} <= set(self.names)
        # A short deck may have fewer cards than a row has other columns.
        has_deck_name = self._column(DECK_NAMES) is not None
        least = max(facts.deck_size, len(DECK)) if has_deck_name else facts.deck_size
        self._is_wide = sum(map(bool, self.names)) >= least
        self._deck_column = None if self._is_wide else self._column(DECK_NAMES)
        self._sources = _numeric_order(self.names)

    def is_likely(self) -> bool:
        has_known_name = not {"id", *DECK_NAMES}.isdisjoint(self.names)
        return self._is_wide or (has_known_name and len(self.names) > 1)

    def is_data(self) -> bool:
        """Say whether the names are mostly numbers, other than a count of the columns."""
        numbers = list(filter(is_like_a_number, self.names))
        return 2 * len(numbers) > len(self.names) and not is_rising(numbers)

    def note_moves(self, where: str, notice: Notice) -> None:
        if "moves" in self.names:
            notice(where, MOVES_ARE_IGNORED)

    def check_pile_order(self, where: str) -> None:
        piles = [found[1] for found in map(_PILE_COLUMN.fullmatch, self.names) if found]
        if self._deck_column is None and piles != sorted(piles, key=PILE_ORDER.__getitem__):
            raise refusal(where, "the columns must be in slot order: tableau, waste, then stock")

    def deck(self, where: str, line: str, following: Lines) -> Deck | None:
        """Read the row that starts with `line`. A stray note without an id gives None."""
        cells = self._row(where, line, following)
        if not cells[self._id_column or 0] and self._is_note(cells):
            return None
        self._check_variant(where, cells)
        before, deck = self._find_deck(where, cells)
        deck.is_ours = self._is_ours
        if self._id_column is not None:
            deck.id = self._id(cells)
        elif len(before) == 1 and len(self.names) in (2, self._facts.deck_size + 1):
            deck.id = before[0]  # The only other column is the id, whatever its name.
        return deck

    def names_numbers(self) -> bool:
        has_cards = self._is_wide or self._deck_column is not None
        return self._number_column is not None and len(self.names) > 1 and not has_cards

    def has_no_cards(self, line: str) -> bool:
        """Say whether a line is a row of several cells, and gives no deal by its cards."""
        cells = self._cells_by_name(line)
        cells.pop("solution", None)
        return len(cells) > 1 and self._is_note(list(cells.values()))

    def has_a_number(self, line: str) -> bool:
        cells = self._cells_by_name(line)
        return any(is_like_a_number(cells.get(name, "")) for name in NUMBER_NAMES)

    def _cells_by_name(self, line: str) -> dict[str, str]:
        return dict(zip(self.names, cells_of(line, self._delimiter), strict=False))

    def check_one_number_column(self, where: str) -> None:
        names = [name for name in NUMBER_NAMES if name in self.names]
        if len(names) > 1 and names[0] != NUMBER_NAMES[0]:
            fault = f"either {names[0]} or {names[1]} could be the deal number: call one number"
            raise refusal(where, fault)

    def deal_number(self, where: str, line: str, following: Lines) -> DealNumber | None:
        """Read the row that starts with `line`. A note or a repeated header gives None."""
        cells, column = self._row(where, line, following), self._number_column or 0
        is_header = plain_name(cells[column]) == self.names[column]
        if is_header or not (cells[column] or cells[self._id_column or 0]):
            return None
        if plain_name(cells[0]).removesuffix(":") in TOTAL_NAMES:
            raise refusal(where, "this row seems to be a total: start a footer with #")
        self._check_variant(where, cells)
        if any(cells[len(self.names) :]) and re.fullmatch("[0-9]{3}", cells[column + 1]):
            raise refusal(where, "the row has a cell too many: write 12345, and not 12,345")
        word = cells[column].removesuffix(".0")  # pandas adds this in a column with a gap.
        return DealNumber(where, word, self._id(cells))

    def _row(self, where: str, line: str, following: Lines) -> list[str]:
        row = whole_row(line, following, self._delimiter, self._facts)
        if row is None:
            raise refusal(where, "a quoted cell is still open at the next deck, or never closed")
        cells = cells_of(row, self._delimiter)
        cells += [""] * (len(self.names) - len(cells))
        if self._sources:
            cells = [cells[self._sources.get(column, column)] for column in range(len(cells))]
        return cells

    def _is_note(self, cells: Sequence[str]) -> bool:
        words, spellings = split_words(" ".join(cells)), self._facts.spellings
        is_short = 2 * spellings.of(words).count_cards(words) < self._facts.deck_size
        return is_short and spellings.usual.is_prose(words)

    def _check_variant(self, where: str, cells: Sequence[str]) -> None:
        if self._variant_column is not None:
            self._facts.check_variant(where, cells[self._variant_column])

    def _id(self, cells: Sequence[str]) -> str | None:
        return None if self._id_column is None else _FORMULA_GUARD.sub("", cells[self._id_column])

    def _find_deck(self, where: str, cells: Sequence[str]) -> tuple[Sequence[str], Deck]:
        if self._deck_column is not None:
            words = split_words(cells[self._deck_column])
            if len(words) != 1:  # After a single card, the deck runs on in the next cells.
                return cells[: self._deck_column], Deck(where, words)
        others = [cell for column, cell in enumerate(cells) if column != self._id_column]
        before, deck, _ = find_deck(where, others, self._facts)
        return before, deck

    def _column(self, names: Sequence[str]) -> int | None:
        return next((self.names.index(name) for name in names if name in self.names), None)


def _numeric_order(names: Sequence[str]) -> dict[int, int]:
    """Map each misplaced column to its source, for headers sorted as `card 1, card 10, card 2`."""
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
