"""Each line of text is classified as a deck, a board's pile, a header row or a title."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice

from golfsolve.readers.entries import CountedPile, Deck, Entry, Notice, Pile, refusal
from golfsolve.readers.formats.text.boards import BoardBuilder, Kind, Line, Part, resolve_titles
from golfsolve.readers.formats.text.headers import MOVES_ARE_IGNORED, Header
from golfsolve.readers.formats.text.number_lists import (
    listed_numbers,
    may_start_a_list,
    number_column,
)
from golfsolve.readers.formats.text.rows import deck_on_line, headerless_row
from golfsolve.readers.rule_facts import RuleFacts
from golfsolve.readers.words.numbers import count_in, is_number
from golfsolve.readers.words.spellings import (
    GONE_WORDS,
    MOST_CARDS_IN_PROSE,
    has_real_word,
    is_blank,
    is_ruled,
    split_words,
    unpacked_ranks,
    visible_cards,
)
from golfsolve.readers.words.streams import Lines
from golfsolve.solver.model.cards import RANKS

PILE_LABELS = {
    "talon": "stock",
    "stock": "stock",
    "foundations": "waste",
    "foundation": "waste",
    "waste": "waste",
    "hole": "waste",
    "removed": "removed",
    "reserve": "reserve",
    "slots": "slots",
}
SHORTEST_PACKED_WORD = 5

_LABEL = re.compile(r"\W*([a-z]+)(?:[ _]left)?\b\s*(:?)(.*)", re.IGNORECASE | re.ASCII)
_COLUMN_LABEL = re.compile(r'^[\s"]*((column|col|pile|row) ?)?\d{0,2}:(?!\d\d\b)', re.IGNORECASE)
_ON_UNSEEN = re.compile(r"\+ ?[0-9]+\s*$")
_JSON = re.compile(r"\s*(\{|\[\s*[\[{])")
_CARDS_RUN_TOGETHER = re.compile(r"((10|[2-9atjqk])[cdhs♠-♧][^\w\s,;|]?){5}", re.IGNORECASE)


def read_text(lines: Lines, facts: RuleFacts, notice: Notice, is_eager: bool) -> Iterator[Entry]:
    return BoardBuilder(facts, is_eager).build(resolve_titles(_TextReader(lines, facts, notice)))


class _TextReader:
    def __init__(self, lines: Lines, facts: RuleFacts, notice: Notice) -> None:
        self._lines, self._facts, self._spellings = lines, facts, facts.spellings
        self._notice = notice
        self._header: Header | None = None
        self._seen_cards = self._seen_packed_ranks = self._seen_spaced_cards = False
        self._last_spelling = Kind.NEUTRAL
        self._bare_stock: str | None = None
        """This is the place of the last line, if that was `Stock:` with nothing after it."""

    def __iter__(self) -> Iterator[Part]:
        size, usual = self._facts.deck_size, self._spellings.usual.tokens.keys()
        is_after_gap, may_be_numbers = False, True
        for line in self._lines:
            where, words = self._lines.where, line.split()
            if not self._header and len(words) == size and usual >= set(words):
                self._seen_cards, self._bare_stock = True, None
                yield Deck(where, words)  # This is a fast path for the common case.
                continue
            if not self._header and '"' in line:
                line = headerless_row(line, self._lines, self._facts)
            if may_be_numbers and not (self._seen_cards or self._header or is_blank(line)):
                may_be_numbers = not may_start_a_list(line, self._facts)
                numbers_in = number_column if may_be_numbers else listed_numbers
                if numbers := numbers_in(where, line, self._lines, self._facts, self._notice):
                    yield from numbers
                    return
            found = self._under_bare_stock(where, line, is_after_gap) or self._read(where, line)
            if isinstance(found, Line):
                found.is_after_gap = is_after_gap
                if found.kind in (Kind.USUAL, Kind.LOOSE):
                    self._last_spelling, may_be_numbers = found.kind, False
                is_sure = found.kind not in (Kind.AMBIGUOUS, Kind.TITLE) and not found.may_be_title
                self._seen_cards |= is_sure
            elif found:
                self._seen_cards = True
            is_after_gap = found is None
            if found:
                yield found

    def _under_bare_stock(self, where: str, line: str, is_after_gap: bool) -> Line | None:
        """Read a count on the line after `Stock:`. Other lines leave the stock empty."""
        if not self._bare_stock or is_blank(line):
            return None
        label_at, self._bare_stock = self._bare_stock, None
        words = split_words(line)
        count = count_in(words)
        # Among cards without suits, a lone 7 may be a column. After a gap, it may be a title.
        is_rank = self._last_spelling is Kind.LOOSE and len(words) == 1 and count in range(2, 11)
        if (count is not None or _ON_UNSEEN.search(line)) and not (is_rank or is_after_gap):
            pile = Pile(where, words) if count is None else CountedPile(where, count)
            return Line("stock", pile, Kind.NEUTRAL, is_continued=True)
        found = _LABEL.match(line)
        if not (found and found[2]):
            fault = "the stock is read as empty: its cards or its count go on its label's line"
            self._notice(label_at, fault)
        return None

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
            header.note_moves(where, self._notice)
            self._header = header
        return self._header is not None and header.names == self._header.names

    def _labelled(self, where: str, line: str) -> Line | None:
        """Read a line such as `Talon: 6C 8S`, `Stock: 12` or `Redeals: 1`."""
        found = _LABEL.match(line)
        if found is None:
            return None
        name, colon, words = found[1].lower(), found[2], split_words(found[3])
        if name == "goal" and self._facts.rules.goal:
            # `solve` prints this count as "Goal: 2 more of rank A".
            name, words = "goal_left", words[:1] if words[1:2] == ["more"] else words
        count = count_in(words)
        if name in self._facts.counts and (colon or count is not None):
            if count is None:
                raise refusal(where, f"{found[1]} needs a whole number")
            return Line(name, Pile(where, [str(count)]), Kind.NEUTRAL)
        if name == "moves" and colon:
            self._notice(where, MOVES_ARE_IGNORED)
        label = PILE_LABELS.get(name) if name != "reserve" or self._facts.reserve else None
        is_short = 0 < len(words) < self._facts.deck_size
        if label is None or (label == "removed" and not (is_short and self._are_cards(words))):
            return None
        if label == "stock" and colon and not words and self._facts.has_stock:
            self._bare_stock = where
        if colon and " ".join(words).lower() in ("empty", "none"):
            words = []
        may_be_counted = label in ("stock", "reserve") and count is not None
        is_count = may_be_counted and bool(colon or len(words[0]) <= 2)
        if colon and not is_count:
            words = self._unpacked(words, has_label=True) or words
        pile = CountedPile(where, count or 0) if is_count else Pile(where, words)
        # Without its colon the word may also start a title or an id, as in "Hole 1".
        if colon or (is_short and self._spellings.usual.resembles_card(words[0])):
            return Line(label, pile, self._kind(pile))
        if is_short and name != "hole" and (is_count or self._are_cards(words)):
            is_ambiguous = is_count or len(words) == 1
            return Line(label, pile, Kind.AMBIGUOUS if is_ambiguous else self._kind(pile))
        return None

    def _unlabelled(self, where: str, line: str) -> Line | Deck | None:
        pile = Pile(where, split_words(_COLUMN_LABEL.sub("", line)))
        words, usual = pile.words, self._spellings.usual
        if ranks := self._unpacked(words):
            kind = Kind.LOOSE if len(ranks) > len(RANKS) else Kind.AMBIGUOUS
            return Line(None, Pile(where, ranks), kind, may_be_title=kind is Kind.AMBIGUOUS)
        if len(words) >= self._facts.deck_size and not usual.is_prose(words):
            return deck_on_line(where, line, self._facts)
        if not words or not usual.is_prose(words):
            return Line(None, pile, self._kind(pile))
        if self._spellings.of(words) is not usual:
            if len(words) >= self._facts.deck_size:
                return deck_on_line(where, line, self._facts)
            cards = [word for word in words if word not in GONE_WORDS]
            is_sure = len(cards) > 1 and self._are_cards(cards) and not all(map(is_number, cards))
            kind = Kind.LOOSE if is_sure else Kind.AMBIGUOUS
            return Line(None, pile, kind, may_be_title=len(words) <= len(RANKS))
        if is_ruled(line) or (has_real_word(line) and not any(map(usual.resembles_card, words))):
            return None
        return Line(None, pile, Kind.TITLE)

    def _unpacked(self, words: Sequence[str], has_label: bool = False) -> list[str]:
        """Split ranks that have no spaces between them, as in `TQ935`, or return nothing.

        A number, an id or a typo may look alike. So a file's first such ranks need a letter and a
        long word, and a short line without a label needs another below it,
        and no cards with spaces above it.
        """
        ranks = unpacked_ranks(words)
        if len(ranks) <= len(words):
            self._seen_spaced_cards |= len(words) > MOST_CARDS_IN_PROSE and self._are_cards(words)
            return []
        if not (self._seen_packed_ranks or all(map(is_number, words))):
            if not has_label and len(ranks) <= len(RANKS):
                if self._seen_spaced_cards:
                    return []
                below = list(islice(self._lines, 1))
                self._lines.put_back(below)
                more = split_words("".join(below))
                words = [*words, *more] if len(unpacked_ranks(more)) > len(more) else []
            self._seen_packed_ranks = any(len(word) >= SHORTEST_PACKED_WORD for word in words)
        return ranks if self._seen_packed_ranks else []

    def _are_cards(self, words: Sequence[str]) -> bool:
        return 0 < len(words) == self._spellings.any.count_cards(words)

    def _kind(self, pile: Pile) -> Kind:
        words = visible_cards(pile.words)
        if self._spellings.of(words) is not self._spellings.usual:
            return Kind.LOOSE
        return Kind.USUAL if self._spellings.usual.count_cards(words) else Kind.NEUTRAL
