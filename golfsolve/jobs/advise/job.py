"""`advise` gives each move's chance of winning, from what the player can see."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from golfsolve.jobs.advise.chances import GAMES, exact_chances, planners_wins
from golfsolve.jobs.advise.knowledge import as_known, stock_top_is_unnamed, unlisted_cards
from golfsolve.solver.families import family_of
from golfsolve.solver.model.cards import UNSEEN
from golfsolve.solver.model.deals.positions import cards_of
from golfsolve.solver.model.deals.values import Position
from golfsolve.solver.model.errors import InputError, quoted
from golfsolve.solver.model.grading.intervals import wilson_interval
from golfsolve.solver.model.rules.known_keys import require_known_keys
from golfsolve.solver.model.rules.rule_set import Rules, require_rules
from golfsolve.work.local.pool import run_alone

DIGITS = 12
"""Exact chances are sums of floats. Rounded to this, equal ones compare equal."""


@dataclass(frozen=True)
class MoveChance:
    """A legal move, and the chance of winning after it."""

    move: str
    """The move's word, as `Game.play` takes it."""
    win_chance: float
    interval: tuple[float, float]
    """The 95% interval of an estimate. An exact chance is both of its ends."""
    exact: bool
    """True for the best play that sees no hidden card; False for the planner's games."""

    def to_json(self) -> dict[str, Any]:
        """Return the move as plain data."""
        return vars(self) | {"interval": list(self.interval)}


@dataclass(frozen=True)
class Advice:
    """What to do in one position."""

    moves: tuple[MoveChance, ...]
    """Every legal move, the best first. There is none once the game is over."""
    notes: tuple[str, ...] = field(repr=False)
    """These sentences say which move to make, and how far to trust the chances."""
    position: Position = field(repr=False)
    rules: Rules = field(repr=False)

    def __repr__(self) -> str:
        chances = (
            f"{each.move} {'' if each.exact else 'about '}{each.win_chance:.1%}"
            for each in self.moves
        )
        return f"<Advice: {', '.join(chances) or 'no move'}>"

    def to_json(self) -> dict[str, Any]:
        """Return the advice as plain data."""
        return {
            **({} if self.position.id is None else {"id": self.position.id}),
            "moves": [each.to_json() for each in self.moves],
            "notes": list(self.notes),
            "rules": self.rules.to_json(),
        }


def advise(rules: Rules, position: Position) -> Advice:
    """Find each legal move's chance of winning, for a player who cannot see the `"??"` cards.

    Those are equally likely to be any of the deck's cards that the position does not name.
    The same position always gets the same advice.
    """
    require_rules(rules)
    require_known_keys(rules, "advice", "family", "passes", "stock_top", "deck")
    if not isinstance(position, Position):
        raise InputError(f"`position` must be a Position, not {quoted(position)}")
    known = as_known(rules, position)
    if family_of(rules).score(rules, known) <= 0:
        return Advice((), ("The game is won.",), position, rules)
    moves = run_alone(lambda: _moves(rules, known))
    return Advice(moves, tuple(_notes(rules, known, moves)), position, rules)


def _moves(rules: Rules, position: Position) -> tuple[MoveChance, ...]:
    exact = exact_moves(rules, position)
    return estimated_moves(rules, position) if exact is None else exact


def exact_moves(rules: Rules, position: Position) -> tuple[MoveChance, ...] | None:
    chances = exact_chances(rules, position)
    if chances is None:
        return None
    rounded = {move: round(float(chance), DIGITS) for move, chance in chances.items()}
    return _best_first(
        [MoveChance(move, chance, (chance, chance), True) for move, chance in rounded.items()]
    )


def estimated_moves(rules: Rules, position: Position) -> tuple[MoveChance, ...]:
    wins_after = planners_wins(rules, position)
    return _best_first(
        [
            MoveChance(move, wins / GAMES, wilson_interval(GAMES, wins), False)
            for move, wins in wins_after.items()
        ]
    )


def _best_first(moves: list[MoveChance]) -> tuple[MoveChance, ...]:
    return tuple(sorted(moves, key=lambda each: -each.win_chance))


def _notes(rules: Rules, position: Position, moves: tuple[MoveChance, ...]) -> Iterator[str]:
    choice, unlisted = _choice_in_words(moves), unlisted_cards(rules, position)
    if stock_top_is_unnamed(rules, position):
        yield f"Without the stock's next card, {choice[0].lower()}{choice[1:]}"
        yield f"To see that card's moves too, name it: Stock: {_stock_example(len(position.stock))}"
    else:
        yield choice
    if moves:
        yield _method_in_words(moves[0])
    if unlisted and UNSEEN in cards_of(position):
        yield _unlisted_in_words(unlisted)
    if unlisted and _stock_looks_cut_short(rules, position):
        yield (
            f"The stock is read as {len(position.stock)} of its {rules.stock} cards. "
            f"If it has unseen cards too, count them: Stock: {_stock_example(rules.stock)}"
        )


def _stock_looks_cut_short(rules: Rules, position: Position) -> bool:
    """A short stock of named cards is suspect in a game that shows little sign of play."""
    is_short = len(position.stock) < rules.stock and UNSEEN not in position.stock
    return is_short and (all(position.tableau) or not position.waste)


def _stock_example(size: int) -> str:
    return f"4S +{size - 1}" if size > 1 else "4S"


def _choice_in_words(moves: tuple[MoveChance, ...]) -> str:
    if not moves:
        return "No move is left: the game is lost."
    best = moves[0]
    if best.exact and not best.win_chance:
        return "No move can win."
    if len(moves) == 1:
        return f"The only move is {best.move}."
    *others, last = (each.move for each in moves if each.interval[1] >= best.interval[0])
    if not others:
        return f"The best move is {best.move}."
    close = f"{', '.join(others)} and {last}"
    if best.exact:
        return f"The best moves are {close}: they are equally good."
    return f"The best moves are {close}: they cannot be told apart, as their intervals overlap."


def _unlisted_in_words(cards: int) -> str:
    if cards == 1:
        return "1 card that has gone is not listed. The odds would be sharper with it."
    return f"{cards} cards that have gone are not listed. The odds would be sharper with them."


def _method_in_words(best: MoveChance) -> str:
    if best.exact:
        return "The chances are exact, for the best play that sees no hidden card."
    return f"The chances are estimates, from {GAMES:,} games of the planner after each move."
