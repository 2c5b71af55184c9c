"""Lines of text gathered into games: which are titles, and where one game ends."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto

from golfsolve.readers.words.entries import DealNumber, Deck, Entry, Pile, Spread
from golfsolve.readers.words.shapes import Shape
from golfsolve.readers.words.spellings import GONE_MARKS
from golfsolve.solver.model.cards import DECK
from golfsolve.solver.model.rules.options import DEALT

MOST_TITLES = 3
"""More lines than these in a row that could be cards are cards."""


class Look(Enum):
    USUAL = auto()
    LOOSE = auto()
    """Cards without suits, or with the suit first."""
    PLAIN = auto()
    """No sign of a spelling, as in `?? ??` or `Stock: 12`."""
    DOUBTFUL = auto()
    """Loose cards, or else a title, such as `7`."""
    SKIPPED = auto()
    """A title, unless it is a line of cards gone badly wrong."""


@dataclass
class Line:
    """A part of a spread."""

    label: str | None
    pile: Pile
    look: Look
    is_after_gap: bool = False


Part = Line | Deck | DealNumber


def with_doubts_settled(lines: Iterable[Part]) -> Iterator[Part]:
    """A doubtful line is cards among loose cards, and a title beside a deck or usual cards."""
    held: list[Line] = []
    around = Look.PLAIN
    for line in lines:
        if not isinstance(line, Line):
            around = Look.USUAL
        elif line.look in (Look.USUAL, Look.LOOSE):
            around = line.look
        elif around is not Look.LOOSE and (held or line.look is Look.DOUBTFUL):
            held.append(line)
            doubts = sum(each.look is Look.DOUBTFUL for each in held)
            if doubts > MOST_TITLES or len(held) > len(DECK):
                around = Look.LOOSE if doubts > MOST_TITLES else around
                yield from _settled(held, around)
            continue
        if held:
            yield from _settled(held, around)
        yield line
    yield from _settled(held, around)


def _settled(held: list[Line], around: Look) -> Iterator[Line]:
    is_alone = all(line.look is not Look.PLAIN for line in held)
    are_titles = around is Look.USUAL or (around is Look.PLAIN and is_alone)
    for line in held:
        is_title = are_titles and line.look is Look.DOUBTFUL
        yield replace(line, look=Look.SKIPPED) if is_title else line
    held.clear()


class Gatherer:
    """Gathers lines into spreads.

    People leave blank lines inside a game as well as between games. So a spread ends only where
    one of its labels comes again, or where more cards follow all that it can hold. A pipe's writer
    may be waiting for an answer, so `is_eager` gives a spread out as soon as it lacks nothing.
    """

    def __init__(self, shape: Shape, is_eager: bool) -> None:
        self._shape, self._is_eager = shape, is_eager
        self._spread: Spread | None = None
        self._labels: set[str] = set()
        self._is_given = self._has_news = self._is_interrupted = False
        self._doubt: str | None = None

    def gather(self, lines: Iterable[Part]) -> Iterator[Entry]:
        for line in lines:
            if not isinstance(line, Line):
                if self._spread:
                    yield from self._finish()
                self._doubt = None
                yield line
            elif line.look is Look.SKIPPED:
                self._skip(line)
            else:
                if self._spread and self._ends_before(line, self._spread):
                    yield from self._finish()
                spread = self._add(line)
                if self._is_eager and not self._is_given and self._lacks_nothing(spread):
                    self._is_given, self._has_news = True, False
                    yield spread
        yield from self._finish()

    def _skip(self, line: Line) -> None:
        self._doubt = f"{line.pile.where} is read as a title (if it is one, start it with #)"
        if self._spread:
            self._spread.doubt = self._doubt

    def _add(self, line: Line) -> Spread:
        spread = self._spread = self._spread or Spread(line.pile.where, doubt=self._doubt)
        if line.label in (None, "slots"):
            if self._is_interrupted:
                spread.doubt = f"a label cuts off {line.pile.where} (write an empty column as -)"
            if line.pile.words or line.label is None:
                spread.lines.append(line.pile)
            spread.in_slot_order |= line.label == "slots"
        elif line.label in self._shape.counts:
            spread.counts[line.label] = int(line.pile.words[0])
        else:
            spread.piles[line.label], spread.is_labelled = line.pile, True
        if line.label:
            self._labels.add(line.label)
        self._is_interrupted = bool(spread.lines) and line.label not in (None, "slots")
        self._has_news, self._doubt = True, None
        return spread

    def _finish(self) -> Iterator[Spread]:
        spread, self._spread = self._spread, None
        if spread and self._has_news:
            spread.is_amended = self._is_given
            yield spread
        self._labels.clear()
        self._is_given = self._is_interrupted = False

    def _ends_before(self, line: Line, spread: Spread) -> bool:
        if line.label:
            return line.label in self._labels or (line.label == "slots" and bool(spread.lines))
        shape, words = self._shape, sum(spread.sizes)
        # One that was given out has its tableau. One with more lines than cards is to be refused.
        if self._is_given or len(spread.lines) > max(shape.deck_size, len(DECK)):
            return True
        if not spread.piles:
            if words and words + len(line.pile.words) > shape.deck_size:
                return True
            if words < shape.size + shape.rules.stock + (shape.rules.waste == DEALT):
                return False
        is_after_gap = line.is_after_gap or self._doubt is not None
        return is_after_gap and self._has_tableau(spread)

    def _has_tableau(self, spread: Spread) -> bool:
        if spread.in_slot_order or not self._shape.columns:
            return sum(spread.sizes) >= self._shape.size
        return len(spread.lines) >= len(self._shape.columns)

    def _lacks_nothing(self, spread: Spread) -> bool:
        shape, rules = self._shape, self._shape.rules
        cards = sum(word not in GONE_MARKS for line in spread.lines for word in line.words)
        if not spread.piles and cards == shape.deck_size:
            return True
        stock = spread.piles.get("stock")
        has_begun = cards < shape.size or bool(stock and len(stock.words) < rules.stock)
        needed = {
            *(["stock"] if rules.stock else []),
            *(["waste"] if rules.waste == DEALT or has_begun else []),
            *(shape.counts if has_begun else []),
        }
        is_tableau = spread.piles or shape.meanings(spread.sizes)
        return bool(is_tableau) and self._has_tableau(spread) and needed <= self._labels
