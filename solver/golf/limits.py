"""The rules alone give a lower bound on every deal's score, by a parity argument."""

from collections.abc import Iterable

from golfsolve.solver.model.cards import JOKER, rank_of
from golfsolve.solver.model.rules.options import EMPTY, Level
from golfsolve.solver.model.rules.rule_set import Rules, fixed_waste


def lowest_score(rules: Rules) -> int:
    """Return a score that no deal can beat."""
    stay = len(rules.slots) - _most_plays(rules)
    return stay if stay > 0 else -rules.stock


def _most_plays(rules: Rules) -> int:
    """Return an upper bound on the tableau cards that a game can play.

    Without wrap, each odd card that is played follows an even card or a joker of its own, or is the
    free play on an empty waste. The same holds for each even card.
    """
    if rules.level is Level.RELAXED:
        return len(rules.slots)
    odd, even, jokers = _count_kinds(rules.deck)
    odd_on_waste, even_on_waste, _ = _count_kinds(filter(None, [fixed_waste(rules)]))
    wild = jokers + (rules.waste == EMPTY)
    return min(odd - odd_on_waste, even + wild) + min(even - even_on_waste, odd + wild) + jokers


def _count_kinds(cards: Iterable[str]) -> tuple[int, int, int]:
    """Count the odd cards (the ace is one), the even cards and the jokers."""
    kinds = [None if card == JOKER else rank_of(card) % 2 for card in cards]
    return kinds.count(0), kinds.count(1), kinds.count(None)


def why_never_won(rules: Rules) -> str | None:
    """Return the reason in words, if the rules alone show that no deal can be won."""
    stay = lowest_score(rules)
    if stay <= 0:
        return None
    odd, even, jokers = _count_kinds(rules.deck)
    bridges = f", with only {jokers} wild" if jokers else ""
    return (
        "without wrap each play changes between an odd and an even rank, and a deck has "
        f"{odd} odd cards and {even} even{bridges}, so at least {stay} of the tableau's "
        f"{len(rules.slots)} cards stay"
    )
