"""The moves open to a player in a position with unseen cards, and the game that is left of it."""

from dataclasses import replace

from golfsolve.solver.golf.fits import ranks_that_fit
from golfsolve.solver.golf.remainder import rules_left
from golfsolve.solver.golf.words import play_word
from golfsolve.solver.model.cards import UNSEEN, rank_of
from golfsolve.solver.model.deals.positions import waste_pile
from golfsolve.solver.model.deals.values import Position
from golfsolve.solver.model.rules.options import Draw
from golfsolve.solver.model.rules.rule_set import Rules, repeated_cards

Move = int | None
"""The slot to play, or None for a draw."""


def legal_moves(rules: Rules, position: Position) -> dict[str, Move]:
    """By their words. The uncovered cards and the waste's top card must be named."""
    tableau, top, repeated = position.tableau, position.waste, repeated_cards(rules)
    moves: dict[str, Move] = {}
    for index, (slot, card) in enumerate(zip(rules.slots, tableau, strict=True)):
        if not card or any(tableau[cover] for cover in slot.covered_by):
            continue
        if top is None or rank_of(card) in ranks_that_fit(rules.level, rank_of(top)):
            moves[play_word(card, index, repeated)] = index
    if position.stock and top and not (moves and rules.draw is Draw.STUCK):
        moves["draw"] = None
    return moves


def after_move(position: Position, move: Move) -> Position:
    tableau, stock = list(position.tableau), list(position.stock)
    if move is None:
        top: str | None = stock.pop(0)
    else:
        top, tableau[move] = tableau[move], None
    return replace(
        position, tableau=tuple(tableau), waste=top, stock=tuple(stock), buried=waste_pile(position)
    )


def rules_as_seen(rules: Rules, position: Position) -> Rules:
    """The game that is left, in which the unseen cards lie face down and no others do."""
    rest, cards = rules_left(rules, position), filter(None, position.tableau)
    slots = (
        replace(slot, face_down=card == UNSEEN)
        for slot, card in zip(rest.slots, cards, strict=True)
    )
    return replace(rest, slots=tuple(slots))
