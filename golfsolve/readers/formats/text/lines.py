"""Each line of text is classified as a deck, a board's pile, a header row or a title."""

import re
from collections.abc import Iterator, Sequence

from golfsolve.readers.entries import CountedPile, Deck, Entry, Pile, refusal
from golfsolve.readers.formats.text.boards import BoardBuilder, Kind, Line, Part, resolve_titles
from golfsolve.readers.formats.text.headers import Header
from golfsolve.readers.formats.text.number_lists import (
    listed_numbers,
    may_start_a_list,
    number_column,
)
from golfsolve.readers.formats.text.rows import deck_on_line, headerless_row
from golfsolve.readers.rule_facts import RuleFacts
from golfsolve.readers.words.numbers import is_number
from golfsolve.readers.words.spellings import (
    GONE_WORDS,
    MOST_CARDS_IN_PROSE,
    has_real_word,
    is_blank,
    is_ruled,
    split_words,
    visible_cards,
)
from golfsolve.readers.words.streams import Lines

PILE_LABELS = {
    "talon": "stock",
    "stock": "stock",
    "foundations": "waste",
    "foundation": "waste",
    "waste": "waste",
    "hole": "waste",
    "removed": "removed",
    "slots": "slots",
}

_LABEL = re.compile(r"\W*([a-z]+)\b(?: left\b)?\s*(:?)(.*)", re.IGNORECASE | re.ASCII)
_COLUMN_LABEL = re.compile(r'^[\s"]*((column|col|pile|row) ?)?\d{0,2}:(?!\d\d\b)', re.IGNORECASE)
_JSON = re.compile(r"\s*(\{|\[\s*[\[{])")
_CARDS_RUN_TOGETHER = re.compile(r"((10|[2-9atjqk])[cdhs♠-♧][^\w\s,;|]?){5}", re.IGNORECASE)


def read_text(lines: Lines, facts: RuleFacts, is_eager: bool) -> Iterator[Entry]:
    return BoardBuilder(facts, is_eager).build(resolve_titles(_TextReader(lines, facts)))


class _TextReader:
    def __init__(self, lines: Lines, facts: RuleFacts) -> None:
        self._lines, self._facts, self._spellings = lines, facts, facts.spellings
        self._header: Header | None = None
        self._seen_cards = False

    def __iter__(self) -> Iterator[Part]:
        size, usual = self._facts.deck_size, self._spellings.usual.tokens.keys()
        is_after_gap, may_be_numbers = False, True
        for line in self._lines:
            where, words = self._lines.where, line.split()
            if not self._header and len(words) == size and usual >= set(words):
                self._seen_cards = True
                yield Deck(where, words)  # This is a fast path for the common case.
                continue
            if not self._header and '"' in line:
                line = headerless_row(line, self._lines, self._facts)
            if may_be_numbers and not (self._seen_cards or self._header or is_blank(line)):
                may_be_numbers = not may_start_a_list(line, self._facts)
                numbers_in = number_column if may_be_numbers else listed_numbers
                if numbers := numbers_in(where, line, self._lines, self._facts):
                    yield from numbers
                    return
            found = self._read(where, line)
            if isinstance(found, Line):
                found.is_after_gap = is_after_gap
                self._seen_cards |= found.kind not in (Kind.AMBIGUOUS, Kind.TITLE)
            elif found:
                self._seen_cards = True
            is_after_gap = found is None
            if found:
                yield found

    def _read(self, where: str, line: str) -> Line | Deck | None:
        """Classify a line. One that surely holds no cards gives None."""
        if is_blank(line) or self._takes_as_header(where, line):
            return None
        if self._header:
            return None if is_ruled(line) else self._header.deck(where, line, self._lines)
        if _JSON.match(line):
            raise refusal(where, "this looks like JSON, which must have the file to itself")
        if _CARDS_RUN_TOGETHER.search(line) and not self._facts.has_a_deck(line):
            raise refusal(where, "the cards run together: put spaces or commas between them")
        return self._labelled(where, line) or self._unlabelled(where, line)

    def _takes_as_header(self, where: str, line: str) -> bool:
        if self._seen_cards and not self._header:
            return False
        if self._spellings.count_cards(line) > MOST_CARDS_IN_PROSE:
            return False
        header = Header(line, self._facts)
        # Further down, a row of 52 strange words is a deal gone wrong, unless it repeats the top.
        if not self._seen_cards and header.is_likely() and not (self._header and header.is_data()):
            header.check_pile_order(where)
            self._header = header
        return self._header is not None and header.names == self._header.names

    def _labelled(self, where: str, line: str) -> Line | None:
        """Read a line such as `Talon: 6C 8S`, `Stock: 12` or `Redeals: 1`."""
        found = _LABEL.match(line)
        if found is None:
            return None
        name, colon, words = found[1].lower(), found[2], split_words(found[3])
        has_count = bool(words) and is_number(words[0]) and words[1:] in ([], ["cards"], ["card"])
        if name in self._facts.counts and (colon or has_count):
            if not has_count:
                raise refusal(where, f"{found[1]} needs a whole number")
            return Line(name, Pile(where, words), Kind.NEUTRAL)
        label = PILE_LABELS.get(name)
        is_short = 0 < len(words) < self._facts.deck_size
        if label is None or (label == "removed" and not (is_short and self._are_cards(words))):
            return None
        if colon and " ".join(words).lower() in ("empty", "none"):
            words = []
        is_count = label == "stock" and has_count and bool(colon or len(words[0]) <= 2)
        pile = CountedPile(where, int(words[0])) if is_count else Pile(where, words)
        # Without its colon the word may also start a title or an id, as in "Hole 1".
        if colon or (is_short and self._spellings.usual.resembles_card(words[0])):
            return Line(label, pile, self._kind(pile))
        if is_short and name != "hole" and (is_count or self._are_cards(words)):
            return Line(
                label, pile, Kind.AMBIGUOUS if is_count or len(words) == 1 else self._kind(pile)
            )
        return None

    def _unlabelled(self, where: str, line: str) -> Line | Deck | None:
        pile = Pile(where, split_words(_COLUMN_LABEL.sub("", line)))
        words, usual = pile.words, self._spellings.usual
        if len(words) >= self._facts.deck_size and not usual.is_prose(words):
            return deck_on_line(where, line, self._facts)
        if not words or not usual.is_prose(words):
            return Line(None, pile, self._kind(pile))
        if self._spellings.of(words) is not usual:
            if len(words) >= self._facts.deck_size:
                return deck_on_line(where, line, self._facts)
            cards = [word for word in words if word not in GONE_WORDS]
            is_sure = len(cards) > 1 and self._are_cards(cards) and not all(map(is_number, cards))
            return Line(None, pile, Kind.LOOSE if is_sure else Kind.AMBIGUOUS)
        if is_ruled(line) or (has_real_word(line) and not any(map(usual.resembles_card, words))):
            return None
        return Line(None, pile, Kind.TITLE)

    def _are_cards(self, words: Sequence[str]) -> bool:
        return 0 < len(words) == self._spellings.any.count_cards(words)

    def _kind(self, pile: Pile) -> Kind:
        words = visible_cards(pile.words)
        if self._spellings.of(words) is not self._spellings.usual:
            return Kind.LOOSE
        return Kind.USUAL if self._spellings.usual.count_cards(words) else Kind.NEUTRAL
