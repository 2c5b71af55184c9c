"""In a rollout the planner plays what is left of the game as a fresh deal, and never at random.

It knows only the cards that the view names as gone.
"""

from collections import Counter
from typing import NamedTuple

import numpy as np

from golfsolve.solver.golf.game import KNOWN_KEYS, after_move, legal_moves, score
from golfsolve.solver.golf.moves import Board
from golfsolve.solver.golf.players.games import finish_series
from golfsolve.solver.golf.players.planner.phases import weights_for
from golfsolve.solver.golf.players.planner.styles import style_of
from golfsolve.solver.golf.players.series import BlindPlayer, new_player
from golfsolve.solver.golf.remainder import board_as_seen, cards_in_remainder
from golfsolve.solver.golf.words import WILD_CODE
from golfsolve.solver.model.cards import CARDS, UNSEEN
from golfsolve.solver.model.deals.decks import Decks
from golfsolve.solver.model.deals.values import Position
from golfsolve.solver.model.findings import Numbers
from golfsolve.solver.model.grading.series import Results
from golfsolve.solver.model.moves import WILD, Move
from golfsolve.solver.model.rules.known_keys import require_known_keys
from golfsolve.solver.model.rules.rule_set import Rules, reserve_size

SHARPNESS = 256
"""With its weights multiplied by this, the planner's softmax always picks a best plan."""


class _Rest(NamedTuple):
    """This is what is left of a game, set up for the planner."""

    board: Board
    planner: BlindPlayer
    cards: Decks
    """These are the codes of the tableau, the waste's top card, the stock and the reserve."""
    hidden: list[int]
    """A shuffle's first cards go to these places."""

    def play(self, shuffles: Decks) -> Results:
        decks = self.cards[np.newaxis].repeat(len(shuffles), axis=0)
        decks[:, self.hidden] = shuffles[:, : len(self.hidden)]
        return finish_series(self.board, self.planner, decks, np.zeros(len(decks), np.int64))


class GolfRollouts:
    def __init__(self, rules: Rules, view: Position) -> None:
        require_known_keys(rules, "the expert", *KNOWN_KEYS)
        self._rules, self._view = rules, view
        self._after: dict[Move, _Rest | int] = {}

    def scores_after(self, move: Move, shuffles: Decks) -> Numbers:
        if move not in self._after:
            after = after_move(self._rules, self._view, move)
            now = score(self._rules, after)
            goes_on = now > 0 and any(after.tableau)
            self._after[move] = _rest_of(self._rules, after) if goes_on else now
        rest = self._after[move]
        if isinstance(rest, int):
            return np.full(len(shuffles), rest)
        return rest.play(shuffles).score_sums

    def first_move(self, shuffle: Decks) -> Move:
        rest = _rest_of(self._rules, self._view)
        place = int(rest.play(shuffle).lines[0, 0])
        slots = [slot for slot, card in enumerate(self._view.tableau) if card]
        places = tuple(slots[place : place + 1])
        alike = [each for each in legal_moves(self._rules, self._view) if each.places == places]
        move = Move(WILD) if place == WILD_CODE else alike[0]
        # Every game from the view begins with this move, so it needs no set-up of its own.
        self._after[move] = rest
        return move


def _rest_of(rules: Rules, view: Position) -> _Rest:
    cards = cards_in_remainder(rules, view)
    deck = Counter(rules.deck) - Counter([*view.buried, *view.removed])
    style = style_of(rules, lost_count=deck.total() > len(cards))
    weights = weights_for(style, rules.stock + reserve_size(rules))
    board = board_as_seen(rules, view)
    return _Rest(
        board=board,
        planner=new_player(board, rules.level, deck.elements(), weights * SHARPNESS),
        cards=np.array([0 if card == UNSEEN else CARDS.index(card) for card in cards], np.uint8),
        hidden=[place for place, card in enumerate(cards) if card == UNSEEN],
    )
