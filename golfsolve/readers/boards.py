"""Board text: its labels, and where one board ends and the next begins."""

import re
from collections.abc import Iterator

from golfsolve.readers.entries import Board, Pile
from golfsolve.readers.shapes import Shape
from golfsolve.readers.words import resembles_card, split_words
from golfsolve.solver.model.cards import DECK

PILE_NAMES = {
    "talon": "stock",
    "stock": "stock",
    "foundations": "waste",
    "foundation": "waste",
    "waste": "waste",
    "hole": "waste",
    "slots": "slots",
}

_PILE_LABEL = re.compile(rf"\W*({'|'.join(PILE_NAMES)})\b\s*(:?)(.*)", re.IGNORECASE | re.ASCII)
_COLUMN_LABEL = re.compile(r'^[\s"]*((column|col|pile|row) ?)?\d{0,2}:(?!\d\d\b)', re.IGNORECASE)


def labelled_pile(where: str, line: str) -> tuple[str, Pile] | None:
    """The name and the cards of a line such as `Talon: 6C 8S`."""
    label = _PILE_LABEL.match(line)
    if label is None:
        return None
    name, colon, words = label[1].lower(), label[2], split_words(label[3])
    # Without its colon the word may also start a title or an id, as in "Hole 1".
    if colon or (0 < len(words) < len(DECK) and resembles_card(words[0])):
        return PILE_NAMES[name], Pile(where, words)
    return None


def column_words(line: str) -> list[str]:
    """A line's words, less the `:` or `Column 3:` that may lead a column."""
    return split_words(_COLUMN_LABEL.sub("", line))


class BoardBuilder:
    """Gathers piles into boards.

    People leave blank lines inside a board as well as between boards. So a board ends only where
    one of its labels comes again, or where a gap and more cards follow its whole tableau.
    """

    def __init__(self, shape: Shape) -> None:
        self._shape = shape
        self._board: Board | None = None
        self._names: set[str] = set()
        self._after_gap = False

    def note_gap(self) -> None:
        self._after_gap = True

    def add(self, name: str, pile: Pile) -> Iterator[Board]:
        """Takes a pile, and yields the board before it if the pile starts a new one."""
        if self._board and self._ends_before(name, self._board):
            yield from self.finish()
        board = self._board = self._board or Board(pile.where)
        if name == "waste":
            board.waste = pile
        elif name == "stock":
            board.stock = pile
        elif pile.words or name == "tableau":
            board.tableau.append(pile)
        board.in_slot_order |= name == "slots"
        self._names.add(name)
        self._after_gap = False

    def finish(self) -> Iterator[Board]:
        board, self._board = self._board, None
        if board:
            self._names.clear()
            yield board

    def _ends_before(self, name: str, board: Board) -> bool:
        if name != "tableau":
            return name in self._names or (name == "slots" and bool(board.tableau))
        if board.in_slot_order or not self._shape.columns:
            whole = sum(len(pile.words) for pile in board.tableau) >= self._shape.size
        else:
            whole = len(board.tableau) >= len(self._shape.columns)
        # No tableau has more lines than the deck has cards, so such a board is refused at once.
        return (whole and self._after_gap) or len(board.tableau) > len(DECK)
