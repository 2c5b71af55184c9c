"""These values say what is asked of a level, and what was found for it."""

import hashlib
import json
from dataclasses import dataclass
from typing import Any

from golfsolve.solver.model.grading.grades import Player
from golfsolve.solver.model.rules.rule_set import Rules, cards_in_play, reserve_size

TOLERANCE = 0.03
"""A level reaches its target if its win rate is this near."""


@dataclass(frozen=True)
class Request:
    """A level's deals depend on this and on nothing else, such as its place in the campaign."""

    rules: Rules
    """These have no name or labels, so that a change to those keeps the deals."""
    stocks: tuple[int, ...]
    target: float
    near_miss: float | None
    player: Player
    deals: int
    max_nodes: int
    twins_before: int = 0
    """This counts the earlier levels that ask for the very same, so that each gets other deals."""
    taken: frozenset[str] = frozenset()
    """These are the `identities` of deals that the level must leave to others."""

    def digest(self) -> str:
        plain = vars(self) | {"rules": self.rules.to_json(), "taken": sorted(self.taken)}
        return hashlib.sha256(json.dumps(plain, sort_keys=True).encode()).hexdigest()


@dataclass(frozen=True)
class FittedDeal:
    """The three counts come from games that were played after the deal was chosen."""

    cards: str
    games: int
    wins: int
    near_misses: int
    stars: list[int]
    score: int
    moves: list[int | str]

    def to_json(self) -> dict[str, Any]:
        return {
            "cards": self.cards,
            "win_chance": _share(self.wins, self.games),
            "near_miss": _share(self.near_misses, self.games - self.wins),
            "stars": self.stars,
            "score": self.score,
            "moves": self.moves,
        }


@dataclass(frozen=True)
class Fit:
    """This is a level's stock and deals. It has fewer deals than were asked for if none is left."""

    stock: int
    deals: list[FittedDeal]

    @property
    def win_rate(self) -> float | None:
        return _share(sum(deal.wins for deal in self.deals), sum(deal.games for deal in self.deals))

    @property
    def near_miss(self) -> float | None:
        losses = sum(deal.games - deal.wins for deal in self.deals)
        return _share(sum(deal.near_misses for deal in self.deals), losses)

    def win_rate_error(self, request: Request) -> float:
        """Return the win rate less the target, or 0 if that is within the tolerance."""
        error = 0 if self.win_rate is None else round(self.win_rate - request.target, 6)
        return error if abs(error) > TOLERANCE else 0

    def near_miss_shortfall(self, request: Request) -> float:
        if request.near_miss is None or self.near_miss is None:
            return 0
        return max(request.near_miss - self.near_miss, 0)


def identities(rules: Rules, cards: str) -> set[str]:
    """Two deals are the same if their decks are, or if they differ only in cards out of play."""
    return {cards, " ".join(cards.split()[: cards_in_play(rules) + reserve_size(rules)])}


def _share(part: int, whole: int) -> float | None:
    return round(part / whole, 4) if whole else None
