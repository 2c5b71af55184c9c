"""The slow, obvious twin of the exact chances. It imports nothing from golfsolve."""

from fractions import Fraction
from functools import cache
from typing import NamedTuple

from naive import JOKER, fits

UNSEEN = "??"


class Seen(NamedTuple):
    tableau: tuple
    top: str | None
    stock: tuple
    unseen: tuple
    reserve: tuple
    wilds: int
    goal_left: int | None


def rank(card):
    return card if card in (None, UNSEEN, JOKER) else card[0]


def put(cards, index, card):
    return (*cards[:index], card, *cards[index + 1 :])


def uncovered(slots, seen):
    return [
        index
        for index, slot in enumerate(slots)
        if seen.tableau[index] and not any(seen.tableau[cover] for cover in slot["covered_by"])
    ]


def is_won(rules, seen):
    if "goal" in rules:
        return seen.goal_left == 0
    slots = list(zip(rules["slots"], seen.tableau, strict=True))
    goals = [card for slot, card in slots if slot.get("goal")]
    return not any(goals or [card for slot, card in slots if not slot.get("plus")])


def after_play(rules, seen, slot):
    card = seen.tableau[slot]
    if card == rules.get("goal", {}).get("rank"):
        seen = seen._replace(goal_left=seen.goal_left - 1)
    return seen._replace(tableau=put(seen.tableau, slot, None), top=card)


def chances(rules, position, unseen):
    """Each move's chance, by its slot, "draw" or "wild". The arguments are plain data."""
    slots = rules["slots"]

    def moves(seen):
        found = {
            slot: after_play(rules, seen, slot)
            for slot in uncovered(slots, seen)
            if fits(rules["level"], seen.tableau[slot], seen.top)
            and not any(seen.tableau[key] for key in slots[slot].get("locked_by", []))
        }
        if seen.stock and seen.top and (rules["draw"] == "any" or not found):
            found["draw"] = seen._replace(top=seen.stock[0], stock=seen.stock[1:])
        if seen.wilds:
            found["wild"] = seen._replace(top=JOKER, wilds=seen.wilds - 1)
        return {move: chance(after) for move, after in found.items()}

    @cache
    def chance(seen):
        tableau, top, stock, unseen, reserve, *_ = seen
        if is_won(rules, seen):
            return Fraction(1)
        picks = [
            (card, seen._replace(unseen=unseen[:i] + unseen[i + 1 :]))
            for i, card in enumerate(unseen)
        ]
        if top == UNSEEN:
            return sum(chance(rest._replace(top=card)) for card, rest in picks) / len(picks)
        for slot in uncovered(slots, seen):
            if added := slots[slot].get("plus"):
                tableau, stock = put(tableau, slot, None), stock + reserve[:added]
                return chance(seen._replace(tableau=tableau, stock=stock, reserve=reserve[added:]))
            if tableau[slot] == UNSEEN:
                shown = (rest._replace(tableau=put(tableau, slot, card)) for card, rest in picks)
                return sum(map(chance, shown)) / len(picks)
        return max(moves(seen).values(), default=Fraction(0))

    piles = position["tableau"], position["stock"], sorted(unseen), position.get("reserve", [])
    tableau, *hidden = (tuple(map(rank, pile)) for pile in piles)
    top = rank(position["waste"][-1]) if position["waste"] else None
    return moves(Seen(tableau, top, *hidden, position.get("wilds", 0), position.get("goal_left")))
