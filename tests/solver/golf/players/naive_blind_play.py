"""The slow, obvious twin of the exact chances. It imports nothing from golfsolve."""

from fractions import Fraction
from functools import cache

from naive import fits

UNSEEN = "??"


def rank(card):
    return card if card in (None, UNSEEN, "JK") else card[0]


def chances(rules, tableau, top, stock, unseen):
    """Each move's chance, by its slot or "draw". `rules` is plain data."""

    def uncovered(tableau):
        return [
            index
            for index, slot in enumerate(rules["slots"])
            if tableau[index] and not any(tableau[cover] for cover in slot["covered_by"])
        ]

    def put(cards, index, card):
        return (*cards[:index], card, *cards[index + 1 :])

    def moves(tableau, top, stock, unseen):
        found = {
            slot: chance(put(tableau, slot, None), tableau[slot], stock, unseen)
            for slot in uncovered(tableau)
            if fits(rules["level"], tableau[slot], top)
        }
        if stock and top and (rules["draw"] == "any" or not found):
            found["draw"] = chance(tableau, stock[0], stock[1:], unseen)
        return found

    @cache
    def chance(tableau, top, stock, unseen):
        if not any(tableau):
            return Fraction(1)
        picks = [(card, unseen[:i] + unseen[i + 1 :]) for i, card in enumerate(unseen)]
        if top == UNSEEN:
            return sum(chance(tableau, card, stock, rest) for card, rest in picks) / len(picks)
        for slot in uncovered(tableau):
            if tableau[slot] == UNSEEN:
                total = sum(
                    chance(put(tableau, slot, card), top, stock, rest) for card, rest in picks
                )
                return total / len(picks)
        return max(moves(tableau, top, stock, unseen).values(), default=Fraction(0))

    piles = (tuple(map(rank, pile)) for pile in (tableau, stock, sorted(unseen)))
    tableau, stock, unseen = piles
    return moves(tableau, rank(top), stock, unseen)
