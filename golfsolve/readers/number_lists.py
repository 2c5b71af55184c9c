"""Text whose lines, or one of whose columns, list deal numbers.

Each reader looks ahead from a line. If the text is no such list, it leaves the rest unread.
"""

import re
from collections.abc import Iterator

from golfsolve.readers.entries import DealNumber, refusal
from golfsolve.readers.gathering import MOST_TITLES
from golfsolve.readers.headers import Header
from golfsolve.readers.numbers import (
    HIGHEST_RANK_NUMBER,
    are_deal_numbers,
    are_numbered_ranks,
    is_rising,
)
from golfsolve.readers.shapes import Shape
from golfsolve.readers.streams import Lines
from golfsolve.readers.words import has_real_word, is_blank, is_number, is_ruled, split_words

FURTHEST_LOOK = 1000
"""In lines."""

_LIKE_A_NUMBER = re.compile(r"\W?\d")


def is_like_numbers(line: str, shape: Shape) -> bool:
    """Whether the line has only numbers, even wrong ones such as `-5` or `1.5`."""
    words = split_words(line)
    return all(map(_LIKE_A_NUMBER.match, words)) and not shape.spellings.usual.count_cards(words)


def listed_numbers(
    where: str, first: str, lines: Lines, shape: Shape
) -> Iterator[DealNumber] | None:
    """A number is also a common title or header for cards, so the first few wait for the next."""
    seen, words, rows = [first], split_words(first), 1
    is_list = not are_numbered_ranks(words, shape)
    while is_list and not _is_enough(rows, words, shape):
        if (line := next(lines, None)) is None:
            break
        seen.append(line)
        if is_blank(line) or _is_title(line, shape):
            is_list = len(seen) < FURTHEST_LOOK
        else:
            words, rows = words + split_words(line), rows + 1
            is_list = not (_has_cards(line, shape) or are_numbered_ranks(words, shape))
    is_list = is_list and are_deal_numbers(where, words, shape)
    lines.put_back(seen if is_list else seen[1:])
    return _numbers(lines, shape) if is_list else None


def _has_cards(line: str, shape: Shape) -> bool:
    """Whether a line is of another kind than a number with a typo."""
    words = [word for word in split_words(line) if not is_number(word)]
    return ":" in line or len(words) > 2 or bool(shape.spellings.any.count_cards(words))


def _is_enough(rows: int, words: list[str], shape: Shape) -> bool:
    """Whether these are too many for titles, and too many or too large for one deck's cards."""
    largest = max(map(int, filter(is_number, words)), default=0)
    return rows > MOST_TITLES and max(len(words), largest) > max(
        shape.deck_size, HIGHEST_RANK_NUMBER
    )


def _is_title(line: str, shape: Shape) -> bool:
    words = split_words(line)
    is_text = has_real_word(line) and not _LIKE_A_NUMBER.match(words[0])
    return is_ruled(line) or (is_text and shape.spellings.of(words).is_prose(words))


def _numbers(lines: Lines, shape: Shape) -> Iterator[DealNumber]:
    last: list[str] = []
    rows, is_table, rises = 0, False, True
    for line in lines:
        if is_blank(line) or _is_title(line, shape):
            continue
        words = split_words(line)
        rows, is_table = rows + 1, is_table or len(words) > 1
        rises, last = rises and is_rising(last + words), words[-1:]
        if rows > 1 and is_table and not rises and all(map(is_number, words)):
            raise refusal(
                lines.where,
                "the lines may be one list of deal numbers, or a table: give a number a line, "
                "or add a header row that calls one column number",
            )
        for word in words:
            yield DealNumber(lines.where, word)


def number_column(
    where: str, first: str, lines: Lines, shape: Shape
) -> Iterator[DealNumber] | None:
    """The rows under a header that names a column of deal numbers, if they have no cards."""
    header = Header(first, shape)
    if not header.names_numbers():
        return None
    seen = []
    for ahead in lines:
        seen.append(ahead)
        if not (is_blank(ahead) or is_ruled(ahead)) or len(seen) > FURTHEST_LOOK:
            break
    lines.put_back(seen)
    if not (seen and header.has_only_a_number(seen[-1])):
        return None
    header.check_one_number_column(where)
    rows = (line for line in lines if not (is_blank(line) or is_ruled(line)))
    return filter(None, (header.deal_number(lines.where, line, lines) for line in rows))
