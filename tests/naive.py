"""The slow, obvious twin of the search. It takes plain data, and imports none of golfsolve."""

from functools import cache
from typing import NamedTuple

RANKS = "A23456789TJQK"
JOKER = "JK"


def fits(level, card, top):
    if top is None or JOKER in (card, top):
        return True
    low, high = sorted([RANKS.index(card), RANKS.index(top)])
    if level == "strict" and top == "K":
        return False
    return high - low == 1 or (level == "relaxed" and (low, high) == (0, 12))


def rank(card):
    return card if card == JOKER else card[0]


def opening(rules, cards):
    """Return a deal's first position, in the checker's form."""
    cards, size = cards.split(), len(rules["slots"])
    start = size + (rules["waste"] != "empty")
    end = start + rules["stock"]
    return {
        "tableau": cards[:size],
        "waste": cards[size:start],
        "stock": cards[start:end],
        "streak": 0,
        "wilds": rules.get("wilds", 0),
        "reserve": cards[end:],
        "goal_left": rules.get("goal", {}).get("count"),
    }


class State(NamedTuple):
    left: frozenset
    """The slots that are not empty."""
    top: str | None
    drawn: int
    wilds: int


class Play:
    """These are the rules of play from one position on."""

    def __init__(self, rules, position):
        self.rules, self.slots, self.position = rules, rules["slots"], position
        self.ranks = {slot: rank(card) for slot, card in enumerate(position["tableau"]) if card}
        self.draws = [rank(card) for card in [*position["stock"], *position.get("reserve", [])]]
        self.plus = {s: slot["plus"] for s, slot in enumerate(self.slots) if slot.get("plus")}
        self.goals = {s for s, slot in enumerate(self.slots) if slot.get("goal")}
        top = rank(position["waste"][-1]) if position["waste"] else None
        self.start = State(frozenset(self.ranks), top, 0, position.get("wilds", 0))

    def needed(self, state):
        if "goal" in self.rules:
            played = [self.ranks[s] for s in self.start.left - state.left if s not in self.plus]
            return self.position["goal_left"] - played.count(self.rules["goal"]["rank"])
        return len(state.left & self.goals if self.goals else state.left.difference(self.plus))

    def in_stock(self, state):
        added = sum(n for s, n in self.plus.items() if s in self.start.left and s not in state.left)
        return len(self.position["stock"]) + added - state.drawn

    def score(self, state):
        return self.needed(state) or -self.in_stock(state)

    def moves(self, state):
        """Map each legal move, which is a slot, `draw` or `wild`, to the state after it."""
        if not self.needed(state):
            return {}
        left, top, drawn, wilds = state
        moves = {
            slot: State(self.without(left, slot), self.ranks[slot], drawn, wilds)
            for slot in left
            if left.isdisjoint(self.slots[slot]["covered_by"])
            and left.isdisjoint(self.slots[slot].get("locked_by", []))
            and fits(self.rules["level"], self.ranks[slot], top)
        }
        if self.in_stock(state) and top is not None and (self.rules["draw"] == "any" or not moves):
            moves["draw"] = State(left, self.draws[drawn], drawn + 1, wilds)
        if wilds:
            moves["wild"] = State(left, JOKER, drawn, wilds - 1)
        return moves

    def without(self, left, slot):
        left = left - {slot}
        for plus in self.plus:
            if plus in left and left.isdisjoint(self.slots[plus]["covered_by"]):
                return self.without(left, plus)
        return left


def best_score(rules, cards):
    """Return the lowest score of a deal, by trying everything."""
    return best_score_from(rules, opening(rules, cards))


def best_score_from(rules, position):
    play = Play(rules, position)

    @cache
    def best(state):
        return min([play.score(state), *map(best, play.moves(state).values())])

    return best(play.start)
