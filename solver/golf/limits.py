"""What the rules alone say about scores, whatever the deal."""

from golfsolve.solver.model.cards import rank_of
from golfsolve.solver.model.options import EMPTY, Level
from golfsolve.solver.model.rules import Rules, fixed_waste

ODD_CARDS, EVEN_CARDS = 28, 24


def lowest_score(rules: Rules) -> int:
    """No deal scores less than this."""
    stay = len(rules.slots) - _most_plays(rules)
    return stay if stay > 0 else -rules.stock


def _most_plays(rules: Rules) -> int:
    """Without wrap, each odd card played follows an even card of its own, or is the free play."""
    if rules.level is Level.RELAXED:
        return len(rules.slots)
    card = fixed_waste(rules)
    even_on_waste = card is not None and rank_of(card) % 2 == 1
    return (EVEN_CARDS - even_on_waste) + EVEN_CARDS + (rules.waste == EMPTY)


def why_never_won(rules: Rules) -> str | None:
    """The reason, if the rules alone show that no deal can be won."""
    stay = lowest_score(rules)
    if stay <= 0:
        return None
    return (
        "without wrap each play changes between an odd and an even rank, and a deck has "
        f"{ODD_CARDS} odd cards and {EVEN_CARDS} even, so at least {stay} of the tableau's "
        f"{len(rules.slots)} cards stay"
    )
