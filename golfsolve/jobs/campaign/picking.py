"""This module picks a level's deals, once its stock is chosen.

A deal that is picked for its luck in a few games does worse in later ones: the winner's curse. So
each deal is first screened, then kept for good, and only then measured, in new games. What those
games show steers the screen for the deals that follow, so that errors cancel and do not add up.
No deal's own measurement has a say in whether it is kept, so the figures of one pick are unbiased.
"""

import math
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from golfsolve.jobs.campaign.levels import TOLERANCE, Fit, FittedDeal, identities
from golfsolve.jobs.campaign.lines import Line, player_line, searched_line, star_scores
from golfsolve.jobs.campaign.trials import Candidate, Trials, count_near_misses, count_wins
from golfsolve.solver.model.grading.grades import GAMES

GAMES_PER_LEVEL = 5000
"""A level's win rate then has a standard error of at most 0.7 points."""
FIRST_ROUND, SCREEN_SHARE = 8, 0.64
"""The screen's rounds grow from this many games to this share of the measurement's."""
BATCH = 32
TRIES_PER_DEAL, FEWEST_TRIES = 60, 1000
SEARCHES_PER_DEAL, FEWEST_SEARCHES = 4, 100
"""These bound the searches of deals that the player never won."""
WINDOW = 0.08
"""A deal passes the screen if it wins within this of the share of games that is aimed at."""
MOST_STEERING = 0.1
"""The aim stays this near the target, so that the last deals are not far from the rest."""
NEAR_MISS_MARGIN = 0.03
"""The share of near misses is a floor, so the steering aims this far above it."""


class Aim(NamedTuple):
    """The remaining deals must have these figures, to make up for those that are kept."""

    win_chance: float
    near_miss: float


class Picker:
    def __init__(self, trials: Trials) -> None:
        self._trials, self._request = trials, trials.request
        self._kept: list[FittedDeal] = []
        self._wins = self._near_misses = 0
        self._searches_left = max(FEWEST_SEARCHES, SEARCHES_PER_DEAL * self._request.deals)
        self._seen = set(trials.request.taken)
        self._games = max(GAMES, math.ceil(GAMES_PER_LEVEL / self._request.deals))
        # With few deals, the last one alone could take the level off its target.
        self._window = min(WINDOW, self._request.deals * TOLERANCE / 2)

    def pick(self) -> Fit:
        passed_over: list[Candidate] = []
        for batch in self._batches():
            self._screen(batch)
            for candidate in batch:
                if self._remaining and self._passes(candidate):
                    self._keep(candidate, None)
                else:
                    passed_over.append(candidate)
        self._make_do(passed_over)
        return Fit(self._trials.rules.stock, self._kept)

    @property
    def _remaining(self) -> int:
        return self._request.deals - len(self._kept)

    def _batches(self) -> Iterator[list[Candidate]]:
        """Yield deals that are new to the level, until it is full or has had all its tries."""
        tries = max(FEWEST_TRIES, TRIES_PER_DEAL * self._request.deals)
        for start in range(0, tries, BATCH):
            if not self._remaining:
                return
            yield list(filter(self._is_new, self._trials.candidates(range(start, start + BATCH))))

    def _is_new(self, candidate: Candidate) -> bool:
        names = identities(self._trials.rules, candidate.cards)
        is_new = self._seen.isdisjoint(names)
        self._seen |= names
        return is_new

    def _aim(self, most_steering: float = MOST_STEERING) -> Aim:
        request, to_play = self._request, self._remaining * self._games
        played = len(self._kept) * self._games
        wins_owed = request.target * played - self._wins
        steering = min(max(wins_owed / to_play, -most_steering), most_steering)
        if not request.near_miss:
            return Aim(request.target + steering, 0)
        share = request.near_miss + NEAR_MISS_MARGIN
        owed = share * (played - self._wins) - self._near_misses
        losses_to_come = max(to_play * (1 - request.target), 1)
        share += min(owed / losses_to_come, 2 * most_steering)
        return Aim(request.target + steering, min(share, 1))

    @property
    def _screen_games(self) -> int:
        return round(SCREEN_SHARE * self._games)

    def _screen(self, batch: list[Candidate]) -> None:
        """Play rounds of growing length, and drop a deal once it is a standard error outside."""
        aim, played = self._aim(), 0
        chance = min(max(aim.win_chance, WINDOW), 1 - WINDOW)
        while batch and played < self._screen_games:
            games = min(max(3 * played, FIRST_ROUND), self._screen_games)
            self._trials.play(batch, games - played)
            played, error = games, math.sqrt(chance * (1 - chance) / games)
            batch = [each for each in batch if self._distance(each, aim) <= self._window + error]

    def _passes(self, candidate: Candidate) -> bool:
        aim = self._aim()
        return (
            candidate.games == self._screen_games
            and candidate.wins > 0  # A deal that the player has won needs no proof.
            and self._distance(candidate, aim) <= self._window
            and not _near_miss_shortfall(candidate, aim)
        )

    def _distance(self, candidate: Candidate, aim: Aim) -> float:
        # However far the steering goes, a deal that is always won can still pass.
        return abs(candidate.wins / candidate.games - min(aim.win_chance, 1 + 0.9 * self._window))

    def _make_do(self, candidates: list[Candidate]) -> None:
        """Fill the level with the nearest of the deals that did not pass."""
        while self._remaining and candidates:
            candidates.sort(key=partial(_misfit, aim=self._aim(most_steering=1)), reverse=True)
            # The aim moves with each deal, but sorting for each would take quadratic time.
            remaining_at_next_sort = self._remaining * 7 // 8
            while candidates and self._remaining > remaining_at_next_sort:
                self._keep_if_winnable(candidates.pop())

    def _keep_if_winnable(self, candidate: Candidate) -> None:
        if candidate.wins:
            self._keep(candidate, None)
        elif self._searches_left:
            self._searches_left -= 1
            if line := searched_line(self._trials, candidate.cards, 0, any_will_do=True):
                self._keep(candidate, line)

    def _keep(self, candidate: Candidate, line: Line | None) -> None:
        """Measure a deal that the player has won, or that `line` wins, and add it to the level."""
        trials = self._trials
        trials.play([candidate], self._games)
        if line is None or min(candidate.scores) < line.score:
            line = player_line(trials, candidate)
        line = searched_line(trials, candidate.cards, line.score - 1, any_will_do=False) or line
        measured = candidate.scores[-self._games :]
        self._kept.append(
            FittedDeal(
                cards=candidate.cards,
                games=len(measured),
                wins=count_wins(measured),
                near_misses=count_near_misses(measured),
                stars=star_scores(line.score, candidate.scores),
                score=line.score,
                moves=line.moves,
            )
        )
        self._wins += self._kept[-1].wins
        self._near_misses += self._kept[-1].near_misses


def _near_miss_shortfall(candidate: Candidate, aim: Aim) -> float:
    losses = candidate.games - candidate.wins
    return max(aim.near_miss - count_near_misses(candidate.scores) / losses, 0) if losses else 0


def _misfit(candidate: Candidate, aim: Aim) -> float:
    """The win chance comes first. A deal with few games is less sure, so it counts as further."""
    distance = abs(candidate.wins / candidate.games - aim.win_chance)
    return distance + _near_miss_shortfall(candidate, aim) / 4 + 0.5 / math.sqrt(candidate.games)
