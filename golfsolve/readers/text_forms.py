"""Text and CSV: telling decks, boards, header rows and titles apart, line by line."""

import re
from collections.abc import Iterator

from golfsolve.readers.boards import BoardBuilder, column_words, labelled_pile
from golfsolve.readers.entries import Deck, Entry, Pile, refusal
from golfsolve.readers.headers import Header
from golfsolve.readers.rows import deck_on_line
from golfsolve.readers.shapes import Shape
from golfsolve.readers.words import (
    MOST_CARDS_IN_PROSE,
    SPELLINGS,
    count_cards,
    is_prose,
    split_words,
)
from golfsolve.solver.model.cards import DECK

LONGEST_BUILT_IN_ROW = 17

_COMMENT = re.compile(r'\s*"?#(?!\d+\b|[^\s,;]*[,;\t])')  # `#7` and `#a;` are ids.
_RULED_LINE = re.compile(r"\W*")
_JSON = re.compile(r"\s*(\{|\[\s*[\[{])")
_CARDS_RUN_TOGETHER = re.compile(r"((10|[2-9atjqk])[cdhs♠-♧][^\w\s,;|]?){5}", re.IGNORECASE)


class TextReader:
    """The decks and boards in numbered lines."""

    def __init__(self, lines: Iterator[tuple[int, str]], shape: Shape) -> None:
        self._lines, self._shape = lines, shape
        self._boards = BoardBuilder(shape)
        self._longest_pile = max(LONGEST_BUILT_IN_ROW, *shape.heights, *shape.widths)
        self._header: Header | None = None
        self._seen_cards = False

    def __iter__(self) -> Iterator[Entry]:
        for number, line in self._lines:
            found = self._read(f"line {number}", line)
            if found is None:
                self._boards.note_gap()
                continue
            self._seen_cards = True
            if isinstance(found, Deck):
                yield from self._boards.finish()
                yield found
            else:
                yield from self._boards.add(*found)
        yield from self._boards.finish()

    def _read(self, where: str, line: str) -> Deck | tuple[str, Pile] | None:
        """A deck, a board's pile with its name, or None for a line that holds no cards."""
        words = line.split()
        if not self._header and len(words) == len(DECK) and SPELLINGS.keys() >= set(words):
            return Deck(where, words)  # The common case, quickly.
        words = split_words(line)
        if not words or _COMMENT.match(line):
            return None
        cards = count_cards(words)
        if cards <= MOST_CARDS_IN_PROSE and self._takes_as_header(where, line):
            return None
        if self._header:
            following = (text for _, text in self._lines)
            return (
                None if _RULED_LINE.fullmatch(line) else self._header.deck(where, line, following)
            )
        if _JSON.match(line):
            raise refusal(where, "this looks like JSON, which must have the file to itself")
        if cards < len(DECK) and _CARDS_RUN_TOGETHER.search(line):
            raise refusal(where, "the cards run together: put spaces or commas between them")
        return labelled_pile(where, line) or self._read_unlabelled(where, line)

    def _read_unlabelled(self, where: str, line: str) -> Deck | tuple[str, Pile] | None:
        words = column_words(line)
        if words and is_prose(words):
            return None
        if len(words) <= self._longest_pile and len(words) < len(DECK):
            return "tableau", Pile(where, words)
        return deck_on_line(where, line)

    def _takes_as_header(self, where: str, line: str) -> bool:
        header = Header(line, self._shape)
        # Further down, a row of 52 strange words is a deal gone wrong, unless it repeats the top.
        if not self._seen_cards and header.is_likely():
            header.check_pile_order(where)
            self._header = header
        return self._header is not None and header.names == self._header.names
