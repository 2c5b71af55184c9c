"""A game in progress, which a Python program plays one move at a time."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NoReturn

from golfsolve.bank.checker import RejectedError
from golfsolve.bank.replay import referee_for
from golfsolve.solver.families import family_of
from golfsolve.solver.model.cards import UNSEEN
from golfsolve.solver.model.deals.numbering import Shuffle
from golfsolve.solver.model.deals.positions import (
    cards_in_reach,
    check_position,
    position_to_json,
    starting_position,
    view_of,
    with_defaults,
)
from golfsolve.solver.model.deals.values import Position
from golfsolve.solver.model.errors import CheckError, InputError, quoted
from golfsolve.solver.model.moves import Move
from golfsolve.solver.model.rules.known_keys import require_known_keys
from golfsolve.solver.model.rules.rule_set import Rules, require_rules
from golfsolve.sources.given import GivenDeal, as_deal


@dataclass(frozen=True, init=False)
class Game:
    """A game of a deal number, a `Deal`, a string of cards, or a `Position` with no unseen card.

    A game never changes: `play` returns a new one.
    """

    rules: Rules
    start: Position = field(repr=False)
    """The position before the first move."""
    moves: tuple[str, ...]
    """The moves so far, in the words of `legal_moves`."""
    position: Position = field(repr=False)
    """The position now, with its hidden cards named."""
    points: int | None
    """The points gained since `start`, or None if the rules have no points."""

    def __init__(self, rules: Rules, deal: GivenDeal | Position) -> None:
        require_rules(rules)
        require_known_keys(rules, "a Game", *family_of(rules).known_keys)
        if isinstance(deal, Position):
            check_position(rules, deal)
            start = with_defaults(rules, deal)
            if UNSEEN in cards_in_reach(rules, start):
                raise InputError("the position has unseen cards, and a Game needs to know them all")
        else:
            start = starting_position(rules, as_deal(rules, Shuffle.MULBERRY32, deal).cards)
            start = replace(start, redeals=rules.passes - 1)
        points = 0 if rules.points else None
        vars(self).update(rules=rules, start=start, moves=(), position=start, points=points)

    @property
    def score(self) -> int:
        """The score if the game ended now. A win scores 0 or less."""
        return family_of(self.rules).score(self.rules, self.position)

    @property
    def is_won(self) -> bool:
        """Whether the goal is reached or, without one, every card that must go has gone."""
        return self.score <= 0

    @property
    def is_over(self) -> bool:
        """Whether the game is won, or has no legal move."""
        return not self._legal_moves

    def legal_moves(self) -> tuple[str, ...]:
        """Return the legal moves as `replay` takes them. A draw is `draw`, and a wild `wild`."""
        return tuple(move.word for move in self._legal_moves)

    def view(self) -> Position:
        """Return what a player who forgets nothing has seen, with `??` for each hidden card."""
        return view_of(self.rules, self.position)

    def play(self, move: str) -> "Game":
        """Return the game after one move. An illegal move raises CheckError, with the reason."""
        if not isinstance(move, str):
            raise InputError(f"a move must be a word such as 6D or draw, not {quoted(move)}")
        chosen = next((m for m in self._legal_moves if move in (m.word, m.synonym)), None)
        if chosen is None:
            self._refuse(move)
        rules, family, points = self.rules, family_of(self.rules), self.points
        if points is not None:
            points += family.points_for(rules, self.position, chosen)
        after = object.__new__(type(self))
        vars(after).update(rules=rules, start=self.start, moves=(*self.moves, chosen.word))
        vars(after).update(position=family.after_move(rules, self.position, chosen), points=points)
        return after

    @cached_property
    def _legal_moves(self) -> list[Move]:
        return family_of(self.rules).legal_moves(self.rules, self.position)

    def _refuse(self, move: str) -> NoReturn:
        """The checker gives the reason, so that it reads as it does in `replay`."""
        start = position_to_json(self.rules, self.start)
        try:
            referee_for(self.rules).score(start, [*self.moves, move])
        except RejectedError as error:
            raise CheckError(str(error)) from None
        raise CheckError(f"only the checker allows {quoted(move)}. This is a bug in golfsolve")
