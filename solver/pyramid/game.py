"""Pyramid's moves and score in plain Python, for `Game`, advice and the players.

A position may have unseen cards. No move that would remove one of them is listed.
"""

from dataclasses import replace
from itertools import combinations

from golfsolve.solver.model.cards import KING, QUEEN, UNSEEN, rank_of
from golfsolve.solver.model.deals.positions import (
    cards_by_place,
    cards_of,
    redeals_left,
    uncovered_slots,
    waste_pile,
)
from golfsolve.solver.model.deals.values import Position
from golfsolve.solver.model.moves import DRAW, REDEAL, Move
from golfsolve.solver.model.rules.options import Level, StockTop
from golfsolve.solver.model.rules.rule_set import Rules

KNOWN_KEYS = ("family", "passes", "stock_top")


def available_cards(rules: Rules, position: Position) -> dict[int, str]:
    """Return the uncovered cards and the piles' face-up top cards, by their places."""
    cards, stock_place = uncovered_slots(rules, position), len(rules.slots)
    if position.waste:
        stock_place += len(position.buried) + 1
        cards[stock_place - 1] = position.waste
    if position.stock and rules.stock_top is StockTop.UP:
        cards[stock_place] = position.stock[0]
    return cards


def legal_moves(rules: Rules, position: Position) -> list[Move]:
    """List the kings, then the pairs, and last the draw or the redeal."""
    if score(rules, position) <= 0:
        return []
    available, cards = available_cards(rules, position), cards_by_place(position)
    ranks = {place: rank_of(card) for place, card in available.items() if card != UNSEEN}
    pairs = [pair for pair in combinations(ranks, 2) if ranks[pair[0]] + ranks[pair[1]] == QUEEN]
    if rules.level is Level.RELAXED:
        # A card may also pair with the only card that covers it.
        for place, (slot, card) in enumerate(zip(rules.slots, cards, strict=False)):
            covers = [cover for cover in slot.covered_by if cards[cover]]
            is_candidate = len(set(covers)) == 1 and covers[0] in ranks and card != UNSEEN
            if is_candidate and rank_of(str(card)) + ranks[covers[0]] == QUEEN:
                pairs.append((min(place, covers[0]), max(place, covers[0])))
    moves = [Move(available[place], (place,)) for place, rank in ranks.items() if rank == KING]
    moves += [Move(f"{cards[a]}+{cards[b]}", (a, b), f"{cards[b]}+{cards[a]}") for a, b in pairs]
    if position.stock or (position.waste and redeals_left(rules, position)):
        moves.append(Move(DRAW if position.stock else REDEAL))
    return moves


def is_safe(move: Move) -> bool:
    """Removing a king blocks no other move, and can only bring a card to light."""
    return len(move.places) == 1


def after_move(rules: Rules, position: Position, move: Move) -> Position:
    waste, stock = waste_pile(position), position.stock
    if move.word == DRAW:
        return replace(position, waste=stock[0], buried=waste, stock=stock[1:])
    if move.word == REDEAL:
        redeals = redeals_left(rules, position) - 1
        return replace(position, waste=None, buried=(), stock=waste, redeals=redeals)
    cards, tableau = cards_by_place(position), list(position.tableau)
    for place in reversed(move.places):
        if place < len(tableau):
            tableau[place] = None
        elif place < len(tableau) + len(waste):
            waste = waste[:-1]
        else:
            stock = stock[1:]
    return replace(
        position,
        tableau=tuple(tableau),
        waste=waste[-1] if waste else None,
        buried=waste[:-1],
        stock=stock,
        removed=(*position.removed, *(str(cards[place]) for place in move.places)),
    )


def score(rules: Rules, position: Position) -> int:
    counted = cards_of(position) if rules.level is Level.STRICT else position.tableau
    return len([*filter(None, counted)]) or -redeals_left(rules, position)
