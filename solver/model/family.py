"""What the jobs may ask of a family of games. A family says what a move is."""

from typing import Protocol

from golfsolve.solver.model.deals.decks import Decks
from golfsolve.solver.model.deals.values import Position
from golfsolve.solver.model.findings import Finding, Findings, Lines, Numbers, PointsLine, Query
from golfsolve.solver.model.grading.grades import Player
from golfsolve.solver.model.grading.series import Results, Series
from golfsolve.solver.model.moves import Move
from golfsolve.solver.model.rules.rule_set import Rules


class Family(Protocol):
    """Any thread may call it. Numba is imported only by the methods that search or play.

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
        """The reason, if the rules alone show that no deal can be won."""

    def search(self, rules: Rules, decks: Decks, query: Query) -> Findings:
        """Each deal's best score and a line for it, or a proof that it is above the ceiling."""

    def search_position(self, rules: Rules, position: Position, query: Query) -> Finding:
        """The same from a game in progress, which may be over, and has no unseen card."""

    def best_points(
        self, rules: Rules, decks: Decks, max_nodes: int | None
    ) -> list[PointsLine | None]:
        """For rules with points. None where the limit came before the proof."""

    def best_points_from(
        self, rules: Rules, position: Position, max_nodes: int | None
    ) -> PointsLine | None:
        """The points still to be gained in a game in progress."""

    def spell_lines(self, rules: Rules, decks: Decks, lines: Lines, lengths: Numbers) -> list[str]:
        """The lines of `search` or `play` as solutions."""

    def steps_in_words(self, position: Position, solution: str) -> list[str]:
        """A solution for a person with the cards on the table, a step a line."""

    def play(
        self,
        rules: Rules,
        player: Player,
        decks: Decks,
        seeds: Numbers,
        series: Series,
        aims: Numbers | None = None,
    ) -> Results:
        """A blind player's games of each deck, with seeds that count up from that deck's."""

    def grader_version(self, rules: Rules) -> int:
        """Goes up with any change that could alter a grade under these rules."""

    def exact_chances(self, rules: Rules, position: Position) -> dict[str, float] | None:
        """Each legal move's chance under the best blind play; None if that is too much work.

        The game is not over. Every card that is available now can be seen.
        """

    def play_on(self, rules: Rules, position: Position, unseen: Decks) -> dict[str, int]:
        """For each legal move, the planner's wins after it, in one game for each row of `unseen`.

        A row is an order of `unseen_cards`, as `with_unseen_filled` puts them in.
        """
