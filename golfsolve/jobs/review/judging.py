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
from golfsolve.solver.expert.evaluator import Evaluation, evaluate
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


def judge(games: Sequence[Game], winnable: Sequence[bool | None]) -> tuple[list[Judgement], float]:
    """Return a judgement of each move, and the chance at the end.

    `games` has the game before its first move and after each. `winnable` has an entry for each.
    """
    judgements: list[Judgement] = []
    outlook: _Outlook | None = None
    for game, after, may_win in zip(games, games[1:], winnable[1:], strict=False):
        raise_if_stopped()
        judgement, outlook = _judge_move(game, after.moves[-1], outlook)
        new_cards = _new_cards(game, after)
        # No card can mend a chance of nothing. The solver rules out a slim one that was rounded.
        if new_cards and not (_is_hopeless(outlook) and may_win is False):
            outlook = None
        judgements.append(judgement._replace(new_cards=new_cards))
    last = games[-1]
    if outlook is None or last.is_over:
        found = evaluate(last.rules, last.view())
        outlook = _Outlook(found.best_chance, found.is_exact)
    return _reconciled(judgements, outlook), outlook.chance


def _judge_move(game: Game, move: str, known: _Outlook | None) -> tuple[Judgement, _Outlook]:
    if known and (known.run[:1] == (move,) or _is_hopeless(known) or len(game.legal_moves()) == 1):
        judgement = Judgement(known.chance, move, known.chance, known.exact)
        return judgement, known._replace(run=known.run[1:])
    found = evaluate(game.rules, game.view())
    chance = found.chances[move] if _is_shown_worse(found, move) else found.best_chance
    judgement = Judgement(chance, found.best_move or move, found.best_chance, found.is_exact)
    run = found.run[1:] if move == found.best_move else ()
    return judgement, _Outlook(chance, found.is_exact, run)


def _is_hopeless(outlook: _Outlook) -> bool:
    return outlook.exact and not outlook.chance


def _is_shown_worse(found: Evaluation, move: str) -> bool:
    # A move that names a face-down card, as relaxed Pyramid allows, has no chance of its own.
    gap = found.best_chance - found.chances.get(move, found.best_chance)
    return move not in found.ties and gap > (0 if found.is_exact else LEAST_INEXACT_MISTAKE)


def _new_cards(game: Game, after: Game) -> tuple[str, ...]:
    before, now = (Counter(unseen_cards(game.rules, each.view())) for each in (game, after))
    return tuple((before - now).elements())


def _reconciled(judgements: list[Judgement], end: _Outlook) -> list[Judgement]:
    """Work out each move's luck. One that shows no card takes the next position's chance.

    That chance is the better founded, since its evaluation spent no effort on the other moves.
    """
    reconciled, next_chance, next_is_exact = [], end.chance, end.exact
    for each in reversed(judgements):
        chance = each.chance if each.new_cards else next_chance
        is_mistake = each.best_chance > each.chance
        best_chance = max(each.best_chance, chance) if is_mistake else chance
        is_exact = each.exact and (next_is_exact or bool(each.new_cards))
        luck = next_chance - chance
        reconciled.append(
            each._replace(chance=chance, best_chance=best_chance, exact=is_exact, luck=luck)
        )
        next_chance, next_is_exact = best_chance, is_exact
    return reconciled[::-1]
