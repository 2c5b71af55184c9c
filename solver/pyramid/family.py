"""The Pyramid family as the jobs see it. Kernels are imported on first use, as Numba is slow."""

from collections.abc import Sequence

from golfsolve.solver.model.deals.decks import Decks
from golfsolve.solver.model.deals.values import Position
from golfsolve.solver.model.findings import Finding, Findings, Numbers, PointsLine, Query
from golfsolve.solver.model.grading.chances import Calculation, Effort, Rollouts
from golfsolve.solver.model.grading.grades import Player
from golfsolve.solver.model.grading.series import Results, Series
from golfsolve.solver.model.moves import Move
from golfsolve.solver.model.rules.rule_set import Rules
from golfsolve.solver.pyramid import game, limits, words

GRADER_VERSION = 1
"""This goes up with any change to the planner's moves."""


class PyramidFamily:
    known_keys = game.KNOWN_KEYS
    legal_moves = staticmethod(game.legal_moves)
    after_move = staticmethod(game.after_move)
    score = staticmethod(game.score)
    is_safe = staticmethod(game.is_safe)
    lowest_score = staticmethod(limits.lowest_score)
    why_never_won = staticmethod(limits.why_never_won)
    list_moves = staticmethod(words.list_moves)
    spell_lines = staticmethod(words.spell_lines)
    steps_in_words = staticmethod(words.steps_in_words)

    def search(self, rules: Rules, decks: Decks, query: Query) -> Findings:
        from golfsolve.solver.pyramid.search.engine import engines

        with engines.lend(rules) as engine:
            return engine.solve(decks, query)

    def search_position(self, rules: Rules, position: Position, query: Query) -> Finding:
        from golfsolve.solver.pyramid.search.engine import engines

        with engines.lend(rules) as engine:
            return engine.solve_position(position, query)

    def points_for(self, rules: Rules, position: Position, move: Move) -> int:
        return 0

    def best_points(self, rules: Rules, decks: Decks, max_nodes: int | None) -> list[PointsLine]:
        raise TypeError("the Pyramid family has no points")

    def best_points_from(
        self, rules: Rules, position: Position, max_nodes: int | None
    ) -> PointsLine:
        raise TypeError("the Pyramid family has no points")

    def play(
        self,
        rules: Rules,
        player: Player,
        decks: Decks,
        seeds: Numbers,
        series: Series,
        aims: Numbers | None = None,
    ) -> Results:
        from golfsolve.solver.pyramid.players.games import play_many

        return play_many(rules, player, decks, seeds, series, aims)

    def grader_version(self, rules: Rules) -> int:
        return GRADER_VERSION

    def calculate(self, rules: Rules, view: Position, effort: Effort) -> Calculation | None:
        from golfsolve.solver.pyramid.expert.expectimax import calculate

        return calculate(rules, view, effort)

    def calculate_game(self, rules: Rules, views: Sequence[Position]) -> list[Calculation]:
        return []

    def rollouts(self, rules: Rules, view: Position) -> Rollouts:
        from golfsolve.solver.pyramid.expert.rollouts import PyramidRollouts

        return PyramidRollouts(rules, view)
