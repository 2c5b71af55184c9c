"""A family is a group of games with one kind of move. The jobs know it only by this interface."""

from collections.abc import Iterator, Sequence
from typing import Protocol

from golfsolve.solver.model.deals.decks import Decks
from golfsolve.solver.model.deals.values import Position
from golfsolve.solver.model.findings import Finding, Findings, Lines, Numbers, PointsLine, Query
from golfsolve.solver.model.grading.chances import Calculation, Effort, Rollouts
from golfsolve.solver.model.grading.grades import Player
from golfsolve.solver.model.grading.series import Results, Series
from golfsolve.solver.model.moves import Move
from golfsolve.solver.model.rules.rule_set import Rules


class Family(Protocol):
    """Any thread may call a family. Numba is imported only by the methods that search or play.

    What it finds for a deal never depends on the deals before it or beside it.
    """

    @property
    def known_keys(self) -> tuple[str, ...]:
        """The next four methods follow these optional rule keys, and no others."""

    def legal_moves(self, rules: Rules, position: Position) -> list[Move]:
        """List the moves that need no unseen card. A game that is won has none."""

    def after_move(self, rules: Rules, position: Position, move: Move) -> Position:
        """Return the position after one of its `legal_moves`."""

    def score(self, rules: Rules, position: Position) -> int:
        """Return the score if the game ended here. It is 0 or less only for a win."""

    def points_for(self, rules: Rules, position: Position, move: Move) -> int:
        """Return the points that one of the position's `legal_moves` gains."""

    def lowest_score(self, rules: Rules) -> int:
        """No deal scores less than this."""

    def why_never_won(self, rules: Rules) -> str | None:
        """Return the reason, if the rules alone show that no deal can be won."""

    def search(self, rules: Rules, decks: Decks, query: Query) -> Findings:
        """Find each deal's best score and a line for it, or prove that it is above the cutoff."""

    def search_position(self, rules: Rules, position: Position, query: Query) -> Finding:
        """Search a game in progress, which may be over, but must have no unseen card."""

    def best_points(self, rules: Rules, decks: Decks, max_nodes: int | None) -> list[PointsLine]:
        """Find each deal's most points, as far as `max_nodes` allows. The rules have points."""

    def best_points_from(
        self, rules: Rules, position: Position, max_nodes: int | None
    ) -> PointsLine:
        """Find the most points that can still be gained in a game in progress."""

    def list_moves(
        self, rules: Rules, decks: Decks, lines: Lines, lengths: Numbers
    ) -> Iterator[list[str]]:
        """Turn each line of move codes from `search` or `play` into a list of words."""

    def spell_lines(self, rules: Rules, decks: Decks, lines: Lines, lengths: Numbers) -> list[str]:
        """Write those lists as solutions."""

    def steps_in_words(self, position: Position, solution: str) -> list[str]:
        """Split a solution into steps that a person can follow with real cards."""

    def play(
        self,
        rules: Rules,
        player: Player,
        decks: Decks,
        seeds: Numbers,
        series: Series,
        aims: Numbers | None = None,
    ) -> Results:
        """Play a blind player's series on each deck. Its games' seeds count up from `seeds`."""

    def grader_version(self, rules: Rules) -> int:
        """The version goes up with any change that could alter a grade under these rules."""

    def is_safe(self, move: Move) -> bool:
        """Return whether the move is never worse than another. `legal_moves` lists those first."""

    def calculate(self, rules: Rules, view: Position, effort: Effort) -> Calculation | None:
        """Work out each move's chance under blind play, or return None if that is too costly.

        The view must have a legal move, and must name the uncovered cards and the waste's top.
        """

    def calculate_game(self, rules: Rules, views: Sequence[Position]) -> list[Calculation]:
        """Work out the first of a played game's views for advice, and any that follow for free.

        The result is empty if the family has no method here that serves for several views.
        """

    def rollouts(self, rules: Rules, view: Position) -> Rollouts:
        """Get ready to play on from a view, which must be one that `calculate` could take."""
