"""Games of the reference players, from Python."""

from collections import Counter

import numpy as np

from golfsolve.solver.compiled.interrupt import raise_if_stopped
from golfsolve.solver.golf.moves import Board, board_of, mask_of
from golfsolve.solver.golf.players.choices import after_move, legal_moves, rules_as_seen
from golfsolve.solver.golf.players.phases import weights_for
from golfsolve.solver.golf.players.series import BlindPlayer, new_player, play_series
from golfsolve.solver.golf.players.styles import style_of
from golfsolve.solver.model.cards import CARDS, UNSEEN
from golfsolve.solver.model.deals import Position
from golfsolve.solver.model.decks import Decks
from golfsolve.solver.model.findings import Numbers
from golfsolve.solver.model.games import ONE_GAME, Results, Series, no_results
from golfsolve.solver.model.grades import Player
from golfsolve.solver.model.positions import cards_of, waste_pile
from golfsolve.solver.model.rules import Rules, fixed_cards


def play_many(
    rules: Rules,
    player: Player,
    decks: Decks,
    seeds: Numbers,
    series: Series = ONE_GAME,
    aims: Numbers | None = None,
) -> Results:
    """A series of games of each deck, with seeds that count up from that deck's.

    A game depends on nothing but the rules, its cards and its seed.
    """
    if player not in (Player.PLANNER, Player.CASUAL):
        raise ValueError(f"{player} is not a reference player")
    if len(seeds) != len(decks):
        raise ValueError(f"{len(decks)} decks need as many seeds, not {len(seeds)}")
    board, weights = blind_board(rules), weights_for(style_of(rules), rules.stock)
    blind = new_player(board, rules.level, rules.deck, weights, is_casual=player == Player.CASUAL)
    return _play(board, blind, decks, seeds, series, aims)


def blind_board(rules: Rules) -> Board:
    """A player knows a fixed card, so it may as well lie face up."""
    board = board_of(rules)
    return board._replace(face_down=board.face_down & ~mask_of(fixed_cards(rules)))


def play_on(rules: Rules, position: Position, unseen: Decks) -> dict[str, int]:
    """For each legal move, the planner's wins after it, in one game for each row of `unseen`."""
    tableau, waste_and_stock = _deal_out(position, unseen)
    stock = waste_and_stock[:, len(waste_pile(position)) :]
    weights = weights_for(style_of(rules), rules.stock)
    wins = {}
    for word, move in legal_moves(rules, position).items():
        after = after_move(position, move)
        left = [slot for slot, card in enumerate(after.tableau) if card]
        if not left:
            wins[word] = len(unseen)
            continue
        # What is left is a fresh deal, whose first waste card is the one just played or drawn.
        decks = np.hstack([tableau[:, left if move is None else [*left, move]], stock])
        board = board_of(rules_as_seen(rules, after))
        not_seen_to_go = Counter(rules.deck) - Counter([*after.buried, *after.removed])
        planner = new_player(board, rules.level, not_seen_to_go.elements(), weights)
        wins[word] = int(_play(board, planner, decks, np.arange(len(decks))).wins.sum())
    return wins


def _deal_out(position: Position, unseen: Decks) -> tuple[Decks, Decks]:
    """For each row of `unseen`, the card of each slot, and the cards of the waste and the stock."""
    cards = np.array(cards_of(position))
    is_unseen = cards == UNSEEN
    dealt = np.zeros((len(unseen), len(cards)), np.uint8)
    dealt[:, ~is_unseen] = [CARDS.index(card) for card in cards[~is_unseen]]
    dealt[:, is_unseen] = unseen[:, : is_unseen.sum()]
    left = [slot for slot, card in enumerate(position.tableau) if card]
    tableau = np.zeros((len(unseen), len(position.tableau)), np.uint8)
    tableau[:, left] = dealt[:, : len(left)]
    return tableau, dealt[:, len(left) :]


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
