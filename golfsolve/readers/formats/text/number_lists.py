"""Text may list deal numbers, on its lines or in one of its columns.

Each reader looks ahead from a line. If the text is no such list, it leaves the rest unread.
"""

import re
from collections.abc import Iterator
from itertools import islice

from golfsolve.readers.entries import DealNumber, Notice, refusal
from golfsolve.readers.formats.text.boards import MOST_TITLES
from golfsolve.readers.formats.text.headers import Header
from golfsolve.readers.rule_facts import RuleFacts
from golfsolve.readers.words import numbers
from golfsolve.readers.words.spellings import (
    is_blank,
    is_ruled,
    plain_name,
    split_words,
    unpacked_ranks,
)
from golfsolve.readers.words.streams import Lines
from golfsolve.solver.model.cards import RANKS

MOST_LINES_AHEAD = 1000

_THOUSANDS = re.compile(r"(?<!\d)\d{1,3}[,'\u2019 \xa0\u202f]\d{3}(?!\d)")
_CELL_ERROR = re.compile(r"\s*#(N/A|[A-Z/0]+[!?])")  # A spreadsheet's error is no comment.


def may_start_a_list(line: str, facts: RuleFacts) -> bool:
    """Say whether the line is a heading such as `number`, or has only numbers, even wrong ones."""
    words = split_words(line)
    is_packed = len(unpacked_ranks(words)) > len(RANKS) and not all(map(numbers.is_number, words))
    is_numbers = all(map(numbers.is_like_a_number, words)) and not is_packed
    return (is_numbers and not facts.spellings.usual.count_cards(words)) or _is_heading(line)


def _is_heading(line: str) -> bool:
    return plain_name(line.strip(' \t,;:"')) in numbers.NUMBER_NAMES


def _is_skipped(line: str) -> bool:
    return (is_blank(line) or is_ruled(line)) and not _CELL_ERROR.match(line)


def listed_numbers(
    where: str, first: str, lines: Lines, facts: RuleFacts, notice: Notice
) -> Iterator[DealNumber] | None:
    """Read lines of numbers. A number is also a common title, so look ahead for cards first."""
    seen, words = [first], [] if _is_heading(first) else split_words(first)
    rows, is_list = int(bool(words)), not numbers.are_numbered_ranks(words, facts.deck)
    while is_list and not _is_enough(rows, words, facts):
        if (line := next(lines, None)) is None:
            break
        seen.append(line)
        if not _is_skipped(line) and may_start_a_list(line, facts):
            words, rows = words + split_words(line), rows + 1
            is_list = ":" not in line and not numbers.are_numbered_ranks(words, facts.deck)
        else:
            is_title = is_blank(line) or not _has_cards(line, facts)
            is_list = is_title and len(seen) < MOST_LINES_AHEAD
    is_list = is_list and bool(words) and numbers.are_deal_numbers(where, words, facts.deck)
    lines.put_back(seen if is_list else seen[1:])
    return _numbers(lines, notice) if is_list else None


def _has_cards(line: str, facts: RuleFacts) -> bool:
    words = split_words(line)
    return ":" in line or not facts.spellings.of(words).is_prose(words)


def _is_enough(rows: int, words: list[str], facts: RuleFacts) -> bool:
    """Say whether the numbers are too many for titles, and too many or too large for cards."""
    largest = max(map(int, filter(numbers.is_number, words)), default=0)
    most_for_cards = max(facts.deck_size, numbers.HIGHEST_RANK_NUMBER)
    return rows > MOST_TITLES and max(len(words), largest) > most_for_cards


def _numbers(lines: Lines, notice: Notice) -> Iterator[DealNumber]:
    """Yield every word as a number. No title is skipped, since it may stand for a lost number."""
    last: list[str] = []
    rows, is_table, rises = 0, False, True
    for line in lines:
        words = split_words(line)
        if _is_skipped(line) or _is_heading(line):
            continue
        rows, is_table = rows + 1, is_table or len(words) > 1
        rises, last = rises and numbers.is_rising(last + words), words[-1:]
        if rows > 1 and is_table and not rises and all(map(numbers.is_number, words)):
            raise refusal(
                lines.where,
                "the lines may be one list of deal numbers, or a table: give a number a line, "
                "or add a header row that calls one column number",
            )
        if len(words) > 1 and _THOUSANDS.search(line):
            notice(lines.where, "digits such as 12,345 or 12 345 are read as two deal numbers")
        for word in words:
            yield DealNumber(lines.where, word)


def number_column(
    where: str, first: str, lines: Lines, facts: RuleFacts, notice: Notice
) -> Iterator[DealNumber] | None:
    """Read the rows under a header that names a column of deal numbers, if they have no cards."""
    header = Header(first, facts)
    if not header.names_numbers():
        return None
    # A first row without a number may be a wrong row, or a title over cards, so look further.
    seen, is_column = [], False
    for ahead in islice(lines, MOST_LINES_AHEAD):
        seen.append(ahead)
        if not _is_skipped(ahead):
            has_number = header.has_a_number(ahead)
            is_column = header.has_no_cards(ahead) and (has_number or not _has_cards(ahead, facts))
            if has_number or not is_column:
                break
    lines.put_back(seen)
    if not is_column:
        return None
    header.check_one_number_column(where)
    header.note_moves(where, notice)
    rows = (line for line in lines if not _is_skipped(line))
    return filter(None, (header.deal_number(lines.where, line, lines) for line in rows))
