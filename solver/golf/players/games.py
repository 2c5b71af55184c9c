"""These functions set up the blind players' games, and call the kernel until they end."""

import numpy as np

from golfsolve.solver.compiled.interrupt import raise_if_stopped
from golfsolve.solver.golf.game import KNOWN_KEYS
from golfsolve.solver.golf.moves import Board, board_of, longest_line, mask_of
from golfsolve.solver.golf.players.plan_cache import entries_for
from golfsolve.solver.golf.players.planner.phases import weights_for
from golfsolve.solver.golf.players.planner.styles import style_of
from golfsolve.solver.golf.players.series import BlindPlayer, new_player, play_series
from golfsolve.solver.model.deals.decks import Decks
from golfsolve.solver.model.findings import Numbers
from golfsolve.solver.model.grading.grades import Player
from golfsolve.solver.model.grading.series import (
    ONE_GAME,
    Results,
    Series,
    check_series,
    no_results,
)
from golfsolve.solver.model.rules.known_keys import require_known_keys
from golfsolve.solver.model.rules.rule_set import Rules, fixed_cards, reserve_size


def play_many(
    rules: Rules,
    player: Player,
    decks: Decks,
    seeds: Numbers,
    series: Series = ONE_GAME,
    aims: Numbers | None = None,
) -> Results:
    """Play a series of games of each deck. Its games' seeds count up from the deck's.

    A game depends on nothing but the rules, its cards and its seed.
    """
    require_known_keys(rules, f"the {player} player", *KNOWN_KEYS)
    check_series(player, decks, seeds)
    board, is_casual = blind_board(rules), player == Player.CASUAL
    weights = weights_for(style_of(rules), rules.stock + reserve_size(rules))
    entries = entries_for(board.size, series.games)
    blind = new_player(board, rules.level, rules.deck, weights, is_casual, entries)
    return finish_series(board, blind, decks, seeds, series, aims)


def blind_board(rules: Rules) -> Board:
    """A player knows a fixed card, so it may as well lie face up."""
    board = board_of(rules)
    return board._replace(face_down=board.face_down & ~mask_of(fixed_cards(rules)))


def finish_series(
    board: Board,
    player: BlindPlayer,
    decks: Decks,
    seeds: Numbers,
    series: Series = ONE_GAME,
    aims: Numbers | None = None,
) -> Results:
    # The kernel has one signature, which a strided or read-only array would not match.
    decks, seeds = np.array(decks, np.uint8, order="C"), np.array(seeds, np.int64)
    results = no_results(len(decks), series, aims, longest_line(board))
    row = 0
    while row < len(decks):
        raise_if_stopped()
        row = play_series(board, player, series, decks, seeds, results, row)
    return results
