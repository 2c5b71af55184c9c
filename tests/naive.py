"""The slow, obvious twin of the search. It imports nothing from golfsolve."""

from functools import cache

RANKS = "A23456789TJQK"
JOKER = "JK"


def fits(level, card, top):
    if top is None or JOKER in (card, top):
        return True
    low, high = sorted([RANKS.index(card), RANKS.index(top)])
    if level == "strict" and top == "K":
        return False
    return high - low == 1 or (level == "relaxed" and (low, high) == (0, 12))


def best_score(rules, cards):
    """The lowest score of a deal, by trying everything. `rules` is plain data."""
    ranks = [card if card == JOKER else card[0] for card in cards.split()]
    slots = rules["slots"]
    first_top = None if rules["waste"] == "empty" else ranks[len(slots)]
    stock = ranks[len(slots) + (first_top is not None) :][: rules["stock"]]

    @cache
    def score(left, top, drawn):
        if not left:
            return drawn - len(stock)
        plays = [
            slot
            for slot in left
            if left.isdisjoint(slots[slot]["covered_by"]) and fits(rules["level"], ranks[slot], top)
        ]
        scores = [len(left), *(score(left - {slot}, ranks[slot], drawn) for slot in plays)]
        if drawn < len(stock) and top is not None and (rules["draw"] == "any" or not plays):
            scores.append(score(left, stock[drawn], drawn + 1))
        return min(scores)

    return score(frozenset(range(len(slots))), first_top, 0)
