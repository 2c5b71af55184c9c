"""What a worker does with a batch. No line leaves here before the checker has replayed it.

The kernels are imported on first use, so a process that only hands out work never loads Numba.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from golfsolve.bank import checker
from golfsolve.bank.bank_file import BankDeal, json_line
from golfsolve.jobs.results import Result
from golfsolve.solver.families import family_of
from golfsolve.solver.grader import grade, grade_if
from golfsolve.solver.model.deals import Position
from golfsolve.solver.model.decks import Decks, spell
from golfsolve.solver.model.errors import CheckError
from golfsolve.solver.model.findings import ANY_SCORE, Goal, Verdict, proven_score, verdict_of
from golfsolve.solver.model.games import ONE_GAME
from golfsolve.solver.model.grades import Difficulty, Grade, Player
from golfsolve.solver.model.rules import Rules
from golfsolve.work.batches import Batch
from golfsolve.work.checkpoints import LOST, UNDECIDED, WON

Numbers = NDArray[np.int64]


class Games(NamedTuple):
    """A line for each deck, which nobody has checked yet."""

    decks: Decks
    lines: Decks
    lengths: Numbers
    scores: Numbers


@lru_cache(maxsize=4)
def referee_for(rules: Rules) -> checker.Referee:
    return checker.Referee(rules.to_json())


def _checked(
    rules: Rules, batch: Batch, offsets: Sequence[int], games: Games, ceiling: int
) -> dict[int, tuple[str, int, str]]:
    """By offset in the batch: the cards, score and solution of the games that reach `ceiling`."""
    referee = referee_for(rules)
    rows = np.flatnonzero(games.scores <= min(ceiling, ANY_SCORE))
    deals, scores = spell(games.decks[rows]), games.scores[rows].tolist()
    solutions = family_of(rules).spell_lines(
        rules, games.decks[rows], games.lines[rows], games.lengths[rows]
    )
    checked = {}
    for row, cards, score, solution in zip(rows.tolist(), deals, scores, solutions, strict=True):
        try:
            referee.check(cards, solution, score)
        except checker.RejectedError as error:
            number = batch.label(offsets[row])[0]
            raise CheckError(
                f"the checker rejected the solution of deal {cards if number is None else number}: "
                f"{error}. This is a bug in golfsolve: please report it"
            ) from None
        checked[offsets[row]] = cards, score, solution
    return checked


def _search(
    rules: Rules, decks: Decks, ceiling: int, verdict_only: bool, max_nodes: int | None
) -> tuple[Games, Numbers]:
    """The best line found for each deck, and the score below which there is none."""
    found = family_of(rules).search(rules, decks, Goal(ceiling, verdict_only, max_nodes))
    return Games(decks, found.lines, found.lengths, found.reached), found.floor


def _grades(rules: Rules, decks: Decks, tier: Difficulty | None = None) -> Sequence[Grade | None]:
    return grade(rules, decks) if tier is None else grade_if(rules, decks, tier)


@dataclass(frozen=True)
class KeepDeals:
    """The bank lines of the deals that pass the filters, each with its offset in the batch."""

    rules: Rules
    max_left: int
    grade: bool
    difficulty: Difficulty | None

    def __call__(self, batch: Batch) -> list[tuple[int, bytes]]:
        decks = batch.decks(self.rules)
        offsets = range(len(batch))
        # The search goes first: it costs less than grading, and spares the lost deals that.
        games, _ = _search(self.rules, decks, self.max_left, False, None)
        kept = _checked(self.rules, batch, offsets, games, self.max_left)
        grades: Sequence[Grade | None] = [None] * len(kept)
        if self.grade:
            grades = _grades(self.rules, decks[list(kept)], self.difficulty)
        lines = []
        for (offset, (cards, score, solution)), graded in zip(kept.items(), grades, strict=True):
            if graded or not self.grade:
                number, name = batch.label(offset)
                deal = BankDeal(number, cards, score, solution, name, graded)
                lines.append((offset, json_line(deal.to_json())))
        return lines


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
        ceiling = ANY_SCORE if self.scores else 0
        if self.player is Player.PERFECT:
            games, floor = _search(self.rules, decks, ceiling, not self.scores, self.max_nodes)
        else:
            seeds = np.arange(len(batch)) + batch.first_index
            played = family_of(self.rules).play(self.rules, self.player, decks, seeds, ONE_GAME)
            floor = played.score_sums
            games = Games(decks, played.lines, played.lengths, floor)
        _checked(self.rules, batch, range(len(batch)), games, ceiling)
        verdicts = map(verdict_of, floor.tolist(), games.scores.tolist())
        proven = games.scores[games.scores == floor].tolist() if self.scores else []
        return bytes(OUTCOMES[verdict] for verdict in verdicts), Counter(proven)


@dataclass(frozen=True)
class SolveDeals:
    rules: Rules
    verdict_only: bool
    max_nodes: int | None
    grade: bool

    def __call__(self, batch: Batch) -> list[Result]:
        decks = batch.decks(self.rules)
        ceiling = 0 if self.verdict_only else ANY_SCORE
        games, floor = _search(self.rules, decks, ceiling, self.verdict_only, self.max_nodes)
        lines = _checked(self.rules, batch, range(len(batch)), games, ceiling)
        grades = _grades(self.rules, decks) if self.grade else [None] * len(batch)
        results = []
        for offset, cards in enumerate(spell(decks)):
            reached, lowest = int(games.scores[offset]), int(floor[offset])
            best = None if self.verdict_only else proven_score(lowest, reached)
            verdict = verdict_of(lowest, reached)
            solution = lines[offset][2] if offset in lines else None
            number, name = batch.label(offset)
            results.append(
                Result(number, name, cards, verdict, best, solution, self.rules, grades[offset])
            )
        return results

    def positions(self, positions: list[Position]) -> list[Result]:
        return [self._position(position) for position in positions]

    def _position(self, position: Position) -> Result:
        goal = Goal(0 if self.verdict_only else ANY_SCORE, self.verdict_only, self.max_nodes)
        floor, reached, solution = family_of(self.rules).search_position(self.rules, position, goal)
        best = None if self.verdict_only else proven_score(floor, reached)
        in_play = [*position.tableau, position.waste, *position.stock]
        cards = " ".join(card or "--" for card in in_play)
        verdict = verdict_of(floor, reached)
        return Result(None, position.id, cards, verdict, best, solution, self.rules, None, position)
