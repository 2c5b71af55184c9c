"""Golf's moves, score and points in plain Python, for `Game`, advice and the players.

A position may have unseen cards, but its uncovered cards and the waste's top card must be named.
"""

from dataclasses import replace

from golfsolve.solver.golf.fits import ranks_that_fit
from golfsolve.solver.golf.words import play_word
from golfsolve.solver.model.cards import rank_of
from golfsolve.solver.model.deals.positions import uncovered_slots, waste_pile
from golfsolve.solver.model.deals.values import Position
from golfsolve.solver.model.moves import DRAW, Move
from golfsolve.solver.model.rules.options import Draw
from golfsolve.solver.model.rules.points import run_points
from golfsolve.solver.model.rules.rule_set import Rules, repeated_cards

KNOWN_KEYS = ("deck",)


def legal_moves(rules: Rules, position: Position) -> list[Move]:
    """List the plays in slot order, and then the draw."""
    if score(rules, position) <= 0:
        return []
    top, repeated = position.waste, repeated_cards(rules)
    moves = [
        Move(play_word(card, slot, repeated), (slot,))
        for slot, card in uncovered_slots(rules, position).items()
        if top is None or rank_of(card) in ranks_that_fit(rules.level, rank_of(top))
    ]
    if position.stock and top and not (moves and rules.draw is Draw.STUCK):
        # A solution writes a draw as the card that it turns up.
        moves.append(Move(DRAW, synonym=position.stock[0]))
    return moves


def after_move(rules: Rules, position: Position, move: Move) -> Position:
    buried, stock = waste_pile(position), position.stock
    if move.word == DRAW:
        return replace(position, waste=stock[0], buried=buried, stock=stock[1:], streak=0)
    (slot,), tableau = move.places, list(position.tableau)
    top, tableau[slot] = tableau[slot], None
    streak = position.streak + 1
    return replace(position, tableau=tuple(tableau), waste=top, buried=buried, streak=streak)


def score(rules: Rules, position: Position) -> int:
    return len(position.tableau) - position.tableau.count(None) or -len(position.stock)


def points_for(rules: Rules, position: Position, move: Move) -> int:
    """Return the points that a move gains, with the bonuses for a win if it wins."""
    points = rules.points
    if points is None or move.word == DRAW:
        return points.draw if points else 0
    gained, peaks = run_points(points, position.streak), peak_slots(rules)
    if move.places[0] in peaks:
        peaks_gone = sum(position.tableau[slot] is None for slot in peaks)
        gained += sum(points.peaks[peaks_gone : peaks_gone + 1])
    if score(rules, after := after_move(rules, position, move)) <= 0:
        gained += points.clear + points.stock_left * len(after.stock)
    return gained


def peak_slots(rules: Rules) -> set[int]:
    """A peak is a slot that covers no other."""
    return set(range(len(rules.slots))).difference(*(slot.covered_by for slot in rules.slots))
