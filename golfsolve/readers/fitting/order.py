"""A user's `order` says how a file arranges its cards. This module puts them in slot order."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate, chain

from golfsolve.readers.entries import Board, Deck, Pile, refusal, sizes_in_words
from golfsolve.readers.rule_facts import RuleFacts
from golfsolve.readers.words.spellings import GONE
from golfsolve.solver.model.errors import InputError, is_listing, name_among, quoted
from golfsolve.solver.model.rules.dealing import order_from
from golfsolve.solver.model.rules.rule_set import cards_in_play, stock_start

Order = str | Sequence[int] | Sequence[str] | None
COLUMNS, BASE_FIRST, STOCK_LAST = WORDS = ("columns", "base-first", "stock-last")


class CardOrder:
    """The order is a list of places, as the rule key `order` is, or some of `WORDS`."""

    def __init__(self, order: Order, facts: RuleFacts) -> None:
        self._facts, self.is_given = facts, order is not None
        parts = _parts(order) if self.is_given else []
        self.is_listed = any(not part[:1].isalpha() for part in parts)
        words = set() if self.is_listed else {name_among(WORDS, each, "`order`") for each in parts}
        self.groups = self._groups_for(words)
        """These are the tableau's slots as the file groups them, if a word says how."""
        self._is_in_columns = COLUMNS in words
        self.places = list(range(facts.deck_size))
        """For each place in slot order, this has the index of its card in the file's deck."""
        self._stock = slice(stock_start(facts.rules), cards_in_play(facts.rules))
        if self.is_listed:
            self.places = list(order_from(parts, facts.deck_size) or self.places)
        for index, slot in enumerate(chain(*self.groups)):
            self.places[slot] = index
        if STOCK_LAST in words:
            self.places[self._stock] = self.places[self._stock][::-1]
        self.is_stock_last = self.places[self._stock] > sorted(self.places[self._stock])

    def _groups_for(self, words: set[str]) -> Sequence[Sequence[int]]:
        if words >= {COLUMNS, BASE_FIRST}:
            raise InputError(f"`order` cannot have both {COLUMNS} and {BASE_FIRST}")
        if COLUMNS in words and not self._facts.columns:
            raise InputError(f"`order` {COLUMNS} needs a layout of columns, but {self._facts}")
        if COLUMNS in words:
            return self._facts.columns
        return self._facts.rows[::-1] if BASE_FIRST in words else ()

    def allows(self, sizes: Sequence[int]) -> bool:
        """Say whether groups of these sizes break only where this order ends a line or a pile."""
        if not self.groups:
            return self.is_listed or self._facts.ends_with_rows(sizes)
        ends = {0, *accumulate(map(len, self.groups)), self._stock.start, self._stock.stop}
        return ends.issuperset(accumulate(sizes[:-1]))

    def sorted_deck(self, deck: Deck) -> Deck:
        if deck.is_ours and self.is_given:
            raise refusal(deck.where, "golfsolve wrote this in slot order: leave out `order`")
        if not self.is_given or len(deck.words) != len(self.places):
            return deck  # A deck of the wrong size is refused later, with what it lacks.
        return replace(deck, words=[deck.words[index] for index in self.places])

    def sorted_board(self, board: Board) -> Board:
        """Put a board's tableau in slot order, and mark a stock that is drawn from its end."""
        if not self.is_given:
            return board
        size, unmoved = self._facts.size, list(range(self._facts.deck_size))
        from_the_end = unmoved.copy()
        from_the_end[self._stock] = unmoved[self._stock][::-1]
        if self.places[size:] not in (unmoved[size:], from_the_end[size:]):
            raise refusal(board.where, "this `order` mixes the piles, so it needs a whole deck")
        if self.is_stock_last:
            board = replace(board, is_stock_last=True)
        if not self.groups and self.places[:size] == unmoved[:size]:
            return board
        return self._with_sorted_tableau(board)

    def _with_sorted_tableau(self, board: Board) -> Board:
        facts, lines = self._facts, board.lines
        if self._is_in_columns:
            is_a_column_a_line = max(board.sizes, default=0) <= max(facts.heights)
            if is_a_column_a_line and not board.in_slot_order and sum(board.sizes) <= facts.size:
                return board
        elif self.groups and board.sizes == facts.widths[: len(lines)][::-1] and not board.doubt:
            # The empty rows at the base were left out.
            lines = [Pile(board.where, [GONE] * (facts.size - sum(board.sizes))), *lines]
        sizes = [len(line.words) for line in lines]
        count = lines_holding(facts.size, sizes)
        if not (count and self.allows(sizes[:count])):
            fault = f"the board has {sizes_in_words(board.sizes, 'line')}, but {facts}"
            raise refusal(board.where, f"{fault}: its lines do not follow `order`")
        words = [word for line in lines[:count] for word in line.words]
        tableau = Pile(board.where, [words[index] for index in self.places[: facts.size]])
        return replace(board, lines=[tableau, *lines[count:]], in_slot_order=True)


def _parts(order: object) -> list[str]:
    items = list(order) if is_listing(order) else [order]
    if not all(isinstance(item, str) or hasattr(item, "__index__") for item in items):
        raise InputError(f"`order` must be text or a list, not {quoted(order)}")
    parts = " ".join(map(str, items)).replace(",", " ").split()
    if len({part[:1].isalpha() for part in parts}) != 1:
        raise InputError(f"`order` must be either a list of places, or any of {', '.join(WORDS)}")
    return parts


def lines_holding(count: int, sizes: Sequence[int]) -> int:
    """Count the first lines that together hold exactly `count` words, or return 0."""
    return next((lines for lines, total in enumerate(accumulate(sizes), 1) if total == count), 0)
