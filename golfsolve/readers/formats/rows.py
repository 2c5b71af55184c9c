"""A deck on a line or in a spreadsheet's row: which words are its cards, and which its id."""

import csv
import re
from collections.abc import Iterator, Sequence
from itertools import chain

from golfsolve.readers.words.entries import Deck, refusal
from golfsolve.readers.words.shapes import Shape
from golfsolve.readers.words.spellings import Spelling, split_words
from golfsolve.readers.words.streams import LONGEST_LINE, Lines
from golfsolve.solver.model.errors import quoted

DELIMITERS = "\t;,|"

_QUOTED = re.compile(r'"[^"]*"')
_ENDS_WITH_LIST = re.compile(r"([^][]*)\[([^][]*)\][\s,]*")


def delimiter_of(line: str) -> str:
    return max(DELIMITERS, key=_QUOTED.sub("", line).count)


def cells_of(row: str, delimiter: str) -> list[str]:
    cells = next(csv.reader([row], delimiter=delimiter, skipinitialspace=True))
    return [cell.strip() for cell in cells]


def whole_row(first: str, lines: Lines, delimiter: str, shape: Shape) -> str | None:
    """A row on one line, though its quoted cells have line breaks. None if one is never closed."""
    taken = _rest_of_row(first, lines, delimiter, shape)
    return None if taken is None else " ".join([first, *taken])


def headless_row(first: str, lines: Lines, shape: Shape) -> str:
    """As `whole_row`, where a quote may also be a stray one, or stand around a whole board."""
    if first.count('"') % 2 == 0 or shape.has_a_deck(first):
        return first
    taken = _rest_of_row(first, lines, delimiter_of(first.rpartition('"')[0]), shape) or []
    row = " ".join([first, *taken])
    if row.count('"') % 2 == 0 and sum(map(bool, cells_of(row, delimiter_of(row)))) > 1:
        return row
    lines.put_back(taken)
    return first


def _rest_of_row(first: str, lines: Lines, delimiter: str, shape: Shape) -> list[str] | None:
    taken: list[str] = []
    is_closed = True

    def for_as_long_as_csv_asks() -> Iterator[str]:
        nonlocal is_closed
        yield first + "\n"
        length, cards = len(first), shape.spellings.count_cards(first)
        for line in lines:
            taken.append(line)
            length += len(line) + 1
            # After a stray quote, the deals below must not vanish into that cell.
            is_next_row = shape.has_a_deck(line) and (
                2 * cards > shape.deck_size or '"' not in line
            )
            if is_next_row or length > LONGEST_LINE:
                break
            cards += shape.spellings.count_cards(line)
            yield line + "\n"
        is_closed = False

    if '"' in first:
        next(csv.reader(for_as_long_as_csv_asks(), delimiter=delimiter, skipinitialspace=True))
    if not is_closed:
        lines.put_back(taken)
    return taken if is_closed else None


def deck_on_line(where: str, line: str, shape: Shape) -> Deck:
    """The deck on a line with no header over it. Text beside the cards is the id."""
    if printed_list := _ENDS_WITH_LIST.fullmatch(line):
        line = " ".join(printed_list.groups())
    before, deck, after = find_deck(where, cells_of(line, delimiter_of(line)), shape)
    match before + after:
        case [only]:
            deck.id = only.removesuffix(":").strip()
        case [first, second, *_] if len(deck.words) == shape.deck_size:
            raise refusal(
                where,
                f"either {quoted(first)} or {quoted(second)} could be the id: "
                "add a header row that calls one column id",
            )
    return deck


def find_deck(where: str, cells: Sequence[str], shape: Shape) -> tuple[list[str], Deck, list[str]]:
    """The text before a row's cards, the cards, and the text after them."""
    spelling = shape.spellings.of(split_words(" ".join(cells)))
    groups = [_pieces(cell, spelling) for cell in cells if cell]
    pieces = list(chain.from_iterable(groups))
    # With no word to spare, a first or last word that is no card is a typo, not an id.
    has_spare = len(pieces) > shape.deck_size
    start, end = _span_of_cards(pieces, spelling) if has_spare else (0, len(pieces))
    deck = Deck(where, pieces[start:end])
    if 1 < len(groups) < shape.deck_size // 2:
        deck.group_sizes = [size for size in map(spelling.count_cards, groups) if size]
    return pieces[:start], deck, pieces[end:]


def _pieces(cell: str, spelling: Spelling) -> list[str]:
    """A cell of cards word by word, with any text at either end in one piece."""
    if cell in spelling.marks:
        return [cell]
    count_cards = spelling.count_cards
    label, colon, rest = cell.rpartition(":")
    if colon and count_cards(split_words(label)) <= 1 <= count_cards(split_words(rest)):
        return [label + colon, *_pieces(rest, spelling)]
    words = split_words(cell)
    if 2 * count_cards(words) < len(words):
        return [cell]
    start, end = _span_of_cards(words, spelling)
    return list(filter(None, [" ".join(words[:start]), *words[start:end], " ".join(words[end:])]))


def _span_of_cards(words: Sequence[str], spelling: Spelling) -> tuple[int, int]:
    places, resembles_card = range(len(words)), spelling.resembles_card
    start = next((place for place in places if resembles_card(words[place])), 0)
    last = next((place for place in reversed(places) if resembles_card(words[place])), None)
    return start, len(words) if last is None else last + 1
