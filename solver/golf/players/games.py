"""Games of the reference players, from Python."""

from dataclasses import dataclass

import numpy as np

from golfsolve.solver.golf.players.board import Numbers, board_of
from golfsolve.solver.golf.players.series import new_mind, play_series
from golfsolve.solver.golf.players.styles import weights_for
from golfsolve.solver.model.decks import Decks
from golfsolve.solver.model.games import ONE_GAME, Results, Series, no_results
from golfsolve.solver.model.grades import Player
from golfsolve.solver.model.rules import Rules


@dataclass(frozen=True)
class Games:
    """One game of each deck. A solution is the first `lengths[i]` places of `lines[i]`."""

    scores: Numbers
    lines: Decks
    lengths: Numbers


def play(rules: Rules, player: Player, decks: Decks, seeds: Numbers) -> Games:
    """One game of each deck, which depends on nothing but the rules, its cards and its seed."""
    results = play_many(rules, player, decks, seeds, ONE_GAME)
    return Games(results.score_sums, results.lines, results.lengths)


def play_many(
    rules: Rules,
    player: Player,
    decks: Decks,
    seeds: Numbers,
    series: Series,
    aims: Numbers | None = None,
) -> Results:
    """A series of games of each deck, with seeds that count up from that deck's."""
    if player not in (Player.PLANNER, Player.CASUAL):
        raise ValueError(f"{player} is not a reference player")
    if len(seeds) != len(decks):
        raise ValueError(f"{len(decks)} decks need as many seeds, not {len(seeds)}")
    # The kernel has one signature, which a strided or read-only array would not match.
    decks, seeds = np.array(decks, np.uint8, order="C"), np.array(seeds, np.int64)
    board, mind = board_of(rules), new_mind(player == Player.CASUAL, weights_for(rules))
    results = no_results(len(decks), aims, decks.shape[1])
    row = 0
    while row < len(decks):
        row = play_series(board, mind, series, decks, seeds, results, row)
    return results
