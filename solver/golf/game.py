"""Golf's moves, score and points in plain Python, for `Game`, advice and the players.

A position may have unseen cards, but its uncovered cards and the waste's top card must be named.
"""

from dataclasses import replace

from golfsolve.solver.golf.fits import ranks_that_fit
from golfsolve.solver.golf.words import play_word
from golfsolve.solver.model.cards import JOKER, RANKS, UNSEEN, rank_of
from golfsolve.solver.model.deals.positions import (
    goal_left,
    uncovered_slots,
    waste_pile,
    wilds_left,
)
from golfsolve.solver.model.deals.values import Position
from golfsolve.solver.model.moves import DRAW, WILD, Move
from golfsolve.solver.model.rules.options import Draw
from golfsolve.solver.model.rules.points import run_points
from golfsolve.solver.model.rules.rule_set import Rules, repeated_cards

KNOWN_KEYS = ("deck", "goal", "wilds", "plus", "locked_by")


def legal_moves(rules: Rules, position: Position) -> list[Move]:
    """List the plays in slot order, then the draw, and last the wild."""
    if score(rules, position) <= 0:
        return []
    top, repeated = position.waste, repeated_cards(rules)
    moves = [
        Move(play_word(card, slot, repeated), (slot,))
        for slot, card in uncovered_slots(rules, position).items()
        if (top is None or rank_of(card) in ranks_that_fit(rules.level, rank_of(top)))
        and not any(position.tableau[key] for key in rules.slots[slot].locked_by)
    ]
    if position.stock and top and not (moves and rules.draw is Draw.STUCK):
        # A solution writes a draw as the card that it turns up.
        moves.append(Move(DRAW, synonym=position.stock[0]))
    if wilds_left(rules, position):
        moves.append(Move(WILD))
    return moves


def after_move(rules: Rules, position: Position, move: Move) -> Position:
    buried, stock = waste_pile(position), position.stock
    if move.word == DRAW:
        return replace(position, waste=stock[0], buried=buried, stock=stock[1:], streak=0)
    if move.word == WILD:
        return replace(position, waste=JOKER, buried=buried, wilds=wilds_left(rules, position) - 1)
    (slot,), tableau = move.places, list(position.tableau)
    top, tableau[slot] = str(tableau[slot]), None
    added, needed = _empty_plus_slots(rules, tableau), None
    if rules.goal:
        needed = goal_left(rules, position) - (rank_of(top) == RANKS.index(rules.goal.rank))
    reserve = position.reserve or (UNSEEN,) * added
    return replace(
        position,
        tableau=tuple(tableau),
        waste=top,
        buried=buried,
        stock=stock + reserve[:added],
        streak=position.streak + 1,
        reserve=reserve[added:],
        goal_left=needed,
    )


def _empty_plus_slots(rules: Rules, tableau: list[str | None]) -> int:
    """Empty each plus slot that is uncovered, or becomes so. Count the cards that they add."""
    for index, slot in enumerate(rules.slots):
        if slot.plus and tableau[index] and not any(tableau[cover] for cover in slot.covered_by):
            tableau[index] = None
            return slot.plus + _empty_plus_slots(rules, tableau)
    return 0


def score(rules: Rules, position: Position) -> int:
    return cards_needed(rules, position) or -len(position.stock)


def cards_needed(rules: Rules, position: Position) -> int:
    """Count the cards that a win still needs, which is the score of a game that is lost here."""
    if rules.goal:
        return goal_left(rules, position)
    return sum(position.tableau[slot] is not None for slot in slots_to_clear(rules))


def slots_to_clear(rules: Rules) -> list[int]:
    """List the goal slots, or else all but the plus slots. A goal of a rank overrides these."""
    goals = [index for index, slot in enumerate(rules.slots) if slot.goal]
    return goals or [index for index, slot in enumerate(rules.slots) if not slot.plus]


def points_for(rules: Rules, position: Position, move: Move) -> int:
    """Return the points that a move gains, with the bonuses for a win if it wins."""
    points = rules.points
    if points is None or move.word == WILD:
        return 0
    if move.word == DRAW:
        return points.draw
    gained, peaks = run_points(points, position.streak), peak_slots(rules)
    if move.places[0] in peaks:
        peaks_gone = sum(position.tableau[slot] is None for slot in peaks)
        gained += sum(points.peaks[peaks_gone : peaks_gone + 1])
    if score(rules, after := after_move(rules, position, move)) <= 0:
        gained += points.clear + points.stock_left * len(after.stock)
    return gained


def peak_slots(rules: Rules) -> set[int]:
    """A peak is a slot that covers no other, and is not a plus slot."""
    played = {index for index, slot in enumerate(rules.slots) if not slot.plus}
    return played.difference(*(slot.covered_by for slot in rules.slots))
