"""These functions set up the blind players' games, and call the kernel until they end."""

import numpy as np

from golfsolve.solver.compiled.interrupt import raise_if_stopped
from golfsolve.solver.model.deals.decks import Decks
from golfsolve.solver.model.findings import Numbers
from golfsolve.solver.model.grading.grades import Player
from golfsolve.solver.model.grading.series import (
    Results,
    Series,
    check_series,
    no_results,
)
from golfsolve.solver.model.rules.known_keys import require_known_keys
from golfsolve.solver.model.rules.rule_set import Rules
from golfsolve.solver.pyramid.moves import State, board_of, opening
from golfsolve.solver.pyramid.players.planner import Planner, new_planner
from golfsolve.solver.pyramid.players.series import BlindPlayer, Start, play_pyramids
from golfsolve.solver.pyramid.players.view import new_view
from golfsolve.solver.pyramid.words import MOVE, longest_line


def play_many(
    rules: Rules,
    player: Player,
    decks: Decks,
    seeds: Numbers,
    series: Series,
    aims: Numbers | None = None,
    planner: Planner | None = None,
) -> Results:
    """Play a series of games of each deck. Its games' seeds count up from the deck's."""
    require_known_keys(rules, f"the {player} player", "family", "passes", "stock_top")
    check_series(player, decks, seeds)
    face_up = sum(1 << place for place, slot in enumerate(rules.slots) if not slot.face_down)
    blind = BlindPlayer(player == Player.CASUAL, planner or new_planner(), new_view())
    start = Start(opening(rules), face_up, 0)
    return finish_series(rules, blind, start, series, decks, seeds, aims)[0]


def finish_series(
    rules: Rules,
    blind: BlindPlayer,
    start: Start,
    series: Series,
    decks: Decks,
    seeds: Numbers,
    aims: Numbers | None = None,
) -> tuple[Results, Numbers]:
    """Play every series to its end. Also return `all_seen`, as `play_pyramids` fills it."""
    # The kernel has one signature, which a strided or read-only array would not match.
    decks, seeds = np.array(decks, np.uint8, order="C"), np.array(seeds, np.int64)
    board = board_of(rules)
    results = no_results(len(decks), series, aims, longest_line(rules), MOVE)
    row, all_seen = 0, np.zeros((len(decks), len(State._fields)), np.int64)
    while row < len(decks):
        raise_if_stopped()
        row = play_pyramids(board, blind, start, series, decks, seeds, results, all_seen, row)
    return results, all_seen
