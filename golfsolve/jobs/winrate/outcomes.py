"""What a worker does for `winrate`: it wins, loses or leaves open each deal of a batch."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from golfsolve.jobs.checked import checked_lines
from golfsolve.solver.families import family_of
from golfsolve.solver.model.deals.decks import Decks
from golfsolve.solver.model.findings import (
    ANY_SCORE,
    Findings,
    Query,
    Verdict,
    proven_score,
    verdict_of,
)
from golfsolve.solver.model.grading.grades import Player
from golfsolve.solver.model.grading.series import ONE_GAME
from golfsolve.solver.model.rules.rule_set import Rules
from golfsolve.solver.settling import settle
from golfsolve.work.batches import Batch
from golfsolve.work.saved.checkpoints import LOST, UNDECIDED, WON

OUTCOMES = {Verdict.WINNABLE: WON, Verdict.UNWINNABLE: LOST, Verdict.UNKNOWN: UNDECIDED}


@dataclass(frozen=True)
class CountWins:
    """A byte for each deal's outcome, and how often each score came up if `scores` is set."""

    rules: Rules
    player: Player
    scores: bool
    max_nodes: int | None

    def __call__(self, batch: Batch) -> tuple[bytes, Counter[int]]:
        decks = batch.decks(self.rules)
        query = Query(ANY_SCORE if self.scores else 0, not self.scores, self.max_nodes)
        if self.player is Player.PERFECT:
            found = settle(self.rules, decks, query)
        else:
            found = self._play(decks, batch.first_index)
        checked_lines(self.rules, batch, decks, found, query.cutoff)
        bounds = found.lower_bound.tolist(), found.upper_bound.tolist()
        scores = map(proven_score, *bounds) if self.scores else ()
        outcomes = bytes(OUTCOMES[verdict] for verdict in map(verdict_of, *bounds))
        return outcomes, Counter(score for score in scores if score is not None)

    def _play(self, decks: Decks, first_seed: int) -> Findings:
        """A player's one game is all that there is to find, so its score is both bounds."""
        seeds = np.arange(len(decks)) + first_seed
        games = family_of(self.rules).play(self.rules, self.player, decks, seeds, ONE_GAME)
        scores = games.score_sums
        return Findings(scores, scores, games.lines, games.lengths, np.zeros_like(scores))
