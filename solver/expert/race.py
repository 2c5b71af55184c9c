"""Moves are compared by rollouts on the same shuffles (common random numbers).

Only the shuffles on which two moves end differently tell them apart, so each comparison is a sign
test of the paired difference. In a whole game the moves race: one is dropped as soon as it is
unlikely to be worth more games.
"""

from functools import lru_cache
from math import sqrt

import numpy as np
from numpy.typing import NDArray

from golfsolve.solver.model.cards import CARDS, rank_of
from golfsolve.solver.model.deals.decks import Decks
from golfsolve.solver.model.grading.chances import Rollouts
from golfsolve.solver.model.grading.intervals import Z
from golfsolve.solver.model.moves import Move

Wins = NDArray[np.bool_]
"""This says of each shuffle in turn whether its game was won."""

GAMES = 2500
"""With this many games after each move, a 95% interval ends within 2 points of its estimate."""
HEATS = (32, 64, 128, 256, 512)
"""The moves that are still in the race have had this many games after each heat."""
DOUBT = 1.0
"""A move stays in the race while this many standard errors would give it a lead worth having."""
LEAD_WORTH_HAVING = 0.01
HEAD_START = 20
"""The planner's own move starts ahead by this many wins, times the variance of one game's lead.

That is a Bayesian prior: the planner is usually right, and a small lead over it is mostly noise.
"""


def shuffles_of(unseen: list[str], count: int) -> Decks:
    """The cards are first sorted by rank, so suits, which a player may not know, change no game."""
    codes = np.array([CARDS.index(card) for card in sorted(unseen, key=rank_of)], np.uint8)
    return codes[_orders(len(codes), count)]


@lru_cache(maxsize=256)
def _orders(cards: int, count: int) -> NDArray[np.uint8]:
    # Unlike NumPy's newer generators, this one promises the same stream in every release.
    keys = np.random.RandomState(0).random_sample((count, cards))
    return keys.argsort(kind="stable").astype(np.uint8)


def is_behind(wins: Wins, best: Wins) -> bool:
    """Return whether the paired difference is beyond its 95% margin."""
    lead, differing = _compare(best, wins)
    return lead > Z * sqrt(differing)


def race(rollouts: Rollouts, moves: list[Move], shuffles: Decks) -> tuple[Move, dict[Move, Wins]]:
    """Return the winner, and each move's games up to the heat in which it was dropped."""
    leader = favourite = rollouts.first_move(shuffles[:1])
    wins, running, played = {move: np.zeros(0, np.bool_) for move in moves}, moves, 0
    for games in HEATS:
        for move in running:
            heat = rollouts.scores_after(move, shuffles[played:games]) <= 0
            wins[move] = np.concatenate([wins[move], heat])
        for move in running:
            if _lead(wins, move, leader, favourite)[0] > 0:
                leader = move
        leads = {move: _lead(wins, move, leader, favourite) for move in running}
        running = [
            move
            for move, (lead, error) in leads.items()
            if move == leader or lead + DOUBT * error > LEAD_WORTH_HAVING * games
        ]
        if len(running) == 1:
            break
        played = games
    return leader, wins


def _lead(wins: dict[Move, Wins], move: Move, other: Move, favourite: Move) -> tuple[float, float]:
    """Return a move's lead in wins over another, with any head start, and its standard error."""
    lead, differing = _compare(wins[move], wins[other])
    head_start = HEAD_START * differing / len(wins[move])
    return lead + head_start * ((move == favourite) - (other == favourite)), sqrt(differing + 1)


def _compare(wins: Wins, others: Wins) -> tuple[int, int]:
    """Return the lead of the first in wins, and the number of games that end differently."""
    ahead, behind = int(np.count_nonzero(wins > others)), int(np.count_nonzero(wins < others))
    return ahead - behind, ahead + behind
