"""The expert judges each move of a game from what its player saw, as in backgammon's analysis.

A first pass asks the evaluator about as few positions as it can. Two evaluations that are not exact
may disagree about one position, so a second pass goes backwards and gives each position one chance.
Then the chance can fall only by a mistake, or change by a new card.
"""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from golfsolve.game import Game
from golfsolve.solver.compiled.interrupt import raise_if_stopped
from golfsolve.solver.expert.evaluator import Evaluation, evaluate_game
from golfsolve.solver.model.deals.positions import unseen_cards

LEAST_INEXACT_MISTAKE = 0.005
"""A smaller gap between two chances that are not exact may be the method's own error."""


class Judgement(NamedTuple):
    chance: float
    best_move: str
    best_chance: float
    exact: bool
    new_cards: tuple[str, ...] = ()
    luck: float = 0.0


class _Outlook(NamedTuple):
    """This is what an earlier evaluation says about the position that the game has reached."""

    chance: float
    exact: bool
    run: tuple[str, ...] = ()
    """These moves, in turn, keep that chance."""


def judge(games: Sequence[Game]) -> tuple[list[Judgement], float]:
    """Return a judgement of each move, and the chance at the end.

    `games` has the game before its first move, and after each.
    """
    rules, views = games[0].rules, [game.view() for game in games]
    evaluations: dict[int, Evaluation] = {}

    def evaluation(stage: int) -> Evaluation:
        if stage not in evaluations:
            raise_if_stopped()
            evaluations.update(enumerate(evaluate_game(rules, views[stage:]), stage))
        return evaluations[stage]

    judgements: list[Judgement] = []
    outlook: _Outlook | None = None
    for stage, move in enumerate(games[-1].moves):
        if outlook and stage not in evaluations and _keeps(outlook, games[stage], move):
            judgement = Judgement(outlook.chance, move, outlook.chance, outlook.exact)
            outlook = outlook._replace(run=outlook.run[1:])
        else:
            judgement, outlook = _judge_move(evaluation(stage), move)
        before, after = (Counter(unseen_cards(rules, view)) for view in views[stage : stage + 2])
        judgements.append(judgement._replace(new_cards=tuple((before - after).elements())))
        if before - after and not _is_hopeless(outlook):
            outlook = None
    if outlook is None or games[-1].is_over:
        found = evaluation(len(games) - 1)
        outlook = _Outlook(found.best_chance, found.is_exact)
    return _reconciled(judgements, outlook), outlook.chance


def _keeps(outlook: _Outlook, game: Game, move: str) -> bool:
    """Tell whether the move is known to be as good as any, without a new evaluation."""
    return outlook.run[:1] == (move,) or _is_hopeless(outlook) or len(game.legal_moves()) == 1


def _judge_move(found: Evaluation, move: str) -> tuple[Judgement, _Outlook]:
    chance = found.chances[move] if _is_shown_worse(found, move) else found.best_chance
    judgement = Judgement(chance, found.best_move or move, found.best_chance, found.is_exact)
    run = found.run[1:] if move == found.best_move else ()
    return judgement, _Outlook(chance, found.is_exact, run)


def _is_hopeless(outlook: _Outlook) -> bool:
    """No move and no card can mend an exact chance of nothing."""
    return outlook.exact and not outlook.chance


def _is_shown_worse(found: Evaluation, move: str) -> bool:
    # A move that names a face-down card, as relaxed Pyramid allows, has no chance of its own.
    gap = found.best_chance - found.chances.get(move, found.best_chance)
    return move not in found.ties and _is_beyond_error(gap, found.is_exact)


def _is_beyond_error(gap: float, is_exact: bool) -> bool:
    return gap > (0 if is_exact else LEAST_INEXACT_MISTAKE)


def _reconciled(judgements: list[Judgement], end: _Outlook) -> list[Judgement]:
    """Work out each move's luck. One that shows no card takes the next position's chance.

    That chance is the better founded, since its evaluation spent no effort on the other moves.
    So it may also show that a move was no mistake after all.
    """
    reconciled, next_chance, next_is_exact = [], end.chance, end.exact
    for each in reversed(judgements):
        chance = each.chance if each.new_cards else next_chance
        gap = each.best_chance - max(each.chance, chance)
        best_chance = each.best_chance if _is_beyond_error(gap, each.exact) else chance
        is_exact = each.exact and (next_is_exact or bool(each.new_cards))
        luck = next_chance - chance
        reconciled.append(
            each._replace(chance=chance, best_chance=best_chance, exact=is_exact, luck=luck)
        )
        next_chance, next_is_exact = best_chance, is_exact
    return reconciled[::-1]
