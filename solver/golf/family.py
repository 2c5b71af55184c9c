"""The Golf family as the jobs see it. Kernels are imported on first use, as Numba loads slowly."""

from collections.abc import Sequence

from golfsolve.solver.golf import game, limits, words
from golfsolve.solver.golf.players.version import grader_version
from golfsolve.solver.model.deals.decks import Decks
from golfsolve.solver.model.deals.values import Position
from golfsolve.solver.model.findings import Finding, Findings, Numbers, PointsLine, Query
from golfsolve.solver.model.grading.chances import Calculation, Effort, Rollouts
from golfsolve.solver.model.grading.grades import Player
from golfsolve.solver.model.grading.series import Results, Series
from golfsolve.solver.model.moves import Move
from golfsolve.solver.model.rules.rule_set import Rules


class GolfFamily:
    known_keys = game.KNOWN_KEYS
    legal_moves = staticmethod(game.legal_moves)
    after_move = staticmethod(game.after_move)
    score = staticmethod(game.score)
    points_for = staticmethod(game.points_for)
    lowest_score = staticmethod(limits.lowest_score)
    why_never_won = staticmethod(limits.why_never_won)
    grader_version = staticmethod(grader_version)
    list_moves = staticmethod(words.list_moves)
    spell_lines = staticmethod(words.spell_lines)
    steps_in_words = staticmethod(words.steps_in_words)

    def search(self, rules: Rules, decks: Decks, query: Query) -> Findings:
        from golfsolve.solver.golf.search.engine import solve_decks

        return solve_decks(rules, decks, query)

    def search_position(self, rules: Rules, position: Position, query: Query) -> Finding:
        if (score := game.score(rules, position)) <= 0 or not any(position.tableau):
            return Finding(score, score, "")
        from golfsolve.solver.golf.search.engine import solve_position

        return solve_position(rules, position, query)

    def best_points(self, rules: Rules, decks: Decks, max_nodes: int | None) -> list[PointsLine]:
        from golfsolve.solver.golf.points.best import best_points

        return best_points(rules, decks, max_nodes)

    def best_points_from(
        self, rules: Rules, position: Position, max_nodes: int | None
    ) -> PointsLine:
        if game.score(rules, position) <= 0:
            return PointsLine(0, "")
        from golfsolve.solver.golf.points.best import best_points_from

        return best_points_from(rules, position, max_nodes)

    def play(
        self,
        rules: Rules,
        player: Player,
        decks: Decks,
        seeds: Numbers,
        series: Series,
        aims: Numbers | None = None,
    ) -> Results:
        from golfsolve.solver.golf.players.games import play_many

        return play_many(rules, player, decks, seeds, series, aims)

    def is_safe(self, move: Move) -> bool:
        return False

    def calculate(self, rules: Rules, view: Position, effort: Effort) -> Calculation | None:
        from golfsolve.solver.golf.expert.calculation import calculate

        return calculate(rules, view, effort)

    def calculate_game(self, rules: Rules, views: Sequence[Position]) -> list[Calculation]:
        from golfsolve.solver.golf.expert.calculation import calculate_game

        return calculate_game(rules, views)

    def rollouts(self, rules: Rules, view: Position) -> Rollouts:
        from golfsolve.solver.golf.expert.rollouts import GolfRollouts

        return GolfRollouts(rules, view)
