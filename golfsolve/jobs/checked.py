"""This module has the checker replay each line that the solver finds, inside the worker."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

import numpy as np

from golfsolve.bank.checker import RejectedError
from golfsolve.bank.replay import referee_for
from golfsolve.solver.expert.player import play_deal
from golfsolve.solver.families import family_of
from golfsolve.solver.model.deals.decks import Decks, card_lists, spell
from golfsolve.solver.model.errors import CheckError
from golfsolve.solver.model.findings import Findings, PointsLine
from golfsolve.solver.model.rules.rule_set import Rules
from golfsolve.work.batches import Batch


class Solved(NamedTuple):
    cards: str
    score: int
    solution: str


def checked_moves(
    rules: Rules, batch: Batch, decks: Decks, found: Findings, cutoff: int
) -> Iterator[tuple[int, list[str], int, list[str]]]:
    """Yield the index, cards, score and moves of each deal whose line scores at most `cutoff`.

    The checker has replayed each. One that it rejects raises CheckError.
    """
    referee, rows = referee_for(rules), np.flatnonzero(found.upper_bound <= cutoff)
    decks, scores = decks[rows], found.upper_bound[rows].tolist()
    lines = family_of(rules).list_moves(rules, decks, found.lines[rows], found.lengths[rows])
    games = zip(rows.tolist(), card_lists(decks), scores, lines, strict=True)
    for row, cards, score, moves in games:
        try:
            referee.check(cards, moves, score)
        except RejectedError as error:
            number = batch.label(row)[0]
            raise _our_bug(f"deal {' '.join(cards) if number is None else number}", error) from None
        yield row, cards, score, moves


def checked_lines(
    rules: Rules, batch: Batch, decks: Decks, found: Findings, cutoff: int
) -> dict[int, Solved]:
    """Return the games of `checked_moves` as text, by their deal's index in the batch."""
    return {
        row: Solved(" ".join(cards), score, " ".join(moves))
        for row, cards, score, moves in checked_moves(rules, batch, decks, found, cutoff)
    }


def checked_fair_line(rules: Rules, cards: str) -> str | None:
    """Return the expert's winning line, which the checker has replayed, or None if it loses."""
    score, solution = play_deal(rules, cards, gives_up=True)
    if score > 0:
        return None
    with checking(cards):
        referee_for(rules).check(cards, solution, score)
    return solution


def checked_points(rules: Rules, decks: Decks, max_nodes: int | None) -> list[PointsLine | None]:
    """Return each deal's line with the most points, which the checker has replayed.

    A deal gets None if the rules have no points.
    """
    if rules.points is None or not len(decks):
        return [None] * len(decks)
    found = family_of(rules).best_points(rules, decks, max_nodes)
    for cards, line in zip(spell(decks), found, strict=True):
        check_points(rules, cards, line)
    return [*found]


def points_fields(line: PointsLine | None, max_nodes: int | None) -> dict[str, Any]:
    """Return the fields that a line for points fills in a `Result` or a `BankDeal`."""
    fields: dict[str, Any] = {}
    if line and line.is_proven:
        fields |= {"best_points": line.points, "points_solution": line.solution}
    if line and max_nodes is not None:
        fields |= {"found_points": line.points, "found_points_solution": line.solution}
    return fields


def check_points(rules: Rules, start: str | dict[str, Any], line: PointsLine | None) -> None:
    if line is not None:
        with checking(start):
            referee_for(rules).check_points(start, line.solution, line.points)


@contextmanager
def checking(start: str | dict[str, Any]) -> Iterator[None]:
    """Report the checker's rejection of our own line from this deal or position as a bug."""
    try:
        yield
    except RejectedError as error:
        kind = "deal" if isinstance(start, str) else "position"
        raise _our_bug(f"{kind} {start}", error) from None


def _our_bug(game: str, error: RejectedError) -> CheckError:
    return CheckError(
        f"the checker rejected the solution of {game}: {error}. "
        "This is a bug in golfsolve: please report it"
    )
