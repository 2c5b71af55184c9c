"""In a rollout the planner plays, without its noise, until it has seen every card that is left.

A player who forgets nothing then has nothing to guess, so the solver takes over. That is still
blind play, and with a redeal to come it wins far more than the planner alone.
"""

import numpy as np

from golfsolve.solver.model.cards import CARDS, UNSEEN
from golfsolve.solver.model.deals.decks import Decks
from golfsolve.solver.model.deals.positions import cards_by_place
from golfsolve.solver.model.deals.values import Position
from golfsolve.solver.model.findings import Numbers, Query
from golfsolve.solver.model.grading.series import ONE_GAME, Results
from golfsolve.solver.model.moves import Move
from golfsolve.solver.model.rules.rule_set import Rules
from golfsolve.solver.pyramid.game import legal_moves
from golfsolve.solver.pyramid.moves import state_of
from golfsolve.solver.pyramid.players.games import finish_series
from golfsolve.solver.pyramid.players.planner import new_planner
from golfsolve.solver.pyramid.players.series import FREE_CHOICE, BlindPlayer, Start
from golfsolve.solver.pyramid.players.view import new_view
from golfsolve.solver.pyramid.search.engine import engines
from golfsolve.solver.pyramid.words import DRAW, PLACES

WIN = Query(0, verdict_only=True, max_nodes=1_000_000)
"""If the solver needs more nodes than this, the planner's loss stands.

The limit is far above what a search takes, so that a faster solver changes no move of the expert.
"""


class PyramidRollouts:
    def __init__(self, rules: Rules, view: Position) -> None:
        self._rules, self._view = rules, view
        self._cards, state = state_of(rules, view)
        self._hidden = [place for place, card in enumerate(cards_by_place(view)) if card == UNSEEN]
        gone = [CARDS.index(card) for card in view.removed if card != UNSEEN]
        self._start = Start(state, state.left - _mask(self._hidden), _mask(gone))
        self._planner = BlindPlayer(False, new_planner(noise=0), new_view())

    def scores_after(self, move: Move, shuffles: Decks) -> Numbers:
        decks, games, all_seen = self._play(_mask(list(move.places)), shuffles)
        scores = games.score_sums
        rows = np.flatnonzero((scores > 0) & (all_seen[:, 0] != 0))
        with engines.lend(self._rules) as engine:
            solved = engine.search_states(decks[rows], all_seen[rows], WIN)
        scores[rows] = np.minimum(scores[rows], solved.upper_bound)
        return scores

    def first_move(self, shuffle: Decks) -> Move:
        code = int(self._play(FREE_CHOICE, shuffle)[1].lines[0, 0])
        places = set(divmod(code, PLACES)) if code < DRAW else set()
        moves = legal_moves(self._rules, self._view)
        return next(move for move in moves if set(move.places) == places)

    def _play(self, first_move: int, shuffles: Decks) -> tuple[Decks, Results, Numbers]:
        decks = self._cards.repeat(len(shuffles), axis=0)
        decks[:, self._hidden] = shuffles[:, : len(self._hidden)]
        start, seeds = self._start._replace(first_move=first_move), np.zeros(len(decks), np.int64)
        return decks, *finish_series(self._rules, self._planner, start, ONE_GAME, decks, seeds)


def _mask(bits: list[int]) -> int:
    return sum(1 << bit for bit in bits)
