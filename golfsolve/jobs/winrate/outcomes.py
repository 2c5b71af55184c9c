"""The work of `winrate` on one batch: each deal is won, lost or left undecided."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from golfsolve.bank.replay import referee_for
from golfsolve.jobs.checked import checked_moves, checking
from golfsolve.jobs.play import Policy, play
from golfsolve.solver.expert.player import play_deal
from golfsolve.solver.families import family_of
from golfsolve.solver.model.deals.decks import Decks, spell
from golfsolve.solver.model.deals.values import Deal
from golfsolve.solver.model.errors import LARGE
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
    """The task returns a byte for each deal's outcome, and with `scores`, each score's count."""

    rules: Rules
    player: Player | Policy
    scores: bool
    max_nodes: int | None
    seeds_by_number: bool = True
    """If not, a deal's seed is its index in the run, as in a checkpoint of release 1.1."""

    def __call__(self, batch: Batch) -> tuple[bytes, Counter[int]]:
        decks = batch.decks(self.rules)
        if self.player is Player.EXPERT:
            played = [self._experts_score(cards) for cards in spell(decks)]
            bounds = played, played
        elif isinstance(self.player, Player):
            found = self._find(self.player, batch, decks)
            bounds = found.lower_bound.tolist(), found.upper_bound.tolist()
        else:
            deals = (Deal(cards, *batch.label(row)) for row, cards in enumerate(spell(decks)))
            played = [play(self.rules, deal, self.player).score for deal in deals]
            bounds = played, played
        scores = map(proven_score, *bounds) if self.scores else ()
        outcomes = bytes(OUTCOMES[verdict] for verdict in map(verdict_of, *bounds))
        return outcomes, Counter(score for score in scores if score is not None)

    def _experts_score(self, cards: str) -> int:
        score, solution = play_deal(self.rules, cards, gives_up=not self.scores)
        with checking(cards):
            referee_for(self.rules).check(cards, solution, score)
        return score

    def _find(self, player: Player, batch: Batch, decks: Decks) -> Findings:
        query = Query(ANY_SCORE if self.scores else 0, not self.scores, self.max_nodes)
        if player is Player.PERFECT:
            found = settle(self.rules, decks, query)
        else:
            seeds = np.array([self._seed(batch, row) for row in range(len(batch))])
            games = family_of(self.rules).play(self.rules, player, decks, seeds, ONE_GAME)
            # A blind player plays one game, so its score is both bounds.
            scores = games.score_sums
            found = Findings(scores, scores, games.lines, games.lengths, np.zeros_like(scores))
        for _ in checked_moves(self.rules, batch, decks, found, query.cutoff):
            pass
        return found

    def _seed(self, batch: Batch, row: int) -> int:
        """A numbered deal's seed depends on its number alone, so a split run's parts add up."""
        number = batch.label(row)[0] if self.seeds_by_number else None
        return batch.first_index + row if number is None else (number - 1) % LARGE
