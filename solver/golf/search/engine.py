"""The front of the compiled search: it offers each deal to the methods that apply to its rules."""

from functools import partial

import numpy as np

from golfsolve.solver.compiled import interrupt, loading
from golfsolve.solver.compiled.engines import Engines
from golfsolve.solver.compiled.question import Question, answered, question_for
from golfsolve.solver.golf.limits import lowest_score
from golfsolve.solver.golf.remainder import remainder_of
from golfsolve.solver.golf.search.flood import FloodMethod
from golfsolve.solver.golf.search.method import Method
from golfsolve.solver.golf.search.prunes import ALL_PRUNES, Prune, Tuning
from golfsolve.solver.golf.search.restarts import BriefSearch, FullSearch
from golfsolve.solver.golf.search.ring_walk import RingWalk
from golfsolve.solver.golf.search.seen import new_table
from golfsolve.solver.golf.search.sweep_lines import SweepMethod
from golfsolve.solver.model.deals import Position
from golfsolve.solver.model.decks import Decks
from golfsolve.solver.model.errors import GolfsolveError
from golfsolve.solver.model.findings import ANY_SCORE, NO_LINE, Finding, Findings, Goal, no_findings
from golfsolve.solver.model.rules import Rules, short_name

METHODS: tuple[type[Method], ...] = (RingWalk, BriefSearch, SweepMethod, FloodMethod, FullSearch)
"""In the order in which they get their turn."""


class Engine:
    """Solves deals of one rule set, for one thread at a time.

    What it finds for a deal never depends on the deals before it or beside it.
    """

    def __init__(self, rules: Rules, tuning: Tuning | None = None) -> None:
        tuning = tuning or Tuning()
        table = new_table(tuning.table_bits)
        self.rules = rules
        self.methods = [
            method(rules, tuning, table) for method in METHODS if method.applies_to(rules, tuning)
        ]
        if not self.methods:
            raise GolfsolveError(f"no method of search knows all the rules of {short_name(rules)}")
        self._lowest_score = lowest_score(rules)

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
        found = no_findings(len(decks), self._lowest_score, decks.shape[1])
        question = question_for(Goal(ceiling, verdict_only, max_nodes))
        for turn, method in enumerate(self.methods, 1):
            # A method that is not needed is not compiled.
            if answered(question, found.floor, found.reached).all():
                break
            with loading.meanwhile(partial(self._compile_from, turn, decks[:0], question)):
                method.narrow(decks, question, found)
        interrupt.raise_if_stopped()
        return found

    def _compile_from(self, turn: int, no_decks: Decks, question: Question) -> None:
        """So on a first run, each job compiles another method."""
        for method in self.methods[turn:]:
            method.narrow(no_decks, question, no_findings(0, 0, no_decks.shape[1]))


engines = Engines(Engine)


def solve_decks(rules: Rules, decks: Decks, goal: Goal) -> Findings:
    """`Engine.solve` for any thread."""
    with engines.lend(rules) as engine:
        return engine.solve(decks, **vars(goal))


def solve_position(rules: Rules, position: Position, goal: Goal) -> Finding:
    """The tableau must have a card left."""
    rest = remainder_of(rules, position)
    # The sweep's route would serve this one layout only.
    engine = Engine(rest.rules, Tuning(ALL_PRUNES & ~Prune.SWEEP))
    found = engine.solve(rest.decks, **vars(goal))
    floor, reached = int(found.floor[0]), int(found.reached[0])
    line = found.lines[0, : found.lengths[0]].tolist()
    return Finding(floor, reached, None if reached == NO_LINE else rest.spell(line))
