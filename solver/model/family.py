"""What the jobs may ask of a family of games. A family says what a move is."""

from typing import Protocol

from golfsolve.solver.model.deals import Position
from golfsolve.solver.model.decks import Decks
from golfsolve.solver.model.findings import Finding, Findings, Goal, Lines, Numbers
from golfsolve.solver.model.games import Results, Series
from golfsolve.solver.model.grades import Player
from golfsolve.solver.model.rules import Rules


class Family(Protocol):
    """Any thread may call it. Numba is imported only by the methods that search or play.

    What it finds for a deal never depends on the deals before it or beside it.
    """

    def lowest_score(self, rules: Rules) -> int:
        """No deal scores less than this."""

    def why_never_won(self, rules: Rules) -> str | None:
        """The reason, if the rules alone show that no deal can be won."""

    def search(self, rules: Rules, decks: Decks, goal: Goal) -> Findings:
        """Each deal's best score and a line for it, or a proof that it is above the ceiling."""

    def search_position(self, rules: Rules, position: Position, goal: Goal) -> Finding:
        """The same from a game in progress, which may be over, and has no unseen card."""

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
