"""A move's chance is exact, or is estimated by Monte Carlo rollouts of the planner.

If the position does not name a face-up stock card, the chances are averaged over what it could be,
and the moves that would use it are left out.
"""

from collections import Counter, defaultdict
from dataclasses import replace

import numpy as np

from golfsolve.jobs.advise.knowledge import stock_top_is_unnamed
from golfsolve.solver.families import family_of
from golfsolve.solver.model.cards import CARDS, UNSEEN, rank_of
from golfsolve.solver.model.deals.decks import Decks
from golfsolve.solver.model.deals.positions import cards_of, unseen_cards
from golfsolve.solver.model.deals.values import Position
from golfsolve.solver.model.rules.rule_set import Rules

GAMES = 2500
"""With this many games after each move, a 95% interval ends within 2 points of its estimate."""


def exact_chances(rules: Rules, position: Position) -> dict[str, float] | None:
    family = family_of(rules)
    if not stock_top_is_unnamed(rules, position):
        return family.exact_chances(rules, position)
    unseen, moves = unseen_cards(rules, position), family.legal_moves(rules, position)
    counts, totals = Counter(map(rank_of, unseen)), defaultdict[str, float](float)
    for rank, card in {rank_of(card): card for card in unseen}.items():
        chances = family.exact_chances(rules, _with_stock_top(position, card))
        if chances is None:
            return None
        for move in moves:
            totals[move.word] += counts[rank] * chances[move.word]
    return {move: total / len(unseen) for move, total in totals.items()}


def planners_wins(rules: Rules, position: Position) -> dict[str, int]:
    """Count each move's wins out of GAMES, on the same shuffles (common random numbers)."""
    family, shuffles = family_of(rules), _shuffles(rules, position)
    if not stock_top_is_unnamed(rules, position):
        return family.play_on(rules, position, shuffles)
    column = cards_of(position).count(UNSEEN) - position.stock.count(UNSEEN)
    tops, rest, totals = shuffles[:, column], np.delete(shuffles, column, axis=1), Counter[str]()
    for code in np.unique(tops):
        top_named = _with_stock_top(position, CARDS[code])
        totals.update(family.play_on(rules, top_named, rest[tops == code]))
    return {move.word: totals[move.word] for move in family.legal_moves(rules, position)}


def _shuffles(rules: Rules, position: Position) -> Decks:
    # Sorted by rank, so that suits, which a player may not have typed, change no game.
    unseen = sorted(unseen_cards(rules, position), key=rank_of)
    codes = np.array([CARDS.index(card) for card in unseen], np.uint8)
    # Unlike NumPy's newer generators, this one promises the same stream in every release.
    keys = np.random.RandomState(0).random_sample((GAMES, len(codes)))
    return codes[keys.argsort(kind="stable")]


def _with_stock_top(position: Position, card: str) -> Position:
    return replace(position, stock=(card, *position.stock[1:]))
