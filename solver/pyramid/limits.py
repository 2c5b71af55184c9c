"""The rules alone give a lower bound on every deal's score, by a pigeonhole argument."""

from golfsolve.solver.model.cards import SUITS
from golfsolve.solver.model.rules.layout import layers_of
from golfsolve.solver.model.rules.options import Level, StockTop
from golfsolve.solver.model.rules.rule_set import Rules, cards_in_play

KINGS = len(SUITS)


def lowest_score(rules: Rules) -> int:
    """Return a score that no deal can beat.

    Of some cards that cannot pair with one another, each is a king or needs one of the other cards.
    """
    apart, _ = _kept_apart(rules)
    stay = apart - KINGS - (cards_in_play(rules) - apart)
    return stay if stay > 0 else 1 - rules.passes


def why_never_won(rules: Rules) -> str | None:
    """Return the reason in words, if the rules alone show that no deal can be won."""
    stay = lowest_score(rules)
    if stay <= 0:
        return None
    apart, where = _kept_apart(rules)
    return (
        f"no two of the {apart} cards {where} can pair, at most {KINGS} of them are kings, and "
        f"{cards_in_play(rules) - apart} other cards are in play, so at least {stay} stay"
    )


def _kept_apart(rules: Rules) -> tuple[int, str]:
    """Count and describe the most cards that must all go, and of which no two can pair."""
    groups = [(0, "")]
    if rules.level is not Level.RELAXED:
        groups.append((max(layers_of(rules.slots)) + 1, "that lie one on another"))
    if rules.level is Level.STRICT and rules.stock_top is StockTop.DOWN:
        groups.append((rules.stock, "of the face-down stock"))
    return max(groups)
