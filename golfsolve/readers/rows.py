"""A deck on a line or in a spreadsheet's row: which words are its cards, and which its id."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from golfsolve.readers.entries import Deck, refusal
from golfsolve.readers.streams import LONGEST_LINE
from golfsolve.readers.words import SPELLINGS, count_cards, resembles_card, split_words
from golfsolve.solver.model.cards import DECK
from golfsolve.solver.model.errors import quoted

DELIMITERS = "\t;,|"

_QUOTED = re.compile(r'"[^"]*"')
_ENDS_WITH_LIST = re.compile(r"([^][]*)\[([^][]*)\][\s,]*")


def delimiter_of(line: str) -> str:
    return max(DELIMITERS, key=_QUOTED.sub("", line).count)


def cells_of(lines: Iterable[str], delimiter: str) -> list[str]:
    """The cells of the row that starts these lines."""
    cells = next(csv.reader(lines, delimiter=delimiter, skipinitialspace=True))
    return [cell.strip() for cell in cells]


def lines_of_row(where: str, first: str, following: Iterable[str]) -> Iterator[str]:
    """A row's first line, and more for as long as `csv` asks because a quoted cell is open."""
    yield first + "\n"
    length = len(first)
    for line in following:
        length += len(line) + 1
        # After a stray quote, the deals below must not vanish into that cell.
        if length > LONGEST_LINE or count_cards(split_words(line)) >= len(DECK):
            break
        yield line + "\n"
    raise refusal(where, "a quoted cell is still open at the next deck, or never closed")


def deck_on_line(where: str, line: str) -> Deck:
    """The deck on a line with no header over it. Text beside the cards is the id."""
    if printed_list := _ENDS_WITH_LIST.fullmatch(line):
        line = " ".join(printed_list.groups())
    before, deck, after = find_deck(where, cells_of([line], delimiter_of(line)))
    match before + after:
        case [only]:
            deck.id = only.removesuffix(":").strip()
        case [first, second, *_] if len(deck.words) == len(DECK):
            raise refusal(
                where,
                f"either {quoted(first)} or {quoted(second)} could be the id: "
                "add a header row that calls one column id",
            )
    return deck


def find_deck(where: str, cells: Sequence[str]) -> tuple[list[str], Deck, list[str]]:
    """The text before a row's cards, the cards, and the text after them."""
    groups = [_pieces(cell) for cell in cells if cell]
    pieces = list(chain.from_iterable(groups))
    # With no word to spare, a first or last word that is no card is a typo, not an id.
    start, end = _span_of_cards(pieces) if len(pieces) > len(DECK) else (0, len(pieces))
    deck = Deck(where, pieces[start:end])
    if 1 < len(groups) < len(DECK) // 2:
        deck.group_sizes = [size for size in map(count_cards, groups) if size]
    return pieces[:start], deck, pieces[end:]


def _pieces(cell: str) -> list[str]:
    """A cell of cards word by word, with any text at either end in one piece."""
    if cell in SPELLINGS:
        return [cell]
    label, colon, rest = cell.rpartition(":")
    if colon and count_cards(split_words(label)) <= 1 <= count_cards(split_words(rest)):
        return [label + colon, *_pieces(rest)]
    words = split_words(cell)
    if 2 * count_cards(words) < len(words):
        return [cell]
    start, end = _span_of_cards(words)
    return list(filter(None, [" ".join(words[:start]), *words[start:end], " ".join(words[end:])]))


def _span_of_cards(words: Sequence[str]) -> tuple[int, int]:
    places = range(len(words))
    start = next((place for place in places if resembles_card(words[place])), 0)
    last = next((place for place in reversed(places) if resembles_card(words[place])), None)
    return start, len(words) if last is None else last + 1
