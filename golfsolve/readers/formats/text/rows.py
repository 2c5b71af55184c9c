"""A line or a spreadsheet's row may hold a whole deck. This module finds its cards and its id."""

import csv
import re
from collections.abc import Iterator, Sequence
from itertools import chain

from golfsolve.readers.entries import Deck, refusal
from golfsolve.readers.rule_facts import RuleFacts
from golfsolve.readers.words.spellings import Spelling, may_mean_unseen, split_words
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


def whole_row(first: str, lines: Lines, delimiter: str, facts: RuleFacts) -> str | None:
    """Join a row whose quoted cells have line breaks. A quote that is never closed gives None."""
    taken = _rest_of_row(first, lines, delimiter, facts)
    return None if taken is None else " ".join([first, *taken])


def headerless_row(first: str, lines: Lines, facts: RuleFacts) -> str:
    """Join a row that has no header, where a quote may also be stray or enclose a whole board."""
    if first.count('"') % 2 == 0 or facts.has_a_deck(first):
        return first
    taken = _rest_of_row(first, lines, delimiter_of(first.rpartition('"')[0]), facts) or []
    row = " ".join([first, *taken])
    if row.count('"') % 2 == 0 and sum(map(bool, cells_of(row, delimiter_of(row)))) > 1:
        return row
    lines.put_back(taken)
    return first


def _rest_of_row(first: str, lines: Lines, delimiter: str, facts: RuleFacts) -> list[str] | None:
    taken: list[str] = []
    is_closed = True

    def for_as_long_as_csv_asks() -> Iterator[str]:
        nonlocal is_closed
        yield first + "\n"
        length, cards = len(first), facts.spellings.count_cards(first)
        for line in lines:
            taken.append(line)
            length += len(line) + 1
            # After a stray quote, the deals below must not vanish into that cell.
            is_next_row = facts.has_a_deck(line) and (
                2 * cards > facts.deck_size or '"' not in line
            )
            if is_next_row or length > LONGEST_LINE:
                break
            cards += facts.spellings.count_cards(line)
            yield line + "\n"
        is_closed = False

    if '"' in first:
        next(csv.reader(for_as_long_as_csv_asks(), delimiter=delimiter, skipinitialspace=True))
    if not is_closed:
        lines.put_back(taken)
    return taken if is_closed else None


def deck_on_line(where: str, line: str, facts: RuleFacts) -> Deck:
    """Read the deck on a line that has no header over it. Text beside the cards is the id."""
    if printed_list := _ENDS_WITH_LIST.fullmatch(line):
        line = " ".join(printed_list.groups())
    before, deck, after = find_deck(where, cells_of(line, delimiter_of(line)), facts)
    match before + after:
        case [only]:
            deck.id = only.removesuffix(":").strip()
        case [first, second, *_] if len(deck.words) == facts.deck_size:
            raise refusal(
                where,
                f"either {quoted(first)} or {quoted(second)} could be the id: "
                "add a header row that calls one column id",
            )
    return deck


def find_deck(
    where: str, cells: Sequence[str], facts: RuleFacts
) -> tuple[list[str], Deck, list[str]]:
    """Split a row into the text before its cards, the cards, and the text after them."""
    words = split_words(" ".join(cells))
    spelling = facts.spellings.of(words)
    # Stand-ins for unseen cards, such as `X X X`, are no id, and get a refusal of their own.
    is_whole = len(words) == facts.deck_size and spelling is facts.spellings.usual
    if is_whole and (may_mean_unseen(words[0]) or may_mean_unseen(words[-1])):
        return [], Deck(where, words), []
    groups = [_pieces(cell, spelling) for cell in cells if cell]
    pieces = list(chain.from_iterable(groups))
    # With no word to spare, a first or last word that is no card is a typo, not an id.
    has_spare = len(pieces) > facts.deck_size
    start, end = _span_of_cards(pieces, spelling) if has_spare else (0, len(pieces))
    deck = Deck(where, pieces[start:end])
    if 1 < len(groups) < facts.deck_size // 2:
        deck.group_sizes = [size for size in map(spelling.count_cards, groups) if size]
    return pieces[:start], deck, pieces[end:]


def _pieces(cell: str, spelling: Spelling) -> list[str]:
    """Split a cell of cards into words, keeping any text at either end in one piece."""
    if cell in spelling.tokens:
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
