"""`advise` gives each move's chance of winning, from what the player can see."""

from dataclasses import dataclass, field
from typing import Any

from golfsolve.jobs.advise.knowledge import as_known
from golfsolve.jobs.advise.notes import notes_on, why_not_exact
from golfsolve.solver.expert.evaluator import Evaluation, NotExactError, evaluate, whole_run
from golfsolve.solver.model.deals.values import Position
from golfsolve.solver.model.errors import InputError, quoted
from golfsolve.solver.model.grading.chances import Effort
from golfsolve.solver.model.rules.rule_set import Rules, require_rules
from golfsolve.work.local.pool import run_alone


@dataclass(frozen=True)
class MoveChance:
    """A legal move, and the chance of winning after it."""

    move: str
    """The move's word, as `Game.play` takes it."""
    win_chance: float
    interval: tuple[float, float]
    """It holds the chance of the play that `Advice.method` names. An exact chance is both ends."""
    exact: bool
    """True for the best play that sees no hidden card; False for play that may fall short of it."""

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
    run: tuple[str, ...] = ()
    """The best move and those that follow it, until an unseen card turns up."""
    method: str = "exact"
    """This is `exact`, `beam` for lower bounds, or `rollouts` for estimates with 95% intervals."""

    def __repr__(self) -> str:
        hedge = {"beam": "at least ", "rollouts": "about "}.get(self.method, "")
        chances = (f"{each.move} {hedge}{each.win_chance:.1%}" for each in self.moves)
        return f"<Advice: {', '.join(chances) or 'no move'}>"

    def to_json(self) -> dict[str, Any]:
        """Return the advice as plain data."""
        return {
            **({} if self.position.id is None else {"id": self.position.id}),
            "moves": [each.to_json() for each in self.moves],
            "run": list(self.run),
            "method": self.method,
            "notes": list(self.notes),
            "rules": self.rules.to_json(),
        }


def advise(rules: Rules, position: Position, *, exact: bool = False) -> Advice:
    """Find each legal move's chance of winning, for a player who cannot see the `"??"` cards.

    Those are equally likely to be any of the deck's cards that the position does not name.
    The same position always gets the same advice. With `exact`, the chances are worked out in full
    whatever that costs, and a position in which they cannot be raises InputError.
    """
    require_rules(rules)
    if not isinstance(position, Position):
        raise InputError(f"`position` must be a Position, not {quoted(position)}")
    view, effort = as_known(rules, position), Effort.EXACT if exact else Effort.ADVICE
    try:
        found = run_alone(lambda: _with_whole_run(rules, view, effort))
    except NotExactError:
        raise InputError(why_not_exact(rules, view)) from None
    moves = tuple(
        MoveChance(move, chance, found.intervals[move], found.is_exact)
        for move, chance in found.chances.items()
    )
    notes = tuple(notes_on(rules, view, found))
    return Advice(moves, notes, position, rules, found.run, found.method.value)


def _with_whole_run(rules: Rules, view: Position, effort: Effort) -> Evaluation:
    found = evaluate(rules, view, effort)
    return found._replace(run=whole_run(rules, view, found, effort))
