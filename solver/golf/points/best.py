"""The front of the search for points picks the bound for a rule set, and holds the memory."""

from dataclasses import dataclass, replace
from functools import cache, lru_cache, partial

import numpy as np

from golfsolve.solver.compiled import interrupt
from golfsolve.solver.compiled.kernel_query import kernel_query
from golfsolve.solver.golf.game import KNOWN_KEYS
from golfsolve.solver.golf.moves import Cards, board_of
from golfsolve.solver.golf.points.beam import beam_points, new_beam
from golfsolve.solver.golf.points.branch_and_bound import most_points, new_search
from golfsolve.solver.golf.points.count_bound import make_count_bound
from golfsolve.solver.golf.points.points_table import make_points_table
from golfsolve.solver.golf.points.run_bound import new_run_bound
from golfsolve.solver.golf.remainder import remainder_of
from golfsolve.solver.golf.search.engine import solve_decks
from golfsolve.solver.golf.tableaux import Tableaux, list_tableaux
from golfsolve.solver.golf.words import spell_lines
from golfsolve.solver.model.deals.decks import Decks
from golfsolve.solver.model.deals.values import Position
from golfsolve.solver.model.findings import Findings, PointsLine, Query, no_findings
from golfsolve.solver.model.rules.known_keys import require_known_keys
from golfsolve.solver.model.rules.rule_set import Rules, has_goal, reserve_size


@dataclass(frozen=True)
class Tuning:
    """These settings change the time and never the points."""

    most_tableaux: int = 2_000_000
    """The run bound lists at most this many tableaux. A larger layout has only the count bound."""
    memo_bits: int = 21
    """The memo has 2**memo_bits entries of 24 bytes."""


USUAL = Tuning()


def best_points(
    rules: Rules, decks: Decks, max_nodes: int | None, tuning: Tuning = USUAL
) -> list[PointsLine]:
    """Return each deal's most points and a line for them, or the best found within the limit."""
    _require_known_keys(rules)
    found = zip(decks, _search(rules, decks, 0, max_nodes, tuning), strict=True)
    return [
        PointsLine(points, _spell(rules, cards, line), is_proven)
        for cards, (points, line, is_proven) in found
    ]


def best_points_from(
    rules: Rules, position: Position, max_nodes: int | None, tuning: Tuning = USUAL
) -> PointsLine:
    """Return the most points still to be gained, as above. The game must not be won."""
    _require_known_keys(rules)
    if not any(position.tableau):
        return _by_draws_alone(rules, position)
    rest = remainder_of(rules, position)
    ((points, line, is_proven),) = _search(
        rest.rules, rest.decks, int(position.streak), max_nodes, tuning
    )
    return PointsLine(points, rest.spell(line.tolist()), is_proven)


def _by_draws_alone(rules: Rules, position: Position) -> PointsLine:
    """A cleared tableau that had too few cards of the goal's rank still allows draws."""
    for_draw = rules.points.draw if rules.points and position.waste else 0
    draws = position.stock if for_draw > 0 else ()
    return PointsLine(for_draw * len(draws), " ".join(draws))


def _require_known_keys(rules: Rules) -> None:
    require_known_keys(rules, "the search for points", *KNOWN_KEYS)


def _spell(rules: Rules, cards: Cards, line: Cards) -> str:
    padded = np.append(line, np.uint8(0))  # An empty line is still a row.
    return spell_lines(rules, cards[None], padded[None], np.array([len(line)]))[0]


def _search(
    rules: Rules, decks: Decks, streak: int, max_nodes: int | None, tuning: Tuning
) -> list[tuple[int, Cards, bool]]:
    decks = np.require(decks, np.uint8, ["C", "W"])
    board, query = board_of(rules), Query(max_nodes=max_nodes)
    points_table = make_points_table(rules, streak)
    most_tableaux = 0 if _is_one_run(rules) else tuning.most_tableaux // (rules.wilds + 1)
    runs = new_run_bound(_tableaux(rules, most_tableaux), points_table, rules.wilds)
    search = new_search(board, points_table, runs, tuning.memo_bits)
    counts = cache(partial(make_count_bound, board, points_table))
    limits, longest = kernel_query(query), _longest_runs(rules, decks, query)
    beam = cache(partial(new_beam, search, limits.max_nodes))
    found = []
    for deal, cards in enumerate(decks):
        guide = longest.lines[deal, : longest.lengths[deal]].astype(np.uint8)
        bound = counts(max(int(longest.lower_bound[deal]), 0))
        points, length, is_proven = most_points(search, cards, bound, guide, limits)
        interrupt.raise_if_stopped()
        line = search.line[:length].copy()
        if not is_proven:
            by_beam, length = beam_points(search, beam(), cards)
            if by_beam > points:
                points, line = by_beam, search.line[:length].copy()
        found.append((points, line, is_proven))
    return found


def _is_one_run(rules: Rules) -> bool:
    """Return whether every game is a single run, whose length its score gives."""
    return not (rules.stock or reserve_size(rules) or has_goal(rules))


def _longest_runs(rules: Rules, decks: Decks, query: Query) -> Findings:
    """Without a stock a game is one run, and the search for scores finds the longest quickly.

    Under most points tables that line meets the count bound, and nothing is left to search.
    """
    if not _is_one_run(rules):
        return no_findings(len(decks), lower_bound=0, longest_line=0)
    return solve_decks(replace(rules, points=None), decks, query)


@lru_cache(maxsize=1)
def _tableaux(rules: Rules, at_most: int) -> Tableaux:
    return list_tableaux(board_of(rules), at_most)
