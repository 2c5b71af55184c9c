"""Classified lines are grouped into boards, by deciding which are titles and where a game ends."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto

from golfsolve.readers.entries import Board, DealNumber, Deck, Entry, Pile
from golfsolve.readers.rule_facts import RuleFacts
from golfsolve.readers.words.numbers import count_in
from golfsolve.readers.words.spellings import GONE_WORDS, HOW_TO_WRITE_UNSEEN, may_mean_unseen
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
    may_be_title: bool = False
    """A few loose cards, such as `Q 4`, are a title if they are no part of a game with suits."""
    is_continued: bool = False
    """This is true if the label stood alone on the line before."""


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
        self._count: int | None = None
        """This is the number on the last line, if that line was skipped as a title."""
        self._loose: list[Pile] = []
        """These lines of the board may yet prove to be titles."""
        self._neighbour: Sequence[str] = ()
        """These are the words of the game before the board, or of the deck that ends it."""
        self._has_suits = self._may_run_on = False

    def build(self, lines: Iterable[Part]) -> Iterator[Entry]:
        for line in lines:
            if isinstance(line, Deck) and self._labels == {"slots"} and not self._has_lines():
                line = Line(None, line, Kind.USUAL)
            if not isinstance(line, Line):
                self._neighbour = line.words if isinstance(line, Deck) else ()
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

    def _has_lines(self) -> bool:
        return bool(self._board and self._board.lines)

    def _skip(self, line: Line) -> None:
        is_hidden = any(map(may_mean_unseen, line.pile.words))
        advice = HOW_TO_WRITE_UNSEEN if is_hidden else "if it is one, start it with #"
        self._doubt = f"{line.pile.where} is read as a title ({advice})"
        self._count = count_in(line.pile.words)
        if self._board:
            self._board.doubt = self._doubt

    def _add(self, line: Line) -> Board:
        board = self._board = self._board or Board(line.pile.where, doubt=self._doubt)
        if line.label in (None, "slots"):
            if self._is_interrupted:
                advice = "a pile goes on its label's line, and an empty column is -"
                board.doubt = f"a label cuts off {line.pile.where} ({advice})"
            if self._count == len(line.pile.words):
                board.count_line = len(board.lines)
            if line.may_be_title and not self._may_run_on:
                self._loose.append(line.pile)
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
        self._has_new_lines, self._doubt, self._count = True, None, None
        self._has_suits |= line.kind is Kind.USUAL and line.label in (None, "slots")
        # Loose cards under a pile without suits may be the rest of that pile, and so no title.
        self._may_run_on = bool(line.label) and line.kind is not Kind.USUAL
        self._drop_titles(board)
        if line.may_be_title and line.pile not in board.lines:
            self._skip(line)
        return board

    def _drop_titles(self, board: Board) -> None:
        """Skip the loose lines of a board whose other lines make a whole tableau, with suits."""
        if self._loose and self._has_suits and (board.piles or not self._facts.rules.stock):
            others = [line for line in board.lines if line not in self._loose]
            if self._has_tableau(replace(board, lines=others)):
                board.lines, self._loose = others, []

    def _is_only_titles(self, board: Board) -> bool:
        """Say whether a board is just a few loose lines, next to a deck or a board with suits."""
        facts = self._facts
        if self._labels or board.lines != self._loose or len(board.lines) > MOST_TITLES:
            return False
        is_beside_suits = facts.spellings.of(self._neighbour) is facts.spellings.usual
        return bool(self._neighbour) and is_beside_suits and sum(board.sizes) < facts.size

    def _finish(self) -> Iterator[Board]:
        board, self._board = self._board, None
        if board and self._has_new_lines and not self._is_only_titles(board):
            self._neighbour = [word for line in board.lines for word in line.words]
            board.is_amended = self._was_yielded
            yield board
        self._labels, self._loose = set(), []
        self._was_yielded = self._is_interrupted = self._has_suits = False

    def _ends_before(self, line: Line, board: Board) -> bool:
        if line.is_continued:
            return False
        if line.label:
            return line.label in self._labels or (line.label == "slots" and bool(board.lines))
        facts, words = self._facts, sum(board.sizes)
        if line.kind is Kind.USUAL and not facts.rules.stock:
            words -= sum(len(pile.words) for pile in self._loose)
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
            *(["stock"] if facts.has_stock else []),
            *(["reserve"] if facts.reserve else []),
            *(["waste"] if rules.waste == DEALT or has_begun else []),
            *(facts.counts if has_begun else []),
        }
        is_tableau = board.piles or facts.meanings(board.sizes)
        return bool(is_tableau) and self._has_tableau(board) and needed <= self._labels
