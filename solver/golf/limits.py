"""The rules alone give a lower bound on every deal's score, by counting and by parity."""

from collections.abc import Iterable

from golfsolve.solver.golf.game import slots_to_clear
from golfsolve.solver.model.cards import JOKER, RANKS, rank_of
from golfsolve.solver.model.rules.options import EMPTY, Level
from golfsolve.solver.model.rules.rule_set import (
    Rules,
    fixed_cards,
    fixed_waste,
    has_goal,
    reserve_size,
)
from golfsolve.solver.model.rules.special_cards import Goal


def lowest_score(rules: Rules) -> int:
    """Return a score that no deal can beat."""
    if rules.goal:
        short = rules.goal.count - min(_most_of_rank(rules, rules.goal), _most_plays(rules))
    else:
        # One play short of a win, a goal card is left. It need not be more than one.
        is_out_of_reach = _fewest_plays(rules) > _most_plays(rules)
        short = max(len(slots_to_clear(rules)) - _most_plays(rules), int(is_out_of_reach))
    # At best, a win draws nothing and every plus slot adds its cards.
    return short if short > 0 else -rules.stock - reserve_size(rules)


def _most_of_rank(rules: Rules, goal: Goal) -> int:
    """Return the most cards of the goal's rank that a deal can put where they can be played."""
    fixed, rank = fixed_cards(rules), RANKS.index(goal.rank)
    slots = {index for index, slot in enumerate(rules.slots) if not slot.plus}
    placed = [place for place, card in fixed.items() if rank_of(card) == rank]
    loose = sum(rank_of(card) == rank for card in rules.deck) - len(placed)
    return len(slots.intersection(placed)) + min(loose, len(slots.difference(fixed)))


def _fewest_plays(rules: Rules) -> int:
    """Count the cards that must go for a win: those to clear, and all that cover or lock them."""
    must_go = slots_to_clear(rules)
    for index in must_go:  # The list grows as it is read.
        slot = rules.slots[index]
        must_go += {*slot.covered_by, *slot.locked_by}.difference(must_go)
    return sum(not rules.slots[index].plus for index in must_go)


def _most_plays(rules: Rules) -> int:
    """Return an upper bound on the tableau cards that a game can play.

    Without wrap, each odd card that is played follows an even card, a joker or a wild of its own,
    or is the free play on an empty waste. The same holds for each even card. The whole deck is
    counted, so the cards that plus slots add are too. A lock only takes plays away.
    """
    if rules.level is Level.RELAXED:
        return len(rules.slots)
    odd, even, jokers = _count_kinds(rules.deck)
    odd_on_waste, even_on_waste, _ = _count_kinds(filter(None, [fixed_waste(rules)]))
    wild = jokers + rules.wilds + (rules.waste == EMPTY)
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
    if rules.goal and (most := _most_of_rank(rules, rules.goal)) < rules.goal.count:
        return (
            f"the goal is {rules.goal.count} cards of rank {rules.goal.rank}, "
            f"and the tableau can hold only {most}"
        )
    odd, even, jokers = _count_kinds(rules.deck)
    bridges = f", with only {jokers + rules.wilds} wild" if jokers + rules.wilds else ""
    cards = sum(not slot.plus for slot in rules.slots)
    outcome = f"of the tableau's {cards} cards stay"
    return (
        "without wrap each play changes between an odd and an even rank, and a deck has "
        f"{odd} odd cards and {even} even{bridges}, so at least {stay} "
        + ("of the goal's cards stay" if has_goal(rules) else outcome)
    )
