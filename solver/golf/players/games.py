"""These functions set up the blind players' games, and call the kernel until they end."""

from collections import Counter

import numpy as np

from golfsolve.solver.compiled.interrupt import raise_if_stopped
from golfsolve.solver.golf.game import after_move, legal_moves
from golfsolve.solver.golf.moves import Board, board_of, mask_of
from golfsolve.solver.golf.players.planner.phases import weights_for
from golfsolve.solver.golf.players.planner.styles import style_of
from golfsolve.solver.golf.players.series import BlindPlayer, new_player, play_series
from golfsolve.solver.golf.remainder import rules_as_seen
from golfsolve.solver.model.cards import CARDS, UNSEEN
from golfsolve.solver.model.deals.decks import Decks
from golfsolve.solver.model.deals.positions import cards_of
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
from golfsolve.solver.model.rules.rule_set import Rules, fixed_cards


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
    require_known_keys(rules, f"the {player} player", "deck")
    check_series(player, decks, seeds)
    board, weights = blind_board(rules), weights_for(style_of(rules), rules.stock)
    blind = new_player(board, rules.level, rules.deck, weights, is_casual=player == Player.CASUAL)
    return _play(board, blind, decks, seeds, series, aims)


def blind_board(rules: Rules) -> Board:
    """A player knows a fixed card, so it may as well lie face up."""
    board = board_of(rules)
    return board._replace(face_down=board.face_down & ~mask_of(fixed_cards(rules)))


def play_on(rules: Rules, position: Position, unseen: Decks) -> dict[str, int]:
    """Count the planner's wins after each legal move, in a game for each row of `unseen`."""
    return {
        move.word: wins_from(rules, after_move(rules, position, move), unseen)
        for move in legal_moves(rules, position)
    }


def wins_from(rules: Rules, position: Position, unseen: Decks) -> int:
    """Play what is left as a fresh deal. The planner knows only the cards named as gone."""
    if not any(position.tableau):
        return len(unseen)
    board = board_of(rules_as_seen(rules, position))
    deck = Counter(rules.deck) - Counter([*position.buried, *position.removed])
    decks = _deal_out(position, unseen)
    style = style_of(rules, lost_count=deck.total() > decks.shape[1])
    planner = new_player(board, rules.level, deck.elements(), weights_for(style, rules.stock))
    return int(_play(board, planner, decks, seeds=np.arange(len(decks))).wins.sum())


def _deal_out(position: Position, unseen: Decks) -> Decks:
    """Deal the tableau, the waste's top card and the stock, once for each row of `unseen`."""
    cards = np.array(cards_of(position))
    is_unseen = cards == UNSEEN
    dealt = np.zeros((len(unseen), len(cards)), np.uint8)
    dealt[:, ~is_unseen] = [CARDS.index(card) for card in cards[~is_unseen]]
    dealt[:, is_unseen] = unseen[:, : is_unseen.sum()]
    left = sum(map(bool, position.tableau))
    return np.delete(dealt, range(left, left + len(position.buried)), axis=1)


def _play(
    board: Board,
    player: BlindPlayer,
    decks: Decks,
    seeds: Numbers,
    series: Series = ONE_GAME,
    aims: Numbers | None = None,
) -> Results:
    # The kernel has one signature, which a strided or read-only array would not match.
    decks, seeds = np.array(decks, np.uint8, order="C"), np.array(seeds, np.int64)
    results = no_results(len(decks), aims, decks.shape[1])
    row = 0
    while row < len(decks):
        raise_if_stopped()
        row = play_series(board, player, series, decks, seeds, results, row)
    return results
