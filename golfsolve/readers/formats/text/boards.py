"""Classified lines are grouped into boards, by deciding which are titles and where a game ends."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto

from golfsolve.readers.entries import Board, DealNumber, Deck, Entry, Pile
from golfsolve.readers.rule_facts import RuleFacts
from golfsolve.readers.words.spellings import GONE_WORDS
from golfsolve.solver.model.cards import DECK
from golfsolve.solver.model.rules.options import DEALT

MOST_TITLES = 3
"""When more ambiguous lines than this come in a row, they are cards and not titles."""


class Kind(Enum):
    USUAL = auto()
    LOOSE = auto()
    """The cards have no suits, or have the suit first."""
    NEUTRAL = auto()
    """The line shows no spelling, as in `?? ??` or `Stock: 12`."""
    AMBIGUOUS = auto()
    """The line may be loose cards or a title, as `7` may."""
    TITLE = auto()
    """The line is skipped, though it might be cards with many typos."""


@dataclass
class Line:
    """A line holds one pile or one count of a board."""

    label: str | None
    pile: Pile
    kind: Kind
    is_after_gap: bool = False


Part = Line | Deck | DealNumber


def resolve_titles(lines: Iterable[Part]) -> Iterator[Part]:
    """Read an ambiguous line as cards among loose cards, and as a title beside usual ones."""
    held: list[Line] = []
    context = Kind.NEUTRAL
    for line in lines:
        if not isinstance(line, Line):
            context = Kind.USUAL
        elif line.kind in (Kind.USUAL, Kind.LOOSE):
            context = line.kind
        elif context is not Kind.LOOSE and (held or line.kind is Kind.AMBIGUOUS):
            held.append(line)
            ambiguous = sum(each.kind is Kind.AMBIGUOUS for each in held)
            if ambiguous > MOST_TITLES or len(held) > len(DECK):
                context = Kind.LOOSE if ambiguous > MOST_TITLES else context
                yield from _resolved(held, context)
            continue
        if held:
            yield from _resolved(held, context)
        yield line
    yield from _resolved(held, context)


def _resolved(held: list[Line], context: Kind) -> Iterator[Line]:
    is_alone = all(line.kind is not Kind.NEUTRAL for line in held)
    are_titles = context is Kind.USUAL or (context is Kind.NEUTRAL and is_alone)
    for line in held:
        is_title = are_titles and line.kind is Kind.AMBIGUOUS
        yield replace(line, kind=Kind.TITLE) if is_title else line
    held.clear()


class BoardBuilder:
    """The builder groups lines into boards.

    People leave blank lines inside a game as well as between games. So a board ends only where
    one of its labels comes again, or where more cards follow all that it can hold. A pipe's writer
    may be waiting for an answer, so `is_eager` yields a board as soon as it is complete.
    """

    def __init__(self, facts: RuleFacts, is_eager: bool) -> None:
        self._facts, self._is_eager = facts, is_eager
        self._board: Board | None = None
        self._labels: set[str] = set()
        self._was_yielded = self._has_new_lines = self._is_interrupted = False
        self._doubt: str | None = None

    def build(self, lines: Iterable[Part]) -> Iterator[Entry]:
        for line in lines:
            if not isinstance(line, Line):
                if self._board:
                    yield from self._finish()
                self._doubt = None
                yield line
            elif line.kind is Kind.TITLE:
                self._skip(line)
            else:
                if self._board and self._ends_before(line, self._board):
                    yield from self._finish()
                board = self._add(line)
                if self._is_eager and not self._was_yielded and self._is_complete(board):
                    self._was_yielded, self._has_new_lines = True, False
                    yield board
        yield from self._finish()

    def _skip(self, line: Line) -> None:
        self._doubt = f"{line.pile.where} is read as a title (if it is one, start it with #)"
        if self._board:
            self._board.doubt = self._doubt

    def _add(self, line: Line) -> Board:
        board = self._board = self._board or Board(line.pile.where, doubt=self._doubt)
        if line.label in (None, "slots"):
            if self._is_interrupted:
                board.doubt = f"a label cuts off {line.pile.where} (write an empty column as -)"
            if line.pile.words or line.label is None:
                board.lines.append(line.pile)
            board.in_slot_order |= line.label == "slots"
        elif line.label in self._facts.counts:
            board.counts[line.label] = int(line.pile.words[0])
        else:
            board.piles[line.label], board.is_labelled = line.pile, True
        if line.label:
            self._labels.add(line.label)
        self._is_interrupted = bool(board.lines) and line.label not in (None, "slots")
        self._has_new_lines, self._doubt = True, None
        return board

    def _finish(self) -> Iterator[Board]:
        board, self._board = self._board, None
        if board and self._has_new_lines:
            board.is_amended = self._was_yielded
            yield board
        self._labels.clear()
        self._was_yielded = self._is_interrupted = False

    def _ends_before(self, line: Line, board: Board) -> bool:
        if line.label:
            return line.label in self._labels or (line.label == "slots" and bool(board.lines))
        facts, words = self._facts, sum(board.sizes)
        # A yielded board has its tableau. A board with more lines than cards will be refused.
        if self._was_yielded or len(board.lines) > max(facts.deck_size, len(DECK)):
            return True
        if not board.piles:
            if words and words + len(line.pile.words) > facts.deck_size:
                return True
            if words < facts.size + facts.rules.stock + (facts.rules.waste == DEALT):
                return False
        is_after_gap = line.is_after_gap or self._doubt is not None
        return is_after_gap and self._has_tableau(board)

    def _has_tableau(self, board: Board) -> bool:
        if board.in_slot_order or not self._facts.columns:
            return sum(board.sizes) >= self._facts.size
        return len(board.lines) >= len(self._facts.columns)

    def _is_complete(self, board: Board) -> bool:
        facts, rules = self._facts, self._facts.rules
        cards = sum(word not in GONE_WORDS for line in board.lines for word in line.words)
        if not board.piles and cards == facts.deck_size:
            return True
        stock = board.piles.get("stock")
        has_begun = cards < facts.size or bool(stock and len(stock.words) < rules.stock)
        needed = {
            *(["stock"] if rules.stock else []),
            *(["waste"] if rules.waste == DEALT or has_begun else []),
            *(facts.counts if has_begun else []),
        }
        is_tableau = board.piles or facts.meanings(board.sizes)
        return bool(is_tableau) and self._has_tableau(board) and needed <= self._labels
