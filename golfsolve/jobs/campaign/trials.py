"""A level's candidate deals come from here, and the blind player's games of them are counted."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from golfsolve.jobs.campaign.levels import Request
from golfsolve.solver.families import family_of
from golfsolve.solver.model.deals.decks import spell, to_decks
from golfsolve.solver.model.deals.numbering import LAST_NUMBER, Shuffle
from golfsolve.solver.model.deals.shuffles import numbered_decks
from golfsolve.solver.model.grading.grades import NEAR_MISS
from golfsolve.solver.model.grading.series import Results, Series

SEEDS_PER_DEAL = 10_000
"""No deal is played this often, so no two games of a level share a seed."""


@dataclass
class Candidate:
    cards: str
    first_seed: int
    scores: list[int] = field(default_factory=list)
    """Each game so far has its score here. Their seeds count up from `first_seed`."""

    @property
    def games(self) -> int:
        return len(self.scores)

    @property
    def wins(self) -> int:
        return count_wins(self.scores)


def count_wins(scores: Sequence[int]) -> int:
    return sum(score <= 0 for score in scores)


def count_near_misses(scores: Sequence[int]) -> int:
    return sum(0 < score <= NEAR_MISS for score in scores)


class Trials:
    """This deals and plays the candidates of one level, with one size of stock."""

    def __init__(self, request: Request, stock: int) -> None:
        self.request, self.rules = request, replace(request.rules, stock=stock)
        self._first_number = int(request.digest(), 16)

    def candidates(self, indices: range) -> list[Candidate]:
        """Return deals of the level's own stretch of deal numbers."""
        numbers = [(self._first_number + index) % (LAST_NUMBER + 1) for index in indices]
        decks = spell(numbered_decks(self.rules, Shuffle.MULBERRY32, numbers))
        seeds = ((index + 1) * SEEDS_PER_DEAL for index in indices)
        return list(map(Candidate, decks, seeds))

    def play(self, candidates: Sequence[Candidate], games: int) -> None:
        """Play this many further games of each candidate."""
        if candidates:
            seeds = [each.first_seed + each.games for each in candidates]
            scores = self._series(candidates, seeds, games).scores.tolist()
            for candidate, further in zip(candidates, scores, strict=True):
                candidate.scores += further

    def best_game(self, candidate: Candidate) -> Results:
        """Play the candidate's best game again, since only its score was kept."""
        seed = candidate.first_seed + candidate.scores.index(min(candidate.scores))
        return self._series([candidate], [seed], 1)

    def _series(self, candidates: Sequence[Candidate], seeds: list[int], games: int) -> Results:
        decks, series = to_decks([each.cards for each in candidates]), Series(games, 0, games)
        family = family_of(self.rules)
        return family.play(self.rules, self.request.player, decks, np.array(seeds), series)
