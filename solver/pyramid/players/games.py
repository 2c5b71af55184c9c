"""These functions set up the blind players' games, and call the kernel until they end."""

from collections.abc import Iterable

import numpy as np

from golfsolve.solver.compiled.interrupt import raise_if_stopped
from golfsolve.solver.model.cards import CARDS, UNSEEN
from golfsolve.solver.model.deals.decks import Decks
from golfsolve.solver.model.deals.positions import cards_by_place
from golfsolve.solver.model.deals.values import Position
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
from golfsolve.solver.model.rules.rule_set import Rules
from golfsolve.solver.pyramid.game import legal_moves
from golfsolve.solver.pyramid.moves import board_of, opening, state_of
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
    return _play(rules, blind, Start(opening(rules), face_up, 0), series, decks, seeds, aims)


def play_on(rules: Rules, position: Position, unseen: Decks) -> dict[str, int]:
    """Count the planner's wins after each legal move, in a game for each row of `unseen`."""
    row, state = state_of(rules, position)
    hidden = [place for place, card in enumerate(cards_by_place(position)) if card == UNSEEN]
    decks, seeds = row.repeat(len(unseen), axis=0), np.arange(len(unseen))
    decks[:, hidden] = unseen[:, : len(hidden)]
    seen = state.left - _mask(hidden)
    gone = _mask(CARDS.index(card) for card in position.removed if card != UNSEEN)
    blind, wins = BlindPlayer(False, new_planner(), new_view()), {}
    for move in legal_moves(rules, position):
        start = Start(state, seen, gone, _mask(move.places))
        wins[move] = int(_play(rules, blind, start, ONE_GAME, decks, seeds).wins.sum())
    # Taking a king off the tableau leaves every other move open, so it is as good as the best.
    kings = [move for move in wins if len(move.places) == 1 and move.places[0] < len(rules.slots)]
    wins |= dict.fromkeys(kings, max(wins.values(), default=0))
    return {move.word: count for move, count in wins.items()}


def _mask(bits: Iterable[int]) -> int:
    return sum(1 << bit for bit in bits)


def _play(
    rules: Rules,
    blind: BlindPlayer,
    start: Start,
    series: Series,
    decks: Decks,
    seeds: Numbers,
    aims: Numbers | None = None,
) -> Results:
    # The kernel has one signature, which a strided or read-only array would not match.
    decks, seeds = np.array(decks, np.uint8, order="C"), np.array(seeds, np.int64)
    board, results = board_of(rules), no_results(len(decks), aims, longest_line(rules), MOVE)
    row = 0
    while row < len(decks):
        raise_if_stopped()
        row = play_pyramids(board, blind, start, series, decks, seeds, results, row)
    return results
