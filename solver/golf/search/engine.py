"""The front of the compiled search: it picks the methods for a rule set and holds their memory."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from golfsolve.solver.compiled import interrupt
from golfsolve.solver.compiled.question import Question, answered, question_for
from golfsolve.solver.golf.limits import lowest_score
from golfsolve.solver.golf.moves import board_of
from golfsolve.solver.golf.remainder import remainder_of
from golfsolve.solver.golf.search.depth_first import make_search, search_decks
from golfsolve.solver.golf.search.lattice import Tableaux, list_tableaux
from golfsolve.solver.golf.search.prunes import ALL_PRUNES, Prune
from golfsolve.solver.golf.search.ring_walk import Walk, make_walk, walk_decks
from golfsolve.solver.golf.search.sweep import make_sweep
from golfsolve.solver.golf.search.sweep_lines import Tracer, make_tracer, sweep_decks
from golfsolve.solver.model.deals import Position
from golfsolve.solver.model.decks import Decks
from golfsolve.solver.model.findings import ANY_SCORE, NO_LINE, Finding, Findings, Goal, no_findings
from golfsolve.solver.model.options import EMPTY, Draw, Level
from golfsolve.solver.model.rules import Rules

TABLEAUX_PER_RESTART = 25_000
"""The more that the sweep would cost, the more restarts are worth trying first."""


@dataclass(frozen=True)
class Tuning:
    """Settings that change the time and never a score."""

    prunes: Prune = ALL_PRUNES
    table_bits: int = 22
    """The table has 2**table_bits entries of 8 bytes."""
    nodes_per_card: int = 2
    """The length of a brief search, which spares the sweep the easy deals."""


class Engine:
    """Solves deals of one rule set, for one thread at a time.

    What it finds for a deal never depends on the deals before it or beside it.
    """

    def __init__(self, rules: Rules, tuning: Tuning | None = None) -> None:
        self.rules = rules
        self._tuning = tuning or Tuning()
        self._board = board_of(rules)
        self._table = np.zeros(1 << self._tuning.table_bits, np.int64)
        self._search = make_search(self._board, rules.level, self._tuning.prunes, self._table)

    def solve(
        self,
        decks: Decks,
        ceiling: int = ANY_SCORE,
        *,
        verdict_only: bool = False,
        max_nodes: int | None = None,
    ) -> Findings:
        """Find each deal's best score and a line for it, or prove that it is above `ceiling`."""
        decks = np.require(decks, np.uint8, ["C", "W"])
        found = no_findings(len(decks), lowest_score(self.rules), decks.shape[1])
        question = question_for(Goal(ceiling, verdict_only, max_nodes))
        if self._walk is not None:
            walk_decks(self._walk, decks, question, found)
            if question.ceiling > 0:
                search_decks(self._search, decks, question, found)
        elif max_nodes is None and self._tableaux is not None:
            self._search_briefly(decks, question, found, len(self._tableaux.gone))
            if not answered(question, found).all():
                sweep_decks(self._tracer, decks, question, found)
        else:
            search_decks(self._search, decks, question, found)
        interrupt.raise_if_stopped()
        return found

    def _search_briefly(
        self, decks: Decks, question: Question, found: Findings, tableaux: int
    ) -> None:
        tries = 1
        # With wrap most deals are won, and a fresh start finds a win sooner than digging deeper.
        hunts_wins = question.verdict_only and self.rules.level is Level.RELAXED
        if hunts_wins and Prune.RESTARTS in self._tuning.prunes:
            tries += tableaux // TABLEAUX_PER_RESTART
        for variation in range(tries):
            limit = (variation + 1) * self._tuning.nodes_per_card * self._board.size
            brief = question._replace(max_nodes=limit, variation=variation)
            search_decks(self._search, decks, brief, found)

    @cached_property
    def _walk(self) -> Walk | None:
        prunes = self._tuning.prunes
        if Prune.RING_WALK in prunes and self.rules.level is Level.RELAXED and not self.rules.stock:
            return make_walk(self._board, prunes, self._table)
        return None

    @cached_property
    def _tableaux(self) -> Tableaux | None:
        rules = self.rules
        # The stuck rule leaves so few choices that the depth-first search is always quicker.
        suits = rules.stock and rules.draw is Draw.ANY and rules.waste != EMPTY
        return list_tableaux(rules.slots) if suits and Prune.SWEEP in self._tuning.prunes else None

    @cached_property
    def _tracer(self) -> Tracer:
        assert self._tableaux is not None
        return make_tracer(make_sweep(self._board, self._tableaux), self._table)


_idle: list[Engine] = []


def solve_decks(rules: Rules, decks: Decks, goal: Goal) -> Findings:
    """`Engine.solve` for any thread. Engines are costly to make, so the last ones are kept."""
    try:
        engine = _idle.pop()
    except IndexError:
        engine = Engine(rules)
    if engine.rules != rules:
        engine = Engine(rules)
    found = engine.solve(decks, **vars(goal))
    _idle.append(engine)
    return found


def solve_position(rules: Rules, position: Position, goal: Goal) -> Finding:
    """The tableau must have a card left."""
    rest = remainder_of(rules, position)
    # The sweep's route would serve this one layout only.
    engine = Engine(rest.rules, Tuning(ALL_PRUNES & ~Prune.SWEEP))
    found = engine.solve(rest.decks, **vars(goal))
    floor, reached = int(found.floor[0]), int(found.reached[0])
    line = found.lines[0, : found.lengths[0]].tolist()
    return Finding(floor, reached, None if reached == NO_LINE else rest.spell(line))
