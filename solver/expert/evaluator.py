"""The one evaluator behind advice, reviews and the expert's games.

It is a function of the rules, the player's view and the effort, and of nothing else.
"""

from collections.abc import Iterable, Sequence
from enum import StrEnum
from typing import NamedTuple

import numpy as np

from golfsolve.solver.expert.open_play import solved_moves
from golfsolve.solver.expert.race import GAMES, HEATS, Wins, is_behind, race, shuffles_of
from golfsolve.solver.families import family_of
from golfsolve.solver.model.cards import UNSEEN
from golfsolve.solver.model.deals.positions import (
    cards_in_reach,
    has_unnamed_card_on_show,
    unseen_cards,
)
from golfsolve.solver.model.deals.values import Position
from golfsolve.solver.model.errors import InputError
from golfsolve.solver.model.grading.chances import MOST_ROUNDING, Calculation, Effort
from golfsolve.solver.model.grading.intervals import wilson_interval
from golfsolve.solver.model.rules.known_keys import require_known_keys
from golfsolve.solver.model.rules.rule_set import Rules

DIGITS = 12
"""Calculated chances are sums of floats. Rounded to this, equal ones compare equal."""
GAMES_AGAINST_A_BEAM = 128


class Method(StrEnum):
    """How the chances were found, which says whose chances they are."""

    EXACT = "exact"
    """They are those of the best play that sees no hidden card."""
    BEAM = "beam"
    """They are those of the best play among the likely lines, and so are lower bounds."""
    ROLLOUTS = "rollouts"
    """They are estimates for a fixed strategy, whose chances are lower bounds too."""


class NotExactError(InputError):
    """The effort was `EXACT`, and no exact method can cope with the position."""


class Evaluation(NamedTuple):
    chances: dict[str, float]
    """This has each legal move, the best first."""
    intervals: dict[str, tuple[float, float]]
    """Each holds the chance of the method's strategy. One from rollouts does so 95% of the time."""
    method: Method
    run: tuple[str, ...]
    """This is the best move, and those after it that are settled. `whole_run` finds the rest."""
    ties: tuple[str, ...] = ()
    """These other moves are not shown to be worse than the best."""
    is_won: bool = False

    @property
    def best_move(self) -> str | None:
        return self.run[0] if self.run else None

    @property
    def best_chance(self) -> float:
        return self.chances[self.run[0]] if self.run else float(self.is_won)

    @property
    def is_exact(self) -> bool:
        return self.method is Method.EXACT


def evaluate(rules: Rules, view: Position, effort: Effort = Effort.ADVICE) -> Evaluation:
    """Find each legal move's chance. The uncovered cards and the waste's top must be named."""
    family = family_of(rules)
    require_known_keys(rules, "the expert", *family.known_keys)
    if not family.legal_moves(rules, view):
        return Evaluation({}, {}, Method.EXACT, (), is_won=family.score(rules, view) <= 0)
    found = solved_moves(rules, view, effort) or family.calculate(rules, view, effort)
    if found and _is_trusted(rules, view, found):
        return _calculated(rules, view, found)
    if effort is Effort.EXACT:
        raise NotExactError("the position is too large to work out in full")
    return estimate_by_rollouts(rules, view, effort)


def evaluate_game(rules: Rules, views: Sequence[Position]) -> list[Evaluation]:
    """Evaluate the first of a played game's views, and as many more as the same work covers.

    No evaluation depends on the views after its own, though their number may.
    """
    family, first = family_of(rules), views[0]
    is_blind = UNSEEN in cards_in_reach(rules, first) and family.legal_moves(rules, first)
    found = family.calculate_game(rules, views) if is_blind else []
    if not found:
        return [evaluate(rules, first)]
    if not _is_trusted(rules, first, found[0]):
        return [estimate_by_rollouts(rules, first, Effort.ADVICE)]
    return [_calculated(rules, view, each) for view, each in zip(views, found, strict=False)]


def whole_run(rules: Rules, view: Position, found: Evaluation, effort: Effort) -> tuple[str, ...]:
    """Follow the best moves up to the next unseen card, while there is a chance to play for."""
    run: list[str] = []
    while True:
        words, view = follow(rules, view, found.run)
        run += words
        if not words or not found.best_chance or has_unnamed_card_on_show(rules, view):
            return tuple(run)
        found = evaluate(rules, view, effort)


def follow(rules: Rules, view: Position, line: Iterable[str]) -> tuple[list[str], Position]:
    """Make a line's moves until an unseen card turns up. Return their words, and the position."""
    family, words = family_of(rules), []
    for word in line:
        legal = family.legal_moves(rules, view)
        move = next(each for each in legal if word in (each.word, each.synonym))
        words.append(move.word)
        view = family.after_move(rules, view, move)
        if has_unnamed_card_on_show(rules, view):
            break
    return words, view


def _is_trusted(rules: Rules, view: Position, found: Calculation) -> bool:
    """On a large level a beam may be so narrow that the planner clearly does better."""
    if found.is_exact:
        return True
    rollouts = family_of(rules).rollouts(rules, view)
    shuffles = shuffles_of(unseen_cards(rules, view), GAMES_AGAINST_A_BEAM)
    wins = rollouts.scores_after(rollouts.first_move(shuffles[:1]), shuffles) <= 0
    return wilson_interval(len(wins), int(wins.sum()))[0] <= max(found.chances.values())


def _calculated(rules: Rules, view: Position, found: Calculation) -> Evaluation:
    chances = {word: round(float(chance), DIGITS) for word, chance in found.chances.items()}
    # Of equal moves the first is taken, so a removal goes before a draw.
    run = follow(rules, view, found.run)[0] or [max(chances, key=chances.__getitem__)]
    rounded = found._replace(chances=chances)
    rounding = 0 if found.is_exact else MOST_ROUNDING
    return Evaluation(
        chances=_best_first(chances, run[0]),
        intervals={word: (max(each - rounding, 0.0), each) for word, each in chances.items()},
        method=Method.EXACT if found.is_exact else Method.BEAM,
        run=tuple(run),
        ties=tuple(word for word in chances if word != run[0] and rounded.are_tied(word, run[0])),
    )


def estimate_by_rollouts(rules: Rules, view: Position, effort: Effort) -> Evaluation:
    family, unseen = family_of(rules), unseen_cards(rules, view)
    rollouts, moves = family.rollouts(rules, view), family.legal_moves(rules, view)
    if effort is Effort.GAME:
        best, wins = race(rollouts, moves, shuffles_of(unseen, HEATS[-1]))
    else:
        shuffles = shuffles_of(unseen, GAMES)
        scores = {move: rollouts.scores_after(move, shuffles) for move in moves}
        wins = {move: each <= 0 for move, each in scores.items()}
        # Of moves with equal wins, as when none has any, the best leaves the fewest cards.
        best = max(moves, key=lambda move: (wins[move].sum(), -scores[move].sum()))
    if safe := [move for move in moves if family.is_safe(move)]:
        wins |= dict.fromkeys(safe, wins[best])
        best = safe[0]
    return _from_wins({move.word: each for move, each in wins.items()}, best.word)


def _from_wins(wins: dict[str, Wins], best: str) -> Evaluation:
    counts = {word: (len(each), int(np.count_nonzero(each))) for word, each in wins.items()}
    chances = _best_first({word: won / games for word, (games, won) in counts.items()}, best)
    close = [word for word in chances if not is_behind(wins[word], wins[best][: len(wins[word])])]
    intervals = {word: wilson_interval(*count) for word, count in counts.items()}
    return Evaluation(chances, intervals, Method.ROLLOUTS, (best,), tuple(close[1:]))


def _best_first(chances: dict[str, float], best: str) -> dict[str, float]:
    return dict(sorted(chances.items(), key=lambda each: (each[0] != best, -each[1])))
